//! The name that each material has in a map.

use blockyard_level::quake::{Contents, MapTexture, Surface};
use blockyard_level::{Material, MaterialId, Materials};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a WAD has room for.
const LONGEST: usize = 15;

pub(super) struct Texture {
    /// As it is written.
    pub(super) written: MapTexture,
    pub(super) surface: Surface,
    /// To a metre of it.
    pub(super) pixels: f64,
}

pub(super) struct Textures {
    of_materials: FxHashMap<MaterialId, Texture>,
    pub(super) none: Texture,
    pub(super) clip: Texture,
    pub(super) trigger: Texture,
}

impl Textures {
    /// A material without a picture has as many `pixels` to the metre as the level has units.
    pub(super) fn new(materials: &Materials, pixels: f64, is_quake_3: bool) -> Self {
        let tool =
            |name: &str| MapTexture { name: format!("{}{name}", if is_quake_3 { "common/" } else { "" }), flags: None };
        let plain = |written: MapTexture| Texture { surface: Surface::of(&written.name, [0; 2]), written, pixels };
        let mut taken =
            FxHashSet::from_iter(materials.iter().filter_map(|(_, it)| Some(it.in_maps.as_ref()?.name.to_lowercase())));
        let texture = |(id, material): (MaterialId, &Material)| {
            let own =
                match (material.in_maps.clone().filter(|it| !it.name.is_empty()), materials.tool_collides(Some(id))) {
                    (Some(own), _) => own,
                    (None, Some(collides)) => tool(if collides { "clip" } else { "trigger" }),
                    (None, None) if !material.is_drawn() => tool(if is_quake_3 { "caulk" } else { "skip" }),
                    (None, None) => MapTexture { name: derived_name(&material.name, &mut taken), flags: None },
                };
            let surface = Surface {
                opacity: (material.opacity * 100.0).ceil() as u8,
                ..Surface::of(&own.name, own.telling_flags(is_quake_3))
            };
            let pixels = material.textures().next().map_or(pixels, |image| f64::from(image.size()[0]) / material.tile);
            (id, Texture { written: MapTexture { name: safe_name(&own.name), ..own }, surface, pixels })
        };
        let none = plain(MapTexture { name: "__TB_empty".into(), flags: None });
        Self {
            of_materials: materials.iter().map(texture).collect(),
            none,
            clip: plain(tool("clip")),
            trigger: plain(tool("trigger")),
        }
    }

    pub(super) fn of(&self, material: Option<MaterialId>) -> &Texture {
        material.and_then(|id| self.of_materials.get(&id)).unwrap_or(&self.none)
    }
}

/// One that no other has, and that no compiler takes for a tool or a liquid.
fn derived_name(name: &str, taken: &mut FxHashSet<String>) -> String {
    let letters = name
        .trim()
        .chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' });
    let mut stem = String::from_iter(letters.take(LONGEST));
    if stem.is_empty() || stem.starts_with("clip") || Surface::of(&stem, [0; 2]).contents != Contents::Solid {
        stem.insert_str(0, "m_");
    }
    let numbered = (1..).map(|count| {
        let end = if count == 1 { String::new() } else { format!("_{count}") };
        format!("{stem:.0$}{end}", LONGEST - end.len())
    });
    numbered.into_iter().find(|name| taken.insert(name.clone())).unwrap_or_default()
}

/// One word, in quotes if it needs them.
fn safe_name(name: &str) -> String {
    let name = name.replace(|letter: char| letter == '"' || letter.is_control(), "_");
    let needs_quotes = name.contains(' ')
        || name == "{"
        || ["(", ")", "[", "}", ";", "//", "/*"].iter().any(|it| name.starts_with(it));
    if needs_quotes { format!("\"{}\"", name.trim_end_matches('\\')) } else { name }
}
