use blockyard_level::{Colour, Image, Material, MaterialId, Outcome, Refusal, refuse};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::accessor::Buffers;
use super::schema::{Root, item};
use crate::import::Companions;
use crate::import::Draft;
use crate::import::glow::colour_and_glow;
use crate::import::limits::check_size;

/// Converts each material when it is first used.
pub(super) struct Materials<'a> {
    root: &'a Root,
    buffers: &'a Buffers<'a>,
    companions: Companions,
    ids: FxHashMap<usize, MaterialId>,
    images: FxHashMap<usize, Outcome<Image>>,
    embedded_bytes: u64,
}

impl<'a> Materials<'a> {
    pub(super) fn new(root: &'a Root, buffers: &'a Buffers<'a>, companions: Companions) -> Self {
        Self { root, buffers, companions, ids: FxHashMap::default(), images: FxHashMap::default(), embedded_bytes: 0 }
    }

    pub(super) fn id(&mut self, number: usize, draft: &mut Draft) -> Outcome<MaterialId> {
        if let Some(id) = self.ids.get(&number) {
            return Ok(*id);
        }
        let source = item(&self.root.materials, number, "material")?;
        let (metallic, extensions) = (&source.pbr_metallic_roughness, &source.extensions);
        let texture = source.colour_texture().map(|used| self.image(used.index)).transpose()?;
        let texture = texture
            .and_then(|image| image.map_err(|cause| draft.note(format!("A texture was left out: {cause}."))).ok());
        let factor = metallic.base_color_factor.or(extensions.specular.as_ref().and_then(|it| it.diffuse_factor));
        let base = DVec3::from_slice(&factor.unwrap_or([1.0; 4]));
        let has_finish_map = metallic.metallic_roughness_texture.is_some();
        if has_finish_map || source.normal_texture.is_some() {
            draft.note("Only colour textures are kept. Normal, roughness and metalness maps were left out.");
        }
        if source.alpha_mode.as_deref().is_some_and(|mode| mode != "OPAQUE") {
            draft.note("Transparency is not supported, so every material is opaque.");
        }
        // A factor is only the most that its map may reach, so without the map a matt, non-metal surface is the better guess.
        let is_matt = has_finish_map || extensions.specular.is_some() || extensions.unlit.is_some();
        let has_own_glow_map = source
            .emissive_texture
            .as_ref()
            .is_some_and(|it| Some(it.index) != source.colour_texture().map(|it| it.index));
        let emitted = DVec3::from(source.emissive_factor)
            * extensions.emissive.emissive_strength.unwrap_or(1.0)
            * f64::from(!has_own_glow_map);
        let (colour, glow) = colour_and_glow(base, emitted, texture.is_some());
        let share = |factor: Option<f64>| blockyard_level::round_length(factor.unwrap_or(1.0).clamp(0.0, 1.0));
        let id = draft.material(Material {
            name: if source.name.is_empty() { draft.settings.name.clone() } else { source.name.clone() },
            colour: Colour::from_linear(colour.into()),
            roughness: if is_matt { 0.8 } else { share(metallic.roughness_factor) },
            metalness: if is_matt { 0.0 } else { share(metallic.metallic_factor) },
            glow,
            grid: false,
            texture,
            ..Material::default()
        })?;
        Ok(*self.ids.entry(number).or_insert(id))
    }

    /// The outer refusal stops the import, and the inner one only leaves the texture out.
    fn image(&mut self, texture: usize) -> Outcome<Outcome<Image>> {
        let texture = item(&self.root.textures, texture, "texture")?;
        let Some(number) = texture.source.or(texture.extensions.webp.source) else {
            return Ok(Err(Refusal("it is not a PNG, JPEG or WebP image".into())));
        };
        if !self.images.contains_key(&number) {
            let source = item(&self.root.images, number, "image")?;
            let image = match (&source.uri, source.buffer_view) {
                (Some(uri), _) => self.companions.image(uri),
                (None, Some(view)) => {
                    let bytes = self.buffers.view(view)?;
                    self.embedded_bytes += bytes.len() as u64;
                    check_size(self.embedded_bytes)?;
                    Image::new(bytes.into())
                }
                (None, None) => refuse!("Image {number} has no data."),
            };
            self.images.insert(number, image);
        }
        Ok(self.images[&number].clone())
    }
}
