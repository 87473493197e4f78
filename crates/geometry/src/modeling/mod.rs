//! Edits to polys. Each gives a valid one or a refusal, which is a clause that follows the solid's name.

mod bevel;
mod booleans;
mod bridge;
mod clip;
mod convert;
mod draft;
mod elements;
mod extrude;
mod hollow;
mod merge;
mod painted;
mod rebuild;
mod regions;
mod split;
mod walks;

pub use bevel::bevel;
pub use booleans::{Boolean, boolean, convex_hull};
pub use bridge::bridge;
pub use clip::{Plane, clip};
pub use convert::{from_cut_body, from_solid};
pub use elements::{Element, ElementKind, Picked};
pub use extrude::{extrude, inset, push};
pub use hollow::hollow;
pub use merge::{dissolve, moved, weld, welds_of, with_vertices};
pub use painted::{Edited, Painted};
pub use split::{connect, loop_cut};
pub use walks::{coplanar, edge_loop, grown, ring, shrunk};
