//! What makes a diagram valid.

use std::collections::BTreeSet;

use crate::limits::MAX_IN_DIAGRAM;
use crate::{
    Change, Component, Entity, EntityId, FragmentKind, IdMap, IdSet, Level, Outcome, Refusal, Verb, WireAction,
    WireEvent, refuse,
};

/// What can be told from the record alone.
pub(crate) fn record(entity: &Entity) -> Outcome {
    if entity.diagram_role().is_none() || !entity.is_placeless() {
        return Ok(());
    }
    if entity.components().present().filter(|it| it.diagram().is_some() || *it == Component::Wire).count() > 1 {
        refuse!("an entity is at most one thing in a diagram");
    }
    if entity.ends().is_some_and(|ends| ends.contains(&None)) {
        refuse!("a {} needs both its ends, from and to", entity.kind().to_lowercase());
    }
    Ok(())
}

fn quoted(level: &Level, entity: &Entity) -> String {
    format!("\"{}\"", level.title_of(entity))
}

fn ends(level: &Level, entity: &Entity) -> Outcome {
    let (role, diagram) = (entity.diagram_role(), level.diagram_of(entity.id));
    for end in entity.ends().into_iter().flatten().filter_map(|id| level.find(id?)) {
        let (is_beside, what) = match role {
            Some(Component::Link) => (end.parent == entity.parent && end.is_step(), "step of its flow"),
            Some(Component::Transition) => (level.diagram_of(end.id) == diagram, "state of its machine"),
            _ => (level.diagram_of(end.id) == diagram, "lifeline of its scenario"),
        };
        if !is_beside {
            refuse!(
                "the {} {} ends at {}, which is no {what}",
                entity.kind().to_lowercase(),
                quoted(level, entity),
                level.title_of(end)
            );
        }
    }
    if let Some(call) =
        entity.components().message.as_ref().and_then(|it| level.find(it.reply?)).filter(|_| entity.is_placeless())
    {
        let flaw = match () {
            () if call.parent != entity.parent => "be in the same fragment as",
            () if (call.order, call.id) >= (entity.order, entity.id) => "come after",
            () => return Ok(()),
        };
        refuse!("the reply {} must {flaw} its call {}", quoted(level, entity), quoted(level, call));
    }
    Ok(())
}

/// The entity that a diagram would have to do without, and why.
type Flaw = (EntityId, Refusal);

fn whole(level: &Level, diagram: &Entity) -> Result<(), Flaw> {
    if let Some(extra) = level.members_of(diagram.id).nth(MAX_IN_DIAGRAM) {
        let cause = format!("{} is too large: a diagram or a sequence holds at most 10,000 entities", diagram.label());
        return Err((extra.id, Refusal(cause)));
    }
    let mut initial = IdMap::default();
    for member in level.members_of(diagram.id) {
        ends(level, member).map_err(|cause| (member.id, cause))?;
        if let Some(parent) = member.parent.filter(|_| member.components().state.is_some_and(|it| it.initial))
            && let Some(other) = initial.insert(parent, member)
        {
            let cause =
                format!("{} and {} are both initial, and one state at each level is", other.label(), member.label());
            return Err((member.id, Refusal(cause)));
        }
    }
    match level.columns_of(diagram.id).err().and_then(|link| level.find(link)) {
        Some(link) => Err((link.id, Refusal(format!("the link {} closes a cycle", quoted(level, link))))),
        None => Ok(()),
    }
}

/// Of a level that was just read.
pub(crate) fn all(level: &Level) -> Result<(), Flaw> {
    level.walk().filter(|it| it.diagram_role().is_some()).try_for_each(|entity| match level.diagram_of(entity.id) {
        Some(own) if own == entity.id => whole(level, entity),
        Some(_) => Ok(()),
        None => ends(level, entity).map_err(|cause| (entity.id, cause)),
    })
}

