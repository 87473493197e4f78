//! Giving a map's materials their pictures, from a WAD or a folder.

use rustc_hash::{FxHashMap, FxHashSet};

use super::textures::{MapTexture, Surface};
use crate::limits::{MAX_IMAGE_BYTES, MAX_IMAGES};
use crate::{Colour, Filter, Image, Level, Material, Materials};

/// A texture by its name in a WAD, or by its path without the extension.
#[derive(Clone, Debug)]
pub struct Picture {
    pub name: String,
    pub image: Image,
}

/// A level's materials, with the pictures that they take.
pub struct Supplied {
    pub materials: Materials,
    pub textured: usize,
    pub added: usize,
    /// The level had no room for these.
    pub left_out: usize,
    /// No material has the name of these.
    pub unused: usize,
}

/// Files cannot have `*` in their names, and so some sets spell out that and `+`.
fn comparable(name: &str) -> String {
    let name = name.to_lowercase().replace('\\', "/");
    let spelled = name.replace('*', "#").replace("star_", "#").replace("plus_", "+");
    spelled.strip_suffix("_fbr").unwrap_or(&spelled).into()
}

/// Textures each material that has no picture and whose name in maps is among `pictures`.
/// If there is no such material and `may_add`, it makes one of each picture that the level lacks.
pub fn supply_pictures(level: &Level, pictures: &[Picture], may_add: bool) -> Supplied {
    let mut by_name = FxHashMap::default();
    for (index, picture) in pictures.iter().enumerate() {
        let path = comparable(&picture.name);
        for start in path.match_indices('/').map(|(at, _)| at + 1).chain([0]) {
            by_name.entry(path[start..].to_owned()).or_insert(index);
        }
    }
    let mut supplied = Supplied { materials: level.materials().clone(), textured: 0, added: 0, left_out: 0, unused: 0 };
    let (mut room, scale) = (Room::of(level), level.world().quake_scale);
    // A mesh's coordinates count in tiles already.
    let on_meshes = FxHashSet::from_iter(level.walk().flat_map(|it| &it.model).flat_map(|it| it.used_materials()));
    let mut known = FxHashSet::default();
    for (id, material) in level.materials().iter() {
        let Some(name) = material.in_maps.as_ref().map(|it| comparable(&it.name)) else { continue };
        // The folder that was brought may be the one that the name begins with.
        let Some(&index) = by_name
            .get(&name)
            .or_else(|| by_name.get(name.rsplit_once('/')?.1).filter(|it| !pictures[**it].name.contains('/')))
        else {
            continue;
        };
        known.insert(index);
        if material.texture.is_some() || !material.is_drawn() {
            continue;
        } else if room.takes(&pictures[index].image) {
            let new = textured(material.clone(), &pictures[index].image, scale);
            supplied
                .materials
                .set(id, Material { tile: if on_meshes.contains(&id) { material.tile } else { new.tile }, ..new });
            supplied.textured += 1;
        } else {
            supplied.left_out += 1;
        }
    }
    let others = pictures
        .iter()
        .enumerate()
        .filter(|(index, it)| !known.contains(index) && by_name[&comparable(&it.name)] == *index);
    for (_, Picture { name, image }) in others {
        if !may_add || supplied.textured > 0 {
            supplied.unused += 1;
            continue;
        }
        let plain = Surface::of(name, [0; 2]).material(MapTexture { name: name.clone(), flags: None });
        let material =
            if plain.is_drawn() { room.takes(image).then(|| textured(plain, image, scale)) } else { Some(plain) };
        let is_added = material.is_some_and(|material| supplied.materials.add(material).is_ok());
        *if is_added { &mut supplied.added } else { &mut supplied.left_out } += 1;
    }
    supplied
}

/// A pixel is one unit across.
fn textured(material: Material, image: &Image, units_per_metre: f64) -> Material {
    let tile = (f64::from(image.size()[0]) / units_per_metre).clamp(0.01, 1000.0);
    let filter = if image.size()[0] <= 256 { Filter::Crisp } else { Filter::Smooth };
    Material { texture: Some(image.clone()), colour: Colour::WHITE, grid: false, tile, filter, ..material }
}

/// The images that a level has, and their bytes.
struct Room(FxHashSet<crate::AssetHash>, usize);

impl Room {
    fn of(level: &Level) -> Self {
        let images =
            Vec::from_iter(level.assets().sorted().into_iter().filter(|it| matches!(it, crate::Asset::Image(_))));
        Self(images.iter().map(|it| it.hash()).collect(), images.iter().map(|it| it.size()).sum())
    }

    fn takes(&mut self, image: &Image) -> bool {
        if self.0.len() < MAX_IMAGES && self.1 + image.bytes().len() <= MAX_IMAGE_BYTES && self.0.insert(image.hash()) {
            self.1 += image.bytes().len();
        }
        self.0.contains(&image.hash())
    }
}

impl Supplied {
    /// What came of it, as sentences.
    pub fn describe(&self) -> String {
        let noun = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let mut text = match (self.textured, self.added) {
            (0, 0) => "No material was waiting for any of its pictures.".to_owned(),
            (0, added) => format!("Added {}.", noun(added, "material")),
            (textured, _) => format!("Textured {}.", noun(textured, "material")),
        };
        if self.left_out > 0 {
            text += &format!(
                " There was no room for {}: a level holds at most {MAX_IMAGES}.",
                noun(self.left_out, "picture")
            );
        }
        text
    }
}
