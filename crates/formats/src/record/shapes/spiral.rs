use blockyard_level::{Outcome, Spiral};

use crate::record::shapes::record::{SizelessRecord, sizeless_record};

sizeless_record!(
    /// Stairs that turn about their origin, and stand on it. They start at +Z.
    SpiralRecord, "a spiral, as an object with a radius, a height, a turn and steps", {
    radius: f64,
    #[serde(default)]
    inner: f64,
    height: f64,
    /// Degrees. A positive turn goes toward +X.
    turn: f64,
    /// From 1 to 256.
    steps: u32,
    /// Whether it is treads alone.
    #[serde(default, skip_serializing_if = "crate::record::usual::is_default")]
    open: bool,
});

impl SizelessRecord for SpiralRecord {
    type Shape = Spiral;

    fn of(&Spiral { radius, inner, height, turn, steps, open }: &Spiral, log: Vec<String>) -> Self {
        Self { radius, inner, height, turn, steps, open, log }
    }

    fn shape(&self) -> Outcome<Spiral> {
        let Self { radius, inner, height, turn, steps, open, .. } = *self;
        Ok(Spiral { radius, inner, height, turn, steps, open })
    }
}
