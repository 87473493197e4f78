//! Pictures: bringing them into the level, and having the browser decode them for the renderer.

use blockyard_editor::ImagePurpose;

use blockyard_formats::read_heightmap;
use blockyard_level::{Image, Material};
use blockyard_render::{Fit, Pixels, WantedImage};
use glam::DVec2;
use gloo::utils::{document, window};
use wasm_bindgen::{JsCast as _, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap};

use crate::session::Session;
use crate::shared::Shared;

const UNDECODABLE: &str = "the browser cannot decode it, so it may be damaged";
const SWATCH_SIDE: u32 = 64;

/// Where an image from the user is to go.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub(crate) purpose: ImagePurpose,
    /// In the viewport.
    pub(crate) at: Option<DVec2>,
}

impl Shared {
    /// An error is a clause that says what is wrong with the file.
    pub(crate) async fn bring_image(
        &self,
        file_name: &str,
        bytes: Vec<u8>,
        destination: Destination,
    ) -> Result<(), String> {
        let level = self.borrow().editor.levels_opened();
        let name: String = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).into();
        if destination.purpose == ImagePurpose::Heightmap {
            let heights = read_heightmap(&bytes).map_err(|cause| cause.0)?;
            self.arrive(level, move |session| session.editor.import_heightmap(&name, heights));
            return Ok(());
        }
        let image = Image::new(bytes).map_err(|cause| cause.0)?;
        let bitmap = decode(&image).await.map_err(|_| UNDECODABLE)?;
        // The browser has turned the picture as its EXIF data says, so these sides are the ones that show.
        let pixels = DVec2::new(bitmap.width().into(), bitmap.height().into());
        bitmap.close();
        self.arrive(level, move |Session { editor, .. }| match destination.purpose {
            ImagePurpose::Reference | ImagePurpose::Heightmap => {
                editor.add_reference(&name, image, pixels, destination.at)
            }
            ImagePurpose::TextureOf(id) => editor.set_texture(id, Some(image)),
            ImagePurpose::NewMaterial => editor
                .add_material(Material { name, texture: Some(image), grid: false, ..Material::default() })
                .map(drop),
        });
        Ok(())
    }

    /// Decodes one at a time, so that a level of many large images does not hold them all at once.
    pub(crate) fn supply_images(&self, all: Vec<WantedImage>) {
        self.spawn(async move |shared| {
            let mut outcome = Ok(());
            for wanted in all {
                match pixels_of(&wanted).await {
                    Ok(pixels) => shared.with(|session| supply(session, &wanted, pixels)),
                    Err(_) => outcome = Err(format!("An image in this level is not shown: {UNDECODABLE}.")),
                }
            }
            outcome
        });
    }
}

fn supply(session: &mut Session, wanted: &WantedImage, mut pixels: Pixels) {
    session.viewport.supply(wanted, &pixels);
    if let Fit::Square(_) = wanted.fit {
        while pixels.size[0] > SWATCH_SIDE {
            pixels = pixels.halved();
        }
        let swatch = egui::ColorImage::from_rgba_unmultiplied(pixels.size.map(|side| side as usize), &pixels.rgba);
        session.workspace.add_swatch(&session.editor, wanted.image.hash(), swatch);
    }
}

async fn decode(image: &Image) -> Result<ImageBitmap, JsValue> {
    let blob = gloo::file::Blob::new_with_options(image.bytes(), Some(image.media_type()));
    JsFuture::from(window().create_image_bitmap_with_blob(blob.as_ref())?).await?.dyn_into()
}

async fn pixels_of(wanted: &WantedImage) -> Result<Pixels, JsValue> {
    let bitmap = decode(&wanted.image).await?;
    let own = [bitmap.width(), bitmap.height()];
    let size = match wanted.fit {
        Fit::Square(side) => [side; 2],
        Fit::Within(most) => own.map(|side| (side * most / own[0].max(own[1]).max(most)).max(1)),
    };
    let (_, context) = blank_canvas(size)?;
    let [width, height] = size.map(f64::from);
    context.draw_image_with_image_bitmap_and_dw_and_dh(&bitmap, 0.0, 0.0, width, height)?;
    bitmap.close();
    Ok(Pixels { size, rgba: context.get_image_data(0.0, 0.0, width, height)?.data().0 })
}

pub(crate) fn blank_canvas(size: [u32; 2]) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.dyn_into()?;
    canvas.set_width(size[0]);
    canvas.set_height(size[1]);
    let options = crate::script_values::to_js(&serde_json::json!({ "willReadFrequently": true }));
    let context: CanvasRenderingContext2d =
        canvas.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?.dyn_into()?;
    js_sys::Reflect::set(&context, &"imageSmoothingQuality".into(), &"high".into())?;
    Ok((canvas, context))
}
