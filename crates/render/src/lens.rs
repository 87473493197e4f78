use blockyard_geometry::{Bounds, View};
use glam::dcamera::rh::proj::directx::{orthographic, perspective_infinite_reverse};
use glam::{DMat4, DVec2, DVec3, DVec4, Vec4Swizzles as _};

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
        let (centre, half) = ((bounds.centre() - self.origin).extend(1.0), bounds.size() / 2.0);
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| self.to_clip.row(row));
        [w + x, w - x, w + y, w - y, w - z].iter().all(|side| side.dot(centre) + side.truncate().abs().dot(half) >= 0.0)
    }

    /// In metres, or in an orthographic view in thousandths of its depth.
    pub(crate) fn distance_to(&self, bounds: Bounds) -> f64 {
        match self.to_clip.w_axis.w == 0.0 {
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
