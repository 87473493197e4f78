//! What the solid shader is fed. A box is a unit cube with an [`Instance`], and an imported mesh has its own vertices.
//! Any other solid is baked into its batch's vertices, which are drawn as a single instance.

use blockyard_geometry::{Body, Ceiling, Mesh, Role, Triangle, grid_place, solid_mesh};
use blockyard_level::{Alignment, MaterialId, MeshPart, Pose, Side, Solid};
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::style::{side_bits, style_on};

/// Marks a vertex that has a colour and no creases.
const SMOOTH: u32 = 1 << 18;

fn material_bits(material: Option<MaterialId>) -> u32 {
    material.map_or(0, |id| id.get().into())
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// Metres along the face. A cube works out its own.
    grid: [f32; 2],
    /// Three bits that fall to zero along the triangle's creases, three for the face, two flags, the material, and [`SMOOTH`].
    surface: u32,
    /// With [`SMOOTH`], a colour.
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
    /// Ten bits for the material of each face, or the opacity of a picture.
    paint: [u32; 2],
}

impl Vertex {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint32, 4 => Uint32],
    };

    /// It counts as a face, which gives it the grid.
    pub(crate) fn of_ground(part: &MeshPart, index: usize) -> Self {
        Self { surface: SMOOTH | side_bits(Some(Side::PosY)) << 3, ..Self::of_model(part, index, None) }
    }

    /// Without a normal, the shader takes the triangle's.
    pub(crate) fn of_model(part: &MeshPart, index: usize, material: Option<MaterialId>) -> Self {
        Self {
            position: part.positions[index],
            normal: part.normals.get(index).copied().unwrap_or_default(),
            grid: part.uvs.get(index).copied().unwrap_or_default(),
            surface: SMOOTH | material_bits(material) << 8,
            style: u32::from_le_bytes(part.colours.get(index).copied().unwrap_or([255; 4])),
        }
    }
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![5 => Sint32x3, 6 => Float32x3, 7 => Float32x4, 8 => Float32x3, 9 => Uint32, 10 => Uint32x2],
    };

    /// The one instance that a batch of baked solids is drawn as.
    pub(crate) fn at(place: DVec3) -> Self {
        let (metres, fraction) = split_metres(place);
        Self { metres, fraction, rotation: glam::Quat::IDENTITY.into(), size: [1.0; 3], style: 0, paint: [0; 2] }
    }

    pub(crate) fn place(&self) -> DVec3 {
        glam::IVec3::from(self.metres).as_dvec3() + glam::Vec3::from(self.fraction).as_dvec3()
    }

    pub(crate) fn is_placed_like(&self, body: &Body) -> bool {
        let other = Self::of(body, 0);
        (self.metres, self.fraction, self.rotation, self.size)
            == (other.metres, other.fraction, other.rotation, other.size)
    }

    /// The pose and the size of a block.
    pub(crate) fn block(&self) -> (Pose, DVec3) {
        let rotation = glam::Quat::from_array(self.rotation).as_dquat();
        (Pose { translation: self.place(), rotation }, glam::Vec3::from(self.size).as_dvec3())
    }

    /// Of anything but a baked solid.
    pub(crate) fn of(body: &Body, style: u32) -> Self {
        let own_vertices = match &body.role {
            Role::Prop(prop) => Some((prop.model.scale, prop.model.paint)),
            Role::Ground(terrain) => Some((DVec3::ONE, terrain.paint)),
            _ => body.mesh().map(|_| (DVec3::ONE, None)),
        };
        if let Some((scale, paint)) = own_vertices {
            let (rotation, size) = (body.pose.rotation.as_quat().into(), scale.as_vec3().into());
            return Self {
                rotation,
                size,
                style,
                paint: [material_bits(paint), 0],
                ..Self::at(body.origin().translation)
            };
        }
        let three_from = |first: usize| -> u32 {
            (0..3).map(|next| material_bits(body.paint.on(Some(Side::ALL[first + next].into()))) << (next * 10)).sum()
        };
        let paint = match &body.role {
            Role::Picture(reference) => [(reference.opacity * 255.0) as u32, 0],
            _ => [three_from(0), three_from(3)],
        };
        let (rotation, size) = (body.pose.rotation.as_quat().into(), body.size.as_vec3().into());
        Self { rotation, size, style, paint, ..Self::at(body.pose.translation) }
    }
}

