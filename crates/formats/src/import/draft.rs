//! The level that an importer is filling.

use std::borrow::Cow;
use std::sync::Arc;

use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_ENTITIES, MAX_IMAGE_BYTES, MAX_IMAGES};
use blockyard_level::quake::Implied;
use blockyard_level::{
    AssetHash, Entity, EntityId, Group, Image, Level, Material, MaterialId, MeshEntry, Model, ORDER_GAP, Outcome,
    Refusal, Settings, refuse,
};
use rustc_hash::FxHashSet;

use crate::text::{HAS_ZERO_BYTES, decode};

const MOST_NOTES: usize = 200;

#[derive(Debug)]
pub struct Imported {
    /// It is named after the file.
    pub level: Level,
    /// What was left out or changed, as sentences.
    pub notes: Vec<String>,
    /// A map keeps its coordinates, where a model is set down on a surface.
    pub is_map: bool,
    /// A map that would go out again with all that it had.
    pub is_whole: bool,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) settings: Settings,
    /// An entity's id is its place here, from one.
    pub(super) entities: Vec<Entity>,
    notes: Vec<String>,
    notes_left_out: usize,
    /// The first thing that cost some geometry.
    first_loss: Option<String>,
    kinds_noted: FxHashSet<&'static str>,
    images: FxHashSet<AssetHash>,
    image_bytes: usize,
    pub(super) is_map: bool,
    pub(super) is_whole: bool,
}

impl Draft {
    pub(super) fn new(name: &str) -> Self {
        let settings = Settings { name: name.into(), ..Settings::default() };
        Self { settings, ..Self::default() }
    }

    pub(super) fn add(&mut self, entity: Entity) -> Outcome<EntityId> {
        if self.entities.len() == MAX_ENTITIES {
            refuse!("It is too large: {ENTITY_LIMIT_TEXT}.");
        }
        let id = EntityId(self.entities.len() as u64 + 1);
        self.entities.push(Entity { id, order: id.0 as i64 * ORDER_GAP, ..entity });
        Ok(id)
    }

    /// Equal materials are shared. What a level has no room for is left out, with a note.
    pub(super) fn material(&mut self, mut material: Material) -> Option<MaterialId> {
        for texture in [&mut material.texture, &mut material.glow_texture] {
            texture.take_if(|image| !self.has_room_for(image));
        }
        let known = self.settings.materials.iter().find(|(_, other)| **other == material).map(|(id, _)| id);
        let added = known.map_or_else(|| self.settings.materials.add(material), Ok);
        added.map_err(|cause| self.note(format!("Some materials were left out. {cause}"))).ok()
    }

    fn has_room_for(&mut self, image: &Image) -> bool {
        let bytes = self.image_bytes + image.bytes().len();
        if self.images.len() < MAX_IMAGES && bytes <= MAX_IMAGE_BYTES && self.images.insert(image.hash()) {
            self.image_bytes = bytes;
        } else if !self.images.contains(&image.hash()) {
            self.note(format!("Some textures were left out: a level holds at most {MAX_IMAGES}, of 96 MB together."));
        }
        self.images.contains(&image.hash())
    }

    /// Notes only the first flaw of each `kind`, because a file may have a million.
    pub(super) fn note_once(&mut self, kind: &'static str, note: impl FnOnce() -> String) {
        if self.kinds_noted.insert(kind) {
            self.note(note());
        }
    }

    /// Notes geometry that was left out. If none is left, `cause` is why the import is refused.
    pub(super) fn lose(&mut self, what: &str, cause: Refusal) {
        self.note(format!("{what} was left out. {cause}"));
        self.first_loss.get_or_insert(cause.0);
    }

    /// As [`Self::lose`], for the first of each `kind`.
    pub(super) fn lose_some(&mut self, kind: &'static str, cause: impl FnOnce() -> String) {
        if self.kinds_noted.insert(kind) {
            let cause = cause();
            self.note(format!("{cause} All such triangles were left out."));
            self.first_loss.get_or_insert(cause);
        }
    }

    pub(super) fn lose_points_and_lines(&mut self) {
        self.note("Points and lines were left out.");
        self.first_loss.get_or_insert_with(|| "It holds no triangles, only points or lines.".into());
    }

    /// The text in one of its files. `file` starts the note on any bad bytes.
    pub(super) fn decode<'a>(&mut self, bytes: &'a [u8], file: &str) -> Outcome<Cow<'a, str>> {
        let (text, note) = decode(bytes);
        if crate::text::has_zero_bytes(&text) {
            refuse!("{file}It cannot be read: {HAS_ZERO_BYTES}.");
        }
        note.into_iter().for_each(|note| self.note(format!("{file}{note}")));
        Ok(text)
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        match self.notes.len() {
            _ if self.notes.contains(&note) => {}
            MOST_NOTES => self.notes_left_out += 1,
            _ => self.notes.push(note),
        }
    }

    /// Makes a model one thing to click, and lists its meshes for the Assets panel. An export of our own `may_be_empty`.
    pub(super) fn gather_model(&mut self, may_be_empty: bool) -> Outcome {
        if !self.entities.iter().any(|entity| entity.model.is_some()) {
            if let Some(cause) = self.first_loss.take() {
                return Err(Refusal(cause));
            }
            if self.entities.is_empty() && !may_be_empty {
                refuse!("It holds no triangles.");
            }
        }
        let file_name = self.settings.name.clone();
        if let [only] = &mut self.entities[..] {
            only.name =
                Some(std::mem::take(&mut only.name)).filter(|name| !name.is_empty()).unwrap_or(file_name.clone());
        } else {
            let group =
                self.add(Entity { name: file_name.clone(), group: Some(Group::default()), ..Entity::empty() })?;
            self.entities
                .iter_mut()
                .filter(|it| it.parent.is_none() && it.id != group)
                .for_each(|it| it.parent = Some(group));
        }
        let (mut seen, entry) = (FxHashSet::default(), Arc::make_mut(&mut self.settings.meshes));
        for entity in &self.entities {
            if let Some(model) =
                entity.model.as_deref().filter(|it| seen.insert((it.mesh.hash(), it.materials.clone())))
            {
                let name = if entity.name.is_empty() { &file_name } else { &entity.name };
                entry.push(MeshEntry { name: name.clone(), model: Model::clone(model) });
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Outcome<Imported> {
        if self.notes_left_out > 0 {
            self.notes.push(format!("There were {} more problems.", self.notes_left_out));
        }
        let labels: Vec<_> = self.entities.iter().map(Entity::label).collect();
        let mut level = Level::from_records(self.settings, self.entities).map_err(|error| match error.index {
            Some(index) => Refusal(format!("In \"{}\", {error}.", labels[index])),
            None => Refusal(format!("It does not fit in a level: {error}.")),
        })?;
        if self.is_map {
            let implied = Implied::of(&level);
            let is_wired = level
                .transact(|edit| implied.add_to(edit, |_, _| true))
                .map_err(|cause| self.notes.push(format!("Its doors and triggers will not work in Play. {cause}")))
                .is_ok();
            self.notes.extend(
                (is_wired && implied.is_cut_short)
                    .then(|| "Some targets were kept only as their keys: a level holds at most 100,000 wires.".into()),
            );
        }
        Ok(Imported { level, notes: self.notes, is_map: self.is_map, is_whole: self.is_whole })
    }
}
