//! Machines, flows and scenarios: what is in one, and how that hangs together. A sequence is a diagram of time.

pub(crate) mod check;
mod words;

use std::collections::BTreeSet;

use crate::property::Property;
use crate::{Component, Entity, EntityId, FlowLink, IdMap, IdSet, Level, Wire};

impl Component {
    pub fn is_diagram(self) -> bool {
        matches!(self, Self::Machine | Self::Flow | Self::Scenario | Self::Sequence)
    }

    /// The kind of diagram that it is, or is drawn in.
    pub fn diagram(self) -> Option<Self> {
        Some(match self {
            Self::Machine | Self::State | Self::Transition => Self::Machine,
            Self::Flow | Self::Objective | Self::Link => Self::Flow,
            Self::Scenario | Self::Lifeline | Self::Message | Self::Fragment => Self::Scenario,
            Self::Sequence | Self::Track | Self::Clip => Self::Sequence,
            _ => return None,
        })
    }
}

impl Entity {
    /// What it is in a diagram, or the diagram that it is.
    pub fn diagram_role(&self) -> Option<Component> {
        self.components.as_ref()?.present().find(|it| it.diagram().is_some())
    }

    pub fn is_diagram(&self) -> bool {
        self.diagram_role().is_some_and(Component::is_diagram)
    }

    pub fn is_in_diagram(&self) -> bool {
        self.diagram_role().is_some_and(|it| !it.is_diagram())
    }

    /// Whether it is a sequence, a track or a clip.
    pub fn is_timed(&self) -> bool {
        self.diagram_role().and_then(Component::diagram) == Some(Component::Sequence)
    }

    /// Whether a part of a diagram belongs directly in it.
    pub fn takes(&self, part: &Self) -> bool {
        let holder = |role: Component| if role == Component::Clip { Some(Component::Track) } else { role.diagram() };
        part.is_in_diagram() && part.diagram_role().and_then(holder) == self.diagram_role()
    }

    /// Where a transition, a link or a message is from and to.
    pub fn ends(&self) -> Option<[Option<EntityId>; 2]> {
        let own = self.components.as_deref()?;
        let of_transition = own.transition.as_ref().map(|it| [it.from, it.to]);
        of_transition
            .or(own.link.map(|it| [it.from, it.to]))
            .or(own.message.as_ref().map(|it| [it.from, it.to]))
            .filter(|_| self.is_placeless())
    }

    /// Whether it is a row of a scenario.
    pub fn is_row(&self) -> bool {
        matches!(self.diagram_role(), Some(Component::Message | Component::Fragment))
    }

    /// Whether it could be a step of a flow. A group stands for the flow that it holds.
    pub fn is_step(&self) -> bool {
        self.group.is_some() || matches!(self.diagram_role(), Some(Component::Objective | Component::Flow))
    }

    /// Whether it is deleted with the target of this reference, and does not just lose that.
    pub fn goes_with(&self, property: &Property<Self>) -> bool {
        let is_vital = |(key, field)| key == Component::Wire.key() || matches!(field, "from" | "to" | "entity");
        self.is_placeless() && property.path.split_once('.').is_some_and(is_vital)
    }
}

impl Level {
    /// The nearest diagram that is or holds an entity.
    pub fn diagram_of(&self, id: EntityId) -> Option<EntityId> {
        self.lineage(id).find(|it| it.is_diagram()).map(|it| it.id)
    }

    pub fn entities_under(&self, parent: impl Into<Option<EntityId>>) -> impl DoubleEndedIterator<Item = &Entity> {
        self.children(parent.into()).iter().filter_map(|id| self.find(id))
    }

    /// All under a diagram, parents first, but for what is under another that it holds.
    pub fn members_of(&self, diagram: EntityId) -> impl Iterator<Item = &Entity> {
        let mut pending = Vec::from_iter(self.entities_under(diagram).rev());
        std::iter::from_fn(move || {
            pending.pop().inspect(|it| pending.extend(self.entities_under(it.id).rev().filter(|_| !it.is_diagram())))
        })
    }

    /// Those directly in a machine or a state.
    pub fn states_in(&self, parent: EntityId) -> impl Iterator<Item = &Entity> {
        self.entities_under(parent).filter(|it| it.components().state.is_some())
    }

    pub fn initial_state(&self, parent: EntityId) -> Option<EntityId> {
        let flagged = self.states_in(parent).find(|it| it.components().state.is_some_and(|state| state.initial));
        flagged.or_else(|| self.states_in(parent).next()).map(|it| it.id)
    }

