use blockyard_level::{Light, LightKind};

use crate::record::sparse::{named_record, sparse_record};

named_record!(LightKindRecord for LightKind { Point, Spot });

sparse_record!(
    /// Shines from the entity's origin, and as a spot toward −Z.
    LightRecord for Light {
        kind: LightKindRecord,
        /// `#rrggbb` in sRGB.
        colour: String,
        /// One is about as bright, a metre away, as the sun.
        intensity: f64,
        /// Metres at which it has faded to nothing.
        range: f64,
        /// Degrees across a spot's cone.
        angle: f64,
    }
);
