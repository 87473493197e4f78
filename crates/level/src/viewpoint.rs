use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};

use crate::limits::MAX_DISTANCE;

/// Where a level is seen from. It travels beside a level, in links and storage, and is no part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub eye: DVec3,
    /// Radians about the vertical. Zero looks along −Z.
    pub yaw: f64,
    /// Radians above the horizon.
    pub pitch: f64,
    /// Metres to the point of interest. It also sets the scale of an orthographic view.
    pub distance: f64,
    pub orthographic: bool,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::looking_at(DVec3::new(9.0, 8.0, 13.0), DVec3::ZERO)
    }
}

impl Viewpoint {
    /// Play starts from one, so its angles are the same on every platform.
    pub fn looking_at(eye: DVec3, target: DVec3) -> Self {
        let toward = target - eye;
        let level_reach = libm::hypot(toward.x, toward.z);
        Self {
            eye,
            yaw: if level_reach > 0.0 { libm::atan2(-toward.x, -toward.z) } else { 0.0 },
            pitch: libm::atan2(toward.y, level_reach),
            distance: toward.length(),
            orthographic: false,
        }
    }

    /// From `pose` toward its −Z, without any roll.
    pub fn from_pose(pose: crate::Pose, distance: f64) -> Self {
        let ahead = Self::looking_at(DVec3::ZERO, -pose.axis(2));
        Self { eye: pose.translation, distance, ..ahead }
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(self.pitch)
    }

    pub fn forward(&self) -> DVec3 {
        self.rotation() * DVec3::NEG_Z
    }

    pub fn target(&self) -> DVec3 {
        self.eye + self.forward() * self.distance
    }

    /// Whether a camera can be placed here. The eye may stand back from the largest level.
    pub fn is_usable(&self) -> bool {
        let reach = MAX_DISTANCE * 10.0;
        self.eye.length() <= reach
            && self.yaw.is_finite()
            && self.pitch.abs() <= FRAC_PI_2
            && (1e-4..=reach).contains(&self.distance)
    }

    pub fn to_numbers(&self) -> [f64; 7] {
        let DVec3 { x, y, z } = self.eye;
        [x, y, z, self.yaw, self.pitch, self.distance, f64::from(self.orthographic)]
    }

    pub fn from_numbers([x, y, z, yaw, pitch, distance, orthographic]: [f64; 7]) -> Option<Self> {
        Some(Self { eye: DVec3::new(x, y, z), yaw, pitch, distance, orthographic: orthographic != 0.0 })
            .filter(Self::is_usable)
    }
}
