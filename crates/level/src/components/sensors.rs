//! What acts when the player touches or uses it. Each goes by its entity's solid, or by the solids under that.

use glam::DVec3;

use crate::EntityId;
use crate::components::data::Data;
use crate::file_size::KEY_BYTES;
use crate::property::Property;
use crate::property::definition::{amount, flag, pointer, vector};

macro_rules! bare {
    ($(#[$doc:meta])* $name:ident, $key:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name;

        impl Data for $name {
            const KEY: &str = $key;
            const LABEL: &str = stringify!($name);

            fn file_bytes(&self) -> u64 {
                KEY_BYTES
            }
        }
    };
}

bare!(
    /// It is neither drawn nor solid in Play.
    Trigger, "trigger"
);
bare!(
    /// It vanishes on touch.
    Pickup, "pickup"
);
bare!(Checkpoint, "checkpoint");
bare!(Hazard, "hazard");
bare!(Ladder, "ladder");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Button {
    /// Metres from which it can be used.
    pub reach: f64,
    /// Walking into it uses it too.
    pub by_touch: bool,
}

impl Default for Button {
    fn default() -> Self {
        Self { reach: 2.0, by_touch: false }
    }
}

impl Data for Button {
    const KEY: &str = "button";
    const LABEL: &str = "Button";

    fn properties() -> Vec<Property<Self>> {
        vec![
            amount!("button.reach", "Reach", reach, Metres, 0.1..=200.0),
            flag!("button.by_touch", "Also by touch", by_touch),
        ]
    }

    fn file_bytes(&self) -> u64 {
        90
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Teleporter {
    pub target: Option<EntityId>,
}

impl Data for Teleporter {
    const KEY: &str = "teleporter";
    const LABEL: &str = "Teleporter";

    fn properties() -> Vec<Property<Self>> {
        vec![pointer!("teleporter.target", "Destination", target, None)]
    }

    fn file_bytes(&self) -> u64 {
        60
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launcher {
    /// Metres a second, in the entity's own frame.
    pub velocity: DVec3,
}

impl Launcher {
    pub const FASTEST: f64 = 200.0;
}

impl Default for Launcher {
    fn default() -> Self {
        Self { velocity: DVec3::new(0.0, 12.0, -6.0) }
    }
}

impl Data for Launcher {
    const KEY: &str = "launcher";
    const LABEL: &str = "Launcher";

    fn properties() -> Vec<Property<Self>> {
        vec![vector!("launcher.velocity", "Velocity", velocity, Speed, Launcher::FASTEST)]
    }

    fn file_bytes(&self) -> u64 {
        150
    }

    fn flip(&mut self, axis: usize) {
        self.velocity[axis] = 0.0 - self.velocity[axis];
    }
}
