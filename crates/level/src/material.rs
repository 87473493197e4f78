//! Materials, which solids share by id.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use crate::ids::Salt;
use crate::quake::MapTexture;
use crate::sampling::{Alpha, Filter, Wrap};
use glam::DVec2;

use crate::limits::MAX_MATERIAL_ID;
use crate::property::definition::amount;
use crate::property::{Property, Section, Subject};
use crate::{Colour, Image, Outcome, Refusal, refuse, short_label};

/// A level's own materials count up from here. Lower ids are kept for the built-in palette.
const FIRST_OWN_ID: u16 = 32;
const CLIP: &str = "Clip";
const TRIGGER: &str = "Trigger";

static BUILT_IN: LazyLock<Materials> = LazyLock::new(|| {
    let entry = |(material, id): (Material, u64)| Some((MaterialId::new(id).ok()?, Arc::new(material)));
    Materials(Arc::new(palette().into_iter().zip(1..).filter_map(entry).collect()), Salt::default())
});

/// For ids from one. Files leave these out, so they never change.
fn palette() -> [Material; 15] {
    let matt = |name: &str, hex| Material { name: name.into(), colour: Colour::from_hex(hex), ..Material::default() };
    [
        matt("White", 0xE4E2DC),
        matt("Grey", 0x9A9DA1),
        Material { roughness: 0.8, ..matt("Charcoal", 0x50545B) },
        matt("Orange", 0xE08A3C),
        matt("Brick", 0xB45A48),
        matt("Yellow", 0xE5C456),
        Material { roughness: 1.0, ..matt("Green", 0x74A05A) },
        matt("Teal", 0x4F9F9C),
        matt("Blue", 0x5585C4),
        Material { roughness: 0.6, ..matt("Wood", 0xA57C52) },
        Material { roughness: 0.35, metalness: 1.0, ..matt("Metal", 0xB9BEC6) },
        Material { glow: 3.0, ..matt("Lamp", 0xFFE2A8) },
        Material { roughness: 0.1, opacity: 0.3, grid: false, ..matt("Glass", 0xA8D4E6) },
        Material { opacity: 0.0, ..matt(CLIP, 0xC678DD) },
        Material { opacity: 0.0, ..matt(TRIGGER, 0xF0A030) },
    ]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(NonZeroU16);

impl MaterialId {
    pub fn new(number: u64) -> Outcome<Self> {
        let id = u16::try_from(number).ok().filter(|id| *id <= MAX_MATERIAL_ID).and_then(NonZeroU16::new);
        id.map(Self).ok_or_else(|| Refusal(format!("a material's id is from 1 to {MAX_MATERIAL_ID}, not {number}")))
    }

    /// Those that a level's own materials are given.
    pub fn own() -> impl Iterator<Item = Self> + Clone {
        (FIRST_OWN_ID..=MAX_MATERIAL_ID).filter_map(NonZeroU16::new).map(Self)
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
    /// Below one it is blended, unless it is cut out. At zero its faces are not drawn, and still collide.
    pub opacity: f64,
    pub alpha: Alpha,
    /// Where it is cut out, what is less opaque than this is a hole.
    pub cutoff: f64,
    /// How strongly it shines.
    pub glow: f64,
    /// Without this or a glow texture, it shines in its own colour and texture.
    pub glow_colour: Option<Colour>,
    pub glow_texture: Option<Image>,
    /// These three are for both its textures.
    pub filter: Filter,
    pub wrap_u: Wrap,
    pub wrap_v: Wrap,
    /// Whether it shows the one-metre grid.
    pub grid: bool,
    pub texture: Option<Image>,
    /// The metres across one tile of the texture, which keeps its proportions.
    pub tile: f64,
    /// Without this, a map knows it by its name.
    pub in_maps: Option<MapTexture>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: Colour::WHITE,
            roughness: 0.9,
            metalness: 0.0,
            opacity: 1.0,
            alpha: Alpha::Ignored,
            cutoff: 0.5,
            glow: 0.0,
            glow_colour: None,
            glow_texture: None,
            filter: Filter::Smooth,
            wrap_u: Wrap::Repeat,
            wrap_v: Wrap::Repeat,
            grid: true,
            texture: None,
            tile: 1.0,
            in_maps: None,
        }
    }
}

impl Material {
    /// A short name on one line, for lists and messages.
    pub fn label(&self) -> String {
        short_label(&self.name).unwrap_or_else(|| "Unnamed material".into())
    }

    /// What its texture's alpha does, which counts wherever it is not fully opaque.
    pub fn alpha_mode(&self) -> Alpha {
        if self.alpha == Alpha::Ignored && self.opacity < 1.0 { Alpha::Blended } else { self.alpha }
    }

