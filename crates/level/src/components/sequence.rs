//! A sequence, its tracks and their clips.

use glam::{DVec2, DVec3};

use crate::components::data::Data;
use crate::limits::{LONGEST_WAIT, MAX_DISTANCE};
use crate::property::definition::{XYZ, amount, flag, one_of, pointer};
use crate::property::{Property, Unit};
use crate::{Colour, Easing, EntityId, Outcome, refuse};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sequence {
    pub autoplay: bool,
    pub loops: bool,
}

impl Data for Sequence {
    const KEY: &str = "sequence";
    const LABEL: &str = "Sequence";

    fn properties() -> Vec<Property<Self>> {
        vec![flag!("sequence.autoplay", "Starts with the level", autoplay), flag!("sequence.loop", "Loops", loops)]
    }

    fn file_bytes(&self) -> u64 {
        70
    }
}

/// One that holds other tracks is a group, and needs no target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Track {
    pub target: Option<EntityId>,
}

impl Data for Track {
    const KEY: &str = "track";
    const LABEL: &str = "Track";

    fn properties() -> Vec<Property<Self>> {
        vec![pointer!("track.target", "Target", target, None)]
    }

    fn file_bytes(&self) -> u64 {
        60
    }
}

/// It takes each thing that it drives from wherever earlier clips have left that.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub start: f64,
    pub duration: f64,
    pub easing: Easing,
    /// The part of the easing that it follows, so that a split changes no motion.
    pub curve: DVec2,
    /// From the authored place, in the frame of the target's parent.
    pub translation: Option<DVec3>,
    /// Added to the authored angles.
    pub degrees: Option<DVec3>,
    /// The path of a number or a colour of the target, or else empty.
    pub property: String,
    pub value: f64,
    pub colour: Colour,
    /// The target, a camera, takes over the view meanwhile.
    pub view: bool,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            start: 0.0,
            duration: 1.0,
            easing: Easing::Smooth,
            curve: DVec2::Y,
            translation: None,
            degrees: None,
            property: String::new(),
            value: 0.0,
            colour: Colour::WHITE,
            view: false,
        }
    }
}

impl Clip {
    pub fn end(&self) -> f64 {
        self.start + self.duration
    }
}

/// An offset, and the switch that says whether the clip has it.
macro_rules! offset {
    ($switch:expr, $name:expr, $field:ident, $unit:ident, $limit:expr) => {
        [
            Property::<Self>::switch($switch, |it| it.$field.is_some(), |it, on| it.$field = on.then_some(DVec3::ZERO)),
            Property::<Self>::numbers(
                $name,
                (XYZ, Unit::$unit),
                |_, _| -$limit..=$limit,
                |it| Some(it.$field.unwrap_or_default().to_array()),
                |it, parts| {
                    it.$field = Some(parts.into());
                    Ok(())
                },
            ),
        ]
    };
}

impl Data for Clip {
    const KEY: &str = "clip";
    const LABEL: &str = "Clip";

    fn properties() -> Vec<Property<Self>> {
        let timing = [
            amount!("clip.start", "Start", start, Seconds, 0.0..=LONGEST_WAIT),
            amount!("clip.duration", "Duration", duration, Seconds, 0.0..=LONGEST_WAIT),
            one_of!("clip.easing", "Easing", easing: Easing),
        ];
        let moves = offset!(("clip.moves", "Moves"), ("clip.translation", "By"), translation, Metres, MAX_DISTANCE);
        let turns = offset!(("clip.turns", "Turns"), ("clip.rotation_degrees", "Turn"), degrees, Degrees, 3600.0);
        let rest = [
            Property::<Self>::text(("clip.property", "Changes"), |it| &it.property, |it, path| it.property = path),
            amount!("clip.value", "To", value, None, -1e9..=1e9),
            Property::<Self>::colour(("clip.colour", "To"), |it| it.colour, |it, colour| it.colour = colour),
            flag!("clip.view", "Takes over the view", view),
        ];
        timing.into_iter().chain(moves).chain(turns).chain(rest).collect()
    }

    fn file_bytes(&self) -> u64 {
        480 + 6 * self.property.len() as u64
    }

    fn check(&self) -> Outcome {
        if !(0.0 <= self.curve.x && self.curve.x < self.curve.y && self.curve.y <= 1.0) {
            refuse!("a clip's curve is two rising numbers from 0 to 1");
        }
        if self.property.len() > 64 {
            refuse!("a clip's property is a path of at most 64 letters");
        }
        Ok(())
    }
}
