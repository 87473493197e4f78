//! Asking before a command affects more than the selection.

use std::sync::Arc;

use blockyard_level::{Entity, EntityId, IdSet, Level, Outcome, references, refuse};

use crate::context::Command;
use crate::{Context, Question};

pub fn answer(cx: &mut Context, go_ahead: bool) -> Outcome {
    let Some(command) = cx.question().map(|question| question.go_ahead.clone()) else {
        refuse!("Nothing is waiting for an answer.");
    };
    cx.question = None;
    if go_ahead { command(cx) } else { Ok(()) }
}

pub(crate) fn go_ahead_after_asking(
    cx: &mut Context,
    verb: &'static str,
    effects: Vec<String>,
    go_ahead: Command,
) -> Outcome {
    if effects.is_empty() {
        return go_ahead(cx);
    }
    cx.say(effects.join(" "));
    cx.question =
        Some(Question { verb, effects, asked_at: (cx.level().revision(), cx.selection_revision()), go_ahead });
    Ok(())
}

pub(super) const MOST_NAMED: usize = 8;

/// A sentence for each of the first few instances, and one for the rest.
pub(super) fn instance_effects(level: &Level, instances: &[EntityId], fate: &str) -> Vec<String> {
    let named = instances.iter().take(MOST_NAMED).filter_map(|id| level.get(*id));
    let more = (instances.len() > MOST_NAMED).then(|| format!("So would {} more.", instances.len() - MOST_NAMED));
    named.map(|it| format!("The instance {} (id {}) {fate}.", it.label(), it.id)).chain(more).collect()
}

/// A sentence for each of the first few references that would be cleared, because their targets would go and they would not.
pub(super) fn lost_references(level: &Level, is_doomed: impl Fn(&Entity) -> bool) -> Vec<String> {
    let is_deleted = |id| level.lineage(id).any(|entity| is_doomed(entity));
    // What goes with its target may take more with it.
    let (mut taken, mut pending) =
        (IdSet::default(), Vec::from_iter(level.links().map(|it| it.target).filter(|id| is_deleted(*id))));
    pending.dedup();
    while let Some(target) = pending.pop() {
        let needs_it = |holder: &&Arc<Entity>| {
            references(&***holder).any(|(property, id)| id == target && holder.goes_with(property))
        };
        pending.extend(
            level
                .holders_of(target)
                .filter_map(|id| level.get(id))
                .filter(needs_it)
                .map(|it| it.id)
                .filter(|id| taken.insert(*id)),
        );
    }
    let goes = |id| taken.contains(&id) || is_deleted(id);
    // The end of a measurement, a note and a stop just stay where they are.
    let is_harmless = |id| level.get(id).is_some_and(|it| it.components().measurement.is_some() || it.is_remark());
    let lost = level
        .links()
        .filter(|link| goes(link.target) && !link.holder.is_some_and(|id| is_deleted(id) || is_harmless(id)));
    let mut lost = Vec::from_iter(lost);
    // One thing may lose several.
    let mut named = rustc_hash::FxHashSet::default();
    lost.retain(|link| named.insert(link.holder));
    let more = (lost.len() > MOST_NAMED).then(|| format!("So would {} more.", lost.len() - MOST_NAMED));
    let named = lost.into_iter().take(MOST_NAMED).filter_map(|link| {
        let (target, what) = (level.title_of(level.get(link.target)?), link.label.to_lowercase());
        Some(match link.holder.and_then(|id| level.get(id)) {
            Some(holder) if holder.as_wire().is_some() => {
                format!("The wire \"{}\" of {} would go too.", level.title_of(holder), level.name_of(holder.parent))
            }
            Some(holder) if taken.contains(&holder.id) => {
                format!("The {} \"{}\" would go too.", holder.kind().to_lowercase(), level.title_of(holder))
            }
            Some(holder) if holder.components().message.is_some() => {
                format!("\"{}\" would no longer be a reply.", level.title_of(holder))
            }
            Some(holder) => format!("{target} is the {what} of {}, which would have none.", level.title_of(holder)),
            None => format!("{target} is the {what}, and the level would have none."),
        })
    });
    Vec::from_iter(named.chain(more))
}
