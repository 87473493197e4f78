use glam::{DVec2, DVec3};

use crate::limits::MAX_SIDE;
use crate::quake::paraxial_axes;
use crate::{Outcome, refuse};

/// How a face's texture lies. Its numbers mean what those of a map do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// Metres of the picture that pass to the left, and up.
    pub offset: DVec2,
    /// Greater than one makes the picture larger, and a negative one mirrors it.
    pub scale: DVec2,
    /// Degrees, anticlockwise.
    pub turn: f64,
    pub axes: Axes,
}

/// Which ways are right and down in the picture, before it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Axes {
    /// Along the face, as the one-metre grid lies.
    #[default]
    Face,
    /// Those of the nearest wall or floor, which stretches the picture on a slope.
    Quake,
    Own([DVec3; 2]),
}

/// Holds a solid's textures in place on it, wherever it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureLock {
    /// Where the solid's origin is on the grid that they lie on.
    pub origin: DVec3,
    /// Minus one along each axis that it has been mirrored on since, and else one.
    pub mirror: DVec3,
}

impl Default for Alignment {
    fn default() -> Self {
        Self { offset: DVec2::ZERO, scale: DVec2::ONE, turn: 0.0, axes: Axes::Face }
    }
}

impl Axes {
    pub fn on(self, normal: DVec3) -> [DVec3; 2] {
        match self {
            Self::Face => {
                let right = if normal.y.abs() > 0.9999 { DVec3::X } else { DVec3::Y.cross(normal).normalize() };
                [right, right.cross(normal)]
            }
            // The triangles of a face at exactly 45° must all agree.
            Self::Quake => paraxial_axes(normal.abs() + DVec3::new(1e-6, 2e-6, 0.0)),
            Self::Own(axes) => axes,
        }
    }

    pub fn turned([right, down]: [DVec3; 2], degrees: f64) -> [DVec3; 2] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        [right * cos - down * sin, right * sin + down * cos]
    }
}

impl Alignment {
    /// The least and the most, whatever the sign.
    pub const SCALES: [f64; 2] = [1e-6, 1e6];
    pub const MOST_TURN: f64 = 1e6;

    /// Right and down in the picture, once it is turned.
    pub fn directions(&self, normal: DVec3) -> [DVec3; 2] {
        Axes::turned(self.axes.on(normal), self.turn)
    }

    /// Where a point of the grid is in the texture, in metres.
    pub fn place(&self, point: DVec3, normal: DVec3) -> DVec2 {
        DVec2::from(self.directions(normal).map(|axis| axis.dot(point))) / self.scale + self.offset
    }

    pub fn check(&self) -> Outcome {
        if !self.offset.abs().cmple(DVec2::splat(MAX_SIDE)).all() {
            refuse!("a texture's offset must be between -100000 m and 100000 m");
        }
        if !self.scale.abs().to_array().iter().all(|scale| (Self::SCALES[0]..=Self::SCALES[1]).contains(scale)) {
            refuse!("a texture's scale must be between 0.000001 and 1,000,000, or the negative of that");
        }
        if !(-Self::MOST_TURN..=Self::MOST_TURN).contains(&self.turn) {
            refuse!("a texture's turn must be between -1000000° and 1000000°");
        }
        if !self.axes.on(DVec3::Y).iter().all(|axis| axis.length() <= Self::SCALES[1]) {
            refuse!("a texture's axes must be at most 1,000,000 long");
        }
        Ok(())
    }
}

impl TextureLock {
    pub fn at(origin: DVec3) -> Self {
        Self { origin, mirror: DVec3::ONE }
    }

    /// Where a point of the solid's frame is on the grid.
    pub fn place(self, point: DVec3) -> DVec3 {
        self.origin + self.mirror * point
    }

    /// The same for a frame whose origin is at `point` in this one.
    pub fn about(self, point: DVec3) -> Self {
        Self { origin: self.place(point), ..self }
    }
}
