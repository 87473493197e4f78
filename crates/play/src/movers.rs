//! Doors, lifts and trains: how far each has got, and where it is going.

use std::collections::BTreeSet;

use blockyard_level::{EntityId, IdMap, Mover, Opens, Pose, WireAction, WireEvent};
use glam::DVec3;

use crate::STEP;
use crate::circuit::Circuit;
use crate::player::Player;
use crate::riding::shift;
use crate::route::Trip;
use crate::stage::Stage;

/// Seconds after being blocked in which a mover pays the player no heed.
const SHYNESS: f64 = 1.0;

#[derive(Default)]
pub(crate) struct Movers {
    /// In the order of the outliner.
    all: Vec<Motion>,
    places: IdMap<usize>,
    /// Those that are moving or waiting to. Only they cost anything.
    busy: BTreeSet<usize>,
}

pub(crate) struct Motion {
    id: EntityId,
    pub(crate) mover: Mover,
    pub(crate) authored: Pose,
    /// From zero when closed to one when open.
    pub(crate) share: f64,
    /// One while it opens, minus one while it closes, and else zero.
    heading: f64,
    /// Seconds until it sets off from the end that it is at.
    wait: Option<f64>,
    /// It goes on by itself.
    repeats: bool,
    shy_for: f64,
    /// With where its pivot was authored, in the world.
    trip: Option<(Trip, DVec3)>,
}

impl Movers {
    pub(crate) fn add(&mut self, stage: &mut Stage, id: EntityId, mover: Mover) {
        let (authored, pivot) = (stage.pose(id), stage.level.world_pose(id).point(mover.pivot));
        let trip = mover.route.map(|first| (Trip::new(stage.level.world_pose(first).translation, first), pivot));
        let repeats = mover.opens == Opens::Always && !mover.locked;
        let sets_off = repeats || (trip.is_some() && mover.starts_open);
        let share = f64::from(mover.starts_open && trip.is_none());
        let motion = Motion {
            id,
            mover,
            authored,
            share,
            heading: f64::from(sets_off),
            wait: None,
            repeats,
            shy_for: 0.0,
            trip,
        };
        let pose = motion.pose(stage);
        if pose != authored {
            stage.set_pose(id, pose);
        }
        self.busy.extend(sets_off.then_some(self.all.len()));
        self.places.insert(id, self.all.len());
        self.all.push(motion);
    }

    pub(crate) fn get(&self, id: EntityId) -> Option<&Motion> {
        self.places.get(&id).map(|place| &self.all[*place])
    }

    pub(crate) fn are_busy(&self) -> bool {
        !self.busy.is_empty()
    }

    /// `feet` are the player's, whom a door that swings both ways swings from.
    pub(crate) fn act(&mut self, id: EntityId, action: WireAction, feet: DVec3, stage: &Stage, circuit: &mut Circuit) {
        let Some(&place) = self.places.get(&id) else { return };
        let motion = &mut self.all[place];
        match action {
            WireAction::Lock => motion.mover.locked = true,
            WireAction::Unlock if motion.mover.locked => {
                motion.mover.locked = false;
                if motion.mover.opens == Opens::Always {
                    motion.open(feet, stage);
                }
            }
            WireAction::Open | WireAction::Toggle if motion.mover.locked => circuit.raise(id, WireEvent::Denied),
            WireAction::Toggle if motion.is_opening() => motion.close(circuit),
            WireAction::Open | WireAction::Toggle => motion.open(feet, stage),
            WireAction::Close => motion.close(circuit),
            _ => {}
        }
        self.busy.extend(motion.is_busy().then_some(place));
    }

    /// Puts off its closing, for as long as this is called.
    pub(crate) fn hold(&mut self, id: EntityId) {
        if let Some(motion) = self.places.get(&id).map(|place| &mut self.all[*place]) {
            motion.wait = motion.wait.map(|_| motion.mover.wait);
        }
    }

    pub(crate) fn step(&mut self, stage: &mut Stage, player: &mut Player, circuit: &mut Circuit) {
        self.busy.retain(|place| {
            let motion = &mut self.all[*place];
            if circuit.is_enabled(motion.id) {
                motion.step(stage, player, circuit);
            }
            motion.is_busy()
        });
    }
}

impl Motion {
    /// Open, or on its way there.
    pub(crate) fn is_opening(&self) -> bool {
        self.heading > 0.0 || (self.heading == 0.0 && self.share == 1.0)
    }

    pub(crate) fn is_still(&self) -> bool {
        self.heading == 0.0
    }

    pub(crate) fn heeds_player(&self) -> bool {
        self.shy_for <= 0.0
    }

    fn is_busy(&self) -> bool {
        !self.is_still() || self.wait.is_some() || !self.heeds_player()
    }

    fn pose(&self, stage: &Stage) -> Pose {
        match &self.trip {
            Some((trip, pivot)) => self.pose_on_route(stage, trip.at - pivot),
            None => self.mover.pose_at(self.authored, self.share),
        }
    }

