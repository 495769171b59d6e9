//! Small services of the browser. In a sandboxed frame several are refused, so none may be relied on.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, EventTarget, HtmlAnchorElement};

pub fn media(query: &str) -> Option<web_sys::MediaQueryList> {
    window().match_media(query).ok().flatten()
}

pub fn prefers_reduced_motion() -> bool {
    media("(prefers-reduced-motion: reduce)").is_some_and(|query| query.matches())
}

pub fn create<T: JsCast>(tag: &str) -> T {
    document()
        .create_element(tag)
        .expect("the tag is a valid name")
        .unchecked_into()
}

/// Runs its action when the present owner is unmounted.
struct Undo(Box<dyn Fn()>);

impl Drop for Undo {
    fn drop(&mut self) {
        self.0();
    }
}

/// Listens until the present owner is unmounted.
pub fn listen(
    target: EventTarget,
    event: &'static str,
    listener: impl Fn(web_sys::Event) + 'static,
) {
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(listener);
    target
        .add_event_listener_with_callback(event, listener.as_ref().unchecked_ref())
        .ok();
    StoredValue::new_local(Undo(Box::new(move || {
        target
            .remove_event_listener_with_callback(event, listener.as_ref().unchecked_ref())
            .ok();
    })));
}

/// Calls back on each change of an element's size, until the present owner is unmounted.
pub fn observe_size(element: &Element, resized: impl Fn() + 'static) {
    let resized = Closure::<dyn Fn()>::new(resized);
    let Ok(observer) = web_sys::ResizeObserver::new(resized.as_ref().unchecked_ref()) else {
        return;
    };
    observer.observe(element);
    StoredValue::new_local(Undo(Box::new(move || {
        let _kept_until_now = &resized;
        observer.disconnect();
    })));
}

pub fn download(name: &str, url: &str) {
    let link: HtmlAnchorElement = create("a");
    link.set_href(url);
    link.set_download(name);
    link.click();
}

pub fn download_text(name: &str, text: &str) {
    // Excel reads CSV as UTF-8 only after a byte-order mark.
    let mark = if name.ends_with(".csv") {
        "\u{feff}"
    } else {
        ""
    };
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = web_sys::Blob::new_with_str_sequence_and_options(
        &js_sys::Array::of2(&mark.into(), &text.into()),
        &options,
    );
    if let Ok(url) = blob.and_then(|blob| web_sys::Url::create_object_url_with_blob(&blob)) {
        download(name, &url);
        set_timeout(
            move || drop(web_sys::Url::revoke_object_url(&url)),
            std::time::Duration::from_secs(60),
        );
    }
}

/// Copies the selection. Unlike the Clipboard API, this asks no permission of a surrounding page.
pub fn copy_selection() -> bool {
    document()
        .unchecked_into::<web_sys::HtmlDocument>()
        .exec_command("copy")
        .unwrap_or(false)
}

pub fn set_full_screen(on: bool) {
    match document().document_element() {
        Some(page) if on && document().fullscreen_enabled() => drop(page.request_fullscreen()),
        _ if !on && document().fullscreen_element().is_some() => document().exit_fullscreen(),
        _ => {}
    }
}

/// A plain object with these properties.
pub fn object(properties: &[(&str, JsValue)]) -> JsValue {
    let object = js_sys::Object::new();
    for (name, value) in properties {
        js_sys::Reflect::set(&object, &(*name).into(), value).ok();
    }
    object.into()
}
