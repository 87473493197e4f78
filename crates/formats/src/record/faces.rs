use std::collections::BTreeMap;
use std::fmt;

use blockyard_level::{Alignment, FaceId, MaterialId, Outcome, Paint, Side, refuse};
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::record::material::{material_id, material_number};
use crate::record::usual::{is_default, unless};
use crate::text::quoted;

/// Ids of materials that take the place of the solid's own on some faces.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum FaceMaterials {
    /// For +X, −X, +Y, −Y, +Z and −Z, with 0 for none.
    Sides([u64; 6]),
    /// By `+x` to `-z`, or by the id of one of the shape's own faces.
    ByName(BTreeMap<String, u64>),
}

impl Default for FaceMaterials {
    fn default() -> Self {
        Self::Sides([0; 6])
    }
}

impl FaceMaterials {
    pub(super) fn of(paint: &Paint) -> Self {
        match paint.faces().iter().all(|(id, _)| id.as_side().is_some()) {
            true => Self::Sides(Side::ALL.map(|side| material_number(paint.of_face(side)))),
            false => {
                Self::ByName(paint.faces().iter().map(|(id, material)| (id.name(), material.get().into())).collect())
            }
        }
    }

    pub(super) fn read(&self) -> Outcome<Vec<(FaceId, MaterialId)>> {
        let mut faces = Vec::new();
        match self {
            Self::Sides(numbers) => {
                for (side, number) in Side::ALL.into_iter().zip(numbers) {
                    faces.extend(material_id(*number)?.map(|material| (side.into(), material)));
                }
            }
            Self::ByName(numbers) => {
                for (name, number) in numbers {
                    let id = face_id("face_materials", name)?;
                    faces.extend(material_id(*number)?.map(|material| (id, material)));
                }
            }
        }
        Ok(faces)
    }
}

/// An untagged enum would lose the cause of an error.
impl<'de> Deserialize<'de> for FaceMaterials {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = FaceMaterials;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("six ids, or an object of ids by face")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<FaceMaterials, A::Error> {
                Deserialize::deserialize(serde::de::value::SeqAccessDeserializer::new(items)).map(FaceMaterials::Sides)
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, items: A) -> Result<FaceMaterials, A::Error> {
                Deserialize::deserialize(serde::de::value::MapAccessDeserializer::new(items)).map(FaceMaterials::ByName)
            }
        }

        input.deserialize_any(Either)
    }
}

fn face_id(key: &str, name: &str) -> Outcome<FaceId> {
    FaceId::parse(name).map_or_else(|| refuse!("{key}: {} is not the name of a face", quoted(name)), Ok)
}

/// How textures lie, by the id of one of the shape's own faces.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FaceAlignments(BTreeMap<String, AlignmentRecord>);

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an alignment, as an object")]
struct AlignmentRecord {
    /// Metres to the right, and down.
    #[serde(default, skip_serializing_if = "is_default")]
    offset: [f64; 2],
    /// 1 and 1 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f64; 2]>,
    /// Degrees, clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    turn: f64,
}

impl FaceAlignments {
    pub(super) fn of(paint: &Paint) -> Self {
        let record = |it: &Alignment| AlignmentRecord {
            offset: it.offset.into(),
            scale: unless([1.0; 2], it.scale.into()),
            turn: it.turn,
        };
        Self(paint.alignments().iter().map(|(id, it)| (id.name(), record(it))).collect())
    }

    pub(super) fn read(&self) -> Outcome<Vec<(FaceId, Alignment)>> {
        let read = |it: &AlignmentRecord| Alignment {
            offset: it.offset.into(),
            scale: it.scale.unwrap_or([1.0; 2]).into(),
            turn: it.turn,
        };
        self.0.iter().map(|(name, it)| Ok((face_id("face_alignments", name)?, read(it)))).collect()
    }
}
