//! The page's module. `www/js/` loads it and calls these exports.

#[cfg(target_arch = "wasm32")]
mod exports {
    use goodhart::app::{self, ScriptHost};
    use wasm_bindgen::prelude::*;

    /// Shows the whole site, following the page's address.
    #[wasm_bindgen(js_name = mountSite)]
    pub fn mount_site(parent: web_sys::HtmlElement, host: ScriptHost) {
        app::mount_site(parent, Box::new(host));
    }

    /// One lab inside somebody else's page. Freeing it unmounts it.
    #[wasm_bindgen]
    pub struct Embedded(app::Embedded);

    #[wasm_bindgen]
    impl Embedded {
        #[wasm_bindgen(constructor)]
        pub fn new(
            parent: web_sys::HtmlElement,
            host: ScriptHost,
            link: &str,
            changed: js_sys::Function,
        ) -> Self {
            Self(app::Embedded::mount(parent, Box::new(host), link, changed))
        }

        pub fn open(&self, link: &str) {
            self.0.open(link);
        }
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Goodhart runs in a browser: start it with scripts/serve.");
}
