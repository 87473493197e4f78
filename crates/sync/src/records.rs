//! The document's records, as far as the level has taken them in.
//!
//! The document is one map. A record's name holds the record as it was made, and `name/path` a property that has been set
//! since, so that a new level is few items. Every value is JSON text, and `null` takes a property away.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use blockyard_level::{EntityId, PrefabId};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::properties::{HERE, PART, Properties, of_entity};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Name {
    /// The level's name and World Settings.
    World,
    /// By its [key](crate::numbering).
    Material(u64),
    Class(String),
    Mesh(String),
    Prefab(PrefabId),
    Part(PrefabId, EntityId),
    Entity(EntityId),
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::World => write!(out, "w"),
            Self::Material(id) => write!(out, "m{id}"),
            Self::Class(name) => {
                write!(out, "c{}", percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC))
            }
            Self::Mesh(name) => write!(out, "h{name}"),
            Self::Prefab(id) => write!(out, "p{id}"),
            Self::Part(prefab, id) => write!(out, "p{prefab}.{id}"),
            Self::Entity(id) => write!(out, "e{id}"),
        }
    }
}

impl Name {
    /// The record and the property that a key of the document stands for.
    pub(crate) fn of_key(key: &str) -> Option<(Self, Option<&str>)> {
        let (text, path) = key.split_once('/').map_or((key, None), |(text, path)| (text, Some(path)));
        let id = |text: &str| {
            text.parse().ok().filter(|id| (1..=blockyard_level::limits::MAX_ID).contains(id)).map(EntityId)
        };
        let name = match text.split_at_checked(1)? {
            ("w", _) => Self::World,
            ("m", id) => Self::Material(id.parse().ok()?),
            ("c", name) => Self::Class(percent_encoding::percent_decode_str(name).decode_utf8().ok()?.into()),
            ("h", name) => Self::Mesh(name.into()),
            ("p", ids) => match ids.split_once('.') {
                Some((prefab, part)) => Self::Part(PrefabId(prefab.parse().ok()?), id(part)?),
                None => Self::Prefab(PrefabId(ids.parse().ok()?)),
            },
            ("e", own) => Self::Entity(id(own)?),
            _ => return None,
        };
        // Two spellings of one name would count in the order that they came in.
        (name.to_string() == text).then_some((name, path))
    }

    pub(crate) fn key(&self, path: Option<&str>) -> String {
        path.map_or_else(|| self.to_string(), |path| format!("{self}/{path}"))
    }

    pub(crate) fn parts_of(prefab: PrefabId) -> std::ops::RangeInclusive<Self> {
        Self::Part(prefab, EntityId(0))..=Self::Part(prefab, EntityId(u64::MAX))
    }
}

#[derive(Default)]
pub(crate) struct Record {
    /// `[order, entity]`, or for a part `[key, instance]`.
    made: Option<Arc<str>>,
    set: BTreeMap<String, Arc<str>>,
}

impl Record {
    pub(crate) fn put(&mut self, path: Option<&str>, text: Option<Arc<str>>) {
        match (path, text) {
            (None, text) => self.made = text,
            (Some(path), Some(text)) => _ = self.set.insert(path.into(), text),
            (Some(path), None) => _ = self.set.remove(path),
        }
    }

    /// The order and the JSON of an entity that nobody has changed.
    pub(crate) fn as_made(&self) -> Option<(i64, &str)> {
        self.made().filter(|(_, json)| self.set.is_empty() && json.starts_with('{'))
    }

    fn made(&self) -> Option<(i64, &str)> {
        serde_json::from_str::<(i64, &RawValue)>(self.made.as_ref()?).ok().map(|(number, json)| (number, json.get()))
    }

    pub(crate) fn is_here(&self) -> bool {
        self.set.get(HERE).map_or(self.made().is_some(), |text| &**text == "true")
    }

    pub(crate) fn first_properties(&self) -> Properties {
        match self.made() {
            Some((key, instance)) if let Ok(instance) = instance.parse::<u64>() => {
                [(HERE.into(), true.into()), (PART.into(), json!([instance, key]))].into()
            }
            Some((order, json)) => of_entity(json, order),
            None => Properties::new(),
        }
    }

    pub(crate) fn properties(&self) -> Properties {
        let mut all = self.first_properties();
        for (path, text) in &self.set {
            match serde_json::from_str(text).unwrap_or_default() {
                Value::Null => all.remove(path),
                value => all.insert(path.clone(), value),
            };
        }
        all
    }
}

pub(crate) type Records = BTreeMap<Name, Record>;
