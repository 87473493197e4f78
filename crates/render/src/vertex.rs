//! What the solid shader is fed. A plain block is an instance of one unit cube. Any other solid is
//! baked into its batch's vertices, which are drawn as a single instance.

use blockyard_geometry::{Body, Mesh, block_mesh};
use blockyard_level::{EntityId, Face, Solid};
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};

/// How a body stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub selected: bool,
    pub primary: bool,
    pub selected_face: Option<Face>,
    /// Stays bright while [`crate::Frame::dimmed`] is set.
    pub in_focus: bool,
}

impl Style {
    /// The bits that `common.wgsl` names.
    pub(crate) fn bits(self, id: EntityId, body: &Body) -> u32 {
        let flags = [self.selected, self.primary, self.in_focus, !body.solid];
        let flags: u32 = flags.into_iter().zip(0..).map(|(on, bit)| u32::from(on) << bit).sum();
        // Tells neighbours apart in the outline mask. Zero is the background.
        let tag = (id.0 % 255) as u32 + 1;
        flags | face_bits(self.selected_face) << 4 | tag << 8
    }
}

fn face_bits(face: Option<Face>) -> u32 {
    face.map_or(0, |face| face.index() as u32 + 1)
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// The position in the frame that the one-metre grid is drawn in.
    grid: [f32; 3],
    /// Three bits that fall to zero along the triangle's creases, and then the face.
    surface: u32,
    style: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    /// Whole metres and the rest are kept apart, so that far places lose no precision.
    metres: [i32; 3],
    fraction: [f32; 3],
    rotation: [f32; 4],
    size: [f32; 3],
    style: u32,
}

impl Vertex {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Uint32, 4 => Uint32],
    };
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![5 => Sint32x3, 6 => Float32x3, 7 => Float32x4, 8 => Float32x3, 9 => Uint32],
    };

    pub(crate) fn new(place: DVec3, rotation: DQuat, size: DVec3, style: u32) -> Self {
        let (metres, fraction) = split_metres(place);
        Self { metres, fraction, rotation: rotation.as_quat().into(), size: size.as_vec3().into(), style }
    }
}

pub(crate) fn split_metres(place: DVec3) -> ([i32; 3], [f32; 3]) {
    (place.floor().as_ivec3().into(), (place - place.floor()).as_vec3().into())
}

pub(crate) fn unit_cube() -> Vec<Vertex> {
    vertices(&block_mesh(&Solid::block(DVec3::ONE)), DQuat::IDENTITY, DVec3::ZERO, DVec3::ZERO, 0).collect()
}

/// A body's own mesh, placed relative to `origin`, which is in whole metres.
pub(crate) fn baked(body: &Body, origin: DVec3, style: u32) -> impl Iterator<Item = Vertex> {
    let (rotation, offset) = (body.pose.rotation, body.pose.translation - origin);
    // As in the shader: the world's grid, or on a turned solid its own from a corner.
    let grid_offset = if rotation == DQuat::IDENTITY { offset } else { body.size / 2.0 };
    body.mesh.iter().flat_map(move |mesh| vertices(mesh, rotation, offset, grid_offset, style))
}

fn vertices(
    mesh: &Mesh,
    rotation: DQuat,
    offset: DVec3,
    grid_offset: DVec3,
    style: u32,
) -> impl Iterator<Item = Vertex> {
    mesh.triangles.iter().flat_map(move |triangle| {
        let (points, normal) = (mesh.points(triangle), (rotation * mesh.normal(triangle)).as_vec3().into());
        (0..3).map(move |corner| {
            let is_off_crease = |edge: usize| !triangle.creases[edge] || corner == (edge + 2) % 3;
            Vertex {
                position: (offset + rotation * points[corner]).as_vec3().into(),
                normal,
                grid: (grid_offset + points[corner]).as_vec3().into(),
                surface: (0..3).map(|edge| u32::from(is_off_crease(edge)) << edge).sum::<u32>()
                    | face_bits(triangle.face) << 3,
                style,
            }
        })
    })
}
