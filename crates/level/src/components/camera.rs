use crate::components::data::Data;
use crate::property::Property;
use crate::property::definition::amount;

/// It looks toward −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees from the bottom of the picture to the top.
    pub field_of_view: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { field_of_view: 70.0 }
    }
}

impl Data for Camera {
    const KEY: &str = "camera";
    const LABEL: &str = "Camera";

    fn properties() -> Vec<Property<Self>> {
        vec![amount!("camera.field_of_view", "View angle", field_of_view, Degrees, 10.0..=120.0)]
    }

    fn file_bytes(&self) -> u64 {
        70
    }
}
