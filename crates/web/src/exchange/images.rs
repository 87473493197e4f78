//! Pictures: bringing them into the level, and having the browser decode them for the renderer.

use blockyard_editor::{ImagePurpose, add_material, add_reference, import_heightmap, set_glow_texture, set_texture};
use blockyard_formats::read_heightmap;
use blockyard_level::{Image, Material};
use blockyard_render::{Fit, Pixels, WantedImage};
use glam::DVec2;
use wasm_bindgen::JsValue;

use crate::app::{App, Session};
use crate::browser::canvas::{blank_canvas, decode, raw_pixels};

use crate::exchange::deferred;
use crate::exchange::purpose::Destination;

const UNDECODABLE: &str = "the browser cannot decode it, so it may be damaged";
const SWATCH_SIDE: u32 = 64;

/// An error is a clause that says what is wrong with the file.
pub(super) async fn bring(app: App, file_name: &str, bytes: Vec<u8>, destination: Destination) -> Result<(), String> {
    let level = app.editor().levels_opened();
    let name: String = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).into();
    if destination.purpose == ImagePurpose::Heightmap {
        let heights = read_heightmap(&bytes).map_err(|cause| cause.0)?;
        deferred::when_free(app, level, move |session| import_heightmap(&mut session.editor, &name, heights));
        return Ok(());
    }
    let image = Image::new(bytes).map_err(|cause| cause.0)?;
    let bitmap = decode(&image).await.map_err(|_| UNDECODABLE)?;
    // The browser has turned the picture as its EXIF data says, so these sides are the ones that show.
    let pixels = DVec2::new(bitmap.width().into(), bitmap.height().into());
    bitmap.close();
    deferred::when_free(app, level, move |Session { editor, .. }| match destination.purpose {
        ImagePurpose::Reference | ImagePurpose::Heightmap => {
            add_reference(editor, &name, image, pixels, destination.at)
        }
        ImagePurpose::TextureOf(id) => set_texture(editor, id, Some(image)),
        ImagePurpose::GlowTextureOf(id) => set_glow_texture(editor, id, Some(image)),
        ImagePurpose::NewMaterial => {
            add_material(editor, Material { name, texture: Some(image), grid: false, ..Material::default() }).map(drop)
        }
    });
    Ok(())
}

/// Decodes one at a time, so that a level of many large images does not hold them all at once.
pub(crate) async fn supply_all(app: App, all: Vec<WantedImage>) -> Result<(), String> {
    // A map has a hundred small ones, and reading each back waits for any frame before it.
    const PIXELS_PER_FRAME: u32 = 1 << 22;
    let (mut outcome, mut unshown) = (Ok(()), 0);
    for wanted in all {
        match pixels_of(&wanted).await {
            Ok(pixels) => supply(&mut app.session_mut(), &wanted, pixels),
            Err(_) => outcome = Err(format!("An image in this level is not shown: {UNDECODABLE}.")),
        }
        unshown += wanted.image.size().iter().product::<u32>();
        if unshown > PIXELS_PER_FRAME {
            app.repaint();
            unshown = 0;
        }
    }
    outcome
}

fn supply(session: &mut Session, wanted: &WantedImage, mut pixels: Pixels) {
    session.viewport.supply(wanted, &pixels);
    if let Fit::Tile { .. } = wanted.fit {
        while pixels.size[0] > SWATCH_SIDE {
            pixels = pixels.halved();
        }
        pixels.rgba.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        let swatch = egui::ColorImage::from_rgba_unmultiplied(pixels.size.map(|side| side as usize), &pixels.rgba);
        session.workspace.add_swatch(&session.editor, wanted.image.hash(), swatch);
    }
}

async fn pixels_of(wanted: &WantedImage) -> Result<Pixels, JsValue> {
    let most = match wanted.fit {
        Fit::Tile { side, is_crisp } => return Ok(raw_pixels(&wanted.image, side).await?.stretched(side, is_crisp)),
        Fit::Within(most) => most,
    };
    let bitmap = decode(&wanted.image).await?;
    let own = [bitmap.width(), bitmap.height()];
    let size = own.map(|side| (side * most / own[0].max(own[1]).max(most)).max(1));
    let (_, context) = blank_canvas(size)?;
    let [width, height] = size.map(f64::from);
    context.draw_image_with_image_bitmap_and_dw_and_dh(&bitmap, 0.0, 0.0, width, height)?;
    bitmap.close();
    Ok(Pixels { size, rgba: context.get_image_data(0.0, 0.0, width, height)?.data().0 })
}
