//! Which objectives have begun, and which are done.

use std::collections::VecDeque;

use blockyard_level::{Condition, Entity, EntityId, IdMap, IdSet, Level, WireEvent};

use crate::circuit::Circuit;

#[derive(Default)]
struct Step {
    flow: Option<EntityId>,
    /// How many links to it come from what is not done.
    waits: usize,
    conditions: Vec<Condition>,
    onward: Vec<EntityId>,
}

#[derive(Default)]
pub(crate) struct Flows {
    steps: IdMap<Step>,
    /// For each flow, how many of its steps are not done.
    left: IdMap<usize>,
    /// For a flow that is a step of another, that step.
    outer: IdMap<EntityId>,
    /// All that leads to these is done. They begin once their conditions hold.
    ready: VecDeque<EntityId>,
    /// And not done, in the order that they began.
    begun: indexmap::IndexSet<EntityId, rustc_hash::FxBuildHasher>,
    /// What has been completed, perhaps before it began.
    completed: IdSet,
}

impl Flows {
    /// They must come in the order of the outliner.
    pub(crate) fn add(&mut self, level: &Level, flow: &Entity, circuit: &mut Circuit) {
        if flow.components().flow.is_none() {
            return;
        }
        for step in level.steps_of(flow.id) {
            self.steps.entry(step.id).or_default().flow = Some(flow.id);
            self.outer.extend(level.inner_flow(step).map(|inner| (inner, step.id)));
        }
        for (_, [from, to], link) in level.links_of(flow.id) {
            self.steps.entry(from).or_default().onward.push(to);
            let to = self.steps.entry(to).or_default();
            to.waits += 1;
            to.conditions.extend(link.condition);
        }
        self.left.insert(flow.id, level.steps_of(flow.id).count());
        if !self.outer.contains_key(&flow.id) {
            self.start(level, flow.id, circuit);
        }
    }

    fn start(&mut self, level: &Level, flow: EntityId, circuit: &mut Circuit) {
        self.ready.extend(level.steps_of(flow).map(|it| it.id).filter(|id| self.steps[id].waits == 0));
        if self.left[&flow] == 0 {
            self.end(flow, circuit);
        }
    }

    fn end(&mut self, flow: EntityId, circuit: &mut Circuit) {
        let outer = self.outer.get(&flow).copied();
        if outer != Some(flow) {
            circuit.raise(flow, WireEvent::Done);
        }
        outer.into_iter().for_each(|step| self.complete(step, circuit));
    }

    pub(crate) fn is_done(&self, id: EntityId) -> bool {
        self.completed.contains(&id) && !self.steps.contains_key(&id)
    }

    pub(crate) fn begun(&self) -> impl Iterator<Item = EntityId> {
        self.begun.iter().copied()
    }

    /// One that has yet to begin is done as soon as it does.
    pub(crate) fn complete(&mut self, id: EntityId, circuit: &mut Circuit) {
        self.completed.insert(id);
        if !self.begun.shift_remove(&id) {
            return;
        }
        circuit.raise(id, WireEvent::Done);
        let Step { flow, onward, .. } = self.steps.remove(&id).unwrap_or_default();
        for next in onward {
            let step = self.steps.entry(next).or_default();
            step.waits -= 1;
            self.ready.extend((step.waits == 0).then_some(next));
        }
        if let Some(flow) = flow
            && *self.left.entry(flow).and_modify(|left| *left -= 1).or_default() == 0
        {
            self.end(flow, circuit);
        }
    }

    fn may_begin(&self, id: EntityId, circuit: &Circuit) -> bool {
        let Step { flow, conditions, .. } = &self.steps[&id];
        flow.is_some_and(|flow| circuit.is_enabled(flow)) && conditions.iter().all(|it| circuit.holds(Some(*it)))
    }

    pub(crate) fn are_busy(&self, circuit: &Circuit) -> bool {
        self.ready.iter().any(|id| self.may_begin(*id, circuit))
    }

    pub(crate) fn step(&mut self, level: &Level, circuit: &mut Circuit) {
        let mut held = VecDeque::new();
        while let Some(step) = self.ready.pop_front().and_then(|id| level.get(id)) {
            if !self.may_begin(step.id, circuit) {
                held.push_back(step.id);
                continue;
            }
            self.begun.insert(step.id);
            circuit.raise(step.id, WireEvent::Begin);
            match level.inner_flow(step) {
                Some(inner) => self.start(level, inner, circuit),
                None if step.components().objective.is_none() || self.completed.contains(&step.id) => {
                    self.complete(step.id, circuit)
                }
                None => {}
            }
        }
        self.ready = held;
    }
}
