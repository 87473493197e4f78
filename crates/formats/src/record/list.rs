//! The lists that a level has beside its entities. The file, links and storage all go through this table.

use std::sync::Arc;

use blockyard_level::{Outcome, Settings};
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::assets::Assets;
use crate::error::json_cause;
use crate::json_style::to_json;
use crate::record::class::ClassRecord;
use crate::record::material::MaterialRecord;
use crate::record::mesh::MeshEntryRecord;
use crate::record::prefab::PrefabRecord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum List {
    Materials,
    Meshes,
    Prefabs,
    Classes,
}

/// A record's index, the line within it, and the cause.
type ListError = (usize, usize, String);

impl List {
    pub(crate) const ALL: [Self; 4] = [Self::Materials, Self::Meshes, Self::Prefabs, Self::Classes];

    pub(crate) fn key(self) -> &'static str {
        ["materials", "meshes", "prefabs", "classes"][self as usize]
    }

    pub(crate) fn noun(self) -> &'static str {
        ["material", "mesh", "prefab", "class"][self as usize]
    }

    pub(crate) fn differs(self, one: &Settings, other: &Settings) -> bool {
        match self {
            Self::Materials => one.materials != other.materials,
            Self::Meshes => one.meshes != other.meshes,
            Self::Prefabs => one.prefabs != other.prefabs,
            Self::Classes => one.classes != other.classes,
        }
    }

    /// Each record's JSON.
    pub(crate) fn lines(self, settings: &Settings) -> Vec<String> {
        match self {
            Self::Materials => MaterialRecord::all(&settings.materials).iter().map(to_json).collect(),
            Self::Meshes => settings.meshes.iter().map(|entry| to_json(&MeshEntryRecord::of(entry))).collect(),
            Self::Prefabs => settings.prefabs.iter().map(PrefabRecord::json).collect(),
            Self::Classes => settings.classes.own().map(|class| to_json(&ClassRecord::of(class))).collect(),
        }
    }

    /// `None` while the list is empty.
    pub(crate) fn json(self, settings: &Settings) -> Option<String> {
        Some(self.lines(settings)).filter(|lines| !lines.is_empty()).map(|lines| format!("[{}]", lines.join(", ")))
    }

    pub(crate) fn read(self, records: &[&RawValue], assets: &Assets, settings: &mut Settings) -> Result<(), ListError> {
        let mut taken = FxHashSet::default();
        match self {
            Self::Materials => self.each(records, |record: MaterialRecord| {
                record.into_material(assets, &mut taken).map(|(id, material)| settings.materials.set(id, material))
            }),
            Self::Meshes => self.each(records, |record: MeshEntryRecord| {
                record.into_entry(assets).map(|entry| Arc::make_mut(&mut settings.meshes).push(entry))
            }),
            Self::Prefabs => self.each(records, |record: PrefabRecord| record.add_to(&mut settings.prefabs, assets)),
            Self::Classes => self.each(records, |record: ClassRecord| record.add_to(&mut settings.classes)),
        }
    }

    pub(crate) fn read_json(self, json: &str, assets: &Assets, settings: &mut Settings) -> Result<(), String> {
        let records: Vec<&RawValue> = serde_json::from_str(json).map_err(|error| json_cause(&error))?;
        self.read(&records, assets, settings).map_err(|(.., cause)| cause)
    }

    fn each<T: DeserializeOwned>(
        self,
        records: &[&RawValue],
        mut take: impl FnMut(T) -> Outcome,
    ) -> Result<(), ListError> {
        let what = format!("a {}", self.noun());
        records.iter().enumerate().try_for_each(|(index, json)| {
            let record = super::parse::parse(json.get(), &what).map_err(|(line, cause)| (index, line, cause))?;
            take(record).map_err(|cause| (index, 1, cause.0))
        })
    }
}
