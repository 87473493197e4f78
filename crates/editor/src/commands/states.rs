//! Moving, lining up and spacing the states of a machine.

use blockyard_level::{Component, EntityId, IdMap, Outcome, Transaction, refuse};
use glam::DVec2;

use crate::Context;
use crate::commands::admission::editable_roots;

/// Pixels that a drag snaps to, and that a key moves by.
pub(crate) const GRID: f64 = 10.0;

/// The selected states that are under no other, which all move.
pub(crate) struct States {
    machine: EntityId,
    roots: Vec<EntityId>,
    pub(crate) label: &'static str,
}

pub(crate) fn has_states(cx: &Context) -> bool {
    cx.scene().diagrams().next().is_some()
        && cx
            .selection()
            .ids()
            .any(|id| cx.level().get(id).is_some_and(|it| it.is_placeless() && it.components().state.is_some()))
}

impl States {
    /// Transitions may be selected too, and take no part.
    pub(crate) fn selected(cx: &Context) -> Outcome<Self> {
        let (level, mut roots, mut first) = (cx.level(), Vec::new(), None::<(EntityId, EntityId)>);
        let members = editable_roots(cx)?;
        for entity in members.iter().filter_map(|id| level.get(*id)) {
            let machine = match entity.diagram_role() {
                Some(Component::State) => level.machine_of(entity.id),
                Some(Component::Transition) => level.diagram_of(entity.id),
                _ => None,
            };
            let Some(machine) = machine else {
                refuse!("{} is no state, so it cannot move with them. Deselect it first.", level.title_of(entity))
            };
            let (own, other) = *first.get_or_insert((machine, entity.id));
            if own != machine {
                refuse!(
                    "{} and {} are in different machines.",
                    level.title_of(level.require(other)?),
                    level.title_of(entity)
                );
            }
            roots.extend(entity.components().state.map(|_| entity.id));
        }
        let Some((machine, _)) = first.filter(|_| !roots.is_empty()) else {
            refuse!("Transitions move with their states. Select those.")
        };
        let has_transitions =
            cx.selection().ids().any(|id| level.get(id).is_some_and(|it| it.components().transition.is_some()));
        Ok(Self { machine, roots, label: if has_transitions { "Move Selected States" } else { "Move States" } })
    }

    pub(crate) fn shift(&self, edit: &mut Transaction, by: DVec2) -> Outcome {
        self.shift_each(edit, self.roots.iter().map(|id| (*id, by)).collect())
    }

    /// Bends go with a transition whose ends move alike.
    fn shift_each(&self, edit: &mut Transaction, offsets: IdMap<DVec2>) -> Outcome {
        let offset_of = |state: Option<EntityId>| edit.lineage(state?).find_map(|it| offsets.get(&it.id).copied());
        let bent = Vec::from_iter(edit.members_of(self.machine).filter_map(|entity| {
            let own = entity.components().transition.as_ref().filter(|it| !it.bends.is_empty())?;
            Some((entity.id, offset_of(own.from).filter(|it| Some(*it) == offset_of(own.to))?))
        }));
        for (id, by) in self.roots.iter().map(|id| (*id, offsets[id])).chain(bent) {
            edit.edit(id, |entity| {
                entity.edit_components(|it| {
                    it.state
                        .iter_mut()
                        .map(|it| &mut it.at)
                        .chain(it.transition.iter_mut().flat_map(|it| &mut it.bends))
                        .for_each(|at| *at += by)
                });
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Each with its least and its greatest place along an axis, from the first on.
    fn spans(&self, cx: &Context, axis: usize, least: usize) -> Outcome<Vec<(EntityId, [f64; 2])>> {
        if self.roots.len() < least {
            refuse!("Select at least {least} separate states.");
        }
        let sheet = cx.board.lay_out(cx.level(), self.machine);
        let span = |id: &EntityId| match sheet.as_ref().and_then(|it| it.symbol(*id)) {
            Some(symbol) => Ok((*id, [symbol.area.min[axis], symbol.area.max[axis]])),
            None => refuse!("{} is hidden or folded away.", cx.level().name_of(Some(*id))),
        };
        let mut spans = self.roots.iter().map(span).collect::<Outcome<Vec<_>>>()?;
        spans.sort_by(|(_, a), (_, b)| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        Ok(spans)
    }
}

pub(crate) fn nudge_states(cx: &mut Context, way: DVec2) -> Outcome {
    let states = States::selected(cx)?;
    cx.perform(states.label, |edit| states.shift(edit, way * GRID))
}

/// `share` is zero for their low sides, and one for their high ones.
pub(crate) fn line_up_states(cx: &mut Context, axis: usize, share: f64) -> Outcome {
    let states = States::selected(cx)?;
    let (spans, place) = (states.spans(cx, axis, 2)?, |[low, high]: [f64; 2]| low + (high - low) * share);
    let line = place(spans.iter().fold([f64::MAX, f64::MIN], |all, (_, own)| [all[0].min(own[0]), all[1].max(own[1])]));
    cx.perform("Line Up States", |edit| {
        states.shift_each(
            edit,
            spans.into_iter().map(|(id, own)| (id, DVec2::AXES[axis] * (line - place(own)))).collect(),
        )
    })
}

pub(crate) fn space_states(cx: &mut Context, axis: usize) -> Outcome {
    let states = States::selected(cx)?;
    let spans = states.spans(cx, axis, 3)?;
    let (mut next, end) = (spans[0].1[0], spans[spans.len() - 1].1[1]);
    let gap = (end - next - spans.iter().map(|(_, [low, high])| high - low).sum::<f64>()) / (spans.len() - 1) as f64;
    let offsets = spans.into_iter().map(|(id, [low, high])| {
        let by = (next - low).round();
        next += high - low + gap;
        (id, DVec2::AXES[axis] * by)
    });
    cx.perform("Space States", |edit| states.shift_each(edit, offsets.collect()))
}
