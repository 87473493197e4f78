//! The library's picture of each level, which is taken from the viewport and kept as a small JPEG.

use std::task::Poll;

use blockyard_render::{Pixels, Readback};
use blockyard_storage::{Autosave, Wait, library};
use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen::{Clamped, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlImageElement, ImageData};

use crate::app::App;
use crate::browser::canvas::blank_canvas;

const SIZE: [u32; 2] = [192, 120];
const MEDIA_TYPE: &str = "image/jpeg";
/// From a change to its picture. It bounds how often the GPU is read.
const DELAY_MS: u32 = 15_000;

#[derive(Default)]
struct Plan {
    next: Option<Timeout>,
    is_due_once_drawn: bool,
}

/// To be called when the open level's picture is out of date.
pub(crate) fn plan(app: App) {
    let take = move || app.spawn_for(Wait::Nobody, async move { renew(app).await });
    app.state::<Plan>().next.get_or_insert_with(|| Timeout::new(DELAY_MS, take));
}

/// So that a new level has a picture even if its tab is soon closed.
pub(crate) fn take_once_drawn(app: App) {
    app.state::<Plan>().is_due_once_drawn = true;
}

pub(crate) fn after_frame(app: App) {
    if std::mem::take(&mut app.state::<Plan>().is_due_once_drawn) {
        app.spawn_for(Wait::Background, renew(app));
        plan(app);
    }
}

/// Takes the planned picture now. The viewport is copied at this call, so another level may be opened straight away.
pub(crate) fn renew(app: App) -> impl Future<Output = ()> {
    let id = app.tab().stored_level().filter(Autosave::has_claim).map(|open| open.id());
    let planned = app.state::<Plan>().next.take();
    let readback = planned
        .filter(|_| !app.editor().timeline.is_posing())
        .and(id.as_ref())
        .and_then(|_| app.session().viewport.read_back(&app.editor(), 0));
    async move {
        if let Some((id, readback)) = id.zip(readback)
            && let Some(Ok(url)) = pixels_of(readback).await.map(|pixels| encode(&pixels))
        {
            _ = library::set_thumbnail(app.tab(), &id, Some(&url)).await;
        }
    }
}

pub(crate) async fn pixels_of(readback: Readback) -> Option<Pixels> {
    loop {
        match readback.poll() {
            Poll::Ready(pixels) => return pixels,
            Poll::Pending => TimeoutFuture::new(20).await,
        }
    }
}

/// The middle of the picture, as a data URL.
fn encode(pixels: &Pixels) -> Result<String, JsValue> {
    let ((whole, on_whole), (small, on_small)) = (blank_canvas(pixels.size)?, blank_canvas(SIZE)?);
    on_whole.put_image_data(&ImageData::new_with_u8_clamped_array(Clamped(&pixels.rgba), pixels.size[0])?, 0.0, 0.0)?;
    let [from, to] = [pixels.size, SIZE].map(|size| glam::UVec2::from(size).as_dvec2());
    let size = from * (to / from).max_element();
    let corner = (to - size) / 2.0;
    on_small.draw_image_with_html_canvas_element_and_dw_and_dh(&whole, corner.x, corner.y, size.x, size.y)?;
    small.to_data_url_with_type(MEDIA_TYPE)
}

pub(crate) async fn decode(url: &str) -> Option<egui::ColorImage> {
    let image = HtmlImageElement::new().ok().filter(|_| url.starts_with(&format!("data:{MEDIA_TYPE}")))?;
    image.set_src(url);
    JsFuture::from(image.decode()).await.ok()?;
    let (_, context) = blank_canvas(SIZE).ok()?;
    context.draw_image_with_html_image_element(&image, 0.0, 0.0).ok()?;
    let rgba = context.get_image_data(0.0, 0.0, SIZE[0].into(), SIZE[1].into()).ok()?.data();
    Some(egui::ColorImage::from_rgba_unmultiplied(SIZE.map(|side| side as usize), &rgba))
}
