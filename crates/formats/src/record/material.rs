use blockyard_level::{Colour, Material, MaterialId, Materials, Outcome, refuse};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::shape::unless;
use crate::assets::Assets;
use crate::error::json_cause;
use crate::json_style::write_json;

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
    #[serde(default = "super::yes", skip_serializing_if = "super::is_true")]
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

    fn into_material(self, assets: &Assets, taken: &mut FxHashSet<u64>) -> Outcome<(MaterialId, Material)> {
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
            texture: self.texture.map(|key| assets.require(&key)).transpose()?,
            tile: self.tile.unwrap_or(usual.tile),
        };
        Ok((MaterialId::new(self.id)?, material))
    }
}

/// The palette with `records` laid over it. An error gives the record's index, the line within it and the cause.
pub(crate) fn read_materials(records: &[&RawValue], assets: &Assets) -> Result<Materials, (usize, usize, String)> {
    let (mut materials, mut taken) = (Materials::default(), FxHashSet::default());
    for (index, json) in records.iter().enumerate() {
        let record: MaterialRecord =
            super::parse(json.get(), "a material").map_err(|(line, cause)| (index, line, cause))?;
        let (id, material) = record.into_material(assets, &mut taken).map_err(|cause| (index, 1, cause.0))?;
        materials.set(id, material);
    }
    Ok(materials)
}

/// A level's materials as one list, for links and storage.
pub(crate) fn materials_json(materials: &Materials) -> String {
    let mut json = Vec::new();
    write_json(&mut json, &MaterialRecord::all(materials));
    String::from_utf8(json).expect("JSON is UTF-8")
}

pub(crate) fn read_materials_json(json: &str, assets: &Assets) -> Result<Materials, String> {
    let records: Vec<&RawValue> = serde_json::from_str(json).map_err(|error| json_cause(&error))?;
    read_materials(&records, assets).map_err(|(.., cause)| cause)
}
