//! Mounts every view in a real browser, moves its main control and checks a readout.
#![cfg(target_arch = "wasm32")]

use goodhart::app::{Embedded, Host, Pending};
use goodhart::labs::{JOBS, LABS};
use goodhart::scenario::{Query, Reply, Request, Screen, Server, View};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, HtmlElement, HtmlInputElement};

wasm_bindgen_test_configure!(run_in_browser);

/// Runs jobs on the test's own thread, and takes files from the test server.
struct Local(RefCell<Server>);

async fn fetch(path: String) -> Result<Vec<u8>, String> {
    let response = JsFuture::from(
        web_sys::window()
            .unwrap()
            .fetch_with_str(&format!("/www/{path}")),
    )
    .await
    .unwrap();
    let bytes = JsFuture::from(
        response
            .unchecked_into::<web_sys::Response>()
            .array_buffer()
            .unwrap(),
    )
    .await
    .unwrap();
    Ok(js_sys::Uint8Array::new(&bytes).to_vec())
}

impl Host for Local {
    fn page(&self) -> String {
        String::new()
    }

    fn fetch(&self, path: &str) -> Pending<Result<Vec<u8>, String>> {
        Box::pin(fetch(path.to_owned()))
    }

    fn ask(&self, request: &[u8]) -> Pending<Result<Vec<u8>, String>> {
        Box::pin(std::future::ready(Ok(self.0.borrow_mut().handle(request))))
    }
}

async fn settled(parent: &Element) {
    loop {
        let pause = js_sys::Promise::new(&mut |wake, _| {
            web_sys::window()
                .unwrap()
                .set_timeout_with_callback(&wake)
                .unwrap();
        });
        JsFuture::from(pause).await.unwrap();
        assert_eq!(
            parent
                .query_selector("[role=alert]")
                .unwrap()
                .map(|alert| alert.text_content()),
            None
        );
        if parent.query_selector("[aria-busy=true]").unwrap().is_none() {
            return;
        }
    }
}

fn on_page(parent: &Element) -> Vec<String> {
    let found = parent
        .query_selector_all(".value > [data-readout]")
        .unwrap();
    let mut texts: Vec<String> = (0..found.length())
        .map(|index| found.get(index).unwrap().text_content().unwrap())
        .collect();
    texts.sort();
    texts
}

/// What a link should print, worked out without the page.
async fn expected(view: &'static View, query: &str) -> Vec<String> {
    let (mut screen, mut server, mut file) = (
        Screen::new(view, Query::parse(query)),
        Server::new(JOBS),
        None,
    );
    while let Some(order) = screen.next_order() {
        match server.step(Request {
            order: order.clone(),
            file: file.take(),
        }) {
            Reply::Needs(path) => {
                file = Some(goodhart::scenario::File {
                    bytes: fetch(path.clone()).await.unwrap().into(),
                    path,
                })
            }
            reply => screen.receive(order, reply),
        }
    }
    let mut texts: Vec<String> = screen
        .report()
        .readings
        .iter()
        .map(|reading| reading.main.text())
        .collect();
    texts.sort();
    texts
}

#[wasm_bindgen_test]
async fn every_view_follows_its_main_control() {
    let document = web_sys::window().unwrap().document().unwrap();
    for (lab, view) in LABS
        .iter()
        .flat_map(|lab| lab.views.iter().map(move |view| (lab, view)))
    {
        let link = format!("#/{}/{}", lab.name, view.name);
        let parent: HtmlElement = document.create_element("div").unwrap().unchecked_into();
        document.body().unwrap().append_child(&parent).unwrap();
        let host = Box::new(Local(RefCell::new(Server::new(JOBS))));
        let mounted = Embedded::mount(
            parent.clone(),
            host,
            &link,
            js_sys::Function::new_no_args(""),
        );
        settled(&parent).await;
        let before = on_page(&parent);

        let slider: HtmlInputElement = parent
            .query_selector("input[type=range]")
            .unwrap()
            .unwrap()
            .unchecked_into();
        let control = view
            .form(Query::default())
            .find(&slider.get_attribute("data-control").unwrap())
            .unwrap()
            .clone();
        let at_top = control.value[0] == control.max;
        slider.set_value(&if at_top { slider.min() } else { slider.max() });
        slider
            .dispatch_event(&web_sys::Event::new("input").unwrap())
            .unwrap();
        settled(&parent).await;

        let query = format!(
            "{}={}",
            control.key,
            if at_top { control.min } else { control.max }
        );
        assert_ne!(on_page(&parent), before, "{link}");
        assert_eq!(
            on_page(&parent),
            expected(view, &query).await,
            "{link}?{query}"
        );
        drop(mounted);
        assert_eq!(parent.child_element_count(), 0, "{link} is still mounted");
        parent.remove();
    }
}
