use blockyard_editor::{Event, Origin, Selection};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::browser::js::to_js;
use crate::script::values::selection_json;

#[wasm_bindgen]
extern "C" {
    /// The page's script listeners.
    #[derive(Clone)]
    pub type Listeners;

    #[wasm_bindgen(method)]
    fn has(this: &Listeners, event: &str) -> bool;

    /// False if a listener refused.
    #[wasm_bindgen(method)]
    fn emit(this: &Listeners, event: &str, detail: JsValue) -> bool;
}

impl Listeners {
    fn announce_selection(&self, event: &str, from: &Selection, to: &Selection) -> bool {
        !self.has(event) || self.emit(event, to_js(&json!({ "from": selection_json(from), "to": selection_json(to) })))
    }
}

#[derive(Default)]
struct Connected(Option<Listeners>);

pub(crate) fn connect(app: App, listeners: Listeners) {
    app.state::<Connected>().0 = Some(listeners.clone());
    let guard = move |from: &_, to: &_| listeners.announce_selection("beforeselectionchange", from, to);
    app.session_mut().editor.set_selection_guard(guard);
}

pub(crate) fn tell(app: App, event: &Event) {
    let Some(listeners) = app.state::<Connected>().0.clone() else { return };
    match event {
        Event::Changed(changes, origin) if *origin != Origin::OtherTab && listeners.has("change") => {
            let ids: Vec<_> = changes.entities().iter().map(|change| change.id.0).collect();
            listeners.emit("change", to_js(&json!({ "ids": ids })));
        }
        Event::SelectionChanged { from, to } => _ = listeners.announce_selection("selectionchange", from, to),
        Event::Changed(..) | Event::Asked(_) => {}
    }
}
