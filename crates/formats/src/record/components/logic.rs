//! The components that act in Play.

use blockyard_level::{
    Axis, Button, Checkpoint, Easing, Enemy, Hazard, Label, Ladder, Launcher, Mover, Opens, Pickup, Teleporter,
    Trigger, Variable, Waypoint,
};

use crate::record::sparse::{bare_record, named_record, sparse_record};

named_record!(OpensRecord for Opens { Wire, Approach, Use, Ride, Always });
named_record!(AxisRecord for Axis { X, Y, Z });
named_record!(EasingRecord for Easing { Smooth, Linear, In, Out });

sparse_record!(
    /// Takes the entity and all under it between its own pose and an open one.
    MoverRecord for Mover {
        /// Metres, in the parent's frame.
        translation: [f64; 3],
        /// Degrees about the axis through the pivot, which are both in the entity's own frame.
        turn: f64,
        axis: AxisRecord,
        pivot: [f64; 3],
        /// Seconds.
        duration: f64,
        easing: EasingRecord,
        /// Seconds before it closes again. With zero it stays open.
        wait: f64,
        opens: OpensRecord,
        starts_open: bool,
        locked: bool,
        /// The entity's own pose is the open one.
        reversed: bool,
        /// It turns whichever way leads from the player.
        two_way: bool,
        /// It keeps to the size of the opening that is its parent.
        fits: bool,
        /// The id of a waypoint. The pivot then goes from each to the next.
        route: u64,
        /// Metres a second along the route.
        speed: f64,
    }
);

bare_record!(
    /// Reports the player entering and leaving, and is neither drawn nor solid in Play.
    TriggerRecord for Trigger
);
bare_record!(
    /// Vanishes on touch.
    PickupRecord for Pickup
);
bare_record!(
    /// Moves the respawn to itself on touch.
    CheckpointRecord for Checkpoint
);
bare_record!(
    /// Respawns the player on touch.
    HazardRecord for Hazard
);
bare_record!(
    /// Is climbed.
    LadderRecord for Ladder
);

sparse_record!(
    /// Is used with E or a tap.
    ButtonRecord for Button {
        /// Metres.
        reach: f64,
        by_touch: bool,
    }
);

sparse_record!(
    /// Sends the player away on touch.
    TeleporterRecord for Teleporter {
        /// The id of an entity.
        target: u64,
    }
);

sparse_record!(
    /// Throws the player on touch.
    LauncherRecord for Launcher {
        /// Metres a second, in the entity's own frame.
        velocity: [f64; 3],
    }
);

sparse_record!(
    /// Text in the world, which a wire can also say.
    LabelRecord for Label {
        text: String,
        shown: bool,
    }
);

sparse_record!(
    /// A stand-in figure, which faces −Z.
    EnemyRecord for Enemy {
        /// Metres that it sees.
        range: f64,
        /// Degrees across its sight.
        angle: f64,
        /// It is absent until a wire shows it.
        waits: bool,
        /// The id of the first waypoint of its patrol.
        route: u64,
        speed: f64,
    }
);

sparse_record!(
    /// A stop on a route.
    WaypointRecord for Waypoint {
        /// The id of a waypoint.
        next: u64,
        /// Seconds that are spent here.
        wait: f64,
    }
);

sparse_record!(
    /// A number that wires set and test.
    VariableRecord for Variable {
        value: f64,
    }
);
