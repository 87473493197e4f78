use blockyard_level::{Outcome, Plan};
use glam::DVec2;

use crate::record::shapes::record::{SizelessRecord, sizeless_record};
use crate::record::usual::unless;

sizeless_record!(
    /// A room or a slab of any outline, which stands on its origin.
    PlanRecord, "a plan, as an object with an outline and a height", {
    /// The outer face, as 3 to 4,096 pairs of X and Z in either winding.
    outline: Vec<[f64; 2]>,
    height: f64,
    /// Metres, also for the floor and the ceiling. Without it, it is a slab.
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<f64>,
    #[serde(default = "crate::record::usual::yes", skip_serializing_if = "crate::record::usual::is_true")]
    floor: bool,
    #[serde(default = "crate::record::usual::yes", skip_serializing_if = "crate::record::usual::is_true")]
    ceiling: bool,
});

/// Many programs end an outline with its first corner again.
pub(super) fn read_outline(points: &[[f64; 2]]) -> std::sync::Arc<[DVec2]> {
    let count = points.len() - usize::from(points.len() > 1 && points.first() == points.last());
    points[..count].iter().map(|at| DVec2::from(*at) + 0.0).collect()
}

impl SizelessRecord for PlanRecord {
    type Shape = Plan;

    fn of(&Plan { ref outline, height, wall, floor, ceiling }: &Plan, log: Vec<String>) -> Self {
        Self {
            outline: outline.iter().map(DVec2::to_array).collect(),
            height,
            wall: unless(0.0, wall),
            floor,
            ceiling,
            log,
        }
    }

    fn shape(&self) -> Outcome<Plan> {
        let Self { height, floor, ceiling, .. } = *self;
        Ok(Plan { outline: read_outline(&self.outline), height, wall: self.wall.unwrap_or(0.0), floor, ceiling })
    }
}
