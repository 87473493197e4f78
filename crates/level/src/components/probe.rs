use crate::components::data::Data;
use crate::property::Property;
use crate::property::definition::amount;

/// Captures its surroundings for the glossy surfaces near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub radius: f64,
    pub update: ProbeUpdate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeUpdate {
    Once,
    OnChange,
    EveryFrame,
}

impl Default for Probe {
    fn default() -> Self {
        Self { radius: 8.0, update: ProbeUpdate::OnChange }
    }
}

impl Data for Probe {
    const KEY: &str = "probe";
    const LABEL: &str = "Reflection Probe";

    fn properties() -> Vec<Property<Self>> {
        vec![
            amount!("probe.radius", "Radius", radius, Metres, 0.5..=1000.0),
            Property::<Self>::choice(
                ("probe.update", "Update"),
                &[("once", "Once"), ("on_change", "On change"), ("every_frame", "Every frame")],
                |it| it.update as usize,
                |it, choice| it.update = [ProbeUpdate::Once, ProbeUpdate::OnChange, ProbeUpdate::EveryFrame][choice],
            ),
        ]
    }

    fn file_bytes(&self) -> u64 {
        90
    }
}
