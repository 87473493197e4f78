//! The uniforms of one view.

use blockyard_geometry::{Bounds, Shading};
use blockyard_level::World;
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3};

use crate::Frame;
use crate::lamps::{Grid, LAMP_NEAR, linear};
use crate::layouts::bind_group;
use crate::lens::Lens;
use crate::owned::Buffer;
use crate::probes::MOST_PROBES;
use crate::shadow::ShadowArea;
use crate::vertex::split_metres;

/// As in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Globals {
    to_clip: [f32; 16],
    to_shadow: [f32; 16],
    origin_metres: [i32; 3],
    orthographic: f32,
    origin_fraction: [f32; 3],
    pixel_ratio: f32,
    right: [f32; 3],
    horizon_row: f32,
    up: [f32; 3],
    shadow_texel: f32,
    forward: [f32; 3],
    dimmed: f32,
    toward_sun: [f32; 3],
    haze_distance: f32,
    size: [f32; 2],
    has_occlusion: f32,
    as_played: f32,
    sun: [f32; 3],
    fog: f32,
    zenith: [f32; 3],
    exposure: f32,
    horizon: [f32; 3],
    probe_count: u32,
    slice: [f32; 4],
    grid_scales: [f32; 4],
    lamp_near: f32,
    see_inside: f32,
    face_opacity: f32,
    nearest_blended: f32,
    lamp_eye: [f32; 3],
    lamp_cell_scale: f32,
    lamp_cell_mask: [i32; 3],
    lamp_face: f32,
    probes: [[f32; 4]; MOST_PROBES],
}

impl Globals {
    pub(crate) fn new(
        frame: &Frame,
        size: [u32; 2],
        lens: Lens,
        shadow: Option<ShadowArea>,
        scene: Option<Bounds>,
    ) -> Self {
        let (view, viewpoint, World { sun, sky, fog, exposure, .. }) =
            (frame.view, frame.view.viewpoint(), frame.world);
        let half_height = view.half_slope() * if viewpoint.orthographic { viewpoint.distance } else { 1.0 };
        let turned = |direction: DVec3| (view.rotation() * direction).as_vec3().into();
        let to_shadow = shadow.map_or(DMat4::IDENTITY, |area| {
            area.lens().to_clip * DMat4::from_translation(lens.origin - area.lens().origin)
        });
        let farthest = scene.map_or(0.0, |scene| scene.distance_to(viewpoint.eye) + scene.size().length());
        let (origin_metres, origin_fraction) = split_metres(lens.origin);
        Self {
            to_clip: lens.to_clip.as_mat4().to_cols_array(),
            to_shadow: to_shadow.as_mat4().to_cols_array(),
            origin_metres,
            orthographic: viewpoint.orthographic.into(),
            origin_fraction,
            pixel_ratio: frame.pixel_ratio.max(1.0) as f32,
            right: turned(DVec3::X * half_height * view.size().x / view.size().y),
            horizon_row: frame.horizon_row() as f32,
            up: turned(DVec3::Y * half_height),
            shadow_texel: shadow.map_or(0.0, |area| area.texel() as f32),
            forward: turned(DVec3::NEG_Z),
            dimmed: frame.dimmed.into(),
            toward_sun: sun.direction().as_vec3().into(),
            haze_distance: (farthest * 4.0).max(viewpoint.eye.y.abs() * 30.0).max(300.0) as f32,
            size: size.map(|side| side as f32),
            has_occlusion: (!frame.fast && frame.shading == Shading::Solid).into(),
            as_played: frame.as_played.into(),
            sun: linear(sun.colour, 1.5 * sun.strength),
            fog: (fog * fog * 0.2) as f32,
            zenith: linear(sky.colour, sky.strength),
            exposure: exposure.exp2() as f32,
            horizon: linear(sky.horizon, sky.strength),

            slice: frame.slice.map_or([0.0; 4], |it| it.side.normal().extend(it.beyond(lens.origin)).as_vec4().into()),
            grid_scales: [frame.grid, frame.major_grid, 10.0 * frame.major_grid, 100.0 * frame.major_grid]
                .map(|step| step.recip() as f32),
            lamp_near: LAMP_NEAR as f32,
            see_inside: (frame.shading != Shading::Solid).into(),
            face_opacity: if frame.shading == Shading::XRay { 0.07 } else { 0.0 },
            nearest_blended: f32::MIN,
            ..Self::zeroed()
        }
    }

    pub(crate) fn with_lamps(self, grid: Grid, face: u32, eye: DVec3) -> Self {
        Self {
            lamp_eye: (eye - grid.origin).as_vec3().into(),
            lamp_cell_scale: grid.side.recip() as f32,
            lamp_cell_mask: grid.mask.into(),
            lamp_face: face as f32,
            ..self
        }
    }

    pub(crate) fn blending_from(self, depth: f64) -> Self {
        Self { nearest_blended: depth as f32, ..self }
    }

    /// `probes` are centres, relative to the eye, and radii. An unused row has a radius of zero.
    pub(crate) fn with_probes(self, probes: [[f32; 4]; MOST_PROBES]) -> Self {
        let probe_count = probes.iter().rposition(|probe| probe[3] > 0.0).map_or(0, |last| last as u32 + 1);
        Self { probes, probe_count, ..self }
    }
}

/// Where [`Globals`] are written for the shaders. One submission may look through as many lenses as a lamp has faces.
pub(crate) struct Uniforms {
    buffers: [Buffer; 6],
    pub(crate) groups: [wgpu::BindGroup; 6],
}

impl Uniforms {
    pub(crate) fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, materials: &Buffer) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffers = [(); 6].map(|()| Buffer::empty(device, "globals", size_of::<Globals>() as u64, usage));
        let group =
            |buffer: &Buffer| bind_group(device, layout, &[buffer.as_entire_binding(), materials.as_entire_binding()]);
        Self { groups: buffers.each_ref().map(group), buffers }
    }

    pub(crate) fn write(&self, queue: &wgpu::Queue, all: &[Globals]) {
        self.buffers
            .iter()
            .zip(all)
            .for_each(|(buffer, globals)| queue.write_buffer(buffer, 0, bytemuck::bytes_of(globals)));
    }
}
