//! A change set as the properties that it sets.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use blockyard_formats::records as json;
use blockyard_level::{
    Asset, ChangeSet, Entity, EntityId, Entry, Level, Material, MaterialId, Prefab, PrefabId, Settings, SettingsChange,
};
use serde_json::{Value, json};

use crate::numbering::Numbering;
use crate::properties::{HERE, PART, Properties, flatten, of_entity};
use crate::records::{Name, Record, Records};

/// One property, before and after. Null is its absence.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) name: Name,
    pub(crate) path: String,
    pub(crate) values: [Value; 2],
    /// It stands for all of a new record.
    pub(crate) is_making: bool,
}

/// What one transaction set, by which it can be taken back.
#[derive(Clone, Debug, Default)]
pub struct Edit(pub(crate) Vec<Setting>);

impl Edit {
    /// The entities that it made or deleted, or whose poly it changed.
    pub fn reshaped(&self) -> impl Iterator<Item = EntityId> {
        let settings = self.0.iter().filter(|it| it.path == HERE || it.path.split('/').next() == Some("poly"));
        settings.filter_map(|it| if let Name::Entity(id) = it.name { Some(id) } else { None })
    }
}

/// A record, a property or with `None` all of it, and the JSON.
pub(crate) type Write = (Name, Option<String>, String);