    /// The machine that a state is in, with nothing but states between them.
    pub fn machine_of(&self, state: EntityId) -> Option<EntityId> {
        self.lineage(state)
            .find(|it| it.components().state.is_none())
            .filter(|it| it.components().machine.is_some())
            .map(|it| it.id)
    }

    pub fn steps_of(&self, flow: impl Into<Option<EntityId>>) -> impl Iterator<Item = &Entity> {
        self.entities_under(flow).filter(|it| it.is_step())
    }

    pub fn links_of(
        &self,
        flow: impl Into<Option<EntityId>>,
    ) -> impl Iterator<Item = (EntityId, [EntityId; 2], FlowLink)> {
        self.entities_under(flow).filter_map(|it| {
            let link = it.components().link.filter(|_| it.is_placeless())?;
            Some((it.id, [link.from?, link.to?], link))
        })
    }

    /// The flow that a step stands for, if it is no objective.
    pub fn inner_flow(&self, step: &Entity) -> Option<EntityId> {
        self.subtrees(step.components().objective.is_none().then_some(step.id))
            .find(|it| it.components().flow.is_some())
            .map(|it| it.id)
    }

    /// Each step's column, which is the length of the longest path to it. The error is the newest link in a cycle.
    pub fn columns_of(&self, flow: impl Into<Option<EntityId>> + Copy) -> Result<IdMap<usize>, EntityId> {
        let (mut onward, mut waits) =
            (IdMap::<Vec<EntityId>>::default(), IdMap::from_iter(self.steps_of(flow).map(|it| (it.id, 0))));
        for (_, [from, to], _) in self.links_of(flow) {
            onward.entry(from).or_default().push(to);
            *waits.entry(to).or_default() += 1;
        }
        let mut ready = Vec::from_iter(waits.iter().filter(|(_, count)| **count == 0).map(|(id, _)| *id));
        let mut columns = IdMap::from_iter(ready.iter().map(|id| (*id, 0)));
        while let Some(from) = ready.pop() {
            for to in onward.remove(&from).unwrap_or_default() {
                columns.insert(to, columns.get(&to).copied().unwrap_or(0).max(columns[&from] + 1));
                waits.entry(to).and_modify(|count| *count -= 1);
                ready.extend((waits[&to] == 0).then_some(to));
            }
        }
        // Going back along links that were never reached ends in the cycle.
        let mut back = IdMap::from_iter(
            self.links_of(flow)
                .filter(|(_, [from, _], _)| onward.contains_key(from))
                .map(|(id, [from, to], _)| (to, (id, from, to))),
        );
        let first = back.keys().min().copied().and_then(|step| back.remove(&step));
        let way = Vec::from_iter(std::iter::successors(first, |(_, from, _)| back.remove(from)));
        let cycle = way.iter().skip_while(|(.., to)| way.last().is_some_and(|(_, from, _)| from != to));
        cycle.map(|(link, ..)| *link).max().map_or(Ok(columns), Err)
    }

    /// Some roots, and after them the transitions and links that are outside those but have both ends within.
    pub fn with_arrows(&self, roots: &[EntityId]) -> Vec<EntityId> {
        let is_node = |id: &EntityId| {
            self.find(*id).is_some_and(|it| (it.is_in_diagram() || it.is_step()) && self.diagram_of(*id).is_some())
        };
        let within = IdSet::from_iter(self.subtrees(roots.iter().copied().filter(is_node)).map(|it| it.id));
        let joins = |it: &Entity| {
            !it.is_row()
                && it.ends().is_some_and(|ends| ends.iter().all(|id| id.is_some_and(|id| within.contains(&id))))
        };
        let arrows = within
            .iter()
            .flat_map(|id| self.holders_of(*id))
            .filter(|id| !within.contains(id) && self.find(*id).is_some_and(joins));
        roots.iter().copied().chain(BTreeSet::from_iter(arrows)).collect()
    }

    /// The entity that a lifeline stands for. `None` is the player.
    pub fn actor_of(&self, lifeline: Option<EntityId>) -> Option<EntityId> {
        self.find(lifeline?)?.components().lifeline?.entity
    }

    /// The wires that are children of an entity, and nothing else.
    pub fn wire_rows(&self, source: EntityId) -> impl Iterator<Item = (EntityId, Wire)> {
        self.entities_under(source).filter_map(|it| Some((it.id, it.as_wire()?)))
    }
}
