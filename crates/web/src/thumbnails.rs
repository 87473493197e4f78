//! The library's picture of each level, which is taken from the viewport and kept as a small JPEG.

use std::task::Poll;

use blockyard_render::{Pixels, Readback};
use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen::{Clamped, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlImageElement, ImageData};

use crate::autosave::Autosave;
use crate::database::THUMBNAILS;
use crate::images::blank_canvas;
use crate::shared::Shared;

const SIZE: [u32; 2] = [192, 120];
const MEDIA_TYPE: &str = "image/jpeg";
/// From a change to its picture. It bounds how often the GPU is read.
const DELAY_MS: u32 = 15_000;

impl Shared {
    /// To be called when the open level's picture is out of date.
    pub(crate) fn plan_thumbnail(&self) {
        let shared = self.clone();
        self.borrow_mut().next_thumbnail.get_or_insert_with(|| {
            Timeout::new(DELAY_MS, move || {
                wasm_bindgen_futures::spawn_local(async move { shared.renew_thumbnail().await })
            })
        });
    }

    /// To be called after each frame, so that a new level has a picture even if its tab is soon closed.
    pub(crate) fn take_first_thumbnail(&self) {
        if std::mem::take(&mut self.borrow_mut().lacks_thumbnail) {
            self.chore(self.renew_thumbnail());
            self.plan_thumbnail();
        }
    }

    /// Takes the planned picture now. The viewport is copied at this call, so another level may be opened straight away.
    pub(crate) fn renew_thumbnail(&self) -> impl Future<Output = ()> + use<> {
        let (id, database) = (self.stored_level().filter(Autosave::has_claim).map(|open| open.id()), self.database());
        let session = &mut *self.borrow_mut();
        let readback =
            session.next_thumbnail.take().and(id.as_ref()).and_then(|_| session.viewport.read_back(&session.editor));
        async move {
            if let Some((id, readback)) = id.zip(readback)
                && let Some(Ok(url)) = pixels_of(readback).await.map(|pixels| encode(&pixels))
            {
                _ = database.swap(THUMBNAILS, &id, Some(&url)).await;
            }
        }
    }
}

async fn pixels_of(readback: Readback) -> Option<Pixels> {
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
