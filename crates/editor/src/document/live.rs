//! The door's other side, while the level is shared with others as it is edited.

use std::rc::Rc;
use std::sync::Arc;

use blockyard_level::{ChangeSet, Entity, EntityId, IdMap, IdSet, Outcome, Refusal, refuse};
use blockyard_sync::{Bearing, Edit, Room};

use crate::{Document, History};

#[derive(Debug, Default)]
pub(crate) struct Live {
    pub(crate) room: Option<Box<Room>>,
    /// The polys that others are editing, each with that person's name.
    pub(crate) closed: IdMap<String>,
    /// Why the latest change was not let in.
    pub(crate) refusal: Option<Refusal>,
    /// The preview could not be laid over what others have changed.
    pub(crate) has_lost_preview: bool,
}

impl Live {
    pub(crate) fn require_free(&self, poly: &Entity) -> Outcome {
        match self.closed.get(&poly.id) {
            Some(person) => refuse!("{person} is editing {}. It is free again when they leave it.", poly.label()),
            None => Ok(()),
        }
    }

    /// `changed` has each entity before and after.
    pub(super) fn require_open<'a>(
        &self,
        changed: impl Iterator<Item = (Option<&'a Arc<Entity>>, Option<&'a Arc<Entity>>)>,
    ) -> Outcome {
        let poly = |entity: Option<&Arc<Entity>>| entity?.solid.as_ref()?.as_poly().cloned();
        let held =
            changed.take_while(|_| !self.closed.is_empty()).filter(|(before, after)| poly(*before) != poly(*after));
        held.filter_map(|(before, _)| before).try_for_each(|before| self.require_free(before))
    }
}

impl Document {
    pub(super) fn enter(&mut self, mut room: Box<Room>) -> Option<ChangeSet> {
        let changes = room.adopt(&mut self.level).map_err(|refusal| self.live.refusal = Some(refusal)).ok()?;
        (self.live.room, self.history) = (Some(room), History::default());
        self.show(&changes);
        Some(changes)
    }

    pub(crate) fn take_ids_apart(&mut self, random: u64) {
        self.level.take_ids_from(blockyard_level::id_block(random), self.level.next_shown_number(), |_| false);
    }

    /// The history holds only what was shared, and so goes too.
    pub(crate) fn leave_room(&mut self) {
        if std::mem::take(&mut self.live).room.is_some() {
            self.history = History::default();
        }
    }

    /// Gives the change as it stands once it is shared, which is nothing if that was refused.
    pub(super) fn share(&mut self, changes: ChangeSet) -> (ChangeSet, Option<Rc<Edit>>) {
        let open = self.live.require_open(changes.entities().iter().map(|it| (it.before.as_ref(), it.after.as_ref())));
        let Some(room) = &mut self.live.room else { return (changes, None) };
        match open.and_then(|()| room.share(&mut self.level, &changes)) {
            Ok((edit, more)) if more.is_empty() => (changes, Some(edit.into())),
            Ok((edit, more)) => {
                self.show(&more);
                (self.level.joined(&changes, &more), Some(edit.into()))
            }
            Err(refusal) => {
                self.live.refusal = Some(refusal);
                let undo = changes.reversed();
                self.level.replay(&undo);
                self.show(&undo);
                (ChangeSet::default(), None)
            }
        }
    }

    pub(super) fn step_shared(&mut self, is_undo: bool) -> Option<(String, Rc<ChangeSet>)> {
        let (label, edit) = self.history.next_shared(is_undo)?;
        let open = edit.reshaped().filter_map(|id| self.level.get(id)).try_for_each(|it| self.live.require_free(it));
        let room = self.live.room.as_mut()?;
        let stepped = open.and_then(|()| room.step(&mut self.level, &edit, is_undo));
        let changes = stepped.map_err(|refusal| self.live.refusal = Some(refusal)).ok()?;
        self.history.pass(is_undo);
        if changes.is_empty() {
            let verb = if is_undo { "undo" } else { "redo" };
            self.live.refusal =
                Some(Refusal(format!("Nothing is left of {label} to {verb}, because others have changed it since.")));
        }
        Some((label, changes.into()))
    }

    /// Of others' changes that wait, on the preview and on what is `selected`.
    pub(crate) fn bearing_of_arrivals(&self, is_selected: impl Fn(EntityId) -> bool) -> Bearing {
        let previewed = IdSet::from_iter(self.previewed_ids());
        let bearing = |room: &Room| {
            room.bearing(|id| previewed.contains(&id) || is_selected(id), self.preview.settings().is_some())
        };
        self.live.room.as_deref().map_or(Bearing::None, bearing)
    }

    /// They go in below the preview.
    pub(super) fn merge_others(&mut self) -> Option<ChangeSet> {
        let room = self.live.room.as_mut()?;
        let preview = std::mem::take(&mut self.preview);
        let undo = preview.reversed();
        self.level.replay(&undo);
        let changes = room.merge(&mut self.level);
        let again = if preview.is_empty() { Some(preview) } else { self.level.rebase(&preview) };
        self.live.has_lost_preview = again.is_none();
        let again = again.unwrap_or_default();
        self.follow(&[&undo, &changes, &again]);
        if again.is_empty() {
            self.previewed.clear();
            self.scene.settle();
        }
        self.preview = again;
        Some(changes)
    }
}
