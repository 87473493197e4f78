//! Records as what they stand for. Whatever in one cannot be read is done without, and noted as a mend.

use std::collections::BTreeMap;

use blockyard_formats::records as json;
use blockyard_level::{
    Asset, AssetHash, AssetUses, Classes, Entity, EntityId, Entry, Level, Mend, Outcome, Pose, Prefab, PrefabId,
    Settings, Tree, map_references,
};
use serde_json::{Map, Value};

use crate::numbering::Numbering;
use crate::properties::{PART, PLACE, Properties, salvage, unflatten};
use crate::records::{Name, Record, Records};
use crate::sheet::Sheet;

/// What a level is read from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) records: &'a Records,
    pub(crate) sheet: &'a Sheet,
    pub(crate) numbering: &'a Numbering,
}

pub(crate) struct Reader<'a> {
    records: &'a Records,
    sheet: &'a Sheet,
    numbering: &'a Numbering,
    /// Those of the level, which need not be unpacked again.
    held: AssetUses,
    unpacked: BTreeMap<AssetHash, Option<Asset>>,
    /// It has the materials and the prefabs that a record may name, and no entities.
    scratch: Level,
    pub(crate) mends: Vec<Mend>,
}

fn is_valid(settings: Settings) -> bool {
    Level::from_records(settings, Vec::new()).is_ok()
}

fn text_of(all: &Properties, more: impl FnOnce(&mut Map<String, Value>)) -> String {
    let mut object = unflatten(all);
    more(&mut object);
    Value::Object(object).to_string()
}

impl<'a> Reader<'a> {
    pub(crate) fn new(Source { records, sheet, numbering }: Source<'a>, level: &Level) -> Self {
        Self {
            records,
            sheet,
            numbering,
            held: level.assets().clone(),
            unpacked: BTreeMap::new(),
            scratch: Level::default(),
            mends: Vec::new(),
        }
    }

    /// The entities that are read from now on are checked against these.
    pub(crate) fn check_against(&mut self, settings: &Settings, prefabs: impl Iterator<Item = PrefabId>) {
        let mut own = Settings { materials: settings.materials.clone(), ..Settings::default() };
        prefabs.for_each(|id| own.prefabs.set(id, Prefab::empty(String::new())));
        self.scratch = Level::with_unchecked(own);
    }

    fn assets_in(&mut self, json: &str) -> Vec<Asset> {
        let hashes = json.split('"').filter(|text| text.len() == 64).filter_map(|text| text.parse().ok());
        let find = |hash| {
            self.held
                .get(hash)
                .cloned()
                .or_else(|| self.unpacked.entry(hash).or_insert_with(|| self.sheet.asset(hash)).clone())
        };
        hashes.filter_map(find).collect()
    }

    /// What `read` gives with the materials' ids for their keys, and whether one of those is gone.
    fn renumbered<T>(&self, read: impl FnOnce(json::Renumber) -> Outcome<T>) -> Option<(T, bool)> {
        let mut has_lost = false;
        let value = read(&mut |key| {
            let id = self.numbering.id(key);
            has_lost |= id.is_none();
            id.map_or(0, |id| id.get().into())
        });
        Some((value.ok()?, has_lost))
    }

    fn note(&mut self, name: &Name, label: String) {
        let (prefab, ids) = match *name {
            Name::Entity(id) => (None, vec![id]),
            Name::Part(prefab, id) => (Some(prefab), vec![id]),
            _ => (None, Vec::new()),
        };
        self.mends.push(Mend {
            prefab,
            ids,
            text: format!("{label} was adjusted, because edits to it did not fit together."),
        });
    }

    fn living(&self, name: &Name) -> Option<Properties> {
        self.records.get(name).filter(|record| record.is_here()).map(Record::properties)
    }

    fn salvaged<T>(
        &mut self,
        name: &Name,
        label: &str,
        mut read: impl FnMut(&mut Self, &Properties) -> Option<T>,
    ) -> Option<T> {
        let (value, is_mended) = salvage(&self.living(name)?, |some| read(self, some));
        is_mended.then(|| self.note(name, label.into()));
        value
    }

    pub(crate) fn entry(&mut self, name: &Name) -> Option<Entry> {
        let (Name::Entity(id) | Name::Part(_, id)) = *name else { return None };
        let record = self.records.get(name).filter(|record| record.is_here())?;
        let read = |reader: &mut Self, json: &str, order| {
            let assets = reader.assets_in(json);
            let (entity, has_lost) = reader.renumbered(|ids| json::read_entity(json, order, assets, ids))?;
            let is_misplaced = matches!(name, Name::Part(..)) && entity.terrain.is_some();
            let (entity, is_clamped) = reader.scratch.clamped(Entity { id, part: None, ..entity }).ok()?;
            (!is_misplaced).then_some((entity, is_clamped || has_lost))
        };
        let (found, is_short) = match record.as_made().and_then(|(order, json)| read(self, json, order)) {
            Some(found) => (Some(found), false),
            None => {
                let all = record.properties();
                if let Some(Ok([instance, key])) = all.get(PART).cloned().map(serde_json::from_value::<[u64; 2]>) {
                    return Some(Entry::Part { instance: EntityId(instance), key: EntityId(key) });
                }
                salvage(&all, |some| {
                    read(self, &text_of(some, |_| ()), some.get(PLACE).and_then(|it| it[1].as_i64()).unwrap_or(0))
                })
            }
        };
        let (entity, is_clamped) = found?;
        (is_short || is_clamped).then(|| self.note(name, entity.label()));
        Some(Entry::Whole(entity.into()))
    }

