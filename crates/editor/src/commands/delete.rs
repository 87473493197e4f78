use std::rc::Rc;

use blockyard_level::{Entity, EntityId, Level, Outcome, refuse};

use crate::Editor;

pub(super) const MOST_NAMED: usize = 8;

/// A command that waits for the user's word, because it would affect more than the selection.
#[derive(Clone)]
pub struct Question {
    /// The command's name, which is also the answer that lets it go ahead.
    pub verb: &'static str,
    pub effects: Vec<String>,
    /// The revisions of the level and the selection that it was asked about.
    asked_at: (u64, u64),
    go_ahead: Command,
}

type Command = Rc<dyn Fn(&mut Editor) -> Outcome>;

/// A sentence for each of the first few instances, and one for the rest.
pub(super) fn instance_effects(level: &Level, instances: &[EntityId], fate: &str) -> Vec<String> {
    let named = instances.iter().take(MOST_NAMED).filter_map(|id| level.get(*id));
    let more = (instances.len() > MOST_NAMED).then(|| format!("So would {} more.", instances.len() - MOST_NAMED));
    named.map(|it| format!("The instance {} (id {}) {fate}.", it.label(), it.id)).chain(more).collect()
}

impl Editor {
    /// It lapses when the level or the selection changes.
    pub fn question(&self) -> Option<&Question> {
        self.question
            .as_ref()
            .filter(|it| it.asked_at == (self.level().revision(), self.selection_revision) && !self.is_playing())
    }

    pub fn answer(&mut self, go_ahead: bool) -> Outcome {
        let Some(command) = self.question().map(|question| question.go_ahead.clone()) else {
            refuse!("Nothing is waiting for an answer.");
        };
        self.question = None;
        if go_ahead { command(self) } else { Ok(()) }
    }

    /// Runs a command that deletes the selection, or first asks if that would affect anything outside it.
    pub(crate) fn delete_after_asking(&mut self, verb: &'static str, go_ahead: fn(&mut Self) -> Outcome) -> Outcome {
        let roots = self.deletable_roots()?;
        let camera = self.doomed_startup_camera().and_then(|id| self.level().get(id));
        let camera =
            camera.map(|camera| format!("{} is the startup camera, and the level would have none.", camera.label()));
        let effects = camera.into_iter().chain(self.effects_on_other_instances(&roots)).collect();
        self.go_ahead_after_asking(verb, effects, Rc::new(go_ahead))
    }

    pub(super) fn go_ahead_after_asking(
        &mut self,
        verb: &'static str,
        effects: Vec<String>,
        go_ahead: Command,
    ) -> Outcome {
        if effects.is_empty() {
            return go_ahead(self);
        }
        self.say(effects.join(" "));
        self.question =
            Some(Question { verb, effects, asked_at: (self.level().revision(), self.selection_revision), go_ahead });
        Ok(())
    }

    /// What deleting parts of the prefab that is being edited would do elsewhere.
    fn effects_on_other_instances(&self, roots: &[EntityId]) -> Vec<String> {
        let level = self.level();
        let Some((open, prefab)) = self.edited_instance().and_then(|id| Some((id, level.get(id)?.prefab?))) else {
            return Vec::new();
        };
        let others: Vec<_> = level.instances_of(prefab).filter(|id| *id != open).collect();
        let mut effects = instance_effects(level, &others, "would lose it too");
        let is_doomed = |part: &Entity| {
            level.instance_around(part.id).is_some_and(|it| it.id != open && it.prefab == Some(prefab))
                && roots.iter().filter_map(|root| level.get(*root)).any(|root| root.part == part.part)
        };
        if level.world().startup_camera.is_some_and(|camera| level.lineage(camera).any(|it| is_doomed(it))) {
            effects.push("The level would have no startup camera.".into());
        }
        effects
    }

    fn doomed_startup_camera(&self) -> Option<EntityId> {
        self.level().world().startup_camera.filter(|id| self.selection.covers(self.level(), *id))
    }

    fn deletable_roots(&self) -> Outcome<Vec<EntityId>> {
        let roots = self.editable_roots()?;
        if let Some(locked) = self
            .level()
            .subtrees(roots.iter().copied())
            .find(|entity| entity.locked && self.require_no_closed_parts([entity.id]).is_ok())
        {
            refuse!("{} is locked, and would be deleted too. Unlock it in the outliner first.", locked.label());
        }
        Ok(roots)
    }

    /// Deletes each selected subtree once. `label` tells Delete from Cut.
    pub(crate) fn delete_selection(&mut self, label: &str) -> Outcome {
        let roots = self.deletable_roots()?;
        self.perform(label, |edit| {
            roots.iter().for_each(|root| edit.delete(*root));

            Ok(())
        })
    }
}
