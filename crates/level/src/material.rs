//! Materials, which solids share by id.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use crate::limits::MAX_MATERIAL_ID;
use crate::property::definition::amount;
use crate::property::{Property, Section, Subject};
use crate::{Colour, Image, Outcome, Refusal, refuse, short_label};

/// A level's own materials count up from here. Lower ids are kept for the built-in palette.
const FIRST_OWN_ID: u16 = 32;

/// Name, colour, roughness, metalness and glow, for ids from one. Files leave these out, so they never change.
const PALETTE: [(&str, u32, f64, f64, f64); 12] = [
    ("White", 0xE4E2DC, 0.9, 0.0, 0.0),
    ("Grey", 0x9A9DA1, 0.9, 0.0, 0.0),
    ("Charcoal", 0x50545B, 0.8, 0.0, 0.0),
    ("Orange", 0xE08A3C, 0.9, 0.0, 0.0),
    ("Brick", 0xB45A48, 0.9, 0.0, 0.0),
    ("Yellow", 0xE5C456, 0.9, 0.0, 0.0),
    ("Green", 0x74A05A, 1.0, 0.0, 0.0),
    ("Teal", 0x4F9F9C, 0.9, 0.0, 0.0),
    ("Blue", 0x5585C4, 0.9, 0.0, 0.0),
    ("Wood", 0xA57C52, 0.6, 0.0, 0.0),
    ("Metal", 0xB9BEC6, 0.35, 1.0, 0.0),
    ("Lamp", 0xFFE2A8, 0.9, 0.0, 3.0),
];

static BUILT_IN: LazyLock<Materials> = LazyLock::new(|| {
    let entry = |(&(name, colour, roughness, metalness, glow), id): (&(&str, u32, f64, f64, f64), u64)| {
        let material = Material {
            name: name.into(),
            colour: Colour::from_hex(colour),
            roughness,
            metalness,
            glow,
            ..Material::default()
        };
        Some((MaterialId::new(id).ok()?, Arc::new(material)))
    };
    Materials(Arc::new(PALETTE.iter().zip(1..).filter_map(entry).collect()))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(NonZeroU16);

impl MaterialId {
    pub fn new(number: u64) -> Outcome<Self> {
        let id = u16::try_from(number).ok().filter(|id| *id <= MAX_MATERIAL_ID).and_then(NonZeroU16::new);
        id.map(Self).ok_or_else(|| Refusal(format!("a material's id is from 1 to {MAX_MATERIAL_ID}, not {number}")))
    }

    /// As properties hold ids, with zero for none.
    pub(crate) const NUMBERS: RangeInclusive<f64> = 0.0..=MAX_MATERIAL_ID as f64;

    pub(crate) fn to_number(id: Option<Self>) -> f64 {
        id.map_or(0.0, |id| id.get().into())
    }

    pub(crate) fn from_number(number: f64) -> Option<Self> {
        Self::new(number as u64).ok()
    }

    pub fn get(self) -> u16 {
        self.0.get()
    }

    /// The palette's material of this id, as it is before any edit.
    pub fn built_in(self) -> Option<&'static Material> {
        BUILT_IN.get(self)
    }
}

impl fmt::Display for MaterialId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    /// It multiplies the texture.
    pub colour: Colour,
    pub roughness: f64,
    pub metalness: f64,
    /// How strongly it shines in its own colour.
    pub glow: f64,
    /// Whether it shows the one-metre grid.
    pub grid: bool,
    pub texture: Option<Image>,
    /// The metres that one tile of the texture covers.
    pub tile: f64,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: Colour::WHITE,
            roughness: 0.9,
            metalness: 0.0,
            glow: 0.0,
            grid: true,
            texture: None,
            tile: 1.0,
        }
    }
}

impl Material {
    /// A short name on one line, for lists and messages.
    pub fn label(&self) -> String {
        short_label(&self.name).unwrap_or_else(|| "Unnamed material".into())
    }

    fn list_properties() -> Vec<Property<Self>> {
        vec![
            Property::<Self>::text(("name", "Name"), |it| &it.name, |it, name| it.name = name)
                .shown_in(Section::Identity),
            Property::<Self>::colour(("colour", "Colour"), |it| it.colour, |it, colour| it.colour = colour)
                .shown_in(Section::Surface),
            amount!("roughness", "Roughness", roughness, None, 0.0..=1.0).shown_in(Section::Surface),
            amount!("metalness", "Metalness", metalness, None, 0.0..=1.0).shown_in(Section::Surface),
            amount!("glow", "Glow", glow, None, 0.0..=10.0).shown_in(Section::Surface),
            Property::<Self>::switch(("grid", "One-metre grid"), |it| it.grid, |it, on| it.grid = on)
                .shown_in(Section::Surface),
            amount!("tile", "Tile size", tile, Metres, 0.01..=1000.0).shown_in(Section::Image),
        ]
    }
}

impl Subject for Material {
    fn properties() -> &'static [Property<Self>] {
        static PROPERTIES: LazyLock<Vec<Property<Material>>> = LazyLock::new(Material::list_properties);
        &PROPERTIES
    }

    fn label(&self) -> String {
        self.label()
    }
}

/// The built-in palette, with a level's edits to it and its own materials.
#[derive(Clone, Debug)]
pub struct Materials(Arc<BTreeMap<MaterialId, Arc<Material>>>);

impl Default for Materials {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl PartialEq for Materials {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Materials {
    pub fn get(&self, id: MaterialId) -> Option<&Material> {
        self.0.get(&id).map(|material| &**material)
    }

    pub fn require(&self, id: MaterialId) -> Outcome<&Material> {
        self.get(id).ok_or_else(|| Refusal(format!("There is no material with id {id}.")))
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        self.0.iter().map(|(id, material)| (*id, &**material))
    }

    /// Those that differ from the built-in palette, which are the ones that a file holds.
    pub fn own(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        self.iter().filter(|(id, material)| id.built_in() != Some(material))
    }

    pub fn textures(&self) -> impl Iterator<Item = &Image> {
        self.0.values().filter_map(|material| material.texture.as_ref())
    }

    pub fn set(&mut self, id: MaterialId, material: Material) {
        Arc::make_mut(&mut self.0).insert(id, Arc::new(material));
    }

    pub fn add(&mut self, material: Material) -> Outcome<MaterialId> {
        let mut ids = (FIRST_OWN_ID..=MAX_MATERIAL_ID).filter_map(|id| MaterialId::new(id.into()).ok());
        let Some(id) = ids.find(|id| self.get(*id).is_none()) else {
            refuse!("A level holds at most {} materials of its own.", MAX_MATERIAL_ID + 1 - FIRST_OWN_ID);
        };
        self.set(id, material);
        Ok(id)
    }

    /// Removes a level's own material, or takes back the edits to a built-in one.
    pub fn remove(&mut self, id: MaterialId) {
        match id.built_in() {
            Some(original) => self.set(id, original.clone()),
            None => _ = Arc::make_mut(&mut self.0).remove(&id),
        }
    }
}
