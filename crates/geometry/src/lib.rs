//! The shapes that a level's numbers describe: meshes, cuts, rays, views and the spatial index.
//!
//! This crate knows nothing of the editor or the GPU.

mod body;
mod bounds;
mod brushes;
mod cut;
mod figure;
mod floor;
mod form;
mod grid;
mod ground;
mod index;
mod interner;
mod mesh;
pub mod modeling;
mod prop;
mod ray;
mod scene;
mod shapes;
mod slice;
mod surface;
mod thinning;
mod touching;
mod triangle_tree;
mod view;
mod window;

pub use body::{Body, Collision, Hit, Role};
pub use bounds::Bounds;
pub use bounds::FLUSH;
pub use brushes::{Brush, BrushSide, HalfSpace, brushes_of, face_polygon};
pub use floor::FloorQuad;
pub use grid::{Mapping, grid_place};
pub use ground::{Detail, Patch};
pub use index::{Index, Overlap};
pub use mesh::{Ceiling, Mesh, Triangle};
pub use prop::Prop;
pub use ray::Ray;
pub use scene::{Place, Scene};
pub use shapes::poly::face_of;
pub use shapes::solid_mesh;
pub use slice::Slice;
pub use thinning::Thinning;
pub use view::{Shading, View};
pub use window::Window;
