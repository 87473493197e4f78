use std::ops::Mul;

use glam::{DQuat, DVec3, DVec4, EulerRot};

use crate::{Outcome, refuse, round_length};

/// A place and an orientation. There is no scale, because solids are sized in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub translation: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    pub const fn at(translation: DVec3) -> Self {
        Self { translation, rotation: DQuat::IDENTITY }
    }

    /// The motion that turns everything about `pivot`.
    pub fn turn_about(pivot: DVec3, rotation: DQuat) -> Self {
        Self { translation: pivot - rotation * pivot, rotation }
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { translation: rotation * -self.translation, rotation }
    }

    pub fn point(self, local: DVec3) -> DVec3 {
        self.translation + self.rotation * local
    }

    pub fn axis(self, axis: usize) -> DVec3 {
        self.rotation * DVec3::AXES[axis]
    }

    /// This computed pose without float noise. Whatever did not really change from `before` keeps
    /// its exact value, so that a round trip through world space is no edit.
    pub fn tidied(self, before: Self) -> Self {
        let translation = DVec3::from_array(std::array::from_fn(|axis| {
            let (new, old) = (self.translation[axis], before.translation[axis]);
            if (new - old).abs() < 5e-7 { old } else { round_length(new) }
        }));
        if self.rotation == before.rotation {
            return Self { translation, ..before };
        }
        let (new, old) = (DVec4::from(self.rotation.normalize()), DVec4::from(before.rotation));
        let rotation = if new.abs_diff_eq(old, 1e-10) || new.abs_diff_eq(-old, 1e-10) {
            before.rotation
        } else {
            let upright = if new.w < -1e-12 { -new } else { new };
            DQuat::from_vec4(upright.map(|part| (part * 1e14).round() / 1e14 + 0.0))
        };
        Self { translation, rotation }
    }

    /// A unit quaternion from `[x, y, z, w]`. One that is already of unit length is kept exactly.
    pub fn unit_rotation(parts: [f64; 4]) -> Outcome<DQuat> {
        let parts = DVec4::from_array(parts) + 0.0;
        let largest = parts.abs().max_element();
        if !parts.is_finite() || largest < 1e-12 {
            refuse!("rotation must be four finite numbers that are not all zero");
        }
        let is_unit = (parts.length_squared() - 1.0).abs() < 1e-12;
        Ok(DQuat::from_vec4(if is_unit { parts } else { (parts / largest).normalize() }))
    }

    /// The rotation about X, Y and Z, applied as roll, then pitch, then yaw.
    pub fn degrees(self) -> DVec3 {
        if self.rotation == DQuat::IDENTITY {
            return DVec3::ZERO;
        }
        let (yaw, pitch, roll) = self.rotation.to_euler(EulerRot::YXZ);
        // Straight up or down, yaw and roll turn about the same axis, and read better as one.
        let (yaw, roll) = match self.axis(2).y.abs() > 1.0 - 1e-12 {
            true => ((-self.axis(0).z).atan2(self.axis(0).x), 0.0),
            false => (yaw, roll),
        };
        let upright = DVec3::new(pitch, yaw, roll).map(|angle| round_length(angle.to_degrees()));
        // The same rotation by way of a pitch past the vertical, which may take fewer turns to say.
        let opposite = |angle: f64| round_length(if angle > 0.0 { angle - 180.0 } else { angle + 180.0 });
        let over = DVec3::new(opposite(-upright.x), opposite(upright.y), opposite(upright.z));
        let turns = |angles: DVec3| angles.cmpne(DVec3::ZERO).bitmask().count_ones();
        if turns(over) < turns(upright) { over } else { upright }
    }

    pub fn with_degrees(self, degrees: DVec3) -> Self {
        let radians = degrees.map(f64::to_radians);
        let rotation = DQuat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z);
        Self { rotation, ..self }.tidied(self)
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { translation: self.point(inner.translation), rotation: self.rotation * inner.rotation }
    }
}
