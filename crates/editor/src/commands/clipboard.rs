//! Cut, Copy and Paste. What travels is a small level, which the host turns into level-file text.

use std::sync::Arc;

use blockyard_level::property::{Path, Property, Value};
use blockyard_level::{
    Entity, EntityId, IdMap, LeftOut, Level, ORDER_GAP, Outcome, Pose, Transaction, fits, references, refuse,
};

use crate::commands::admission::on_selection;
use crate::commands::adopt::{adopt_each, bounds_of};
use crate::commands::delete::{delete_after_asking, delete_selection};
use crate::commands::diagrams::diagram_at_hand;
use crate::commands::duplicate::put_clips_last;
use crate::commands::opening::plan_pasted_opening;
use crate::commands::sequences::{sequence_at_hand, track_at_hand};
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

/// The records last copied from this level that pointed at what stayed behind, each with those references.
/// What travels cannot hold them, because in another level the same ids are other things.
#[derive(Clone, Default)]
struct Outward(Vec<(Arc<Entity>, References)>);

type References = Vec<(&'static Property<Entity>, EntityId)>;

impl Outward {
    /// Points the `copies` of `pasted` out again, at what is still there.
    fn restore(&self, edit: &mut Transaction, pasted: &Level, copies: &IdMap<EntityId>) -> Outcome {
        let is_same = |a: &Entity, b: &Entity| (&a.name, a.pose, &a.components) == (&b.name, b.pose, &b.components);
        for (record, outward) in
            self.0.iter().filter(|(record, _)| pasted.get(record.id).is_some_and(|it| is_same(it, record)))
        {
            let (id, kept) = (
                copies[&record.id],
                Vec::from_iter(
                    outward.iter().filter(|(property, target)| fits(property, edit.get(*target).map(|it| &**it))),
                ),
            );
            // A part has what its prefab gives it.
            if edit.require(id)?.part.is_none() {
                edit.edit(id, |copy| {
                    kept.into_iter().try_for_each(|&(property, target)| {
                        Path { property, part: None }.set(copy, &Value::Reference(Some(target)))
                    })
                })?;
            }
        }
        Ok(())
    }
}

fn occasion(cx: &Context) -> [u64; 3] {
    [cx.levels_opened(), cx.level().revision(), cx.selection_revision()]
}

/// A hidden reference image goes only if it is selected itself.
fn selection_as_copied(cx: &mut Context) -> Outcome<Copied> {
    let level = cx.level();
    let records = level.subtrees(level.with_arrows(&cx.selection().roots(level))).zip(0..).map(|(entity, place)| {
        let copy = Entity { order: place * ORDER_GAP, ..Entity::clone(entity) };
        match entity.parent.filter(|parent| !cx.selection().covers(level, *parent)) {
            Some(parent) => {
                let pose =
                    if entity.is_placeless() { entity.pose } else { level.world_pose(entity.id).tidied(entity.pose) };
                let mut root = Entity { parent: None, part: None, pose, ..copy };
                root.turn_travel(level.world_pose(parent).rotation);
                root
            }
            None => copy,
        }
    });
    let whole = level.excerpt(level.settings().name.clone(), records.collect())?;
    let (level, left_out) = whole.shareable_sparing(|id| cx.selection().contains(id))?;
    let points_out = |copy: &Arc<Entity>| {
        let outward =
            Vec::from_iter(references(&**cx.level().get(copy.id)?).filter(|(_, target)| !whole.contains(*target)));
        (!outward.is_empty()).then(|| (copy.clone(), outward))
    };
    cx.set_note(Outward(whole.walk().filter_map(points_out).collect()));
    Ok(Copied { level, whole, left_out, cut_from: None })
}

pub(crate) fn copy_selection(cx: &mut Context) -> Outcome {
    let copied = selection_as_copied(cx)?;
    cx.ask(Request::Copy(copied.into()))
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
    let lone_solid = pasted
        .walk()
        .next()
        .filter(|_| {
            pasted
                .walk()
                .skip(1)
                .all(|it| it.parent.is_some() && (it.is_placeless() || it.components().mover.is_some_and(|it| it.fits)))
        })
        .and_then(|record| record.solid.as_ref());
    let opening = lone_solid.and_then(|solid| plan_pasted_opening(cx, solid, cx.pointer_or_centre()));
    // Wires go onto what is selected, or beside a selected wire.
    let are_wires = pasted.walk().all(|it| it.as_wire().is_some());
    let source = cx
        .selection()
        .primary()
        .filter(|_| are_wires)
        .and_then(|id| cx.level().lineage(id).find(|it| it.as_wire().is_none()))
        .map(|it| it.id);
    // What belongs in a diagram goes into the one at hand.
    let holders = [diagram_at_hand(cx).map(|it| it.id), track_at_hand(cx).ok(), sequence_at_hand(cx).ok()];
    let takes_all = |id: &EntityId| {
        cx.level().get(*id).is_some_and(|holder| pasted.entities_under(None).all(|it| holder.takes(it)))
    };
    let source = source.or(holders.into_iter().flatten().find(takes_all));
    cx.require_editable(source)?;
    let parent = opening.as_ref().map(|plan| plan.wall).or(source).or(parent);
    let outward = cx.note::<Outward>().cloned().unwrap_or_default();
    let copies = cx.perform("Paste", |edit| {
        let copies = adopt_each(edit, pasted, parent, motion)?;
        outward.restore(edit, pasted, &copies)?;
        let copies = Vec::from_iter(pasted.children(None).iter().map(|root| copies[&root]));
        put_clips_last(edit, copies.iter().copied().collect())?;
        if let Some((plan, &copy)) = opening.zip(copies.first()) {
            edit.edit_solid(copy, |solid| solid.resize(plan.size.max(solid.shape.least_size())))?;
            edit.set_world_pose(copy, plan.pose)?;
        }
        Ok(copies)
    })?;
    select_made(cx, copies);
    Ok(())
}
