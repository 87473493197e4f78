//! The open level, and the one door that every change to it passes.

pub(crate) mod access;
mod admission;
mod carrying;
pub(crate) mod cutting;
pub(crate) mod followers;
pub(crate) mod history;
mod keys;
pub(crate) mod leaves;
pub(crate) mod live;
mod measurements;
mod notes;
pub(crate) mod openings;
mod originals;
pub(crate) mod points;
pub(crate) mod poly_walls;
mod queries;
pub(crate) mod repaint;
pub(crate) mod seating;
pub(crate) mod textures;
pub(crate) mod walls;

use std::rc::Rc;

use blockyard_geometry::Scene;
use blockyard_level::{ChangeSet, EntityId, IdSet, Level, Outcome, Transaction, refuse};

use blockyard_sync::Room;

use crate::document::carrying::carry_openings;
use crate::document::keys::follow_keys;
use crate::document::live::Live;
use crate::document::measurements::follow_measured;
use crate::document::textures::follow_resizes;
use crate::{Access, History, Repaint};

/// The cutting that a change waits for, which is enough for ordinary ones. The rest is left to the host.
const CUTTING_AT_ONCE: u64 = 40_000;

/// Where a change came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Edit,
    Undo,
    Redo,
    /// It is stored already.
    OtherTab,
    /// Somebody else who is in the level.
    Others,
}

