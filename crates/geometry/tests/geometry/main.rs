//! Meshes and cuts, against formulas and against estimates that use no mesh.

mod blocks;
mod cuts;
mod ground;
mod many_cuts;
mod modeling;
mod points;
mod shapes;
mod support;
