use blockyard_level::Measurement;

use crate::record::sparse::sparse_record;

sparse_record!(
    /// A distance that is kept.
    MeasurementRecord for Measurement {
        /// Metres, in the entity's own frame.
        from: [f64; 3],
        to: [f64; 3],
        /// The id of the entity that this end follows.
        from_object: u64,
        to_object: u64,
    }
);
