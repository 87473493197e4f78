use blockyard_level::quake::MapTexture;
use blockyard_level::{Alpha, Colour, Filter, Material, MaterialId, Materials, Outcome, Wrap, refuse};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::record::sparse::{Written, named_record};
use crate::record::usual::unless;

named_record!(AlphaRecord for Alpha { Ignored, Blended, CutOut });
named_record!(FilterRecord for Filter { Smooth, Crisp, Unfiltered });
named_record!(WrapRecord for Wrap { Repeat, Clamp, Mirror });

/// A material of the level's own, or one that takes the place of a built-in one.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct MaterialRecord {
    /// From 1 to 1,023. Those below 32 are for the built-in palette.
    id: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    /// `#rrggbb` in sRGB, and white if it is left out. It multiplies the texture.
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<String>,
    /// From 0 to 1, and 0.9 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    roughness: Option<f64>,
    /// From 0 to 1, and 0 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    metalness: Option<f64>,
    /// From 0 to 1, and 1 if it is left out. At 0 its faces are not drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f64>,
    /// What the texture's alpha does. It is ignored if this is left out and the opacity is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    alpha: Option<AlphaRecord>,
    /// Where it is cut out, what is less opaque than this is a hole. It is 0.5 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    cutoff: Option<f64>,
    /// `#rrggbb` in sRGB. Without this or `glow_texture`, it glows in its own colour and texture.
    #[serde(skip_serializing_if = "Option::is_none")]
    glow_colour: Option<String>,
    /// A key of `assets`.
    #[serde(skip_serializing_if = "Option::is_none")]
    glow_texture: Option<String>,
    /// Smooth if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    filter: Option<FilterRecord>,
    /// Across the texture. It repeats if this is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap_u: Option<WrapRecord>,
    /// The same down the texture.
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap_v: Option<WrapRecord>,
    /// From 0 to 10, and 0 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    glow: Option<f64>,
    /// Whether it shows the one-metre grid.
    #[serde(default = "super::usual::yes", skip_serializing_if = "super::usual::is_true")]
    grid: bool,
    /// A key of `assets`.
    #[serde(skip_serializing_if = "Option::is_none")]
    texture: Option<String>,
    /// The metres across one tile of the texture, 1 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<f64>,
    /// The name of its texture in maps.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    map_texture: String,
    /// The contents, surface flags and value that Quake 2 and 3 write after a face.
    #[serde(skip_serializing_if = "Option::is_none")]
    map_flags: Option<[i64; 3]>,
}

impl MaterialRecord {
    /// The records that a level's materials are written as.
    pub(crate) fn all(materials: &Materials) -> Vec<Self> {
        materials.own().map(|(id, material)| Self::of(id, material)).collect()
    }

    pub(crate) fn of(id: MaterialId, material: &Material) -> Self {
        let usual = Material::default();
        Self {
            id: id.get().into(),
            name: material.name.clone(),
            colour: unless(usual.colour, material.colour).map(|colour| colour.to_string()),
            roughness: unless(usual.roughness, material.roughness),
            metalness: unless(usual.metalness, material.metalness),
            glow: unless(usual.glow, material.glow),
            grid: material.grid,
            opacity: unless(usual.opacity, material.opacity),
            cutoff: unless(usual.cutoff, material.cutoff),
            glow_colour: material.glow_colour.map(|colour| colour.to_string()),
            glow_texture: material.glow_texture.as_ref().map(|image| image.hash().to_string()),
            alpha: unless(usual.alpha, material.alpha).map(|it| it.write()),
            filter: unless(usual.filter, material.filter).map(|it| it.write()),
            wrap_u: unless(usual.wrap_u, material.wrap_u).map(|it| it.write()),
            wrap_v: unless(usual.wrap_v, material.wrap_v).map(|it| it.write()),
            texture: material.texture.as_ref().map(|image| image.hash().to_string()),
            tile: unless(usual.tile, material.tile),
            map_texture: material.in_maps.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
            map_flags: material.in_maps.as_ref().and_then(|it| it.flags),
        }
    }

    pub(crate) fn into_material(self, assets: &Assets, taken: &mut FxHashSet<u64>) -> Outcome<(MaterialId, Material)> {
        if !taken.insert(self.id) {
            refuse!("duplicate material id {}", self.id);
        }
        let usual = Material::default();
        let material = Material {
            name: self.name,
            colour: self.colour.map_or(Ok(usual.colour), |text| Colour::parse(&text))?,
            roughness: self.roughness.unwrap_or(usual.roughness),
            metalness: self.metalness.unwrap_or(usual.metalness),
            glow: self.glow.unwrap_or(usual.glow),
            grid: self.grid,
            opacity: self.opacity.unwrap_or(usual.opacity),
            cutoff: self.cutoff.unwrap_or(usual.cutoff),
            glow_colour: self.glow_colour.map(Written::read).transpose()?,
            glow_texture: self.glow_texture.map(|key| assets.image(&key)).transpose()?,
            alpha: self.alpha.map_or(Ok(usual.alpha), Written::read)?,
            filter: self.filter.map_or(Ok(usual.filter), Written::read)?,
            wrap_u: self.wrap_u.map_or(Ok(usual.wrap_u), Written::read)?,
            wrap_v: self.wrap_v.map_or(Ok(usual.wrap_v), Written::read)?,
            texture: self.texture.map(|key| assets.image(&key)).transpose()?,
            tile: self.tile.unwrap_or(usual.tile),
            in_maps: unless(MapTexture::default(), MapTexture { name: self.map_texture, flags: self.map_flags }),
        };
        Ok((MaterialId::new(self.id)?, material))
    }
}

/// Zero stands for none.
pub(super) fn material_id(number: u64) -> Outcome<Option<MaterialId>> {
    (number != 0).then(|| MaterialId::new(number)).transpose()
}

pub(super) fn material_number(id: Option<MaterialId>) -> u64 {
    id.map_or(0, |id| id.get().into())
}