/// Nothing is sent to an entity that is not there. Only a pair with a row that has `moved` counts.
fn presence(level: &Level, scenario: EntityId, moved: &IdSet) -> Outcome {
    let is_within = |row: &Entity, kinds: &[FragmentKind]| {
        level.ancestors(row).any(|it| it.components().fragment.is_some_and(|it| kinds.contains(&it.kind)))
    };
    let has_moved = |row: &Entity| level.lineage(row.id).any(|it| moved.contains(&it.id));
    // For each entity, what was sent before anything showed or removed it, and what has removed it.
    let (mut early, mut known, mut gone) =
        (IdMap::<Vec<&Entity>>::default(), IdSet::default(), IdMap::<&Entity>::default());
    for row in level.members_of(scenario).filter(|row| !is_within(row, &[FragmentKind::Never])) {
        let Some(message) = &row.components().message else { continue };
        let [from, to] = [message.from, message.to].map(|lifeline| level.actor_of(lifeline));
        let is_sure = !is_within(row, &[FragmentKind::Alt]);
        if let Some(to) = to {
            if message.verb == Verb::Action(WireAction::Show) {
                let before = early
                    .remove(&to)
                    .unwrap_or_default()
                    .into_iter()
                    .find(|it| is_sure && (has_moved(it) || has_moved(row)));
                if let Some(before) = before {
                    refuse!(
                        "{} would come before {}, which brings {} in",
                        quoted(level, before),
                        quoted(level, row),
                        level.name_of(Some(to))
                    );
                }
                known.insert(to);
                gone.remove(&to);
            } else if let Some(removal) = gone.get(&to).filter(|it| has_moved(it) || has_moved(row)) {
                refuse!(
                    "{} would come after {}, which removes {}",
                    quoted(level, row),
                    quoted(level, removal),
                    level.name_of(Some(to))
                );
            } else if !known.contains(&to) {
                early.entry(to).or_default().push(row);
            }
        }
        let removed = match message.verb {
            Verb::Action(WireAction::Hide) => to,
            Verb::Event(WireEvent::Take) => from.or(to),
            _ => None,
        };
        if let Some(id) = removed.filter(|_| is_sure) {
            early.remove(&id);
            known.insert(id);
            gone.insert(id, row);
        }
    }
    Ok(())
}

/// All of an entity that bears on whether a diagram is valid.
fn outline(entity: &Entity) -> impl PartialEq {
    let own = entity.components();
    (
        entity.parent,
        entity.order,
        entity.diagram_role(),
        entity.group.is_some(),
        entity.ends(),
        own.message.as_ref().map(|it| it.reply),
        own.state.map(|it| it.initial),
    )
}

/// Of the diagrams that a transaction has touched.
pub(crate) fn changes(level: &Level, changes: &[Change]) -> Outcome {
    let (mut diagrams, mut reordered) = (BTreeSet::new(), IdSet::default());
    for Change { id, before, after } in changes {
        let Some(entity) = after.as_deref() else { continue };
        // All that is under it may have changed diagrams with it.
        let carries =
            before.as_ref().is_some_and(|it| (it.parent, it.is_diagram()) != (entity.parent, entity.is_diagram()));
        let mut carried = level.subtrees(carries.then_some(*id)).skip(1).filter(|it| it.is_in_diagram()).peekable();
        let is_plain = carried.peek().is_none()
            && entity.components.is_none()
            && entity.group.is_none()
            && before.as_ref().is_none_or(|it| it.components.is_none() && it.group.is_none());
        if is_plain || before.as_deref().is_some_and(|it| outline(it) == outline(entity)) {
            continue;
        }
        let parents = [entity.parent, before.as_ref().and_then(|it| it.parent), Some(*id)];
        diagrams.extend(parents.into_iter().filter_map(|id| level.diagram_of(id?)));
        for part in carried.map(|it| &**it).chain([entity]) {
            level
                .holders_of(part.id)
                .filter_map(|id| level.find(id))
                .chain([part])
                .try_for_each(|it| ends(level, it))?;
        }
        reordered.extend(
            before
                .as_ref()
                .filter(|it| it.is_row() && (it.parent, it.order) != (entity.parent, entity.order))
                .map(|it| it.id),
        );
    }
    diagrams.into_iter().filter_map(|id| level.find(id)).try_for_each(|diagram| {
        whole(level, diagram).map_err(|(_, cause)| cause)?;
        if reordered.is_empty() { Ok(()) } else { presence(level, diagram.id, &reordered) }
    })
}
