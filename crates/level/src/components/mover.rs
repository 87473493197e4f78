use glam::{DQuat, DVec3};

use crate::components::data::Data;
use crate::components::waypoint::Waypoint;
use crate::limits::{LONGEST_WAIT, MAX_SIDE};
use crate::property::Property;
use crate::property::definition::{amount, flag, named, one_of, pointer, vector};
use crate::{EntityId, Pose};

/// Takes its entity, and all under it, between the authored pose and an open one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    pub opens: Opens,
    /// In the parent's frame.
    pub translation: DVec3,
    /// Degrees about `axis` through `pivot`, which are both in the entity's own frame.
    pub turn: f64,
    pub axis: Axis,
    pub pivot: DVec3,
    /// It turns whichever way leads from the player.
    pub two_way: bool,
    pub duration: f64,
    pub easing: Easing,
    /// Seconds before it closes again. With zero it stays open.
    pub wait: f64,
    pub starts_open: bool,
    pub locked: bool,
    /// The authored pose is the open one.
    pub reversed: bool,
    /// As a door's leaf, it keeps to the size of the opening that it is under.
    pub fits: bool,
    /// The first waypoint. With one, the pivot goes along the route at `speed`, and there is no open pose.
    pub route: Option<EntityId>,
    pub speed: f64,
}

named!(Opens {
    Wire = "wire" "By wire only",
    Approach = "approach" "On approach",
    Use = "use" "On use",
    Ride = "ride" "When ridden",
    Always = "always" "Again and again",
});
named!(Axis { X = "x" "X", Y = "y" "Y", Z = "z" "Z", });
named!(Easing { Smooth = "smooth" "Smooth", Linear = "linear" "Linear", In = "in" "Slow start", Out = "out" "Slow end", });

impl Easing {
    pub fn eased(self, share: f64) -> f64 {
        match self {
            Self::Smooth => share * share * (3.0 - 2.0 * share),
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
        }
    }
}

impl Default for Mover {
    fn default() -> Self {
        Self {
            opens: Opens::Wire,
            translation: DVec3::ZERO,
            turn: 0.0,
            axis: Axis::Y,
            pivot: DVec3::ZERO,
            two_way: false,
            duration: 1.0,
            easing: Easing::Smooth,
            wait: 0.0,
            starts_open: false,
            locked: false,
            reversed: false,
            fits: false,
            route: None,
            speed: 3.0,
        }
    }
}

impl Mover {
    /// In the parent's frame, when `share` of its opening time has passed.
    pub fn pose_at(&self, authored: Pose, share: f64) -> Pose {
        let eased = self.easing.eased(share);
        let way = if self.reversed { 1.0 - eased } else { eased };
        let turn = DQuat::from_axis_angle(DVec3::AXES[self.axis as usize], (self.turn * way).to_radians());
        Pose::at(self.translation * way) * authored * Pose::turn_about(self.pivot, turn)
    }

    /// The end that is not the authored pose.
    pub fn far_pose(&self, authored: Pose) -> Pose {
        self.pose_at(authored, if self.reversed { 0.0 } else { 1.0 })
    }
}

impl Data for Mover {
    const KEY: &str = "mover";
    const LABEL: &str = "Mover";

    fn properties() -> Vec<Property<Self>> {
        vec![
            one_of!("mover.opens", "Opens", opens: Opens),
            vector!("mover.translation", "Travel", translation, Metres, MAX_SIDE),
            amount!("mover.turn", "Turn", turn, Degrees, -3600.0..=3600.0),
            one_of!("mover.axis", "Axis", axis: Axis),
            vector!("mover.pivot", "Hinge", pivot, Metres, MAX_SIDE),
            amount!("mover.duration", "Duration", duration, Seconds, 0.01..=LONGEST_WAIT),
            one_of!("mover.easing", "Easing", easing: Easing),
            amount!("mover.wait", "Wait", wait, Seconds, 0.0..=LONGEST_WAIT),
            pointer!("mover.route", "Route", route, Some(Waypoint::KEY)),
            amount!("mover.speed", "Speed", speed, Speed, 0.01..=100.0),
            flag!("mover.starts_open", "Starts open", starts_open),
            flag!("mover.locked", "Starts locked", locked),
            flag!("mover.reversed", "Drawn in its open pose", reversed),
            flag!("mover.two_way", "Swings away from the player", two_way),
            flag!("mover.fits", "Fits its opening", fits),
        ]
    }

    fn file_bytes(&self) -> u64 {
        660
    }

    /// Its translation is in another frame, which the caller knows.
    fn flip(&mut self, axis: usize) {
        self.pivot[axis] = 0.0 - self.pivot[axis];
        self.turn = if axis == self.axis as usize { self.turn } else { 0.0 - self.turn };
    }
}
