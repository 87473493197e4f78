//! The large decoders that few files need. The command calls them, and the page fetches them into a worker.
//!
//! Bytes go in and bytes come out. This crate knows nothing of levels.

mod draco;
mod webp;

/// `codec` is `draco` or `webp`. An error is the library's own words.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn decode(codec: &str, input: &[u8]) -> Result<Vec<u8>, String> {
    match codec {
        "draco" => draco::decode(input),
        "webp" => webp::to_png(input).map_err(|error| error.to_string()),
        _ => Err(format!("there is no decoder for {codec}")),
    }
}