    fn pose_on_route(&self, stage: &Stage, offset: DVec3) -> Pose {
        let outer = stage.level.world_pose(self.id).rotation * self.authored.rotation.conjugate();
        Pose::at(outer.conjugate() * offset) * self.authored
    }

    fn open(&mut self, feet: DVec3, stage: &Stage) {
        if self.mover.two_way && self.share == 0.0 && self.is_still() {
            let own =
                stage.world_pose(self.id).inverse().point(stage.scene().subtree_bounds(&stage.level, self.id).centre());
            let middle = |mover: Mover| (stage.outer_pose(self.id) * mover.pose_at(self.authored, 0.5)).point(own);
            let other = Mover { turn: -self.mover.turn, ..self.mover };
            if middle(other).distance(feet) > middle(self.mover).distance(feet) {
                self.mover = other;
            }
        }
        self.repeats = self.mover.opens == Opens::Always;
        match self.share == 1.0 && self.is_still() && !self.repeats {
            true => self.wait = self.wait_when_open(),
            false => (self.heading, self.wait) = (1.0, None),
        }
    }

    fn wait_when_open(&self) -> Option<f64> {
        Some(self.mover.wait).filter(|wait| *wait > 0.0)
    }

    /// One that is on its way along a route just stops.
    fn close(&mut self, circuit: &mut Circuit) {
        let stops = self.trip.is_some() && self.heading > 0.0;
        if stops {
            circuit.raise(self.id, WireEvent::Closed);
        }
        let goes_back = !stops && (self.share > 0.0 || self.heading < 0.0);
        (self.heading, self.wait, self.repeats) = (if goes_back { -1.0 } else { 0.0 }, None, false);
    }

    fn step(&mut self, stage: &mut Stage, player: &mut Player, circuit: &mut Circuit) {
        self.shy_for = (self.shy_for - STEP).max(0.0);
        self.wait = self.wait.map(|wait| wait - STEP);
        if self.wait.take_if(|wait| *wait < STEP / 2.0).is_some() {
            self.heading = if self.share == 1.0 { -1.0 } else { 1.0 };
        }
        if self.is_still() {
            return;
        }
        let event = if self.trip.is_some() { self.follow_route(stage, player) } else { self.swing(stage, player) };
        // One that is held fast says so only now and then.
        if let Some(event) = event.filter(|event| *event != WireEvent::Blocked || self.heeds_player()) {
            self.shy_for = if event == WireEvent::Blocked { SHYNESS } else { self.shy_for };
            circuit.raise(self.id, event);
        }
    }

    fn swing(&mut self, stage: &mut Stage, player: &mut Player) -> Option<WireEvent> {
        let (from, mover) = (self.share, self.mover);
        // The slack keeps rounding from adding a step.
        let to = match from + self.heading * STEP / mover.duration {
            ..1e-9 => 0.0,
            0.999_999_999.. => 1.0,
            to => to,
        };
        let pose_at =
            |part: f64| mover.pose_at(self.authored, if part == 1.0 { to } else { from + (to - from) * part });
        if !shift(stage, player, self.id, pose_at) {
            self.heading = -self.heading;
            return Some(WireEvent::Blocked);
        }
        self.share = to;
        if to != f64::from(self.heading > 0.0) {
            return None;
        }
        // A whole turn ends where it began, and so goes on the same way.
        let spins = self.repeats && to == 1.0 && mover.translation == DVec3::ZERO && mover.turn % 360.0 == 0.0;
        self.share = if spins { 0.0 } else { to };
        self.heading = 0.0;
        self.wait = if self.repeats { Some(mover.wait) } else { self.wait_when_open().filter(|_| to == 1.0) };
        Some(if to == 1.0 { WireEvent::Opened } else { WireEvent::Closed })
    }

    fn follow_route(&mut self, stage: &mut Stage, player: &mut Player) -> Option<WireEvent> {
        if let Some((trip, _)) = self.trip.as_mut().filter(|(trip, _)| trip.has_ended()) {
            trip.turn_round();
        }
        let (trip, pivot) = self.trip.as_ref()?;
        let (from, to) = (stage.pose(self.id), trip.ahead(&stage.level, self.mover.speed));
        let end = self.pose_on_route(stage, to - pivot);
        let has_room = shift(stage, player, self.id, |part| Pose {
            translation: from.translation.lerp(end.translation, part),
            ..end
        });
        let (trip, _) = self.trip.as_mut()?;
        if !has_room {
            trip.back_off();
            return Some(WireEvent::Blocked);
        }
        trip.go(&stage.level, to, self.repeats);
        self.share = f64::from(trip.has_ended() && !trip.is_returning());
        if !trip.has_ended() {
            return None;
        }
        (self.heading, self.wait) = (0.0, self.wait_when_open().filter(|_| self.share == 1.0));
        Some(if self.share == 1.0 { WireEvent::Opened } else { WireEvent::Closed })
    }
}
