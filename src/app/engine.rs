//! The way to files and to the worker.

use crate::labs::LABS;
use crate::scenario::lesson::Lesson;
use crate::scenario::{File, Job, Order, Reply, Request, Route, Screen, Status, locate};
use js_sys::{Promise, Uint8Array};
use std::pin::Pin;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub type Pending<T> = Pin<Box<dyn Future<Output = T>>>;

/// What differs between the site, the single file, the element and a test. Errors are sentences.
pub trait Host {
    /// The address that links to this copy of Goodhart start with.
    fn page(&self) -> String;
    /// One of the product's files, by its path under `www/`.
    fn fetch(&self, path: &str) -> Pending<Result<Vec<u8>, String>>;
    /// One request to a [`Server`](crate::scenario::Server), and its reply.
    fn ask(&self, request: &[u8]) -> Pending<Result<Vec<u8>, String>>;
}

#[wasm_bindgen]
extern "C" {
    /// The `Host` of `www/js/host.js`.
    pub type ScriptHost;
    #[wasm_bindgen(method, getter, js_name = page)]
    fn address(this: &ScriptHost) -> String;
    #[wasm_bindgen(method)]
    fn bytes(this: &ScriptHost, path: &str) -> Promise;
    #[wasm_bindgen(method)]
    fn request(this: &ScriptHost, request: Uint8Array) -> Promise;
}

fn bytes_of(promise: Promise) -> Pending<Result<Vec<u8>, String>> {
    Box::pin(async move {
        let result = JsFuture::from(promise).await;
        let bytes = result.map_err(|error| {
            error
                .unchecked_into::<js_sys::Error>()
                .message()
                .as_string()
                .unwrap_or_default()
        })?;
        Ok(Uint8Array::new(&bytes).to_vec())
    })
}

impl Host for ScriptHost {
    fn page(&self) -> String {
        self.address()
    }

    fn fetch(&self, path: &str) -> Pending<Result<Vec<u8>, String>> {
        bytes_of(self.bytes(path))
    }

    fn ask(&self, request: &[u8]) -> Pending<Result<Vec<u8>, String>> {
        bytes_of(self.request(request.into()))
    }
}

const GARBLED: &str = "The worker’s reply could not be read. Reload the page.";

#[derive(Clone)]
pub struct Engine(pub Rc<dyn Host>);

impl Engine {
    /// The next step of a job, fetching the files that it asks for on the way.
    pub async fn step(&self, order: &Order) -> Result<Reply, String> {
        let mut file = None;
        loop {
            let request = postcard::to_allocvec(&Request {
                order: order.clone(),
                file,
            })
            .map_err(|_| GARBLED)?;
            match postcard::from_bytes(&self.0.ask(&request).await?).map_err(|_| GARBLED)? {
                Reply::Needs(path) => {
                    file = Some(File {
                        bytes: self.0.fetch(&path).await?.into(),
                        path,
                    })
                }
                reply => return Ok(reply),
            }
        }
    }

    /// The result of a job that has one step.
    pub async fn run<J: Job>(&self, job: &J) -> Result<J::Out, String> {
        match self.step(&Order::of(job)).await? {
            Reply::Step { value, .. } => postcard::from_bytes(&value).map_err(|_| GARBLED.into()),
            Reply::Because(reason) | Reply::Needs(reason) => Err(reason),
        }
    }

    pub async fn lesson(&self, lab: &str) -> Result<Lesson, String> {
        Lesson::from_bytes(&self.0.fetch(&format!("lessons/{lab}.md")).await?)
    }

    /// A scene with all its jobs done, out of sight.
    pub async fn settle(&self, route: &Route) -> Result<Screen, String> {
        let mut screen = Screen::new(locate(LABS, route)?.1, route.query.clone());
        while let Some(order) = screen.next_order() {
            let reply = self.step(&order).await?;
            screen.receive(order, reply);
        }
        match &screen.status {
            Status::Because(reason) => Err(reason.clone()),
            _ => Ok(screen),
        }
    }
}
