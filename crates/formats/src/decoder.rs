//! The way to `blockyard-decoders`, which in the browser is another module.

use std::pin::Pin;

use blockyard_level::Outcome;

/// Each input's output, or why it could not be decoded. A refusal is a sentence, and says that none could be tried.
pub type Decoded = Outcome<Vec<Result<Vec<u8>, String>>>;

/// It takes a codec's name and all its inputs at once, because each call may be a journey to a worker.
pub type Decoder = fn(&'static str, Vec<Vec<u8>>) -> Pin<Box<dyn Future<Output = Decoded>>>;

#[cfg(not(target_arch = "wasm32"))]
pub const NATIVE_DECODER: Decoder = |codec, inputs| {
    Box::pin(async move { Ok(inputs.iter().map(|input| blockyard_decoders::decode(codec, input)).collect()) })
};
