use glam::DVec2;

use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::property::definition::amount;
use crate::property::{Property, Section, Unit};
use crate::{Image, Outcome, round_length};

/// A picture to trace. It lies in its entity's XZ plane and faces +Y, with its top toward −Z.
#[derive(Clone, Debug, PartialEq)]
pub struct ReferenceImage {
    pub image: Image,
    /// Metres.
    pub size: DVec2,
    pub opacity: f64,
}

impl ReferenceImage {
    pub const USUAL_OPACITY: f64 = 0.7;

    pub fn new(image: Image, size: DVec2) -> Self {
        Self { image, size, opacity: Self::USUAL_OPACITY }
    }

    pub(crate) fn properties() -> [Property<Self>; 2] {
        let size = Property::<Self>::numbers(
            ("reference.size", "Size"),
            (&["X", "Z"], Unit::Metres),
            |_, _| MIN_SIDE..=MAX_SIDE,
            |it| Some(it.size.to_array()),
            Self::resize,
        );
        [size, amount!("reference.opacity", "Opacity", opacity, None, 0.05..=1.0)].map(|it| it.shown_in(Section::Image))
    }

    /// Changing one side alone keeps the picture's proportions.
    fn resize(&mut self, size: [f64; 2]) -> Outcome {
        let (old, new) = (self.size, DVec2::from(size));
        self.size = match (new.x == old.x, new.y == old.y) {
            (false, true) => new.with_y(round_length(old.y * new.x / old.x)),
            (true, false) => new.with_x(round_length(old.x * new.y / old.y)),
            _ => new,
        };
        Ok(())
    }
}
