//! Reordering objectives in their column, and a scenario's rows in their parent.

use blockyard_level::{Component, Entity, EntityId, Level, Outcome, Refusal, refuse};
use glam::DVec2;

use crate::Context;
use crate::commands::admission::editable_roots;
use crate::diagram::sheet::{Area, Sheet};

/// What is selected, which moves as one.
pub(crate) struct Block {
    parent: EntityId,
    /// Both in their present order.
    rows: Vec<EntityId>,
    /// All that it can go before or after, and its own.
    peers: Vec<EntityId>,
    role: Component,
    pub(crate) label: &'static str,
}

/// Where a block would land.
pub(crate) struct Slot {
    pub(crate) before: Option<EntityId>,
    pub(crate) line: [DVec2; 2],
}

/// All the steps of a flow count as objectives, and all rows as messages.
fn role_of(level: &Level, entity: &Entity) -> Option<Component> {
    let is_in_flow = || entity.parent.and_then(|id| level.get(id)).is_some_and(|it| it.components().flow.is_some());
    match entity.diagram_role() {
        _ if entity.is_step() && is_in_flow() => Some(Component::Objective),
        _ if entity.is_row() => Some(Component::Message),
        role => role.filter(|it| matches!(it, Component::Link | Component::Lifeline)),
    }
}

pub(crate) fn has_rows(cx: &Context) -> bool {
    cx.selection().ids().any(|id| cx.level().get(id).is_some_and(|it| role_of(cx.level(), it).is_some()))
}

fn quoted(level: &Level, id: EntityId) -> String {
    format!("\"{}\"", level.get(id).map_or(String::new(), |it| level.title_of(it)))
}

impl Block {
    pub(crate) fn selected(cx: &Context) -> Outcome<Self> {
        let level = cx.level();
        let all = Vec::from_iter(
            editable_roots(cx)?.into_iter().filter_map(|id| level.get(id)).map(|it| (it, role_of(level, it))),
        );
        let lead = [Component::Objective, Component::Message, Component::Lifeline]
            .into_iter()
            .find_map(|role| Some((all.iter().find(|it| it.1 == Some(role))?.0, role)));
        let Some((first, role, parent)) = lead.and_then(|(first, role)| Some((first, role, first.parent?))) else {
            refuse!("Select objectives or rows to reorder. Links follow their ends.")
        };
        let columns = if role == Component::Objective {
            level.columns_of(parent).unwrap_or_default()
        } else {
            Default::default()
        };
        let mut rows = Vec::new();
        for (entity, own) in &all {
            let [one, other] = [first, entity].map(|it| quoted(level, it.id));
            match own {
                Some(Component::Lifeline)
                    if role == Component::Message && level.diagram_of(entity.id) == level.diagram_of(first.id) =>
                {
                    continue;
                }
                Some(Component::Link) => refuse!("The link {other} cannot be reordered. Deselect it first."),
                _ if *own != Some(role) => refuse!("{other} cannot be reordered with {one}. Deselect it first."),
                _ if entity.parent != first.parent && role == Component::Objective => {
                    refuse!("{one} and {other} are in different flows.")
                }
                _ if entity.parent != first.parent => {
                    refuse!("{one} and {other} have different parents, so they cannot be reordered together.")
                }
                _ if columns.get(&entity.id) != columns.get(&first.id) => {
                    refuse!("{one} and {other} are in different columns.")
                }
                _ => rows.push(entity.id),
            }
        }
        let peers = level
            .entities_under(parent)
            .filter(|it| role_of(level, it) == Some(role) && columns.get(&it.id) == columns.get(&first.id));
        let label = match role {
            Component::Objective => "Reorder Objectives",
            Component::Lifeline => "Reorder Lifelines",
            _ if rows.len() < all.len() => "Reorder Selected Rows",
            _ => "Reorder Rows",
        };
        Ok(Self { parent, peers: peers.map(|it| it.id).collect(), rows, role, label })
    }

