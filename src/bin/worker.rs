//! The module that runs jobs, fetched on first use. Only it names the list of jobs, which keeps
//! their code out of the page's module.

#[cfg(target_arch = "wasm32")]
mod exports {
    use goodhart::{labs, scenario};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Server(scenario::Server);

    #[wasm_bindgen]
    impl Server {
        pub fn start() -> Self {
            Self(scenario::Server::new(labs::JOBS))
        }

        pub fn handle(&mut self, request: &[u8]) -> Vec<u8> {
            self.0.handle(request)
        }
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
}
