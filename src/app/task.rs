//! Asynchronous work that ends with its owner.

use leptos::prelude::*;
use std::task::Poll;
use wasm_bindgen_futures::JsFuture;

/// Holds at most one running future: starting another, or unmounting, drops it.
#[derive(Clone, Copy, Default)]
pub struct Task {
    /// Identifies the latest future, and says whether it is still running.
    state: StoredValue<(u64, bool)>,
}

impl Task {
    pub fn start(self, future: impl Future<Output = ()> + 'static) {
        self.spawn(Box::pin(future));
    }

    fn spawn(self, mut future: super::Pending<()>) {
        let mine = self.state.get_value().0 + 1;
        self.state.set_value((mine, true));
        wasm_bindgen_futures::spawn_local(std::future::poll_fn(move |context| {
            let current = || self.state.try_get_value() == Some((mine, true));
            if current() && future.as_mut().poll(context).is_pending() {
                return Poll::Pending;
            }
            if current() {
                self.cancel();
            }
            Poll::Ready(())
        }));
    }

    pub fn cancel(self) {
        self.state.update_value(|(_, running)| *running = false);
    }

    pub fn is_running(self) -> bool {
        self.state.get_value().1
    }
}

pub async fn sleep(milliseconds: i32) {
    wait(&mut |wake| {
        window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(wake, milliseconds)
            .is_ok()
    })
    .await;
}

/// Waits for the next frame and gives its time, in milliseconds.
pub async fn next_frame() -> f64 {
    wait(&mut |wake| window().request_animation_frame(wake).is_ok()).await
}

async fn wait(schedule: &mut dyn FnMut(&js_sys::Function) -> bool) -> f64 {
    let promise = js_sys::Promise::new(&mut |wake, _| {
        schedule(&wake);
    });
    JsFuture::from(promise)
        .await
        .ok()
        .and_then(|time| time.as_f64())
        .unwrap_or_default()
}
