//! The parts of this module that are fetched only by those who need them. See `web/parts.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = moduleParts)]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn load(name: &str) -> Result<JsValue, JsValue>;
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The tools and the panels.
    Editing,
    /// Importing, exporting, answers and the rarer tools.
    Tasks,
    /// Editing together.
    Live,
}

impl Part {
    pub(crate) async fn load(self) -> Result<(), String> {
        let name = ["editing", "tasks", "live"][self as usize];
        load(name)
            .await
            .map(drop)
            .map_err(|_| "A part of Blockyard could not be fetched. Go online, or reload the page.".into())
    }
}
