use blockyard_level::{Outcome, Ramp};

use crate::record::shapes::record::{ShapeRecord, shape_record};

shape_record!(
    /// A wedge that rises toward −Z.
    RampRecord, "a ramp, as an object with a size", {}
);

impl ShapeRecord for RampRecord {
    type Shape = Ramp;

    fn of(Ramp: &Ramp, size: [f64; 3], log: Vec<String>) -> Self {
        Self { size, log }
    }

    fn shape(&self) -> Outcome<Ramp> {
        Ok(Ramp)
    }
}
