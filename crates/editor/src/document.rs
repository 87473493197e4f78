use blockyard_geometry::Scene;
use blockyard_level::{ChangeSet, EntityId, Level, Outcome, Transaction};

use crate::{Access, Repaint};

/// The open level, with the scene that follows it and the preview that is laid over it.
#[derive(Debug)]
pub(crate) struct Document {
    level: Level,
    scene: Scene,
    preview: ChangeSet,
    pub(crate) repaint: Repaint,
    /// The instance that Edit Prefab has opened.
    pub(crate) open_instance: Option<EntityId>,
    pub(crate) access: Access,
}

impl Document {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            scene: Scene::new(&level),
            level,
            preview: ChangeSet::default(),
            repaint: Repaint::Everything,
            open_instance: None,
            access: Access::Editing,
        }
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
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
            self.repaint.add(self.scene.update(&self.level, &[&self.preview, &changes]));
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
        self.repaint.add(self.scene.update(&self.level, &[changes]));
        self.scene.settle();
    }
}
