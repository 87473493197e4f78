//! The viewer's selection, which walks Building, Storey, Zone, element.
//!
//! How far down the visitor has gone is read from the selection, so the two cannot disagree.
//! This module knows nothing of tools or phases.

use blockyard_level::{EntityId, Level};

use crate::Selection;
use crate::selection::set::Combine;

fn is_tier(level: &Level, id: EntityId) -> bool {
    level.get(id).is_some_and(|entity| entity.tier().is_some())
}

/// The tiers that an entity is in, or is, outermost first.
pub(crate) fn tiers_around(level: &Level, id: Option<EntityId>) -> Vec<EntityId> {
    let lineage = id.into_iter().flat_map(|id| level.lineage(id));
    let mut tiers: Vec<_> = lineage.filter(|entity| entity.tier().is_some()).map(|entity| entity.id).collect();
    tiers.reverse();
    tiers
}

/// What a click on `hit` would select, unless that is outside the present tier. A plain group is one element.
pub(crate) fn next_down(level: &Level, selection: &Selection, hit: EntityId) -> Option<EntityId> {
    let around = tiers_around(level, Some(hit));
    let below = around.strip_prefix(&*tiers_around(level, selection.primary()))?;
    let groups = level.lineage(hit).take_while(|it| it.tier().is_none()).filter(|it| it.group.is_some());
    Some(below.first().copied().or(groups.last().map(|group| group.id)).unwrap_or(hit))
}

pub(crate) fn after_click(level: &Level, selection: &Selection, hit: Option<EntityId>, toggles: bool) -> Selection {
    match hit.and_then(|hit| next_down(level, selection, hit)) {
        Some(element) if toggles && !is_tier(level, element) => {
            let elements = selection.filtered(|id| !is_tier(level, id)).combined(&[element], Combine::Toggle);
            if elements.is_empty() { stepped_back(level, selection) } else { elements }
        }
        Some(next) => Selection::of([next]),
        None if toggles => selection.clone(),
        None => stepped_back(level, selection),
    }
}

pub(crate) fn stepped_back(level: &Level, selection: &Selection) -> Selection {
    let parent = selection.primary().and_then(|id| level.get(id)?.parent);
    Selection::of(tiers_around(level, parent).pop())
}

/// The tiers that are next down from one, or from the top of the level, in the order of the level.
pub(crate) fn tiers_in(level: &Level, outer: Option<EntityId>) -> Vec<EntityId> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(level.children(outer).iter().rev()));
    while let Some(id) = pending.pop() {
        if is_tier(level, id) { found.push(id) } else { pending.extend(level.children(Some(id)).iter().rev()) }
    }
    found
}
