//! The quads that shade the floor with an answer.

use blockyard_geometry::FloorQuad;
use bytemuck::{Pod, Zeroable};

use crate::owned::Buffer;
use crate::vertex::split_metres;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Quad {
    metres: [i32; 3],
    fraction: [f32; 3],
    size: [f32; 2],
    heights: [f32; 4],
    colours: [[u8; 4]; 4],
    seconds: [f32; 4],
    leads: [f32; 4],
}

pub(crate) struct Floor {
    quads: Buffer,
    count: u32,
}

impl Floor {
    /// They fit the smallest buffer that a device may have.
    const MOST: usize = 2_000_000;
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Sint32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Uint32x4, 5 => Float32x4, 6 => Float32x4],
    };

    pub(crate) fn new(device: &wgpu::Device, quads: &[FloorQuad]) -> Option<Self> {
        let quads = Vec::from_iter(quads.iter().take(Self::MOST).map(
            |&FloorQuad { corner, size, heights, colours, seconds, leads }| {
                let (metres, fraction) = split_metres(corner);
                Quad { metres, fraction, size: size.as_vec2().into(), heights, colours, seconds, leads }
            },
        ));
        (!quads.is_empty()).then(|| Self { quads: Buffer::of_vertices(device, &quads), count: quads.len() as u32 })
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.quads.slice(..));
        pass.draw(0..6, 0..self.count);
    }
}
