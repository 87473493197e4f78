//! JavaScript's values.

use js_sys::{Function, Promise};
use wasm_bindgen::{JsCast as _, JsValue};

pub(crate) fn to_js(value: &serde_json::Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap_or(JsValue::NULL)
}

/// A promise, and the function that resolves it.
pub(crate) fn deferred() -> (Promise, Function) {
    let mut resolver = JsValue::NULL;
    (Promise::new(&mut |resolve, _| resolver = resolve.into()), resolver.unchecked_into())
}

/// The message of something that a script has thrown.
pub(crate) fn message_of(error: JsValue) -> String {
    js_sys::Reflect::get(&error, &"message".into()).ok().and_then(|it| it.as_string()).unwrap_or_default()
}
