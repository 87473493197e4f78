use std::rc::Rc;

use blockyard_level::{EntityId, Outcome, refuse};

use crate::Editor;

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
        self.deletable_roots()?;
        let camera = self.doomed_startup_camera().and_then(|id| self.level().get(id));
        let effects = Vec::from_iter(
            camera.map(|camera| format!("{} is the startup camera, and the level would have none.", camera.label())),
        );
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

    fn doomed_startup_camera(&self) -> Option<EntityId> {
        self.level().world().startup_camera.filter(|id| self.selection.covers(self.level(), *id))
    }

    fn deletable_roots(&self) -> Outcome<Vec<EntityId>> {
        let roots = self.editable_roots()?;
        if let Some(locked) =
            self.level().subtrees(roots.iter().copied()).find(|entity| entity.locked && entity.part.is_none())
        {
            refuse!("{} is locked, and would be deleted too. Unlock it in the outliner first.", locked.label());
        }
        Ok(roots)
    }

    /// Deletes each selected subtree once. `label` tells Delete from Cut.
    pub(crate) fn delete_selection(&mut self, label: &str) -> Outcome {
        let (roots, loses_camera) = (self.deletable_roots()?, self.doomed_startup_camera().is_some());
        self.perform(label, |edit| {
            roots.iter().for_each(|root| edit.delete(*root));
            if loses_camera {
                edit.edit_settings(|settings| settings.world.startup_camera = None);
            }
            Ok(())
        })
    }
}
