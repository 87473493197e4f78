//! What a frame is drawn from, and the uniforms that come of it.

use blockyard_geometry::{Bounds, View};
use blockyard_level::{Colour, World};
use bytemuck::{Pod, Zeroable};
use glam::dcamera::rh::proj::directx::{orthographic, perspective_infinite_reverse};
use glam::{DMat4, DVec3, DVec4};

use crate::probes::MOST_PROBES;
use crate::shadow::ShadowArea;
use crate::vertex::split_metres;

/// Everything but the bodies that decides how a frame looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub view: View,
    /// Device pixels to the CSS pixel.
    pub pixel_ratio: f64,
    /// The finest step of the ground grid, in metres.
    pub grid: f64,
    /// Leaves out shadows, ambient occlusion and multisampling.
    pub fast: bool,
    /// Fades whatever is not in focus.
    pub dimmed: bool,
    /// Shows the level alone, with its rooms closed and nothing of the editor.
    pub as_played: bool,
    pub world: World,
    /// Changes whenever the level does, and not when only the selection does.
    pub level_revision: u64,
}

pub(crate) fn linear(Colour(parts): Colour, strength: f64) -> [f32; 3] {
    parts.map(|part| ((f64::from(part) / 255.0).powf(2.2) * strength) as f32)
}

/// A projection of positions that are relative to `origin`, which keeps them small enough for the GPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub(crate) origin: DVec3,
    pub(crate) to_clip: DMat4,
}

impl Lens {
    pub(crate) fn of_camera(view: &View, scene: Option<Bounds>) -> Self {
        let (viewpoint, aspect) = (view.viewpoint(), view.size().x / view.size().y);
        let scene = scene.unwrap_or(Bounds::point(viewpoint.target()));
        let flatten = if viewpoint.orthographic {
            let (middle, reach) = (view.depth(scene.centre()), scene.size().length() / 2.0 + 1.0);
            let half = viewpoint.distance * view.half_slope();
            orthographic(-half * aspect, half * aspect, -half, half, middle + reach, middle - reach)
        } else {
            // WebGL2 gains no precision from reversed depth, so the near plane keeps as far out as it can.
            let near = (scene.distance_to(viewpoint.eye) * 0.25).max(View::NEAR * 2.0);
            perspective_infinite_reverse(2.0 * view.half_slope().atan(), aspect, near)
        };
        Self { origin: viewpoint.eye, to_clip: flatten * DMat4::from_quat(view.rotation().conjugate()) }
    }

    pub(crate) fn clip_corners(&self, bounds: Bounds) -> [DVec4; 8] {
        bounds.corners().map(|corner| self.to_clip * (corner - self.origin).extend(1.0))
    }

    /// False only if `bounds` are wholly out of view.
    pub(crate) fn may_see(&self, bounds: Bounds) -> bool {
        let corners = self.clip_corners(bounds);
        let outside: [fn(&DVec4) -> bool; 5] =
            [|c| c.x < -c.w, |c| c.x > c.w, |c| c.y < -c.w, |c| c.y > c.w, |c| c.z > c.w];
        !outside.into_iter().any(|is_outside| corners.iter().all(is_outside))
    }
}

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
    grid_step: f32,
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
            pixel_ratio: frame.pixel_ratio as f32,
            right: turned(DVec3::X * half_height * view.size().x / view.size().y),
            grid_step: frame.grid as f32,
            up: turned(DVec3::Y * half_height),
            shadow_texel: shadow.map_or(0.0, |area| area.texel() as f32),
            forward: turned(DVec3::NEG_Z),
            dimmed: frame.dimmed.into(),
            toward_sun: sun.direction().as_vec3().into(),
            haze_distance: (farthest * 4.0).max(viewpoint.eye.y.abs() * 30.0).max(300.0) as f32,
            size: size.map(|side| side as f32),
            has_occlusion: (!frame.fast).into(),
            as_played: frame.as_played.into(),
            sun: linear(sun.colour, 1.5 * sun.strength),
            fog: (fog * fog * 0.2) as f32,
            zenith: linear(sky.colour, sky.strength),
            exposure: exposure.exp2() as f32,
            horizon: linear(sky.horizon, sky.strength),
            probe_count: 0,
            probes: [[0.0; 4]; MOST_PROBES],
        }
    }

    /// `probes` are centres, relative to the eye, and radii. An unused row has a radius of zero.
    pub(crate) fn with_probes(self, probes: [[f32; 4]; MOST_PROBES]) -> Self {
        let probe_count = probes.iter().rposition(|probe| probe[3] > 0.0).map_or(0, |last| last as u32 + 1);
        Self { probes, probe_count, ..self }
    }
}
