//! One record for each shape. All have a size and a log.

use blockyard_level::{Arch, Block, Convex, Outcome, Room, Shape, Steps, refuse};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{is_default, is_true, yes};

/// Declares a record with the keys that every shape has around its own.
macro_rules! shape_record {
    ($(#[doc = $doc:literal])* $name:ident, $expecting:literal, { $($fields:tt)* }) => {
        $(#[doc = $doc])*
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(super) struct $name {
            /// Metres, each from 0.001 to 100,000. The origin is the centre of this box.
            pub(super) size: [f64; 3],
            $($fields)*
            /// Up to 24 lines about the latest edits, for reading only.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub(super) log: Vec<String>,
        }
    };
}

shape_record!(
    /// A box.
    BlockRecord, "a block, as an object with a size", {
    /// Metres, up to 45% of the shortest side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) bevel: f64,
    /// Metres for +X, −X, +Y, −Y, +Z and −Z, each up to 45% of the shortest side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) insets: [f64; 6],
});

shape_record!(
    /// Four walls, a floor and a ceiling, all inside the box.
    RoomRecord, "a room, as an object with a size", {
    /// The thickness in metres, 0.25 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wall: Option<f64>,
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub(super) floor: bool,
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub(super) ceiling: bool,
});

shape_record!(
    /// A wedge that rises toward −Z.
    RampRecord, "a ramp, as an object with a size", {}
);

shape_record!(
    /// Equal steps that rise toward −Z. They take one of `steps` and `step_height`.
    StairsRecord, "stairs, as an object with a size", {
    /// From 1 to 256.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) steps: Option<u32>,
    /// The most that a step rises, in metres. It is 0.25 if both are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) step_height: Option<f64>,
});

shape_record!(
    /// An upright prism.
    CylinderRecord, "a cylinder, as an object with a size", {
    /// From 3 to 128, and 16 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sides: Option<u32>,
});

shape_record!(
    /// A wall with a round-headed opening along Z.
    ArchRecord, "an arch, as an object with a size", {
    /// Metres across the piers and the crown, 0.5 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) thickness: Option<f64>,
    /// Of the curve: from 2 to 128, and 12 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sides: Option<u32>,
});

shape_record!(
    /// The convex hull of some points.
    ConvexRecord, "a convex solid, as an object with a size and points", {
    /// From 4 to 1,024, in any units. Their bounds are stretched to fill the box.
    pub(super) points: Vec<[f64; 3]>,
});

/// `None` for the value that a reader assumes.
pub(super) fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
    (value != usual).then_some(value)
}

impl BlockRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        Ok(Shape::Block(Block { bevel: self.bevel, insets: self.insets, _more: Default::default() }))
    }
}

impl RoomRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        Ok(Shape::Room(Room {
            wall: self.wall.unwrap_or(Room::USUAL.wall),
            floor: self.floor,
            ceiling: self.ceiling,
            _more: Default::default(),
        }))
    }
}

impl RampRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        Ok(Shape::Ramp)
    }
}

impl StairsRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        Ok(Shape::Stairs(match (self.steps, self.step_height) {
            (Some(_), Some(_)) => refuse!("stairs take steps or step_height, and not both"),
            (Some(count), None) => Steps::Count(count),
            (None, height) => height.map_or(Steps::USUAL, Steps::Height),
        }))
    }
}

impl CylinderRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        Ok(Shape::Cylinder { sides: self.sides.unwrap_or(Shape::USUAL_SIDES) })
    }
}

impl ArchRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        let Arch { thickness, sides, .. } = Arch::USUAL;
        Ok(Shape::Arch(Arch {
            thickness: self.thickness.unwrap_or(thickness),
            sides: self.sides.unwrap_or(sides),
            _more: Default::default(),
        }))
    }
}

impl ConvexRecord {
    pub(super) fn shape(&self) -> Outcome<Shape> {
        Convex::new(self.points.iter().copied().map(DVec3::from).collect()).map(Shape::Convex)
    }
}
