use std::collections::BTreeMap;
use std::fmt;

use blockyard_level::{Alignment, Axes, FaceId, MaterialId, Outcome, Paint, Side, TextureLock, refuse};
use glam::DVec3;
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

    pub(super) fn numbers_mut(&mut self) -> Vec<&mut u64> {
        match self {
            Self::Sides(numbers) => numbers.iter_mut().collect(),
            Self::ByName(numbers) => numbers.values_mut().collect(),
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

/// How textures lie, by `+x` to `-z` or by the id of one of the shape's own faces.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FaceAlignments(BTreeMap<String, AlignmentRecord>);

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an alignment, as an object")]
struct AlignmentRecord {
    /// Metres of the picture that pass to the left, and up.
    #[serde(default, skip_serializing_if = "is_default")]
    offset: [f64; 2],
    /// 1 and 1 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f64; 2]>,
    /// Degrees, anticlockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    turn: f64,
    /// Right and down in the picture before it is turned. They lie along the face if this is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    axes: Option<AxesRecord>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "\"quake\", or two directions of three numbers")]
enum AxesRecord {
    Named(NamedAxes),
    Own([[f64; 3]; 2]),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum NamedAxes {
    /// Those of the nearest wall or floor.
    Quake,
}

/// Holds the solid's textures in place on it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(super) struct TextureLockRecord {
    /// Where the solid is on the grid that they lie on. It is `translation` if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[f64; 3]>,
    /// Whether they are mirrored along the solid's X, Y and Z.
    #[serde(default, skip_serializing_if = "is_default")]
    mirrored: [bool; 3],
}

impl TextureLockRecord {
    pub(super) fn of(lock: TextureLock, translation: DVec3) -> Self {
        Self {
            origin: unless(translation, lock.origin).map(Into::into),
            mirrored: lock.mirror.cmplt(DVec3::ZERO).into(),
        }
    }

    pub(super) fn read(&self, translation: DVec3) -> TextureLock {
        let mirror = DVec3::select(self.mirrored.into(), DVec3::NEG_ONE, DVec3::ONE);
        TextureLock { origin: self.origin.map_or(translation, DVec3::from) + 0.0, mirror }
    }
}

impl FaceAlignments {
    pub(super) fn of(paint: &Paint) -> Self {
        let record = |it: &Alignment| AlignmentRecord {
            offset: it.offset.into(),
            scale: unless([1.0; 2], it.scale.into()),
            turn: it.turn,
            axes: match it.axes {
                Axes::Face => None,
                Axes::Quake => Some(AxesRecord::Named(NamedAxes::Quake)),
                Axes::Own(axes) => Some(AxesRecord::Own(axes.map(Into::into))),
            },
        };
        Self(paint.alignments().iter().map(|(id, it)| (id.name(), record(it))).collect())
    }

    pub(super) fn read(&self) -> Outcome<Vec<(FaceId, Alignment)>> {
        let read = |it: &AlignmentRecord| Alignment {
            offset: it.offset.into(),
            scale: it.scale.unwrap_or([1.0; 2]).into(),
            turn: it.turn,
            axes: match it.axes {
                None => Axes::Face,
                Some(AxesRecord::Named(NamedAxes::Quake)) => Axes::Quake,
                Some(AxesRecord::Own(axes)) => Axes::Own(axes.map(Into::into)),
            },
        };
        self.0.iter().map(|(name, it)| Ok((face_id("face_alignments", name)?, read(it)))).collect()
    }
}
