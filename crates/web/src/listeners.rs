use crate::script_values::{selection_json, to_js};
use blockyard_editor::Selection;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page's script listeners.
    #[derive(Clone)]
    pub type Listeners;

    #[wasm_bindgen(method)]
    pub(crate) fn has(this: &Listeners, event: &str) -> bool;

    /// False if a listener refused.
    #[wasm_bindgen(method)]
    pub(crate) fn emit(this: &Listeners, event: &str, detail: JsValue) -> bool;
}

impl Listeners {
    pub(crate) fn announce_selection(&self, event: &str, from: &Selection, to: &Selection) -> bool {
        !self.has(event) || self.emit(event, to_js(&json!({ "from": selection_json(from), "to": selection_json(to) })))
    }
}