/// What asks to become part of the level.
pub(crate) enum Incoming<'a> {
    /// The preview, as an undo entry of this label.
    Preview(&'a str),
    /// Another version of the level, as an undo entry.
    Version(&'a str, &'a Level),
    Undo,
    Redo,
    /// What another tab has made of the level.
    OtherTab(&'a Level),
    /// What has come from the others in a live level.
    Others,
    /// The level is shared in this room from now on.
    Room(Box<Room>),
}

/// A change that has become part of the level.
pub(crate) struct Committed {
    pub(crate) changes: Rc<ChangeSet>,
    pub(crate) origin: Origin,
    /// Of its undo entry.
    pub(crate) label: String,
}

/// The open level, with its history, the scene that follows it and the preview that is laid over it.
#[derive(Debug)]
pub struct Document {
    level: Level,
    scene: Scene,
    preview: ChangeSet,
    /// The entities that exist only in the preview.
    previewed: IdSet,
    pub(crate) history: History,

    /// Counts what has passed the door.
    pub(crate) commits: u64,
    pub(crate) repaint: Repaint,
    /// The instance that Edit Prefab has opened.
    pub(crate) open_instance: Option<EntityId>,
    pub(crate) access: Access,
    /// The user has cancelled the cutting that was under way.
    pub(crate) is_cutting_stopped: bool,
    pub(crate) live: Live,
}

impl From<Level> for Document {
    fn from(level: Level) -> Self {
        let mut document = Self {
            scene: Scene::waiting(&level),
            level,
            preview: ChangeSet::default(),
            previewed: IdSet::default(),
            history: History::default(),

            commits: 0,
            repaint: Repaint::Everything,
            open_instance: None,
            access: Access::Editing,
            is_cutting_stopped: false,
            live: Live::default(),
        };
        document.cut_some(CUTTING_AT_ONCE);
        document
    }
}

impl Document {
    /// A level that fails this can still be opened, with its solids left whole.
    pub fn check_limits(&self) -> Outcome {
        self.scene.check_cutting_limits().or_else(|cause| refuse!("It is too large to cut: {cause}."))
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(crate) fn is_only_previewed(&self, id: EntityId) -> bool {
        self.previewed.contains(&id)
    }

    /// Those that the preview adds or changes.
    pub(crate) fn previewed_ids(&self) -> impl Iterator<Item = EntityId> {
        self.preview.entities().iter().map(|change| change.id)
    }

    pub(crate) fn has_preview(&self) -> bool {
        !self.preview.is_empty()
    }

    /// Replaces the preview with `edit`, run on the committed level. A refusal keeps the old preview.
    pub(crate) fn preview<T>(&mut self, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<T> {
        self.access.require_editing()?;
        let revision = self.level.revision();
        let (value, changes) = self.level.amend(&self.preview, |transaction| {
            transaction.open_instance = self.open_instance;
            let value = edit(transaction)?;
            carry_openings(transaction)?;
            if !transaction.only_moves() {
                leaves::fit_leaves(transaction)?;
                follow_resizes(transaction).and_then(|()| follow_keys(transaction))?;
            }
            notes::follow_pins(transaction, self.scene.remarks())?;
            follow_measured(transaction)?;
            self.live.require_open(transaction.changed()).map(|()| value)
        })?;
        if self.level.revision() != revision {
            let (was_within_limits, earlier) = (self.check_limits().is_ok(), std::mem::take(&mut self.preview));
            self.follow(&[&earlier, &changes]);
            if let Some(cause) = self.scene.check_cutting_limits().err().filter(|_| was_within_limits) {
                self.level.replay(&changes.reversed());
                self.level.replay(&earlier);
                self.follow(&[&earlier, &changes]);
                self.preview = earlier;
                refuse!("That is too much to cut: {cause}.");
            }
        }
        self.previewed = changes.entities().iter().filter(|it| it.before.is_none()).map(|it| it.id).collect();
        self.preview = changes;
        Ok(value)
    }

    pub(crate) fn discard_preview(&mut self) {
        let undo = self.take_preview().reversed();
        self.level.replay(&undo);
        self.show(&undo);
    }

    fn take_preview(&mut self) -> ChangeSet {
        self.previewed.clear();
        std::mem::take(&mut self.preview)
    }

    /// The one door. `None` if nothing changed.
    pub(crate) fn admit(&mut self, incoming: Incoming, history_limit: usize) -> Option<Committed> {
        let (origin, label, changes) = match incoming {
            Incoming::Preview(label) => {
                // The scene has followed each preview.
                let changes = self.take_preview();
                self.scene.settle();
                (Origin::Edit, label.into(), self.record(label, changes, history_limit))
            }
            Incoming::Version(label, level) => {
                let changes = self.level.replace_with(level);
                self.show(&changes);
                (Origin::Edit, label.into(), self.record(label, changes, history_limit))
            }
            Incoming::OtherTab(level) => {
                let changes = self.level.replace_with(level);
                self.history = History::default();
                self.show(&changes);
                (Origin::OtherTab, String::new(), changes.into())
            }
            Incoming::Undo | Incoming::Redo => {
                let is_undo = matches!(incoming, Incoming::Undo);
                let (label, changes) = self.step(is_undo)?;
                self.show(&changes);
                (if is_undo { Origin::Undo } else { Origin::Redo }, label, changes)
            }
            Incoming::Others => (Origin::Others, String::new(), self.merge_others()?.into()),
            Incoming::Room(room) => (Origin::Others, String::new(), self.enter(room)?.into()),
        };
        self.commits += u64::from(!changes.is_empty());
        (!changes.is_empty()).then_some(Committed { changes, origin, label })
    }

    /// Makes an undo entry of a change that the level has taken.
    fn record(&mut self, label: &str, changes: ChangeSet, history_limit: usize) -> Rc<ChangeSet> {
        let (changes, shared) = if changes.is_empty() { (changes, None) } else { self.share(changes) };
        let changes = Rc::new(changes);
        if !changes.is_empty() {
            self.history.push(label.into(), changes.clone(), shared, history_limit);
        }
        changes
    }

    fn step(&mut self, is_undo: bool) -> Option<(String, Rc<ChangeSet>)> {
        if self.live.room.is_some() {
            return self.step_shared(is_undo);
        }
        let (label, changes) = if is_undo { self.history.undo() } else { self.history.redo() }?;
        self.level.replay(&changes);
        Some((label, changes))
    }

    fn show(&mut self, changes: &ChangeSet) {
        self.follow(&[changes]);
        self.scene.settle();
    }

    fn follow(&mut self, change_sets: &[&ChangeSet]) {
        // Behind long cutting, waiting would only slow the edit.
        let work = if self.scene.cutting_progress() > 0.0 { 0 } else { CUTTING_AT_ONCE };
        self.repaint.add(self.scene.update(&self.level, change_sets));
        self.cut_some(work);
    }

    pub(crate) fn cut_some(&mut self, work: u64) {
        self.is_cutting_stopped &= self.scene.uncut_count() > 0;
        if !self.is_cutting_stopped {
            self.repaint.add(self.scene.cut_some(&self.level, work));
        }
    }
}

impl Document {
    pub(crate) fn repaint_subtrees(&mut self, roots: impl IntoIterator<Item = EntityId>) {
        if self.repaint != Repaint::Everything {
            let ids: Vec<_> = self.level().subtrees(roots).map(|entity| entity.id).collect();
            self.repaint.add(ids);
        }
    }

    /// The instance whose parts can be changed.
    pub fn edited_instance(&self) -> Option<EntityId> {
        self.open_instance.filter(|id| self.level().get(*id).is_some_and(|entity| entity.prefab.is_some()))
    }
}
