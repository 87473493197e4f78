use blockyard_level::{Colour, Material, MaterialId, Materials, Outcome, refuse};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::record::usual::unless;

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
    /// From 0 to 10, and 0 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    glow: Option<f64>,
    /// Whether it shows the one-metre grid.
    #[serde(default = "super::usual::yes", skip_serializing_if = "super::usual::is_true")]
    grid: bool,
    /// A key of `assets`.
    #[serde(skip_serializing_if = "Option::is_none")]
    texture: Option<String>,
    /// The metres that one tile of the texture covers, 1 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<f64>,
}

impl MaterialRecord {
    /// The records that a level's materials are written as.
    pub(crate) fn all(materials: &Materials) -> Vec<Self> {
        let usual = Material::default();
        let record = |(id, material): (MaterialId, &Material)| Self {
            id: id.get().into(),
            name: material.name.clone(),
            colour: unless(usual.colour, material.colour).map(|colour| colour.to_string()),
            roughness: unless(usual.roughness, material.roughness),
            metalness: unless(usual.metalness, material.metalness),
            glow: unless(usual.glow, material.glow),
            grid: material.grid,
            texture: material.texture.as_ref().map(|image| image.hash().to_string()),
            tile: unless(usual.tile, material.tile),
        };
        materials.own().map(record).collect()
    }

    pub(super) fn into_material(self, assets: &Assets, taken: &mut FxHashSet<u64>) -> Outcome<(MaterialId, Material)> {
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
            texture: self.texture.map(|key| assets.image(&key)).transpose()?,
            tile: self.tile.unwrap_or(usual.tile),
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
