use blockyard_level::{Arch, Outcome};

use crate::record::shapes::record::{ShapeRecord, shape_record};
use crate::record::usual::unless;

shape_record!(
    /// A wall with a round-headed opening along Z.
    ArchRecord, "an arch, as an object with a size", {
    /// Metres across the piers and the crown, 0.5 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    thickness: Option<f64>,
    /// Of the curve: from 2 to 128, and 12 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    sides: Option<u32>,
});

impl ShapeRecord for ArchRecord {
    type Shape = Arch;

    fn of(&Arch { thickness, sides }: &Arch, size: [f64; 3], log: Vec<String>) -> Self {
        Self { size, thickness: unless(Arch::USUAL.thickness, thickness), sides: unless(Arch::USUAL.sides, sides), log }
    }

    fn shape(&self) -> Outcome<Arch> {
        Ok(Arch {
            thickness: self.thickness.unwrap_or(Arch::USUAL.thickness),
            sides: self.sides.unwrap_or(Arch::USUAL.sides),
        })
    }
}
