use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::{Bounds, View};
use blockyard_level::{Pose, Viewpoint};
use glam::dcamera::rh::proj::directx::{orthographic, perspective, perspective_infinite_reverse};
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Vec4Swizzles as _};

/// A projection of positions that are relative to `origin`, which keeps them small enough for the GPU.
#[derive(Clone, Copy, Debug, PartialEq)]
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
            perspective_infinite_reverse(2.0 * view.half_slope().atan(), aspect, Self::near_plane(view, scene))
        };
        Self { origin: viewpoint.eye, to_clip: flatten * DMat4::from_quat(view.rotation().conjugate()) }
    }

    /// WebGL2 gains no precision from reversed depth, so it keeps as far out as it can.
    pub(crate) fn near_plane(view: &View, scene: Bounds) -> f64 {
        (scene.distance_to(view.viewpoint().eye) * 0.25).max(View::NEAR * 2.0)
    }

    /// In perspective, between two depths.
    pub(crate) fn of_cone(view: &View, half_slope: f64, [near, far]: [f64; 2]) -> Self {
        let flatten = perspective(2.0 * half_slope.atan(), view.size().x / view.size().y, far, near);
        Self { origin: view.viewpoint().eye, to_clip: flatten * DMat4::from_quat(view.rotation().conjugate()) }
    }

    /// It sees all within `reach` of `origin`.
    pub(crate) fn of_cube(origin: DVec3, reach: f64) -> Self {
        Self { origin, to_clip: orthographic(-reach, reach, -reach, reach, reach, -reach) }
    }

    pub(crate) fn is_perspective(&self) -> bool {
        self.to_clip.w_axis.w == 0.0
    }

    /// These two are for a perspective lens.
    pub(crate) fn forward(&self) -> DVec3 {
        self.to_clip.row(3).truncate()
    }

    /// The depth of a point in a corner of the view, over its distance.
    pub(crate) fn least_depth_share(&self) -> f64 {
        (1.0 + [0, 1].map(|row| self.to_clip.row(row).truncate().length_squared().recip()).iter().sum::<f64>())
            .sqrt()
            .recip()
    }

    pub(crate) fn clip_corners(&self, bounds: Bounds) -> [DVec4; 8] {
        bounds.corners().map(|corner| self.to_clip * (corner - self.origin).extend(1.0))
    }

    /// As [`Self::clip_corners`], for a box that may be turned.
    pub(crate) fn clip_box(&self, pose: Pose, size: DVec3) -> [DVec4; 8] {
        let axes = DMat3::from_quat(pose.rotation) * DMat3::from_diagonal(size);
        let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| self.to_clip * axis.extend(0.0));
        let first = self.to_clip * (pose.translation - self.origin).extend(1.0) - (x + y + z) / 2.0;
        [first, first + x, first + y, first + x + y, first + z, first + x + z, first + y + z, first + x + y + z]
    }

    /// False only if `bounds` are wholly out of view.
    pub(crate) fn may_see(&self, bounds: Bounds) -> bool {
        self.sides_keep(bounds, 1.0)
    }

    pub(crate) fn sees_all_of(&self, bounds: Bounds) -> bool {
        self.sides_keep(bounds, -1.0)
    }

    /// Whether each side of the view keeps the innermost corner of `bounds`, or with a `sign` below zero the outermost.
    fn sides_keep(&self, bounds: Bounds, sign: f64) -> bool {
        let (centre, half) = ((bounds.centre() - self.origin).extend(1.0), bounds.size() * (sign / 2.0));
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| self.to_clip.row(row));
        [w + x, w - x, w + y, w - y, w - z, z]
            .iter()
            .all(|side| side.dot(centre) + side.truncate().abs().dot(half) >= 0.0)
    }

    /// In metres, or in an orthographic view in thousandths of its depth.
    pub(crate) fn distance_to(&self, bounds: Bounds) -> f64 {
        match self.is_perspective() {
            true => bounds.distance_to(self.origin),
            false => -1e3 * self.to_clip.row(2).truncate().dot(bounds.centre() - self.origin),
        }
    }

    /// The part of the target, as x, y, width and height, that is within `margin` pixels of `bounds`.
    pub(crate) fn pixels_around(&self, bounds: Bounds, size: [u32; 2], margin: f64) -> Option<[u32; 4]> {
        let (corners, size) = (self.clip_corners(bounds), DVec2::new(size[0].into(), size[1].into()));
        let (mut low, mut high) = (DVec2::ZERO, size);
        if corners.iter().all(|corner| corner.w > 0.0) {
            let points = corners.map(|corner| (corner.xy() / corner.w * DVec2::new(0.5, -0.5) + 0.5) * size);
            low = (points.into_iter().fold(size, DVec2::min) - margin).max(DVec2::ZERO);
            high = (points.into_iter().fold(DVec2::ZERO, DVec2::max) + margin).min(size);
        }
        let (low, high) = (low.as_uvec2(), high.ceil().as_uvec2());
        (self.may_see(bounds) && low.cmplt(high).all()).then(|| [low.x, low.y, high.x - low.x, high.y - low.y])
    }
}

/// The views toward −Z, −X, +Z, +X, up and down, as `cube_place` in `lamps.wgsl` takes them.
pub(crate) fn cube_views(eye: DVec3, pixels: u32) -> [View; 6] {
    [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(|(yaw, pitch)| {
        let viewpoint =
            Viewpoint { eye, yaw: yaw * FRAC_PI_2, pitch: pitch * FRAC_PI_2, distance: 10.0, orthographic: false };
        View::new(viewpoint, DVec2::splat(pixels.into())).with_field_of_view(90.0)
    })
}
