//! Sequences: how far each has got, and what it has done to its targets.

use std::collections::BTreeSet;

use blockyard_level::{Animation, Driven, Entity, EntityId, IdMap, Level, MOMENT, Pose, WireEvent};

use crate::STEP;
use crate::circuit::Circuit;
use crate::player::Player;
use crate::riding::{reshape, shift};
use crate::stage::Stage;

/// Metres in one step past which a thing jumps, and meets nothing on its way.
const JUMP: f64 = 1.0;

#[derive(Default)]
pub(crate) struct Sequences {
    /// In the order of the outliner.
    all: Vec<Playback>,
    places: IdMap<usize>,
    playing: BTreeSet<usize>,
}

struct Playback {
    id: EntityId,
    animation: Animation,
    loops: bool,
    steps: u64,
    is_blocked: bool,
    /// Where it last put each target. One that it holds still is left to whatever else moves it.
    poses: Vec<Pose>,
}

impl Sequences {
    pub(crate) fn add(&mut self, level: &Level, entity: &Entity) {
        let Some(sequence) = entity.components().sequence else { return };
        let animation = Animation::of(level, entity.id);
        let poses = animation.targets.iter().map(|it| level.get(it.id).map_or(Pose::IDENTITY, |it| it.pose)).collect();
        self.playing.extend(sequence.autoplay.then_some(self.all.len()));
        self.places.insert(entity.id, self.all.len());
        self.all.push(Playback { id: entity.id, animation, loops: sequence.loops, steps: 0, is_blocked: false, poses });
    }

    /// One that was stopped goes on, and one that has ended starts again.
    pub(crate) fn set_playing(&mut self, id: EntityId, plays: bool) {
        let Some(&place) = self.places.get(&id) else { return };
        if !plays {
            self.playing.remove(&place);
        } else if self.playing.insert(place) && self.all[place].has_ended() {
            self.all[place].steps = 0;
        }
    }

    pub(crate) fn are_busy(&self) -> bool {
        !self.playing.is_empty()
    }

    /// Seconds into one that is playing.
    pub(crate) fn time_of(&self, id: EntityId) -> Option<f64> {
        self.places.get(&id).filter(|place| self.playing.contains(place)).map(|place| self.all[*place].time())
    }

    pub(crate) fn camera(&self) -> Option<EntityId> {
        self.playing.iter().rev().map(|place| &self.all[*place]).find_map(|it| it.animation.camera_at(it.time()))
    }

    pub(crate) fn step(&mut self, stage: &mut Stage, player: &mut Player, circuit: &mut Circuit) {
        self.playing
            .retain(|place| !circuit.is_enabled(self.all[*place].id) || self.all[*place].step(stage, player, circuit));
    }
}

impl Playback {
    fn time(&self) -> f64 {
        self.steps as f64 / STEP.recip()
    }

    fn has_ended(&self) -> bool {
        self.time() >= self.animation.length - MOMENT
    }

    /// Says whether it goes on. Where it would squeeze the player, it waits.
    fn step(&mut self, stage: &mut Stage, player: &mut Player, circuit: &mut Circuit) -> bool {
        let time = self.time() + STEP;
        let has_room = self
            .animation
            .targets
            .iter()
            .zip(&mut self.poses)
            .all(|(driven, last)| drive(driven, last, time, stage, player, circuit));
        if !std::mem::replace(&mut self.is_blocked, !has_room) && !has_room {
            circuit.raise(self.id, WireEvent::Blocked);
        }
        self.steps += u64::from(has_room);
        if !has_room || !self.has_ended() {
            return true;
        }
        circuit.raise(self.id, WireEvent::Done);
        let goes_on = self.loops && self.animation.length > 0.0;
        self.steps = if goes_on { 0 } else { self.steps };
        goes_on
    }
}

/// Says whether there was room.
fn drive(
    driven: &Driven,
    last: &mut Pose,
    time: f64,
    stage: &mut Stage,
    player: &mut Player,
    circuit: &mut Circuit,
) -> bool {
    let Some(authored) = stage.level.get(driven.id).cloned() else { return true };
    let (from, to) = (stage.pose(driven.id), driven.pose_at(authored.pose, time));
    let between = |part: f64| match part == 1.0 || from.translation.distance(to.translation) > JUMP {
        true => to,
        false => Pose {
            translation: from.translation.lerp(to.translation, part),
            rotation: from.rotation.lerp(to.rotation, part),
        },
    };
    if to != *last && !shift(stage, player, driven.id, between) {
        return false;
    }
    *last = to;
    let Some(record) = driven.record_at(&authored, time).filter(|it| Some(it) != stage.record(it.id)) else {
        return true;
    };
    record.components().variable.into_iter().for_each(|it| circuit.set_value(record.id, |_| it.value));
    reshape(stage, player, record)
}
