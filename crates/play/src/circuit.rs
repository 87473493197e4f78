//! Wires and variables. Events go in, and out come the actions that are due, in order.

use std::collections::{BTreeMap, VecDeque};

use blockyard_level::{Condition, Entity, EntityId, IdMap, IdSet, Level, Variable, Wire, WireEvent};
use rustc_hash::FxHashMap;

use crate::{Fact, STEP};

/// That wires may raise in one step.
const MOST_EVENTS: usize = 10_000;
/// That may be looked at in one step, or wait on a delay. It is twice what a level may hold.
const MOST_WIRES: usize = 200_000;
const LONGEST_JOURNAL: usize = 1000;

/// An event, or a wire that has acted on one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Happening {
    pub time: f64,
    /// `None` for the level.
    pub source: Option<EntityId>,
    pub event: WireEvent,
    pub wire: Option<EntityId>,
}

#[derive(Clone, Copy)]
enum Job {
    Event(Option<EntityId>, WireEvent),
    /// A wire, by its place, whose delay is over.
    Due(usize),
}

#[derive(Default)]
pub(crate) struct Circuit {
    /// In the order of the outliner, each with its id and its source.
    wires: Vec<(EntityId, Option<EntityId>, Wire)>,
    listeners: FxHashMap<(Option<EntityId>, WireEvent), Vec<usize>>,
    /// Places in the outliner.
    ranks: IdMap<usize>,
    pub(crate) values: BTreeMap<EntityId, f64>,
    disabled: IdSet,
    /// The wires that have had their one turn, or were stopped.
    spent: IdSet,
    /// By their steps.
    delayed: BTreeMap<u64, Vec<usize>>,
    delayed_count: usize,
    step: u64,
    /// Each with the place in `acted` of what caused it.
    jobs: VecDeque<(Job, Option<usize>)>,
    /// The wires of the event in hand that are yet to have their turns, the next last.
    turns: (Vec<usize>, Option<usize>),
    /// The wires that have acted in this step, each with its cause.
    acted: Vec<(usize, Option<usize>)>,
    /// Of this step: events that wires raised, and wires that were looked at.
    work: (usize, usize),
    pub(crate) journal: VecDeque<Happening>,
    /// Those that are yet to be written in the diary.
    pub(crate) facts: Vec<Fact>,
    /// How often this step has had too much.
    floods: usize,
    /// Sentences.
    pub(crate) faults: Vec<String>,
}

impl Circuit {
    /// They must come in the order of the outliner.
    pub(crate) fn add(&mut self, level: &Level, entity: &Entity) {
        self.ranks.insert(entity.id, self.ranks.len());
        self.values.extend(entity.components().variable.map(|it| (entity.id, it.value)));
        let fault = level.fault_of(entity);
        if let Some(wire) = entity.components().wire.filter(|_| fault.is_none()) {
            let listeners = self.listeners.entry((entity.parent, wire.on)).or_default();
            if wire.on == WireEvent::Start && listeners.is_empty() {
                self.jobs.push_back((Job::Event(entity.parent, wire.on), None));
            }
            listeners.push(self.wires.len());
            self.wires.push((entity.id, entity.parent, wire));
        }
        self.faults.extend(fault);
    }

    pub(crate) fn is_enabled(&self, id: EntityId) -> bool {
        !self.disabled.contains(&id)
    }

    /// Says whether that changed it.
    pub(crate) fn set_enabled(&mut self, id: EntityId, on: bool) -> bool {
        if on { self.disabled.remove(&id) } else { self.disabled.insert(id) }
    }

    pub(crate) fn holds(&self, condition: Option<Condition>) -> bool {
        condition
            .is_none_or(|it| it.variable.and_then(|id| self.values.get(&id)).is_some_and(|value| it.holds_for(*value)))
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.delayed_count > 0
    }

    pub(crate) fn set_value(&mut self, id: EntityId, change: impl FnOnce(f64) -> f64) {
        if let Some(value) = self.values.get_mut(&id) {
            let new = change(*value).clamp(*Variable::VALUES.start(), *Variable::VALUES.end());
            if std::mem::replace(value, new) != new {
                self.raise(id, WireEvent::Change);
            }
        }
    }

    pub(crate) fn raise(&mut self, source: EntityId, event: WireEvent) {
        if self.is_enabled(source) {
            let cause = self.acted.len().checked_sub(1);
            self.work.0 += usize::from(cause.is_some());
            self.jobs.push_back((Job::Event(Some(source), event), cause));
        }
    }

    /// Lines up what has been raised with what is due. What follows from those comes after them all.
    pub(crate) fn begin(&mut self, step: u64) {
        let due = self.delayed.remove(&step).unwrap_or_default();
        (self.step, self.delayed_count) = (step, self.delayed_count - due.len());
        self.jobs.extend(due.into_iter().map(|wire| (Job::Due(wire), None)));
        self.jobs.make_contiguous().sort_by_cached_key(|(job, _)| {
            let (source, wire) = match *job {
                Job::Event(source, _) => (source, None),
                Job::Due(wire) => (self.wires[wire].1, Some(wire)),
            };
            (source.and_then(|id| self.ranks.get(&id)), wire)
        });
    }

