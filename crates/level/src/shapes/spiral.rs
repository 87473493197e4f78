use glam::{DVec3, Vec3Swizzles as _};

use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, check_length};
use crate::{Outcome, Stairs, refuse, round_length};

const MAX_STEPS: u32 = 256;

/// Stairs that turn about their origin, and stand on it. They start at +Z, and a positive turn goes toward +X.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spiral {
    pub radius: f64,
    pub inner: f64,
    pub height: f64,
    /// Degrees.
    pub turn: f64,
    pub steps: u32,
    /// Treads alone, with nothing under them.
    pub open: bool,
}

impl Parameters for Spiral {
    const KEY: &str = "spiral";
    const LABEL: &str = "Spiral";

    fn fitted_to(size: DVec3) -> Option<Self> {
        let (radius, steps) = ((size.xz().min_element() / 2.0).max(0.01), Stairs::USUAL.count(size.y).max(2));
        Some(Self { radius, inner: round_length(radius / 4.0), height: size.y, turn: 270.0, steps, open: false })
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Spiral>>;
        let all = [
            Own::number(
                ("spiral.radius", "Radius"),
                Unit::Metres,
                |it| it.shape.inner + MIN_SIDE..=MAX_SIDE / 2.0,
                |it| it.shape.radius,
                |it, radius| it.shape.radius = radius,
            ),
            Own::number(
                ("spiral.inner", "Inner radius"),
                Unit::Metres,
                |it| 0.0..=it.shape.radius - MIN_SIDE,
                |it| it.shape.inner,
                |it, inner| it.shape.inner = inner,
            ),
            Own::number(
                ("spiral.height", "Height"),
                Unit::Metres,
                |_| MIN_SIDE..=MAX_SIDE,
                |it| it.shape.height,
                |it, height| it.shape.height = height,
            ),
            Own::number(
                ("spiral.turn", "Turn"),
                Unit::Degrees,
                |_| -3600.0..=3600.0,
                |it| it.shape.turn,
                |it, turn| it.shape.turn = turn,
            ),
            Own::number(
                ("spiral.steps", "Steps"),
                Unit::Count,
                |_| 1.0..=MAX_STEPS.into(),
                |it| f64::from(it.shape.steps),
                |it, steps| it.shape.steps = steps as u32,
            ),
            Own::switch(("spiral.open", "Open treads"), |it| it.shape.open, |it, on| it.shape.open = on),
        ];
        all.map(|property| property.shown_in(Section::Shape)).into()
    }

    fn check(&self) -> Outcome {
        check_length("spiral.radius", self.radius).and(check_length("spiral.height", self.height))?;
        if !(1..=MAX_STEPS).contains(&self.steps) {
            refuse!("spiral.steps must be between 1 and {MAX_STEPS}");
        }
        if self.turn.abs() < 1.0 || self.turn.abs() > 180.0 * f64::from(self.steps) {
            refuse!("spiral.turn must be at least 1°, and at most 180° for each step");
        }
        Ok(())
    }

    fn bounds(&self) -> Option<[DVec3; 2]> {
        Some([DVec3::new(-self.radius, 0.0, -self.radius), DVec3::new(self.radius, self.height, self.radius)])
    }

    /// It stays round, and keeps the height of its steps.
    fn grow_by(&mut self, growth: DVec3) {
        let (wider, step) = (growth.xz()[growth.xz().abs().max_position()], self.height / f64::from(self.steps));
        let radius = round_length(self.radius + wider / 2.0);
        (self.inner, self.radius) = (round_length(self.inner * radius / self.radius), radius);
        self.height = round_length(self.height + growth.y);
        self.steps = ((self.height / step).round() as u32)
            .clamp(((self.turn.abs() / 180.0).ceil() as u32).min(MAX_STEPS), MAX_STEPS);
    }

    fn file_bytes(&self) -> u64 {
        220
    }

    fn triangles(&self, _: DVec3) -> u64 {
        24 * (u64::from(self.steps) + (self.turn.abs() / 10.0) as u64)
    }

    fn flip(&mut self, axis: usize) -> bool {
        self.turn *= if axis == 0 { -1.0 } else { 1.0 };
        axis == 0
    }
}
