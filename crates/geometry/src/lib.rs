//! The shapes that a level's numbers describe: meshes, rays, views and the spatial index.
//!
//! This crate knows nothing of the editor or the GPU.

mod block;
mod body;
mod bounds;
mod index;
mod mesh;
mod ray;
mod scene;
mod view;

pub use block::block_mesh;
pub use body::{Body, Hit};
pub use bounds::Bounds;
pub use mesh::{Mesh, Triangle};
pub use ray::Ray;
pub use scene::Scene;
pub use view::View;
