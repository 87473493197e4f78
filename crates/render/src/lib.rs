//! Draws bodies into an offscreen texture with wgpu, by one code path for WebGPU and WebGL2.
//!
//! It is told what changed, uploads only that, and draws nothing while nothing changes.
//! This crate knows nothing of egui or the editor.

mod batch;
mod blocks;
mod bodies;
mod canvas;
mod floor;
mod frame;
mod globals;
mod lamps;
mod layer;
mod layouts;
mod lens;
mod materials;
mod models;
mod owned;
mod pace;
mod passes;
mod pictures;
mod pipelines;
mod pixels;
mod presenter;
mod probes;
mod readback;
mod renderer;
mod shaders;
mod shadow;

mod style;
mod targets;
mod terrain;
mod texture_table;
mod tiles;
mod vertex;

pub use frame::{Frame, MOST_VIEWS, Stats};
pub use pace::Pace;
pub use pixels::{Fit, Pixels, WantedImage};
pub use presenter::Presenter;
pub use readback::Readback;
pub use renderer::Renderer;
pub use style::Style;
