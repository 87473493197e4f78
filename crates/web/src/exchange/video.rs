//! A sequence as a video. `web/video.js` does the encoding.

use blockyard_formats::file_name;
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen::prelude::*;

use crate::app::{App, Session};
use crate::browser::{files, js};
use crate::library::thumbnails::pixels_of;

#[wasm_bindgen(js_namespace = viewportVideo)]
extern "C" {
    /// The first picture starts it.
    #[wasm_bindgen(catch)]
    fn add(pixels: &web_sys::ImageData) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    async fn finish() -> Result<JsValue, JsValue>;
}

/// Draws the viewport at a time in the sequence, and adds it. Says whether the user still wants that.
async fn add_picture(app: App, seconds: f64) -> Result<bool, String> {
    let readback = {
        let Session { ctx, editor, viewport, .. } = &mut *app.session_mut();
        if !editor.timeline.is_filming() {
            return Ok(false);
        }
        editor.timeline.seek(seconds);
        viewport.draw_sharp(editor, ctx.pixels_per_point().into());
        viewport.read_back(editor, editor.used_pane())
    };
    app.repaint();
    let pixels = pixels_of(readback.ok_or("The viewport has not been drawn yet.")?)
        .await
        .ok_or("The picture could not be read from the GPU.")?;
    let picture = web_sys::ImageData::new_with_u8_clamped_array(wasm_bindgen::Clamped(&pixels.rgba), pixels.size[0]);
    picture.and_then(|it| add(&it)).map(|()| true).map_err(js::message_of)
}

/// By the clock, so that a slow device makes a video of the right length with fewer pictures.
async fn film(app: App, length: f64) -> Result<bool, String> {
    let (mut is_wanted, began, mut seconds) = (add_picture(app, 0.0).await?, js_sys::Date::now(), 0.0);
    while is_wanted && seconds < length {
        TimeoutFuture::new(0).await;
        seconds = length.min((js_sys::Date::now() - began) / 1000.0);
        is_wanted = add_picture(app, seconds).await?;
    }
    Ok(is_wanted)
}

pub(crate) async fn record(app: App, name: String, length: f64) -> Result<(), String> {
    app.say("Recording a video");
    let (is_whole, video) = (film(app, length).await, finish().await);
    app.with(|session| session.editor.timeline.rest());
    if !is_whole? {
        app.say("Cancelled the video");
        return Ok(());
    }
    let video: web_sys::Blob = video.map_err(js::message_of)?.unchecked_into();
    files::download_blob(&file_name(&name, if video.type_().contains("mp4") { "mp4" } else { "webm" }), video.into())?;
    app.say("Downloaded");
    Ok(())
}
