use blockyard_geometry::Scene;
use blockyard_level::{ChangeSet, EntityId, Level, Outcome, Transaction, refuse};

use crate::{Access, Repaint};

/// The cutting that a change waits for, which is enough for ordinary ones. The rest is left to the host.
const CUTTING_AT_ONCE: u64 = 40_000;

/// The open level, with the scene that follows it and the preview that is laid over it.
#[derive(Debug)]
pub struct Document {
    level: Level,
    scene: Scene,
    preview: ChangeSet,
    pub(crate) repaint: Repaint,
    /// The instance that Edit Prefab has opened.
    pub(crate) open_instance: Option<EntityId>,
    pub(crate) access: Access,
    /// The user has cancelled the cutting that was under way.
    pub(crate) is_cutting_stopped: bool,
}

impl From<Level> for Document {
    fn from(level: Level) -> Self {
        let mut document = Self {
            scene: Scene::waiting(&level),
            level,
            preview: ChangeSet::default(),
            repaint: Repaint::Everything,
            open_instance: None,
            access: Access::Editing,
            is_cutting_stopped: false,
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

    pub(crate) fn has_preview(&self) -> bool {
        !self.preview.is_empty()
    }

    /// Replaces the preview with `edit`, run on the committed level. A refusal keeps the old preview.
    pub(crate) fn preview<T>(&mut self, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<T> {
        self.access.require_editing()?;
        let revision = self.level.revision();
        let (value, changes) = self.level.amend(&self.preview, |transaction| {
            transaction.open_instance = self.open_instance;
            edit(transaction)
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
        self.preview = changes;
        Ok(value)
    }

    /// Makes the preview part of the level, and gives what it changed.
    pub(crate) fn commit(&mut self) -> ChangeSet {
        self.scene.settle();
        std::mem::take(&mut self.preview)
    }

    pub(crate) fn discard_preview(&mut self) {
        let undo = std::mem::take(&mut self.preview).reversed();
        self.replay(&undo);
    }

    pub(crate) fn assume(&mut self, other: &Level) -> ChangeSet {
        let changes = self.level.assume(other);
        self.show(&changes);
        changes
    }

    pub(crate) fn replay(&mut self, changes: &ChangeSet) {
        self.level.replay(changes);
        self.show(changes);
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
