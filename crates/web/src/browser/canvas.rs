//! Decoding and encoding pictures.

use blockyard_level::Image;
use blockyard_render::Pixels;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast as _, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};

use crate::browser::js::to_js;

pub(crate) async fn decode(image: &Image) -> Result<ImageBitmap, JsValue> {
    let blob = gloo::file::Blob::new_with_options(image.bytes(), Some(image.media_type()));
    JsFuture::from(window().create_image_bitmap_with_blob(blob.as_ref())?).await?.dyn_into()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = readRawPixels, catch)]
    async fn read_raw_pixels(file: &web_sys::Blob, longest_side: u32) -> Result<ImageData, JsValue>;
}

/// The numbers in the file, as an engine reads them, with no side longer than `longest_side`.
pub(crate) async fn raw_pixels(image: &Image, longest_side: u32) -> Result<Pixels, JsValue> {
    let blob = gloo::file::Blob::new_with_options(image.bytes(), Some(image.media_type()));
    let pixels = read_raw_pixels(blob.as_ref(), longest_side).await?;
    Ok(Pixels { size: [pixels.width(), pixels.height()], rgba: pixels.data().0 })
}

pub(crate) fn blank_canvas(size: [u32; 2]) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.dyn_into()?;
    canvas.set_width(size[0]);
    canvas.set_height(size[1]);
    let options = to_js(&serde_json::json!({ "willReadFrequently": true }));
    let context: CanvasRenderingContext2d =
        canvas.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?.dyn_into()?;
    js_sys::Reflect::set(&context, &"imageSmoothingQuality".into(), &"high".into())?;
    Ok((canvas, context))
}
