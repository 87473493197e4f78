use std::collections::BTreeMap;

use blockyard_level::{CurvedPatch, MapSource};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::record::usual::is_default;

/// What the map that the entity came from said of it, so that it goes out as it came.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(super) struct MapSourceRecord {
    /// Those of the map's editor, and any that an export would spell otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    keys: BTreeMap<String, String>,
    /// Where in the world the entity was.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<[f64; 3]>,
    /// Three points on each plane of a brush, in the entity's frame.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    planes: Vec<[[f64; 3]; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patch: Option<PatchRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a patch, as an object")]
struct PatchRecord {
    /// Its numbers of rows and of columns come first.
    header: Vec<f64>,
    /// Row by row: X, Y and Z in the entity's frame, then U and V.
    points: Vec<[f64; 5]>,
}

impl From<&MapSource> for MapSourceRecord {
    fn from(source: &MapSource) -> Self {
        let patch = |it: &CurvedPatch| PatchRecord {
            header: it.header.clone(),
            points: it.points.iter().map(|(at, uv)| [at.x, at.y, at.z, uv.x, uv.y]).collect(),
        };
        Self {
            keys: source.keys.clone(),
            place: source.place.map(Into::into),
            planes: source.planes.iter().map(|points| points.map(Into::into)).collect(),
            patch: source.patch.as_ref().map(patch),
        }
    }
}

impl From<MapSourceRecord> for MapSource {
    fn from(record: MapSourceRecord) -> Self {
        let patch = |it: PatchRecord| CurvedPatch {
            header: it.header,
            points: it.points.into_iter().map(|[x, y, z, u, v]| (DVec3::new(x, y, z), DVec2::new(u, v))).collect(),
        };
        Self {
            keys: record.keys,
            place: record.place.map(Into::into),
            planes: record.planes.into_iter().map(|points| points.map(Into::into)).collect(),
            patch: record.patch.map(patch),
        }
    }
}
