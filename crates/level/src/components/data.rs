use crate::Outcome;
use crate::property::Property;

/// What every component tells of itself. `Default` gives the usual values.
pub(crate) trait Data: Clone + Default + 'static {
    /// In the level file. It is also the path of the switch that adds and removes the component.
    const KEY: &str;
    const LABEL: &str;

    /// References among them follow their targets through copies, prefabs and Delete.
    fn properties() -> Vec<Property<Self>> {
        Vec::new()
    }

    /// An upper bound on what it takes in the level file.
    fn file_bytes(&self) -> u64;

    /// Whatever the ranges of its properties leave unchecked.
    fn check(&self) -> Outcome {
        Ok(())
    }

    /// Mirrors it along one of its entity's axes.
    fn flip(&mut self, _axis: usize) {}
}