pub(crate) struct Writer<'a> {
    records: &'a Records,
    numbering: Cow<'a, Numbering>,
    /// That of the writer's ids.
    block: u32,
    pub(crate) writes: Vec<Write>,
    pub(crate) edit: Edit,
    /// Those that the records name.
    pub(crate) assets: Vec<Asset>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(records: &'a Records, numbering: &'a Numbering, block: u32) -> Self {
        let numbering = Cow::Borrowed(numbering);
        Self { records, numbering, block, writes: Vec::new(), edit: Edit::default(), assets: Vec::new() }
    }

    /// `level` must be as `changes` left it. What they touch is written as it is there, so an edit takes on a mend.
    pub(crate) fn add(&mut self, level: &Level, changes: &ChangeSet) {
        for (id, _) in changes.settings().into_iter().flat_map(|it| &it.materials) {
            if self.numbering.key(*id).is_none() {
                self.numbering.to_mut().add(*id, self.block, self.records);
            }
        }
        for change in changes.entities() {
            let name = Name::Entity(change.id);
            match level.entry_of(change.id) {
                None => self.delete(name),
                Some(Entry::Whole(entity)) => self.entity(name, &entity),
                Some(Entry::Part { instance, key }) if !self.records.contains_key(&name) => {
                    self.make(name, format!("[{key},{instance}]"))
                }
                Some(Entry::Part { instance, key }) => {
                    self.change(name, |all| {
                        all.extend([(HERE.into(), true.into()), (PART.into(), json!([instance.0, key.0]))])
                    });
                }
            }
        }
        changes.settings().into_iter().for_each(|change| self.settings(level.settings(), change));
    }

    /// Two people who first change the same built-in material must each write only what they change.
    pub(crate) fn add_usual_settings(&mut self) {
        let usual = Settings::default();
        self.world(&usual);
        usual.materials.iter().for_each(|(id, it)| self.material(id, Some(it)));
    }

    fn key_of(&self, material: u64) -> u64 {
        MaterialId::new(material).ok().and_then(|id| self.numbering.key(id)).unwrap_or(0)
    }

    fn material(&mut self, id: MaterialId, material: Option<&Material>) {
        let name = Name::Material(self.key_of(id.get().into()));
        let Some(material) = material else { return self.delete(name) };
        self.assets.extend(material.textures().cloned().map(Asset::Image));
        self.replace(name, flatten(&json::material_json(id, material), false));
    }

    fn world(&mut self, settings: &Settings) {
        let mut all = flatten(&json::world_json(&settings.world), true);
        all.insert("name".into(), settings.name.clone().into());
        self.replace(Name::World, all);
    }

    fn settings(&mut self, settings: &Settings, change: &SettingsChange) {
        if change.name.is_some() || change.world.is_some() {
            self.world(settings);
        }
        change.materials.iter().for_each(|(id, [_, material])| self.material(*id, material.as_ref()));
        if let Some(both) = &change.classes {
            self.list(both.each_ref().map(|classes| {
                classes.own().map(|it| (Name::Class(it.name.clone()), flatten(&json::class_json(it), false))).collect()
            }));
        }
        if let Some(both) = &change.meshes {
            self.assets.extend(both[1].iter().map(|entry| Asset::Mesh(entry.model.mesh.clone())));
            let lists = both.each_ref().map(|entries| {
                let mut all = BTreeMap::new();
                for (order, entry) in entries.iter().enumerate() {
                    let name = (0..)
                        .map(|copy| Name::Mesh(format!("{}.{copy}", entry.model.mesh.hash())))
                        .find(|name| !all.contains_key(name));
                    let json = json::mesh_json(entry, &mut |id| self.key_of(id));
                    let properties = flatten(&json, true).into_iter().chain([("order".into(), order.into())]);
                    all.extend(name.map(|name| (name, properties.collect())));
                }
                all
            });
            self.list(lists);
        }
        change.prefabs.iter().for_each(|(id, [before, after])| self.prefab(*id, before.as_ref(), after.as_ref()));
    }

    fn list(&mut self, [before, after]: [BTreeMap<Name, Properties>; 2]) {
        before.keys().filter(|name| !after.contains_key(name)).for_each(|name| self.delete(name.clone()));
        after
            .into_iter()
            .filter(|(name, all)| before.get(name) != Some(all))
            .for_each(|(name, all)| self.replace(name, all));
    }

    fn prefab(&mut self, id: PrefabId, before: Option<&Prefab>, after: Option<&Prefab>) {
        // Its parts stay, for an instance that somebody has placed meanwhile.
        let Some(after) = after else { return self.delete(Name::Prefab(id)) };
        self.replace(Name::Prefab(id), flatten(&json::prefab_json(id, after), true));
        let old = BTreeMap::from_iter(before.into_iter().flat_map(Prefab::written_parts).map(|part| (part.id, part)));
        let kept = BTreeSet::from_iter(after.written_parts().iter().map(|part| Name::Part(id, part.id)));
        let records = self.records;
        records
            .range(Name::parts_of(id))
            .filter(|(name, _)| !kept.contains(name))
            .for_each(|(name, _)| self.delete(name.clone()));
        for part in after.written_parts().iter().filter(|part| old.get(&part.id) != Some(part)) {
            self.entity(Name::Part(id, part.id), part);
        }
    }

    fn entity(&mut self, name: Name, entity: &Entity) {
        self.assets.extend(entity.assets());
        let json = json::entity_json(entity, &mut |id| self.key_of(id));
        match self.records.contains_key(&name) {
            true => self.replace(name, of_entity(&json, entity.order)),
            false => self.make(name, format!("[{},{json}]", entity.order)),
        }
    }

    fn make(&mut self, name: Name, json: String) {
        self.edit.0.push(Setting {
            name: name.clone(),
            path: HERE.into(),
            values: [Value::Null, true.into()],
            is_making: true,
        });
        self.writes.push((name, None, json));
    }

    fn delete(&mut self, name: Name) {
        self.change(name, |all| _ = all.remove(HERE));
    }

    fn replace(&mut self, name: Name, new: Properties) {
        self.change(name, |all| *all = new);
    }

    fn change(&mut self, name: Name, change: impl FnOnce(&mut Properties)) {
        let (record, old) =
            (self.records.get(&name), self.records.get(&name).map(Record::properties).unwrap_or_default());
        let mut new = old.clone();
        change(&mut new);
        for path in BTreeSet::from_iter(old.keys().chain(new.keys()))
            .into_iter()
            .filter(|path| old.get(*path) != new.get(*path))
        {
            let values = [&old, &new].map(|all| all.get(path).cloned().unwrap_or_default());
            self.writes.push((name.clone(), Some(path.clone()), values[1].to_string()));
            // A new record is taken back by deleting it.
            if record.is_some() || path == HERE {
                self.edit.0.push(Setting { name: name.clone(), path: path.clone(), values, is_making: false });
            }
        }
    }
}
