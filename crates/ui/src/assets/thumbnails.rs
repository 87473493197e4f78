//! A lit ball for each material, drawn on the CPU, and the pictures of meshes and prefabs.

use blockyard_editor::Editor;
use blockyard_level::{AssetHash, Colour, Level, Material, MaterialId, Materials, Settings};
use egui::{Color32, ColorImage, Rgba, TextureHandle, TextureId};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::assets::item::Item;
use crate::assets::picture;

const SIDE: usize = 96;

#[derive(Default)]
pub(crate) struct Thumbnails {
    balls: FxHashMap<MaterialId, (Material, TextureHandle)>,
    /// Small copies of the textures, as the host decodes them.
    swatches: FxHashMap<AssetHash, ColorImage>,
    pictures: FxHashMap<Item, TextureHandle>,
    /// What the level's own pictures were drawn from.
    pictured: Settings,
}

impl Thumbnails {
    pub(crate) fn add_swatch(&mut self, materials: &Materials, hash: AssetHash, swatch: ColorImage) {
        self.swatches.retain(|kept, _| materials.textures().any(|image| image.hash() == *kept));
        self.swatches.insert(hash, swatch);
        self.pictures.clear();
        self.balls.retain(|_, (material, _)| material.textures().all(|image| image.hash() != hash));
    }

    pub(super) fn forget_pictures(&mut self, is_stale: impl Fn(Item) -> bool) {
        self.pictures.retain(|item, _| !is_stale(*item));
    }

    /// Pictures wait for a gesture to end, so that a drag does not draw them on every frame.
    pub(super) fn follow(&mut self, editor: &Editor) {
        let (old, new) = (&self.pictured, editor.level().settings());
        let is_same = old.materials == new.materials
            && old.prefabs == new.prefabs
            && old.classes == new.classes
            && std::sync::Arc::ptr_eq(&old.meshes, &new.meshes);
        if !is_same && editor.gesture().is_none() {
            self.pictured = new.clone();
            self.forget_pictures(|item| matches!(item, Item::Own(_) | Item::Class(_)));
        }
    }

    pub(super) fn picture(&self, item: Item) -> Option<TextureId> {
        self.pictures.get(&item).map(TextureHandle::id)
    }

    pub(super) fn add_picture(&mut self, ctx: &egui::Context, item: Item, level: &Level) -> TextureId {
        let image = picture::draw(level, |material| self.swatches.get(&material.texture.as_ref()?.hash()));
        self.pictures
            .entry(item)
            .insert_entry(ctx.load_texture("asset", image, egui::TextureOptions::LINEAR))
            .get()
            .id()
    }

    pub(crate) fn of(&mut self, ctx: &egui::Context, id: MaterialId, material: &Material) -> TextureId {
        if let Some((_, ball)) = self.balls.get(&id).filter(|(drawn, _)| drawn == material) {
            return ball.id();
        }
        let swatch =
            [&material.texture, &material.glow_texture].map(|image| self.swatches.get(&image.as_ref()?.hash()));
        let place =
            |index: usize| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32 * 2.06 - 1.03;
        let shaded = || {
            ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(|index| shade(material, swatch, place(index))).collect())
        };
        // A game's textures are told apart only flat.
        let picture = swatch[0].filter(|_| material.in_maps.is_some()).cloned().unwrap_or_else(shaded);
        let ball = ctx.load_texture("material", picture, egui::TextureOptions::LINEAR);
        let texture = ball.id();
        self.balls.insert(id, (material.clone(), ball));
        texture
    }
}

/// The colour at a place on a ball of radius one, with y down.
fn shade(material: &Material, [swatch, glow_swatch]: [Option<&ColorImage>; 2], at: Vec2) -> Color32 {
    let linear = |colour: Color32| Vec3::from_slice(&Rgba::from(colour).to_array());
    let coverage = ((1.0 - at.length()) * SIDE as f32 / 2.0 + 0.5).clamp(0.0, 1.0);
    let normal = Vec3::new(at.x, -at.y, (1.0 - at.length_squared()).max(0.0).sqrt());
    let around = Vec2::new(normal.x.atan2(normal.z), at.y.clamp(-1.0, 1.0).asin()) * 1.4 + 0.5;

    let tinted = |Colour([red, green, blue]), swatch: Option<&ColorImage>| {
        let texel = swatch.map_or(Color32::WHITE, |swatch| {
            let texel =
                (around / 2.0).fract_gl() * Vec2::new(swatch.width() as f32 - 0.01, swatch.height() as f32 - 0.01);
            swatch[(texel.x as usize, texel.y as usize)]
        });
        linear(Color32::from_rgb(red, green, blue)) * linear(texel)
    };
    let mut albedo = tinted(material.colour, swatch);
    if material.grid {
        let to_line = (around - around.round()).abs().min_element();
        albedo *= 1.0 - 0.35 * (1.5 - to_line * 30.0).clamp(0.0, 1.0);
    }
    let (roughness, metalness) = (material.roughness as f32, material.metalness as f32);
    let sun = Vec3::new(-0.5, 0.65, 0.57);
    let diffuse = 0.3 + 0.08 * normal.y + 1.1 * normal.dot(sun).max(0.0);
    let spread = roughness.powi(4).max(2e-3);
    let lobe = normal.dot((sun + Vec3::Z).normalize()).max(0.0).powi(2) * (spread - 1.0) + 1.0;
    let sky = 0.5 + 0.35 * (normal.y * normal.z / (roughness + 0.02)).clamp(-1.0, 1.0);
    let gloss = Vec3::splat(0.04).lerp(albedo, metalness) * (spread / (4.0 * lobe * lobe) + sky);
    let glow = material.separate_glow().map_or(albedo, |colour| tinted(colour, glow_swatch)) * material.glow as f32;
    let lit = albedo * diffuse * (1.0 - metalness) + glow + gloss;
    // What is see-through keeps its rim, as a bubble does.
    let opacity = (0.3 + 0.7 * material.opacity as f32 + (1.0 - normal.z).powi(2)).min(1.0);
    // A darker rim keeps a bright ball apart from a light panel.
    let mapped = lit.map(|part| 1.0 - (-part * (1.0 + 0.55 * part)).exp()) * (0.45 + 2.0 * normal.z).min(1.0);
    Color32::from(Rgba::from_rgb(mapped.x, mapped.y, mapped.z)).gamma_multiply(coverage * opacity)
}
