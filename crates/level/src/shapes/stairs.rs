use glam::DVec3;

use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters};
use crate::{format_number, round_length};

const MAX_STEPS: u32 = 256;

/// Equal steps that rise toward −Z, by what they keep when they are resized.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stairs {
    Count(u32),
    /// The most that one step rises.
    Height(f64),
}

impl Stairs {
    pub const USUAL: Self = Self::Height(0.25);

    /// How many equal steps climb `height`.
    pub fn count(self, height: f64) -> u32 {
        match self {
            Self::Count(count) => count,
            // A step height that was rounded to a micrometre still gives the count that it came from.
            Self::Height(step) => ((height / (step + 1e-6)).ceil() as u32).clamp(1, MAX_STEPS),
        }
    }

    fn step_height(self, height: f64) -> f64 {
        match self {
            Self::Count(count) => round_length(height / f64::from(count)).max(lowest_step(height)),
            // Stairs that have grown too tall for their step height show the one that they have.
            Self::Height(step) if step >= MIN_SIDE => step.max(lowest_step(height)),
            Self::Height(step) => step,
        }
    }
}

impl Parameters for Stairs {
    const KEY: &str = "stairs";
    const LABEL: &str = "Stairs";

    fn fitted_to(_: DVec3) -> Option<Self> {
        Some(Self::USUAL)
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Stairs>>;
        let all = [
            Own::number(
                ("stairs.steps", "Steps"),
                Unit::Count,
                |_| 1.0..=MAX_STEPS.into(),
                |it| f64::from(it.shape.count(it.size.y)),
                |it, count| it.shape = Self::Count(count as u32),
            ),
            Own::number(
                ("stairs.step_height", "Step height"),
                Unit::Metres,
                |it| lowest_step(it.size.y)..=MAX_SIDE,
                |it| it.shape.step_height(it.size.y),
                |it, height| it.shape = Self::Height(height),
            ),
            Own::choice(
                ("stairs.keep", "Keep"),
                &[("step_height", "Step height"), ("steps", "Count")],
                |it| usize::from(matches!(it.shape, Self::Count(_))),
                set_kept,
            ),
        ];
        all.map(|property| property.shown_in(Section::Shape)).into()
    }

    fn file_bytes(&self) -> u64 {
        50
    }

    fn triangles(&self, size: DVec3) -> u64 {
        8 * u64::from(self.count(size.y)) + 4
    }
}

fn lowest_step(height: f64) -> f64 {
    round_length(height / f64::from(MAX_STEPS)).max(MIN_SIDE)
}

fn set_kept(stairs: &mut InBox<Stairs>, choice: usize) {
    let (step, count) = (stairs.shape.step_height(stairs.size.y), stairs.shape.count(stairs.size.y));
    (stairs.shape, stairs.log_line) = match choice {
        0 => (Stairs::Height(step), Some(format!("Step height {} m", format_number(step)))),
        _ => (Stairs::Count(count), Some(format!("Steps {count}"))),
    };
}
