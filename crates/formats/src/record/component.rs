use blockyard_level::{Camera, Joint, Light, LightKind, Probe, ProbeUpdate};

use super::sparse::{Written, named_record, sparse_record};

named_record!(LightKindRecord for LightKind { Point, Spot });
named_record!(ProbeUpdateRecord for ProbeUpdate { Once, OnChange, EveryFrame });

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

sparse_record!(
    /// Looks toward −Z.
    CameraRecord for Camera {
        /// Degrees from the bottom of the picture to the top.
        field_of_view: f64,
    }
);

sparse_record!(
    /// Captures its surroundings for the glossy surfaces near it.
    ProbeRecord for Probe {
        /// Metres.
        radius: f64,
        update: ProbeUpdateRecord,
    }
);

sparse_record!(
    /// Makes the entity turn about a pivot.
    JointRecord for Joint {
        /// Metres, in the entity's own frame.
        pivot: [f64; 3],
    }
);
