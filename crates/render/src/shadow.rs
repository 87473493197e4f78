//! Where the sun's shadow map is laid.

use blockyard_geometry::{Bounds, View};
use glam::{DMat4, DVec3};

use crate::lens::Lens;

pub(crate) const SHADOW_SIZE: u32 = 2048;

/// The part of the world that gets shadows. It moves in large steps, so that shadows do not
/// shimmer and the map is seldom drawn again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShadowArea {
    centre: DVec3,
    radius: f64,
    /// How far toward and away from the sun things can cast and take shadows.
    depth: f64,
    toward_sun: DVec3,
}

impl ShadowArea {
    pub(crate) fn new(view: &View, scene: Bounds, toward_sun: DVec3) -> Self {
        let viewpoint = view.viewpoint();
        // Long shadows fall outside the bounds of what casts them.
        let whole = scene.size().length() / 2.0 + scene.max.y.abs();
        let nearby = (viewpoint.distance * 1.5).max(viewpoint.eye.y.abs() * 2.0).max(32.0);
        let (centre, radius) = match whole <= nearby * 1.5 {
            true => (scene.centre(), whole * 1.15),
            false if viewpoint.orthographic => (viewpoint.target(), nearby),
            false => (viewpoint.eye + view.forward() * nearby * 0.6, nearby),
        };
        let radius = ((radius.max(4.0).log2() * 2.0).ceil() / 2.0).exp2();
        let step = radius / 8.0;
        Self { centre: (centre / step).round() * step, radius, depth: radius * 4.0, toward_sun }
    }

    pub(crate) fn texel(&self) -> f64 {
        2.0 * self.radius / f64::from(SHADOW_SIZE)
    }

    pub(crate) fn lens(&self) -> Lens {
        let Self { centre, radius, depth, toward_sun } = *self;
        let up = if toward_sun.y > 0.999 { DVec3::Z } else { DVec3::Y };
        let turn = glam::dcamera::rh::view::look_to_mat4(DVec3::ZERO, -toward_sun, up);
        // As for the camera, depth runs from one at the near end to zero at the far end.
        let flatten: DMat4 =
            glam::dcamera::rh::proj::directx::orthographic(-radius, radius, -radius, radius, depth, -depth);
        Lens { origin: centre, to_clip: flatten * turn }
    }
}