pub(crate) fn split_metres(place: DVec3) -> ([i32; 3], [f32; 3]) {
    (place.floor().as_ivec3().into(), (place - place.floor()).as_vec3().into())
}

pub(crate) fn unit_cube() -> Vec<Vertex> {
    let cube = solid_mesh(&Solid::block(DVec3::ONE));
    cube.triangles.iter().flat_map(|triangle| corners(&cube, triangle, Pose::IDENTITY, DVec3::ZERO, None)).collect()
}

pub(crate) fn is_turned(body: &Body) -> bool {
    body.pose.rotation != Pose::IDENTITY.rotation
}

/// A body's own mesh, placed relative to `origin`.
pub(crate) fn baked(body: &Body, origin: DVec3, style: u32) -> impl Iterator<Item = Vertex> {
    let Pose { translation, rotation } = body.pose;
    placed(body, Pose { translation: translation - origin, rotation }, body.grid().origin, style)
}

/// A body's own mesh in its own frame. The shader puts each copy that is not turned on the world's grid.
pub(crate) fn for_copies(body: &Body) -> impl Iterator<Item = Vertex> {
    const COPY: u32 = 1 << 19;
    let grid_offset = if is_turned(body) { body.grid().origin } else { DVec3::ZERO };
    placed(body, Pose::IDENTITY, grid_offset, 0).map(|vertex| Vertex { surface: vertex.surface | COPY, ..vertex })
}

fn placed(body: &Body, pose: Pose, grid_offset: DVec3, style: u32) -> impl Iterator<Item = Vertex> {
    const BAKED: u32 = 1 << 6;
    const LID: u32 = 1 << 7;
    const CEILING: u32 = 1 << 20;
    const WALL_TOP: u32 = 1 << 16;
    let has_lid =
        body.shown_mesh().is_some_and(|mesh| mesh.triangles.iter().any(|triangle| triangle.ceiling.is_some()));
    let triangles =
        body.shown_mesh().into_iter().flat_map(|mesh| mesh.triangles.iter().map(move |triangle| (mesh, triangle)));
    triangles.flat_map(move |(mesh, triangle)| {
        let of_ceiling = triangle.ceiling.map_or(0, |part| if part == Ceiling::Lid { CEILING | LID } else { CEILING });
        let bits = BAKED | of_ceiling | material_bits(body.material_of(triangle)) << 8;
        let is_wall_top = has_lid && triangle.ceiling.is_none() && triangle.face == Some(Side::PosY.into());
        let style = style_on(style, triangle.face) | if is_wall_top { WALL_TOP } else { 0 };
        corners(mesh, triangle, pose, grid_offset, body.alignment_of(triangle).map(|it| (body, it)))
            .map(|corner| Vertex { surface: corner.surface | bits, style, ..corner })
    })
}

fn corners(
    mesh: &Mesh,
    triangle: &Triangle,
    pose: Pose,
    grid_offset: DVec3,
    alignment: Option<(&Body, Alignment)>,
) -> [Vertex; 3] {
    const CUT_FACE: u32 = 7;
    let (points, normal) = (mesh.points(triangle), mesh.normal(triangle));
    let face = if triangle.cut.is_some() { CUT_FACE } else { side_bits(triangle.face.map(|face| face.side)) };
    let turned_normal = (pose.rotation * normal).as_vec3().into();
    [0, 1, 2].map(|corner| {
        let on_grid = || grid_place(grid_offset + points[corner], normal);
        let is_off_crease = |edge: usize| !triangle.creases[edge] || corner == (edge + 2) % 3;
        Vertex {
            position: pose.point(points[corner]).as_vec3().into(),
            normal: turned_normal,
            grid: alignment
                .map_or_else(on_grid, |(body, it)| body.texture_place(&it, points[corner], normal))
                .as_vec2()
                .into(),
            surface: (0..3).map(|edge| u32::from(is_off_crease(edge)) << edge).sum::<u32>() | face << 3,
            style: 0,
        }
    })
}
