use blockyard_level::{
    Alpha, Colour, Filter, Image, Material, MaterialId, Outcome, Refusal, Wrap, refuse, round_length,
};
use glam::{DVec3, DVec4};
use rustc_hash::FxHashMap;

use super::accessor::Buffers;
use super::schema::{self, Root, Sampler, TextureUse, Whole, sound_item};
use crate::import::Companions;
use crate::import::draft::Draft;
use crate::import::glow::with_glow;
use crate::import::limits::{check_size, short_name};

const NEAREST: u64 = 9728;
/// What the clearest glass keeps of its opacity, so that it can still be seen.
const CLEAREST: f64 = 0.3;

/// Converts each material when it is first used.
pub(super) struct Materials<'a> {
    root: &'a Root,
    buffers: &'a Buffers<'a>,
    companions: Companions,
    ids: FxHashMap<Whole, Option<MaterialId>>,
    images: FxHashMap<Whole, Outcome<Image>>,
    embedded_bytes: u64,
}

impl<'a> Materials<'a> {
    pub(super) fn new(root: &'a Root, buffers: &'a Buffers<'a>, companions: Companions) -> Self {
        Self { root, buffers, companions, ids: FxHashMap::default(), images: FxHashMap::default(), embedded_bytes: 0 }
    }

    pub(super) fn id(&mut self, number: Whole, draft: &mut Draft) -> Option<MaterialId> {
        if !self.ids.contains_key(&number) {
            let source = sound_item(&self.root.materials, number, "material");
            let source = source.map_err(|cause| draft.note(format!("A material was left out. {cause}"))).ok();
            let id = source.map(|source| self.convert(source, draft)).and_then(|material| draft.material(material));
            self.ids.insert(number, id);
        }
        self.ids[&number]
    }

    fn convert(&mut self, source: &schema::Material, draft: &mut Draft) -> Material {
        note_what_is_lost(source, draft);
        let (metallic, extensions) = (&source.pbr_metallic_roughness, &source.extensions);
        let [texture, glow_texture] = [source.colour_texture(), source.emissive_texture.as_ref()].map(|used| {
            let left_out = |cause: Refusal| format!("A texture was left out: {}.", cause.0.trim_end_matches('.'));
            self.image(used?.index).map_err(|cause| draft.note(left_out(cause))).ok()
        });
        let factor = metallic.base_color_factor.or(extensions.specular.as_ref().and_then(|it| it.diffuse_factor));
        let base = DVec4::from(factor.unwrap_or([1.0; 4]));
        // A factor is only the most that its map may reach, so without the map a matt, non-metal surface is the better guess.
        let is_matt = metallic.metallic_roughness_texture.is_some()
            || extensions.specular.is_some()
            || extensions.unlit.is_some();
        // And for the same reason, none of it glows.
        let has_lost_glow = source.emissive_texture.is_some() && glow_texture.is_none();
        let strength = extensions.emissive.emissive_strength.unwrap_or(1.0) * f64::from(!has_lost_glow);
        let share = |factor: Option<f64>| round_length(factor.unwrap_or(1.0).clamp(0.0, 1.0));
        let alpha = match source.alpha_mode.as_deref() {
            Some("BLEND") => Alpha::Blended,
            Some("MASK") => Alpha::CutOut,
            _ => Alpha::Ignored,
        };
        let clarity = share(Some(extensions.transmission.transmission_factor)) * f64::from(alpha != Alpha::CutOut);
        let opacity = if alpha == Alpha::Ignored { 1.0 } else { base.w } * (1.0 - (1.0 - CLEAREST) * clarity);
        let sampler = source.main_texture().and_then(|used| self.sampler(used));
        let wrap = |code: Option<Whole>| match code {
            Some(Whole(33071)) => Wrap::Clamp,
            Some(Whole(33648)) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let material = Material {
            name: short_name(if source.name.is_empty() { &draft.settings.name } else { &source.name }),
            colour: Colour::from_linear(base.truncate().into()),
            roughness: if is_matt { 0.8 } else { share(metallic.roughness_factor) },
            metalness: if is_matt { 0.0 } else { share(metallic.metallic_factor) },
            opacity: share(Some(opacity)),
            alpha,
            cutoff: share(source.alpha_cutoff.or(Some(0.5))),
            grid: false,
            texture,
            filter: match sampler.map(|it| (it.mag_filter.0, it.min_filter.0)) {
                Some((NEAREST, NEAREST)) => Filter::Unfiltered,
                Some((NEAREST, _)) => Filter::Crisp,
                _ => Filter::Smooth,
            },
            wrap_u: wrap(sampler.map(|it| it.wrap_s)),
            wrap_v: wrap(sampler.map(|it| it.wrap_t)),
            ..Material::default()
        };
        with_glow(material, DVec3::from(source.emissive_factor) * strength, glow_texture, draft)
    }

    fn sampler(&self, used: &TextureUse) -> Option<&'a Sampler> {
        let number = sound_item(&self.root.textures, used.index, "texture").ok()?.sampler?;
        sound_item(&self.root.samplers, number, "sampler").ok()
    }

    fn image(&mut self, texture: Whole) -> Outcome<Image> {
        let texture = sound_item(&self.root.textures, texture, "texture")?;
        let Some(number) = texture.source.or(texture.extensions.webp.source) else {
            refuse!("it is KTX2, or in another format than PNG, JPEG and WebP");
        };
        if !self.images.contains_key(&number) {
            let image = self.read_image(number);
            self.images.insert(number, image);
        }
        self.images[&number].clone()
    }

    fn read_image(&mut self, number: Whole) -> Outcome<Image> {
        let source = sound_item(&self.root.images, number, "image")?;
        match (&source.uri, source.buffer_view) {
            (Some(uri), _) => self.companions.image(uri),
            (None, Some(view)) => {
                let bytes = self.buffers.view(view)?;
                self.embedded_bytes += bytes.len() as u64;
                check_size(self.embedded_bytes)?;
                Image::new(bytes.into())
            }
            (None, None) => refuse!("image {number} has no data"),
        }
    }
}

fn note_what_is_lost(source: &schema::Material, draft: &mut Draft) {
    let maps =
        [source.pbr_metallic_roughness.metallic_roughness_texture, source.normal_texture, source.occlusion_texture];
    let textures = source.colour_texture().zip(source.emissive_texture.as_ref());
    let extensions = &source.extensions;
    for (is_so, note) in [
        (maps.iter().any(Option::is_some), "Only colour and glow textures are kept. The other maps were left out."),
        (
            textures.is_some_and(|(a, b)| a.mapping() != b.mapping()),
            "A glow texture was laid as its colour texture is.",
        ),
        (extensions.unlit.is_some() || extensions.specular.is_some(), "Unlit and specular materials were made matt."),
        (extensions.transmission.transmission_factor > 0.0, "Glass was made see-through, without refraction."),
        (source.extras.is_some(), schema::ONLY_EXTRAS_OF_NODES),
    ] {
        if is_so {
            draft.note(note);
        }
    }
}
