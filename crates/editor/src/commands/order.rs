//! Reordering and reparenting.

use crate::commands::rows::{Block, has_rows};
use blockyard_level::{EntityId, Outcome, refuse};

use crate::Context;
use crate::commands::admission::{editable_roots, on_selection};
use crate::interaction::action::Action;

pub(crate) const EARLIER: Action =
    on_selection("order.earlier", "Move Earlier", move_earlier).keys(&["Alt+Up"]).repeats();
pub(crate) const LATER: Action = on_selection("order.later", "Move Later", move_later).keys(&["Alt+Down"]).repeats();
pub(crate) const TOP_LEVEL: Action =
    on_selection("order.top_level", "Move to Top Level", |cx| drop_selection_at(cx, RowDrop::Inside(None)));

/// Where dragged outliner rows are let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowDrop {
    Before(EntityId),
    After(EntityId),
    /// Onto a row, or with `None` onto the top of the level.
    Inside(Option<EntityId>),
}

/// Moves the selected rows, as one block in their existing order.
pub fn drop_selection_at(cx: &mut Context, drop: RowDrop) -> Outcome {
    let level = cx.level();
    let (neighbour, after) = match drop {
        RowDrop::Inside(Some(id)) | RowDrop::Before(id) | RowDrop::After(id) if cx.selection().contains(id) => {
            return Ok(());
        }
        RowDrop::Inside(parent) => return place(cx, "Reparent", &editable_roots(cx)?, parent, None),
        RowDrop::Before(id) => (level.require(id)?, false),
        RowDrop::After(id) => (level.require(id)?, true),
    };
    let (rows, own_parent) = selected_siblings(cx)?;
    let before =
        first_unselected(cx, neighbour.parent, level.children(neighbour.parent).rank(neighbour) + usize::from(after));
    place(cx, if own_parent == neighbour.parent { "Reorder" } else { "Reparent" }, &rows, neighbour.parent, before)
}

pub(crate) fn move_earlier(cx: &mut Context) -> Outcome {
    if has_rows(cx) {
        return Block::selected(cx)?.step(cx, false);
    }
    let (rows, parent) = selected_siblings(cx)?;
    let first = cx.level().children(parent).rank(cx.level().require(rows[0])?);
    place(cx, "Reorder", &rows, parent, first_unselected(cx, parent, first.saturating_sub(1)))
}

pub(crate) fn move_later(cx: &mut Context) -> Outcome {
    if has_rows(cx) {
        return Block::selected(cx)?.step(cx, true);
    }
    let (rows, parent) = selected_siblings(cx)?;
    let last = cx.level().children(parent).rank(cx.level().require(rows[rows.len() - 1])?);
    place(cx, "Reorder", &rows, parent, first_unselected(cx, parent, last + 2))
}

fn place(
    cx: &mut Context,
    label: &str,
    rows: &[EntityId],
    parent: Option<EntityId>,
    before: Option<EntityId>,
) -> Outcome {
    cx.require_editable(parent)?;
    cx.perform(label, |edit| edit.reparent(rows, parent, before))?;
    let selection = cx.selection().clone();
    cx.selector
        .leave_groups_without(&mut cx.document, |level, group| selection.ids().all(|id| level.is_within(id, group)));
    Ok(())
}

/// The selection's roots in their existing order, and the parent that all of it must share.
fn selected_siblings(cx: &Context) -> Outcome<(Vec<EntityId>, Option<EntityId>)> {
    let (rows, level) = (editable_roots(cx)?, cx.level());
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

fn first_unselected(cx: &Context, parent: Option<EntityId>, from: usize) -> Option<EntityId> {
    let siblings = cx.level().children(parent);
    (from..).map_while(|place| siblings.get(place)).find(|id| !cx.selection().contains(*id))
}
