use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::file_size::numbers_bytes;
use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, Walls, check_length};
use crate::{Outcome, format_number, outline, refuse};

/// A room or a slab of any outline, which stands on its origin. Each side of the outline is a face of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The outer face, in either winding.
    pub outline: Arc<[DVec2]>,
    pub height: f64,
    /// Zero for a slab. It is also the thickness of the floor and the ceiling.
    pub wall: f64,
    pub floor: bool,
    pub ceiling: bool,
}

impl Plan {
    pub fn slab(outline: impl Into<Arc<[DVec2]>>, height: f64) -> Self {
        Self { outline: outline.into(), height, wall: 0.0, floor: true, ceiling: true }
    }

    /// A narrow neck may part it in several.
    pub fn inside(&self) -> Vec<Vec<DVec2>> {
        if self.wall > 0.0 { outline::offset(&self.outline, -self.wall) } else { Vec::new() }
    }

    /// The heights of the top of the floor and the underside of the ceiling.
    pub fn clear_heights(&self) -> [f64; 2] {
        [f64::from(self.floor) * self.wall, self.height - f64::from(self.ceiling) * self.wall]
    }
}

impl Parameters for Plan {
    const KEY: &str = "plan";
    const LABEL: &str = "Plan";

    fn fitted_to(_: DVec3) -> Option<Self> {
        None
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Plan>>;
        let shown = [
            Own::number(
                ("plan.wall", "Wall"),
                Unit::Metres,
                |_| 0.0..=MAX_SIDE,
                |it| it.shape.wall,
                |it, wall| it.shape.wall = wall,
            ),
            Own::switch(
                ("plan.floor", "Floor"),
                |it| (it.shape.wall > 0.0).then_some(it.shape.floor),
                |it, on| it.shape.floor = on,
            ),
            Own::switch(
                ("plan.ceiling", "Ceiling"),
                |it| (it.shape.wall > 0.0).then_some(it.shape.ceiling),
                |it, on| it.shape.ceiling = on,
            ),
        ];
        let height = Own::number(
            ("plan.height", "Height"),
            Unit::Metres,
            |_| MIN_SIDE..=MAX_SIDE,
            |it| it.shape.height,
            |it, height| it.shape.height = height,
        );
        shown.into_iter().map(|property| property.shown_in(Section::Shape)).chain([height]).collect()
    }

    fn check(&self) -> Outcome {
        outline::check("plan.outline", &self.outline)?;
        check_length("plan.height", self.height)?;
        if self.wall != 0.0 {
            check_length("plan.wall", self.wall)?;
            if self.height < self.least_size().y || self.inside().is_empty() {
                refuse!("a plan.wall of {} m is too thick to fit, and leaves no room inside", format_number(self.wall));
            }
        }
        Ok(())
    }

    fn bounds(&self) -> Option<[DVec3; 2]> {
        let [low, high] = outline::bounds(self.outline.iter().copied());
        Some([DVec3::new(low.x, 0.0, low.y), DVec3::new(high.x, self.height, high.y)])
    }

    fn grow_by(&mut self, growth: DVec3) {
        self.outline = outline::grown_by(&self.outline, growth.xz()).collect();
        self.height = crate::round_length(self.height + growth.y);
    }

    fn file_bytes(&self) -> u64 {
        130 + self.outline.iter().map(|at| 2 + numbers_bytes(at.to_array())).sum::<u64>()
    }

    fn triangles(&self, _: DVec3) -> u64 {
        24 * self.outline.len() as u64
    }

    fn least_size(&self) -> DVec3 {
        let counts = DVec3::new(2.0, f64::from(self.floor) + f64::from(self.ceiling), 2.0);
        Walls { thickness: self.wall, counts: counts * f64::from(self.wall > 0.0) }.least_size()
    }

    fn flip(&mut self, axis: usize) -> bool {
        if axis != 1 {
            self.outline = outline::mirrored(&self.outline, axis).collect();
        }
        axis != 1
    }

    fn own_faces(&self) -> usize {
        self.outline.len()
    }
}
