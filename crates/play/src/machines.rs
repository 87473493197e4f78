//! Which state each machine is in.

use blockyard_level::{Condition, Entity, EntityId, IdMap, Level, WireEvent};

use crate::STEP;
use crate::circuit::Circuit;

/// A transition that is taken by itself.
struct Exit {
    id: EntityId,
    steps: u64,
    condition: Option<Condition>,
}

#[derive(Default)]
pub(crate) struct Machines {
    /// In the order of the outliner, each with its active states from the outermost in, and the steps at which those began.
    all: Vec<(EntityId, Vec<(EntityId, u64)>)>,
    places: IdMap<usize>,
    /// By the state that they leave.
    exits: IdMap<Vec<Exit>>,
    /// A transition to an inner state is taken once in a stay. These have been, each in the stay that began at a step.
    spent: IdMap<u64>,
}

impl Machines {
    pub(crate) fn add(&mut self, entity: &Entity) {
        if entity.components().machine.is_some() {
            self.places.insert(entity.id, self.all.len());
            self.all.push((entity.id, Vec::new()));
        }
        let automatic = entity.components().transition.as_ref().filter(|it| it.after > 0.0 || it.condition.is_some());
        if let Some((transition, from)) = automatic.and_then(|it| Some((it, it.from?))) {
            let exit = Exit {
                id: entity.id,
                steps: (transition.after / STEP).round() as u64,
                condition: transition.condition,
            };
            self.exits.entry(from).or_default().push(exit);
        }
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = EntityId> {
        self.all.iter().flat_map(|(_, active)| active).map(|(id, _)| *id)
    }

    /// Leaves what does not hold a state, and enters down to it and on through initial states. It is entered anew.
    pub(crate) fn go(&mut self, level: &Level, state: EntityId, step: u64, circuit: &mut Circuit) {
        let Some(&place) =
            level.machine_of(state).filter(|id| circuit.is_enabled(*id)).and_then(|id| self.places.get(&id))
        else {
            return;
        };
        let (machine, active) = &mut self.all[place];
        let mut path = Vec::from_iter(level.lineage(state).map(|it| it.id).take_while(|id| id != machine));
        path.reverse();
        let kept = active.iter().zip(&path).take_while(|((own, _), id)| own == *id && **id != state).count();
        active.drain(kept..).rev().for_each(|(id, _)| circuit.raise(id, WireEvent::Leave));
        let inner = std::iter::successors(level.initial_state(state), |id| level.initial_state(*id));
        for id in path.drain(kept..).chain(inner) {
            active.push((id, step));
            circuit.raise(id, WireEvent::Enter);
        }
    }

    /// Takes a transition, if the state that it leaves is active.
    pub(crate) fn fire(&mut self, level: &Level, id: EntityId, step: u64, circuit: &mut Circuit) {
        let Some([Some(from), Some(to)]) = level.get(id).and_then(|it| it.ends()) else { return };
        let place = level.machine_of(from).and_then(|id| self.places.get(&id));
        if let Some(&(_, since)) = place.and_then(|place| self.all[*place].1.iter().find(|(own, _)| *own == from)) {
            self.spent.extend((from != to && level.is_within(to, from)).then_some((id, since)));
            self.go(level, to, step, circuit);
        }
    }

    /// Of a machine's active states, the innermost first, each with the step from which its time is up.
    fn open_exits<'a>(&'a self, place: usize, circuit: &'a Circuit) -> impl Iterator<Item = (EntityId, u64)> {
        let (machine, active) = &self.all[place];
        let exits = active
            .iter()
            .rev()
            .flat_map(|(id, since)| self.exits.get(id).into_iter().flatten().map(move |exit| (exit, since)));
        let open = exits.filter(|(exit, since)| {
            self.spent.get(&exit.id) != Some(*since)
                && circuit.is_enabled(*machine)
                && circuit.is_enabled(exit.id)
                && circuit.holds(exit.condition)
        });
        open.map(|(exit, since)| (exit.id, since + exit.steps))
    }

    pub(crate) fn are_busy(&self, circuit: &Circuit) -> bool {
        (0..self.all.len()).any(|place| self.open_exits(place, circuit).next().is_some())
    }

    /// Each machine starts, or takes at most one transition, so that no ring of them can hang a step.
    pub(crate) fn step(&mut self, level: &Level, step: u64, circuit: &mut Circuit) {
        for place in 0..self.all.len() {
            let due = self.open_exits(place, circuit).find(|(_, due)| *due <= step);
            match (due, &self.all[place]) {
                (Some((id, _)), _) => self.fire(level, id, step, circuit),
                (None, (machine, active)) if active.is_empty() => {
                    level.initial_state(*machine).into_iter().for_each(|first| self.go(level, first, step, circuit))
                }
                (None, _) => {}
            }
        }
    }
}
