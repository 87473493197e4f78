//! The kinds of solid, one to a file.

pub(crate) mod arch;
pub(crate) mod block;
pub(crate) mod convex;
pub(crate) mod cylinder;
pub(crate) mod parameters;
pub(crate) mod plan;
pub(crate) mod poly;
pub(crate) mod ramp;
pub(crate) mod roof;
pub(crate) mod room;
pub(crate) mod round;
pub(crate) mod spiral;
pub(crate) mod stairs;
pub(crate) mod sweep;

use glam::DVec3;

use crate::property::definition::Kept;
use crate::property::{Kind, Property, Value};
use crate::shapes::parameters::{InBox, Parameters};
use crate::{
    Arch, Block, Cone, Convex, Cylinder, Dome, Outcome, Plan, Poly, Ramp, Roof, Room, Sphere, Spiral, Stairs, Sweep,
    Tube, format_number,
};

macro_rules! shapes {
    ($($name:ident),*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Shape {
            $($name($name),)*
        }

        /// A shape without its parameters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ShapeKind {
            $($name,)*
        }

        impl ShapeKind {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// In the level file.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$name => $name::KEY,)* }
            }

            /// Whether its record has a size, which the numbers of the others give.
            pub fn has_size(self) -> bool {
                !matches!(self, Self::Plan | Self::Sweep | Self::Spiral | Self::Roof | Self::Poly)
            }

            pub const fn label(self) -> &'static str {
                match self { $(Self::$name => $name::LABEL,)* }
            }

            /// The shape with its usual parameters, if a box of `size` is enough to make it.
            pub fn fitted_to(self, size: DVec3) -> Option<Shape> {
                match self { $(Self::$name => <$name as Parameters>::fitted_to(size).map(Shape::$name),)* }
            }
        }

        impl Shape {
            pub fn kind(&self) -> ShapeKind {
                match self { $(Self::$name(_) => ShapeKind::$name,)* }
            }

            /// The smallest box that its parameters fit in.
            pub fn least_size(&self) -> DVec3 {
                match self { $(Self::$name(it) => it.least_size(),)* }
            }

            /// The refusal is a clause.
            pub fn check(&self) -> Outcome {
                match self { $(Self::$name(it) => it.check(),)* }
            }

            pub(crate) fn bounds(&self) -> Option<[DVec3; 2]> {
                match self { $(Self::$name(it) => it.bounds(),)* }
            }

            pub(crate) fn grow_by(&mut self, growth: DVec3) {
                match self { $(Self::$name(it) => it.grow_by(growth),)* }
            }

            pub(crate) fn file_bytes(&self) -> u64 {
                match self { $(Self::$name(it) => it.file_bytes(),)* }
            }

            pub(crate) fn triangles(&self, size: DVec3) -> u64 {
                match self { $(Self::$name(it) => Parameters::triangles(it, size),)* }
            }

            pub(crate) fn follow_size(&mut self, size: DVec3) {
                match self { $(Self::$name(it) => it.follow_size(size),)* }
            }

            pub(crate) fn flip(&mut self, axis: usize) -> bool {
                match self { $(Self::$name(it) => it.flip(axis),)* }
            }

            pub(crate) fn own_faces(&self) -> usize {
                match self { $(Self::$name(it) => it.own_faces(),)* }
            }

            pub(crate) fn flipped_face(&self, index: usize, axis: usize) -> usize {
                match self { $(Self::$name(it) => it.flipped_face(index, axis),)* }
            }

            /// `None` where `earlier` is of another kind.
            pub(crate) fn earlier_face(&self, index: usize, earlier: &Self) -> Option<usize> {
                match (self, earlier) {
                    $((Self::$name(it), Self::$name(earlier)) => Some(it.earlier_face(index, earlier)),)*
                    _ => None,
                }
            }

            /// Those of every shape, for a record that may have one. `put` is given the new shape, and a line for the log.
            pub(crate) fn properties<T>(
                get: impl Fn(&T) -> Option<(&Self, DVec3)> + Kept,
                put: impl Fn(&mut T, Self, String) + Kept,
            ) -> Vec<Property<T>> {
                let mut all = Vec::new();
                $(all.extend($name::properties().into_iter().map(|property| {
                    let (label, kind) = (property.label, property.kind);
                    property.within(
                        move |record| match get(record)? {
                            (Self::$name(shape), size) => Some(InBox { shape: Clone::clone(shape), size, log_line: None }),
                            _ => None,
                        },
                        move |record, new, value| {
                            put(record, Self::$name(new.shape), new.log_line.unwrap_or_else(|| log_line(label, kind, value)))
                        },
                    )
                }));)*
                all
            }
        }
    };
}

shapes!(Block, Room, Ramp, Stairs, Cylinder, Arch, Convex, Plan, Sweep, Spiral, Roof, Sphere, Dome, Cone, Tube, Poly);

fn log_line(label: &str, kind: Kind, value: &Value) -> String {
    match (kind, value) {
        (Kind::Number(unit), Value::Number(number)) => format!("{label} {}{}", format_number(*number), unit.suffix()),
        (_, Value::Switch(on)) => format!("{label} {}", if *on { "on" } else { "off" }),
        _ => label.into(),
    }
}