    fn others(&self, cx: &Context) -> Vec<EntityId> {
        self.peers.iter().copied().filter(|id| !cx.selection().contains(*id)).collect()
    }

    /// Before an unselected peer, or else after them all. The level validates the whole new order.
    pub(crate) fn put_before(&self, cx: &mut Context, before: Option<EntityId>) -> Outcome {
        let mut order = self.others(cx);
        let place = order.iter().position(|id| Some(*id) == before).unwrap_or(order.len());
        order.splice(place..place, self.rows.iter().copied());
        if order == self.peers {
            return Ok(());
        }
        cx.perform(self.label, |edit| edit.reparent(&self.rows, Some(self.parent), before))
    }

    pub(crate) fn step(&self, cx: &mut Context, is_later: bool) -> Outcome {
        let edge = self.rows[if is_later { self.rows.len() - 1 } else { 0 }];
        let above = self.peers.iter().take_while(|id| **id != edge).filter(|id| !cx.selection().contains(**id)).count();
        self.put_before(cx, self.others(cx).get(if is_later { above + 1 } else { above.saturating_sub(1) }).copied())
    }

    /// `None` inside the block.
    pub(crate) fn slot_at(&self, cx: &Context, sheet: &Sheet, at: DVec2) -> Outcome<Option<Slot>> {
        const ASIDE: f64 = 40.0;
        let axis = usize::from(self.role != Component::Lifeline);
        let area_of = |id: &EntityId| sheet.symbol(*id).map(|it| if axis == 0 { it.head } else { it.area });
        let is_level = |area: Area| (area.min[axis]..area.max[axis]).contains(&at[axis]);
        let Some(lane) = self.peers.iter().filter_map(area_of).reduce(Area::union) else { return Ok(None) };
        if self.role == Component::Objective && !(lane.min.x - ASIDE..lane.max.x + ASIDE).contains(&at.x) {
            refuse!("An objective stays in its column, which follows from its links.");
        }
        if self.rows.iter().filter_map(area_of).any(is_level) {
            return Ok(None);
        }
        if self.role == Component::Message {
            let around = sheet
                .symbols
                .iter()
                .rfind(|it| it.role == Component::Fragment && is_level(Area { min: it.head.centre(), ..it.area }));
            self.require_own_parent(cx, around.map_or(sheet.diagram, |it| it.id))?;
        }
        let is_after = |id: &EntityId| sheet.symbol(*id).is_some_and(|it| it.core().centre()[axis] > at[axis]);
        let before = self.others(cx).into_iter().find(is_after);
        let place = before.as_ref().and_then(area_of).map_or(lane.max[axis], |it| it.min[axis]);
        let gap = if self.role == Component::Message {
            0.0
        } else if before.is_some() {
            -8.0
        } else {
            8.0
        };
        Ok(Some(Slot {
            before,
            line: [lane.min, lane.max].map(|mut end| {
                end[axis] = place + gap;
                end
            }),
        }))
    }

    fn require_own_parent(&self, cx: &Context, wanted: EntityId) -> Outcome {
        if wanted == self.parent {
            return Ok(());
        }
        let level = cx.level();
        let pairs =
            self.peers.iter().filter_map(|id| Some([*id, level.get(*id)?.components().message.as_ref()?.reply?]));
        let parted =
            pairs.into_iter().find(|pair| cx.selection().contains(pair[0]) != cx.selection().contains(pair[1]));
        let [row, own, other] = [self.rows[0], self.parent, wanted].map(|id| quoted(level, id));
        Err(Refusal(match parted.map(|pair| pair.map(|id| quoted(level, id))) {
            Some([reply, call]) => format!("The reply {reply} must be in the same fragment as its call {call}."),
            None => format!("{row} cannot go from {own} into {other}. A reordered row keeps its parent."),
        }))
    }
}
