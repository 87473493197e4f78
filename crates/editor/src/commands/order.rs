//! Reordering and reparenting.

use blockyard_level::{EntityId, Outcome, refuse};

use crate::Editor;
use crate::selection::in_level_order;

/// Where dragged outliner rows are let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowDrop {
    Before(EntityId),
    After(EntityId),
    /// Onto a row, or with `None` onto the top of the level.
    Inside(Option<EntityId>),
}

impl Editor {
    /// Moves the selected rows, as one block in their existing order.
    pub fn drop_selection_at(&mut self, drop: RowDrop) -> Outcome {
        let level = self.level();
        let (neighbour, after) = match drop {
            RowDrop::Inside(Some(id)) | RowDrop::Before(id) | RowDrop::After(id) if self.selection.contains(id) => {
                return Ok(());
            }
            RowDrop::Inside(parent) => return self.place("Reparent", &self.editable_roots()?, parent, None),
            RowDrop::Before(id) => (level.require(id)?, false),
            RowDrop::After(id) => (level.require(id)?, true),
        };
        let (rows, own_parent) = self.selected_siblings()?;
        let before = self
            .first_unselected(neighbour.parent, level.children(neighbour.parent).rank(neighbour) + usize::from(after));
        self.place(if own_parent == neighbour.parent { "Reorder" } else { "Reparent" }, &rows, neighbour.parent, before)
    }

    pub(crate) fn move_earlier(&mut self) -> Outcome {
        let (rows, parent) = self.selected_siblings()?;
        let first = self.level().children(parent).rank(self.level().require(rows[0])?);
        self.place("Reorder", &rows, parent, self.first_unselected(parent, first.saturating_sub(1)))
    }

    pub(crate) fn move_later(&mut self) -> Outcome {
        let (rows, parent) = self.selected_siblings()?;
        let last = self.level().children(parent).rank(self.level().require(rows[rows.len() - 1])?);
        self.place("Reorder", &rows, parent, self.first_unselected(parent, last + 2))
    }

    fn place(&mut self, label: &str, rows: &[EntityId], parent: Option<EntityId>, before: Option<EntityId>) -> Outcome {
        self.require_editable(parent)?;
        self.perform(label, |edit| edit.reparent(rows, parent, before))?;
        let selection = self.selection.clone();
        self.leave_groups_without(|level, group| selection.ids().all(|id| level.is_within(id, group)));
        Ok(())
    }

    /// The selection in its existing order, and the parent that all of it must share.
    fn selected_siblings(&self) -> Outcome<(Vec<EntityId>, Option<EntityId>)> {
        self.editable_roots()?;
        let level = self.level();
        let rows = in_level_order(level, self.selection.ids().filter_map(|id| Some(&**level.get(id)?)));
        let first = level.require(rows[0])?;
        if let Some(other) = rows.iter().filter_map(|id| level.get(*id)).find(|entity| entity.parent != first.parent) {
            refuse!(
                "{} and {} have different parents, so they cannot be reordered together.",
                first.label(),
                other.label()
            );
        }
        Ok((rows, first.parent))
    }

    fn first_unselected(&self, parent: Option<EntityId>, from: usize) -> Option<EntityId> {
        let siblings = self.level().children(parent);
        (from..).map_while(|place| siblings.get(place)).find(|id| !self.selection.contains(*id))
    }
}
