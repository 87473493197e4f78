use blockyard_level::{Cylinder, Outcome};

use crate::record::shapes::record::{ShapeRecord, shape_record};
use crate::record::usual::unless;

shape_record!(
    /// An upright prism.
    CylinderRecord, "a cylinder, as an object with a size", {
    /// From 3 to 128, and 16 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    sides: Option<u32>,
});

impl ShapeRecord for CylinderRecord {
    type Shape = Cylinder;

    fn of(&Cylinder { sides }: &Cylinder, size: [f64; 3], log: Vec<String>) -> Self {
        Self { size, sides: unless(Cylinder::USUAL.sides, sides), log }
    }

    fn shape(&self) -> Outcome<Cylinder> {
        Ok(Cylinder { sides: self.sides.unwrap_or(Cylinder::USUAL.sides) })
    }
}
