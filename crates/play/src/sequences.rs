//! Sequences: how far each has got, and what it has done to its targets.

use std::collections::BTreeSet;

use blockyard_level::{Animation, Aspect, Driven, Entity, EntityId, IdMap, Level, MOMENT, Pose, WireEvent};

use glam::DVec3;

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
    /// By target, the value that it last gave each channel. What it holds still is left to whatever else changes it.
    written: Vec<Vec<DVec3>>,
    /// The times of the events of those clips that have wires, in order, and how many have come.
    cues: Vec<(f64, EntityId, WireEvent)>,
    cued: usize,
}

impl Sequences {
    pub(crate) fn add(&mut self, level: &Level, entity: &Entity) {
        let Some(sequence) = entity.components().sequence else { return };
        let animation = Animation::of(level, entity.id);
        let rest = |it: &Driven| {
            Vec::from_iter(
                level.get(it.id).into_iter().flat_map(|target| it.channels.iter().map(|it| it.aspect.authored(target))),
            )
        };
        let written = animation.targets.iter().map(rest).collect();
        let wired = level
            .tracks_under(entity.id)
            .flat_map(|it| level.clips_on(it.id))
            .filter(|(id, _)| level.wires_from(*id).next().is_some());
        let mut cues = Vec::from_iter(
            wired.flat_map(|(id, it)| [(it.start, id, WireEvent::Begin), (it.end(), id, WireEvent::End)]),
        );
        cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.playing.extend(sequence.autoplay.then_some(self.all.len()));
        self.places.insert(entity.id, self.all.len());
        self.all.push(Playback {
            id: entity.id,
            animation,
            loops: sequence.loops,
            steps: 0,
            is_blocked: false,
            written,
            cues,
            cued: 0,
        });
    }

    /// One that was stopped goes on, and one that has ended starts again.
    pub(crate) fn set_playing(&mut self, id: EntityId, plays: bool) {
        let Some(&place) = self.places.get(&id) else { return };
        if !plays {
            self.playing.remove(&place);
        } else if self.playing.insert(place) && self.all[place].has_ended() {
            self.all[place].rewind();
        }
    }

    pub(crate) fn are_busy(&self) -> bool {
        !self.playing.is_empty()
    }

    /// Seconds into one that is playing.
    pub(crate) fn time_of(&self, id: EntityId) -> Option<f64> {
        self.places.get(&id).filter(|place| self.playing.contains(place)).map(|place| self.all[*place].time())
    }

    /// One that cannot go on gives the view back, or the player would be stuck with it.
    pub(crate) fn camera(&self, circuit: &Circuit) -> Option<EntityId> {
        self.playing
            .iter()
            .rev()
            .map(|place| &self.all[*place])
            .filter(|it| !it.is_blocked && circuit.is_enabled(it.id))
            .find_map(|it| it.animation.camera_at(it.time()))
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

    /// Everything is then written afresh.
    fn rewind(&mut self) {
        (self.steps, self.cued) = (0, 0);
        self.written.iter_mut().for_each(|it| it.fill(DVec3::NAN));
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
            .zip(&mut self.written)
            .all(|(driven, last)| drive(driven, last, time, stage, player, circuit));
        if !std::mem::replace(&mut self.is_blocked, !has_room) && !has_room {
            circuit.raise(self.id, WireEvent::Blocked);
        }
        self.steps += u64::from(has_room);
        while let Some(&(_, clip, event)) = self.cues.get(self.cued).filter(|it| it.0 <= self.time() + MOMENT) {
            circuit.raise(clip, event);
            self.cued += 1;
        }
        if !has_room || !self.has_ended() {
            return true;
        }
        circuit.raise(self.id, WireEvent::End);
        let goes_on = self.loops && self.animation.length > 0.0;
        if goes_on {
            self.rewind();
        }
        goes_on
    }
}

/// Says whether there was room.
fn drive(
    driven: &Driven,
    written: &mut [DVec3],
    time: f64,
    stage: &mut Stage,
    player: &mut Player,
    circuit: &mut Circuit,
) -> bool {
    let Some(authored) = stage.level.get(driven.id).map(|it| it.pose) else { return true };
    let changes = || {
        driven
            .channels
            .iter()
            .zip(&*written)
            .map(|(it, last)| (it.aspect, it.at(time), *last))
            .filter(|(_, value, last)| value != last)
    };
    let from = stage.pose(driven.id);
    let to = changes().fold(from, |pose, (aspect, value, _)| aspect.pose(authored, pose, value));
    let between = |part: f64| match part == 1.0 || from.translation.distance(to.translation) > JUMP {
        true => to,
        false => Pose {
            translation: from.translation.lerp(to.translation, part),
            rotation: from.rotation.lerp(to.rotation, part),
        },
    };
    if to != from && !shift(stage, player, driven.id, between) {
        return false;
    }
    let properties = || changes().filter(|it| matches!(it.0, Aspect::Property(_)));
    if let Some(mut record) = properties().next().and(stage.record(driven.id)).cloned() {
        properties().for_each(|(aspect, value, _)| aspect.set(&mut record, value));
        let is_variable = |aspect| matches!(aspect, Aspect::Property(path) if path.property.path == "variable.value");
        record
            .components()
            .variable
            .filter(|_| properties().any(|it| is_variable(it.0)))
            .into_iter()
            .for_each(|it| circuit.set_value(record.id, |_| it.value));
        if !reshape(stage, player, record) {
            return false;
        }
    }
    written.iter_mut().zip(&driven.channels).for_each(|(last, it)| *last = it.at(time));
    true
}