    /// With the entity that stands for each part, by its instance and its id in the prefab.
    pub(crate) fn tree(
        &mut self,
        names: impl std::ops::RangeBounds<Name>,
    ) -> (Tree, BTreeMap<(EntityId, EntityId), EntityId>) {
        let (mut tree, mut parts) = (Tree::default(), BTreeMap::new());
        for (name, record) in self.records.range(names) {
            let (Name::Entity(id) | Name::Part(_, id)) = *name else { continue };
            match self.entry(name) {
                Some(Entry::Whole(entity)) => _ = tree.living.insert(id, std::sync::Arc::unwrap_or_clone(entity)),
                Some(Entry::Part { instance, key }) if *parts.entry((instance, key)).or_insert(id) != id => {
                    self.mends.push(Mend { prefab: None, ids: vec![id], text: String::new() });
                }
                Some(Entry::Part { .. }) => _ = tree.dead.insert(id, former_place(record)),
                None => _ = tree.dead.insert(id, former_place(record)),
            }
        }
        (tree, parts)
    }

    /// Also one that has been deleted.
    pub(crate) fn prefab(&mut self, id: PrefabId) -> Option<Prefab> {
        let name = Name::Prefab(id);
        let read =
            |some: &Properties| json::read_prefab(&text_of(some, |it| _ = it.insert("id".into(), id.0.into()))).ok();
        let (loose, is_mended) = salvage(&self.records.get(&name)?.properties(), read);
        is_mended.then(|| self.note(&name, "A prefab".into()));
        let parts = self.tree(Name::parts_of(id)).0;
        Some(blockyard_level::LoosePrefab { parts, ..loose? }.mended(id, &mut self.mends))
    }

    /// Brings one of the settings in line with its record. Meshes and prefabs are read apart.
    pub(crate) fn setting(&mut self, name: &Name, settings: &mut Settings) {
        match name {
            Name::World => {
                let read = |_: &mut Self, some: &Properties| {
                    let world = json::read_world(&text_of(some, |it| _ = it.remove("name"))).ok()?;
                    let mut alone = Settings { world, ..Settings::default() };
                    map_references(&mut alone.world, |_, _| None);
                    let name = some.get("name").and_then(Value::as_str).map_or(alone.name.clone(), String::from);
                    is_valid(alone).then_some((name, world))
                };
                let usual = Settings::default();
                (settings.name, settings.world) =
                    self.salvaged(name, "World Settings", read).unwrap_or((usual.name, usual.world));
            }
            Name::Material(key) => {
                let Some(id) = self.numbering.id(*key) else {
                    let text = "A material was left out, because the level has no room for more.".into();
                    return self.mends.extend(self.living(name).map(|_| Mend { prefab: None, ids: Vec::new(), text }));
                };
                let read = |reader: &mut Self, some: &Properties| {
                    let text = text_of(some, |it| _ = it.insert("id".into(), id.get().into()));
                    let ((_, material), mut alone) =
                        (json::read_material(&text, reader.assets_in(&text)).ok()?, Settings::default());
                    alone.materials.set(id, material.clone());
                    is_valid(alone).then_some(material)
                };
                match self.salvaged(name, "A material", read) {
                    Some(material) => settings.materials.set(id, material),
                    None => settings.materials.remove(id),
                }
            }
            Name::Class(own) => {
                let read = |_: &mut Self, some: &Properties| {
                    let mut alone = Classes::default();
                    json::read_class(&text_of(some, |it| _ = it.insert("name".into(), own.clone().into())), &mut alone)
                        .ok()?;
                    alone.own().next().cloned()
                };
                settings.classes.retain(|other| other != own);
                self.salvaged(name, "A class", read).into_iter().for_each(|class| settings.classes.set(class));
            }
            _ => {}
        }
    }

    pub(crate) fn meshes(&mut self, settings: &mut Settings) {
        let mut all = Vec::new();
        for (name, record) in self.records.range(Name::Mesh(String::new())..Name::Prefab(PrefabId(0))) {
            let read = |reader: &mut Self, some: &Properties| {
                let text = text_of(some, |_| ());
                let assets = reader.assets_in(&text);
                let (entry, has_lost) = reader.renumbered(|ids| json::read_mesh(&text, assets, ids))?;
                let (entity, is_clamped) = reader
                    .scratch
                    .clamped(Entity { id: EntityId(1), model: Some(entry.model.clone().into()), ..Entity::empty() })
                    .ok()?;
                (is_clamped || has_lost).then(|| reader.note(name, entry.label()));
                Some(blockyard_level::MeshEntry { model: *entity.model?, ..entry })
            };
            all.extend(
                self.salvaged(name, "A mesh", read)
                    .map(|entry| (record.properties().get("order").and_then(Value::as_u64), entry)),
            );
        }
        all.sort_by_key(|(order, _)| *order);
        settings.meshes = Vec::from_iter(all.into_iter().map(|(_, entry)| entry)).into();
    }
}

/// The parent and the pose of one that is gone. A part that never was anything else is at its instance.
fn former_place(record: &Record) -> (Option<EntityId>, Pose) {
    let mut all = record.properties();
    let instance = all.get(PART).and_then(|part| part[0].as_u64()).map(EntityId).filter(|_| !all.contains_key(PLACE));
    all.retain(|path, _| path == PLACE || path == "rotation" || path.starts_with("translation/"));
    let entity = json::read_entity(&text_of(&all, |_| ()), 0, Vec::new(), &mut |_| 0)
        .ok()
        .filter(|it| it.pose.translation.length() < 1e7);
    entity.map_or((instance, Pose::IDENTITY), |it| (it.parent.or(instance), it.pose))
}
