//! What the Timeline panel shows: a sequence, a stretch of its time and the playhead. None of it is in the level.

pub(crate) mod layout;
pub(crate) mod posing;

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_level::limits::LONGEST_WAIT;
use blockyard_level::{Animation, EntityId, IdSet, Level, round_length};
use glam::DVec2;

use self::layout::{Row, Spot, rows_of};
use self::posing::Posing;
use crate::selection::set::Combine;

/// Seconds that clips and the playhead snap to.
pub(crate) const TICK: f64 = 0.1;

pub(crate) fn on_tick(seconds: f64) -> f64 {
    round_length((seconds / TICK).round() * TICK)
}

/// A press that has begun no edit.
#[derive(Clone, Copy)]
pub(crate) enum Press {
    /// It is not yet known to be a click or a drag.
    Pending(DVec2, Spot, Combine),
    /// From a time, and a height among all the rows.
    Marquee(DVec2, Combine),
    Scrubbing,
    Panning,
}

/// What is worked out from one revision of a sequence.
pub struct Contents {
    key: (u64, EntityId),
    pub animation: Animation,
    pub rows: Vec<Row>,
}

/// Places are CSS pixels from the panel's top left.
pub struct Timeline {
    pub(crate) shown: Option<EntityId>,
    pub(crate) playhead: f64,
    /// The gizmo writes clips.
    pub(crate) is_keying: bool,
    /// The playhead goes on by itself.
    pub(crate) is_running: bool,
    /// The host moves the playhead, and keeps each picture.
    pub(crate) is_filming: bool,
    /// Select All and Invert then take what it shows.
    pub has_focus: bool,
    pub(crate) size: DVec2,
    /// The time at the left, and the pixels of rows above the top.
    pub(crate) scroll: DVec2,
    /// Pixels to a second.
    pub(crate) zoom: f64,
    pub(crate) pointer: Option<DVec2>,
    pub(crate) press: Option<Press>,
    /// What a range is taken from.
    pub(crate) anchor: Option<EntityId>,
    /// That of the latest selection which had one.
    pub(crate) track: Option<EntityId>,
    /// How many choices of the selection it has followed.
    pub(crate) followed: Option<u64>,
    pub(crate) posing: Posing,
    folded: IdSet,
    latest: RefCell<Option<Rc<Contents>>>,
}

impl Default for Timeline {
    fn default() -> Self {
        let (shown, playhead, is_keying, is_running, is_filming, has_focus, size, scroll) = Default::default();
        let (pointer, press, anchor, track, followed, posing, folded, latest) = Default::default();
        Self {
            shown,
            playhead,
            is_keying,
            is_running,
            is_filming,
            has_focus,
            size,
            scroll,
            zoom: 80.0,
            pointer,
            press,
            anchor,
            track,
            followed,
            posing,
            folded,
            latest,
        }
    }
}

impl Timeline {
    pub fn shown(&self, level: &Level) -> Option<EntityId> {
        self.shown.filter(|id| level.get(*id).is_some_and(|it| it.components().sequence.is_some()))
    }

    pub fn contents(&self, level: &Level) -> Option<Rc<Contents>> {
        let (key @ (_, id), mut latest) =
            ((level.revision_beyond_poses(), self.shown(level)?), self.latest.borrow_mut());
        if latest.as_ref().is_none_or(|it| it.key != key) {
            *latest = Some(Rc::new(Contents {
                key,
                animation: Animation::of(level, id),
                rows: rows_of(level, id, &self.folded),
            }));
        }
        latest.clone()
    }

    /// Seconds.
    pub fn playhead(&self) -> f64 {
        self.playhead
    }

    pub fn is_keying(&self) -> bool {
        self.is_keying
    }

    /// With Key on, the sequence and the time that a motion is written into.
    pub(crate) fn key(&self, level: &Level) -> Option<(EntityId, f64)> {
        self.shown(level).filter(|_| self.is_keying).map(|id| (id, round_length(self.playhead)))
    }

    /// Whether the viewport shows other than the level.
    pub fn is_posing(&self) -> bool {
        !self.posing.is_empty() || self.is_running || self.is_filming
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn is_filming(&self) -> bool {
        self.is_filming
    }

    pub fn seek(&mut self, seconds: f64) {
        self.playhead = seconds.clamp(0.0, 2.0 * LONGEST_WAIT) + 0.0;
    }

    /// Everything is then shown as it was authored.
    pub fn rest(&mut self) {
        (self.playhead, self.is_keying, self.is_running, self.is_filming) = (0.0, false, false, false);
    }

    pub(crate) fn set_folded(&mut self, id: EntityId, folds: bool) {
        if if folds { self.folded.insert(id) } else { self.folded.remove(&id) } {
            self.latest.take();
        }
    }
}
