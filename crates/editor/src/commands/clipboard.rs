//! Cut, Copy and Paste. What travels is a small level, which the host turns into level-file text.

use blockyard_level::{Entity, LeftOut, Level, ORDER_GAP, Outcome, Pose, refuse};

use crate::commands::admission::on_selection;
use crate::commands::adopt::{adopt, bounds_of};
use crate::commands::delete::{delete_after_asking, delete_selection};
use crate::commands::opening::plan_pasted_opening;
use crate::interaction::action::{Action, action};
use crate::viewport::placing::offset_onto_surface;
use crate::viewport::sight::select_made;
use crate::{Context, Copied, Request};

pub(crate) const CUT: Action = on_selection("edit.cut", "Cut", |cx| delete_after_asking(cx, "Cut", cut_selection))
    .keys(&["Ctrl+X"])
    .in_context_menu();
pub(crate) const COPY: Action =
    on_selection("edit.copy", "Copy", copy_selection).keys(&["Ctrl+C"]).in_context_menu().read_only();
pub(crate) const PASTE: Action =
    action("edit.paste", "Paste", |cx| cx.ask(Request::Paste)).keys(&["Ctrl+V"]).in_context_menu();

fn occasion(cx: &Context) -> [u64; 3] {
    [cx.levels_opened(), cx.level().revision(), cx.selection_revision()]
}

/// A hidden reference image goes only if it is selected itself.
fn selection_as_copied(cx: &Context) -> Outcome<Copied> {
    let level = cx.level();
    let records = level.subtrees(cx.selection().roots(level)).zip(0..).map(|(entity, place)| {
        let copy = Entity { order: place * ORDER_GAP, ..Entity::clone(entity) };
        match entity.parent.filter(|parent| !cx.selection().covers(level, *parent)) {
            Some(_) => {
                Entity { parent: None, part: None, pose: level.world_pose(entity.id).tidied(entity.pose), ..copy }
            }
            None => copy,
        }
    });
    let whole = level.excerpt(level.settings().name.clone(), records.collect())?;
    let (level, left_out) = whole.shareable_sparing(|id| cx.selection().contains(id))?;
    Ok(Copied { level, whole, left_out, cut_from: None })
}

pub(crate) fn copy_selection(cx: &mut Context) -> Outcome {
    cx.ask(Request::Copy(selection_as_copied(cx)?.into()))
}

pub(crate) fn cut_selection(cx: &mut Context) -> Outcome {
    let copied = selection_as_copied(cx)?;
    let hidden = LeftOut { hidden_references: copied.left_out.hidden_references, ..LeftOut::default() };
    if let Some(left_out) = hidden.describe() {
        refuse!("Cut would lose {left_out}, which is never copied unseen. Show it first, or select it too.");
    }
    cx.ask(Request::Copy(Copied { cut_from: Some(occasion(cx)), ..copied }.into()))
}

/// Says what was copied, or deletes what was cut.
pub fn finish_copy(cx: &mut Context, copied: &Copied) -> Outcome {
    match copied.cut_from {
        Some(then) if then == occasion(cx) => return delete_selection(cx, "Cut"),
        Some(_) => refuse!("That was copied but not cut, because the level or the selection changed meanwhile."),
        None => {}
    }
    let (count, without) = (copied.whole.len(), copied.left_out.describe());
    let said = format!("Copied {count} {}", if count == 1 { "object" } else { "objects" });
    match without {
        Some(without) => cx.announce(format!("{said}. Outside this tab, the copy is without {without}.")),
        None => cx.say(said),
    }
    Ok(())
}

/// Adds everything in `pasted` under new ids, resting on the surface under the pointer.
pub fn paste(cx: &mut Context, pasted: &Level) -> Outcome {
    let parent = cx.open_group();
    cx.require_editable(parent)?;
    let Some(bounds) = bounds_of(pasted) else {
        refuse!("The clipboard holds a level with nothing in it.");
    };
    let motion = Pose::at(offset_onto_surface(cx, bounds, cx.pointer_or_centre()));
    let lone_solid = pasted.walk().next().filter(|_| pasted.len() == 1).and_then(|record| record.solid.as_ref());
    let opening = lone_solid.and_then(|solid| plan_pasted_opening(cx, solid, cx.pointer_or_centre()));
    let parent = opening.as_ref().map(|plan| plan.wall).or(parent);
    let copies = cx.perform("Paste", |edit| {
        let copies = adopt(edit, pasted, parent, motion)?;
        if let Some((plan, &copy)) = opening.zip(copies.first()) {
            edit.edit_solid(copy, |solid| solid.resize(plan.size.max(solid.shape.least_size())))?;
            edit.set_world_pose(copy, plan.pose)?;
        }
        Ok(copies)
    })?;
    select_made(cx, copies);
    Ok(())
}
