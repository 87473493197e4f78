use blockyard_level::{Outcome, Stairs, refuse};

use crate::record::shapes::record::{ShapeRecord, shape_record};
use crate::record::usual::unless;

shape_record!(
    /// Equal steps that rise toward −Z. They take one of `steps` and `step_height`.
    StairsRecord, "stairs, as an object with a size", {
    /// From 1 to 256.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u32>,
    /// The most that a step rises, in metres. It is 0.25 if both are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    step_height: Option<f64>,
});

impl ShapeRecord for StairsRecord {
    type Shape = Stairs;

    fn of(stairs: &Stairs, size: [f64; 3], log: Vec<String>) -> Self {
        let (steps, step_height) = match unless(Stairs::USUAL, *stairs) {
            Some(Stairs::Count(count)) => (Some(count), None),
            Some(Stairs::Height(height)) => (None, Some(height)),
            None => (None, None),
        };
        Self { size, steps, step_height, log }
    }

    fn shape(&self) -> Outcome<Stairs> {
        Ok(match (self.steps, self.step_height) {
            (Some(_), Some(_)) => refuse!("stairs take steps or step_height, and not both"),
            (Some(count), None) => Stairs::Count(count),
            (None, height) => height.map_or(Stairs::USUAL, Stairs::Height),
        })
    }
}
