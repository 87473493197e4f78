//! Draws bodies into an offscreen texture with wgpu, by one code path for WebGPU and WebGL2.
//!
//! It is told what changed, uploads only that, and draws nothing while nothing changes.
//! This crate knows nothing of egui or the editor.

mod batch;
mod globals;
mod lamps;
mod layer;
mod materials;
mod models;
mod passes;
mod pictures;
mod pipelines;
mod pixels;
mod probes;
mod readback;
mod renderer;
mod shadow;
mod targets;
mod terrain;
mod vertex;

pub use globals::Frame;
pub use passes::Stats;
pub use pixels::{Fit, Pixels, WantedImage};
pub use readback::Readback;
pub use renderer::Renderer;
pub use vertex::Style;