    pub fn is_drawn(&self) -> bool {
        self.opacity > 0.0
    }

    /// The colour that it shines in, unless that is its own.
    pub fn separate_glow(&self) -> Option<Colour> {
        self.glow_colour.or(self.glow_texture.as_ref().map(|_| Colour::WHITE))
    }

    /// The first gives a tile its proportions.
    pub fn textures(&self) -> impl Iterator<Item = &Image> {
        self.texture.iter().chain(&self.glow_texture)
    }

    /// The metres across and down one tile on a solid. `None` without a texture.
    pub fn tile_size(&self) -> Option<DVec2> {
        let [width, height] = self.textures().next()?.size().map(f64::from);
        Some(DVec2::new(self.tile, self.tile * height / width))
    }

    fn list_properties() -> Vec<Property<Self>> {
        let wrap =
            |name, get, set| Property::<Self>::choice::<usize>(name, Wrap::OPTIONS, get, set).shown_in(Section::Image);
        vec![
            Property::<Self>::text(("name", "Name"), |it| &it.name, |it, name| it.name = name)
                .shown_in(Section::Identity),
            Property::<Self>::text(
                ("map_texture", "In maps"),
                |it| it.in_maps.as_ref().map_or("", |it| &it.name),
                |it, name| {
                    let flags = it.in_maps.take().and_then(|old| old.flags);
                    it.in_maps = Some(MapTexture { name, flags }).filter(|new| *new != MapTexture::default());
                },
            )
            .shown_in(Section::Game),
            Property::<Self>::colour(("colour", "Colour"), |it| it.colour, |it, colour| it.colour = colour)
                .shown_in(Section::Surface),
            amount!("roughness", "Roughness", roughness, None, 0.0..=1.0).shown_in(Section::Surface),
            amount!("metalness", "Metalness", metalness, None, 0.0..=1.0).shown_in(Section::Surface),
            amount!("opacity", "Opacity", opacity, None, 0.0..=1.0).shown_in(Section::Surface),
            amount!("glow", "Glow", glow, None, 0.0..=10.0).shown_in(Section::Surface),
            Property::<Self>::colour(
                ("glow_colour", "Tint"),
                |it| it.separate_glow().unwrap_or(it.colour),
                |it, colour| it.glow_colour = Some(colour),
            )
            .shown_in(Section::Glow),
            Property::<Self>::switch(("grid", "One-metre grid"), |it| it.grid, |it, on| it.grid = on)
                .shown_in(Section::Surface),
            amount!("tile", "Tile size", tile, Metres, 0.01..=1000.0).shown_in(Section::Image),
            Property::<Self>::choice(
                ("alpha", "Alpha"),
                Alpha::OPTIONS,
                |it| it.alpha as usize,
                |it, choice| it.alpha = Alpha::ALL[choice],
            )
            .shown_in(Section::Image),
            amount!("cutoff", "Cut below", cutoff, None, 0.0..=1.0).shown_in(Section::Image),
            Property::<Self>::choice(
                ("filter", "Filter"),
                Filter::OPTIONS,
                |it| it.filter as usize,
                |it, choice| it.filter = Filter::ALL[choice],
            )
            .shown_in(Section::Image),
            wrap(("wrap_u", "Across"), |it| it.wrap_u as usize, |it, choice| it.wrap_u = Wrap::ALL[choice]),
            wrap(("wrap_v", "Down"), |it| it.wrap_v as usize, |it, choice| it.wrap_v = Wrap::ALL[choice]),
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
pub struct Materials(Arc<BTreeMap<MaterialId, Arc<Material>>>, pub(crate) Salt);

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
        self.0.values().flat_map(|material| material.textures())
    }

    /// Whether a face of this material is drawn.
    pub fn draws(&self, id: Option<MaterialId>) -> bool {
        id.and_then(|id| self.get(id)).is_none_or(Material::is_drawn)
    }

    /// For Clip and Trigger, which make a solid that: whether it then collides.
    pub fn tool_collides(&self, id: Option<MaterialId>) -> Option<bool> {
        let name = &*id?.built_in()?.name;
        ([CLIP, TRIGGER].contains(&name) && !self.draws(id)).then_some(name == CLIP)
    }

    pub fn set(&mut self, id: MaterialId, material: Material) {
        Arc::make_mut(&mut self.0).insert(id, Arc::new(material));
    }

    pub fn add(&mut self, material: Material) -> Outcome<MaterialId> {
        let count = MaterialId::own().count();
        let mut in_turn = MaterialId::own().cycle().skip(self.1.0 as usize % count).take(count);
        let Some(id) = in_turn.find(|id| self.get(*id).is_none()) else {
            refuse!("A level holds at most {count} materials of its own.");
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
