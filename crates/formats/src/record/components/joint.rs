use blockyard_level::Joint;

use crate::record::sparse::sparse_record;

sparse_record!(
    /// Makes the entity turn about a pivot.
    JointRecord for Joint {
        /// Metres, in the entity's own frame.
        pivot: [f64; 3],
    }
);
