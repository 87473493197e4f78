use crate::EntityId;
use crate::components::data::Data;
use crate::components::waypoint::Waypoint;
use crate::property::Property;
use crate::property::definition::{amount, flag, pointer};

/// A stand-in for judging a fight. It faces −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    /// Metres that it sees.
    pub range: f64,
    /// Degrees across its sight.
    pub angle: f64,
    /// It is absent until a wire shows it.
    pub waits: bool,
    /// The first waypoint of its patrol.
    pub route: Option<EntityId>,
    pub speed: f64,
}

impl Default for Enemy {
    fn default() -> Self {
        Self { range: 15.0, angle: 100.0, waits: false, route: None, speed: 1.5 }
    }
}

impl Data for Enemy {
    const KEY: &str = "enemy";
    const LABEL: &str = "Enemy";

    fn properties() -> Vec<Property<Self>> {
        vec![
            amount!("enemy.range", "Sight", range, Metres, 0.5..=1000.0),
            amount!("enemy.angle", "Sight angle", angle, Degrees, 1.0..=360.0),
            pointer!("enemy.route", "Route", route, Some(Waypoint::KEY)),
            amount!("enemy.speed", "Speed", speed, Speed, 0.01..=100.0),
            flag!("enemy.waits", "Hidden until shown by a wire", waits),
        ]
    }

    fn file_bytes(&self) -> u64 {
        200
    }
}
