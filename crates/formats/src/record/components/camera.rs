use blockyard_level::Camera;

use crate::record::sparse::sparse_record;

sparse_record!(
    /// Looks toward −Z.
    CameraRecord for Camera {
        /// Degrees from the bottom of the picture to the top.
        field_of_view: f64,
    }
);