    /// The next wire to act. What is raised before the next call counts as its doing.
    pub(crate) fn next(&mut self, level: &Level) -> Option<Wire> {
        loop {
            if self.work.0 > MOST_EVENTS || self.work.1 > MOST_WIRES {
                self.stop_flood(level);
            }
            if let Some(place) = self.turns.0.pop() {
                self.work.1 += 1;
                if self.takes_turn(place, level) {
                    return Some(self.act(place, self.turns.1));
                }
                continue;
            }
            match self.jobs.pop_front() {
                Some((Job::Due(place), _)) => return Some(self.act(place, None)),
                Some((Job::Event(source, event), cause)) => {
                    self.facts.extend(source.map(|id| Fact::Raised(id, event)));
                    match self.listeners.get(&(source, event)) {
                        Some(listeners) => self.turns = (listeners.iter().rev().copied().collect(), cause),
                        None if event == WireEvent::Change => {}
                        None => self.note(source, event, None),
                    }
                }
                None => {
                    self.acted.clear();
                    (self.work, self.floods) = ((0, 0), 0);
                    return None;
                }
            }
        }
    }

    /// Says whether it acts at once.
    fn takes_turn(&mut self, place: usize, level: &Level) -> bool {
        let (id, _, wire) = self.wires[place];
        if !self.holds(wire.condition) || self.spent.contains(&id) || !self.is_enabled(id) {
            return false;
        }
        self.spent.extend(wire.once.then_some(id));
        if wire.delay == 0.0 {
            return true;
        }
        if self.delayed_count == MOST_WIRES {
            self.stop(&[place], "More than 200,000 actions were waiting on delays", level);
        } else {
            let steps = (wire.delay / STEP).round().max(1.0) as u64;
            self.delayed.entry(self.step + steps).or_default().push(place);
            self.delayed_count += 1;
        }
        false
    }

    fn act(&mut self, place: usize, cause: Option<usize>) -> Wire {
        let (id, source, wire) = self.wires[place];
        self.acted.push((place, cause));
        self.note(source, wire.on, Some(id));
        self.facts.extend(wire.target.map(|target| Fact::Did { source, action: wire.action, target }));
        wire
    }

    fn note(&mut self, source: Option<EntityId>, event: WireEvent, wire: Option<EntityId>) {
        let happening = Happening { time: self.step as f64 * STEP, source, event, wire };
        if self.journal.back() != Some(&happening) {
            self.journal.drain(..usize::from(self.journal.len() == LONGEST_JOURNAL));
            self.journal.push_back(happening);
        }
    }

    /// Stops the loop that led to the latest action, or else the busiest wires. What the player did still counts.
    fn stop_flood(&mut self, level: &Level) {
        const BUSY: usize = 100;
        /// In one step, each of which has cost a flood.
        const MOST_LOOPS: usize = 8;
        let (mut chain, mut culprits) = (indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default(), Vec::new());
        for (place, _) in std::iter::successors(self.acted.last(), |(_, cause)| self.acted.get((*cause)?)) {
            if let (first, false) = chain.insert_full(*place) {
                culprits.extend(chain.drain(first..));
                break;
            }
        }
        culprits.sort_unstable();
        match culprits.is_empty() {
            false => self.stop(&culprits, "A loop of wires has no delay", level),
            true => {
                let mut turns = BTreeMap::<_, usize>::from_iter(chain.first().map(|last| (*last, BUSY)));
                self.acted.iter().for_each(|(place, _)| *turns.entry(*place).or_default() += 1);
                turns.retain(|_, turns| *turns >= BUSY);
                self.stop(&Vec::from_iter(turns.into_keys()), "More than 10,000 events came in one step", level)
            }
        }
        (self.work, self.floods) = ((0, 0), self.floods + 1);
        // A stopped loop runs dry by itself, and what else was under way goes on.
        if culprits.is_empty() || self.floods > MOST_LOOPS {
            self.jobs.retain(|(_, cause)| cause.is_none());
            self.turns.0.retain(|_| self.turns.1.is_none());
        }
    }

    fn stop(&mut self, places: &[usize], why: &str, level: &Level) {
        const MOST_NAMED: usize = 4;
        let wires = Vec::from_iter(places.iter().map(|place| self.wires[*place]));
        let named = wires
            .iter()
            .take(MOST_NAMED)
            .map(|(_, source, wire)| format!("\"{}\" of {}", level.sentence(*wire), level.name_of(*source)));
        let more = (wires.len() > MOST_NAMED).then(|| format!("{} more", wires.len() - MOST_NAMED));
        self.faults.push(format!("{why}, so Play has stopped {}.", Vec::from_iter(named.chain(more)).join(" and ")));
        self.spent.extend(wires.iter().map(|(id, ..)| *id));
    }
}
