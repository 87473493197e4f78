//! Runs `blockyard-decoders` in a worker, which is fetched when a file first needs it.

use blockyard_formats::{Decoded, Decoder};
use blockyard_level::Refusal;
use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast as _, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

use crate::browser::js::deferred;

pub(crate) const DECODER: Decoder = |codec, inputs| Box::pin(decode(codec, inputs));

/// Cancelling a task drops this, which stops the work and frees its memory.
struct Running(Worker);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

async fn decode(codec: &str, inputs: Vec<Vec<u8>>) -> Decoded {
    let unfetched = |_| Refusal("It needs a decoder that could not be fetched. Go online once, and try again.".into());
    let (worker, (answer, resolve)) = (Running(Worker::new("decoders-worker.js").map_err(unfetched)?), deferred());
    let _listeners = ["message", "error"].map(|name| {
        let resolve = resolve.clone();
        EventListener::new(&worker.0, name, move |event| {
            _ = resolve.call1(&JsValue::NULL, &event.dyn_ref().map_or(JsValue::NULL, MessageEvent::data));
        })
    });
    let inputs = Array::from_iter(inputs.into_iter().map(|input| Uint8Array::from(&input[..])));
    worker.0.post_message(&Array::of2(&codec.into(), &inputs)).map_err(unfetched)?;
    let outputs = JsFuture::from(answer).await.and_then(JsValue::dyn_into::<Array>).map_err(unfetched)?;
    let read = |output: JsValue| output.as_string().map_or_else(|| Ok(Uint8Array::new(&output).to_vec()), Err);
    Ok(outputs.iter().map(read).collect())
}
