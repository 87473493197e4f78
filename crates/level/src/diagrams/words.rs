//! What is in a diagram, in words.

use std::sync::Arc;

use crate::{
    Component, Condition, Entity, Fragment, FragmentKind, Level, Message, Transition, Verb, WireAction, WireEvent,
    format_number,
};

impl Level {
    /// Such as "if Keys ≥ 1".
    pub fn clause_of(&self, condition: Condition) -> String {
        format!("if {} {} {}", self.name_of(condition.variable), condition.is.label(), format_number(condition.value))
    }

    /// Such as "after 2 s".
    pub fn cause_of(&self, transition: &Transition) -> String {
        let after = (transition.after > 0.0).then(|| format!("after {} s", format_number(transition.after)));
        let clauses = Vec::from_iter(after.into_iter().chain(transition.condition.map(|it| self.clause_of(it))));
        if clauses.is_empty() { "when fired".into() } else { clauses.join(", ") }
    }

    fn words_of_message(&self, message: &Message) -> String {
        let [from, to] = [message.from, message.to].map(|lifeline| self.actor_of(lifeline));
        match message.verb {
            Verb::Wait => format!("wait {} s", format_number(message.seconds)),
            Verb::Walk if let (None, Some(end)) = (to, message.path.last()) => {
                format!("walk to ({})", end.round().to_array().map(|it| format_number(it + 0.0)).join(", "))
            }
            Verb::Walk => format!("walk to {}", self.name_of(to)),
            Verb::Event(event) if from.is_none() => format!("{} {}", event.key(), self.name_of(to)),
            Verb::Event(WireEvent::Take) => format!("{} is taken", self.name_of(from)),
            Verb::Event(event) => format!("{} {}", self.name_of(from), event.key()),
            Verb::Action(WireAction::Add) => format!("add to {}", self.name_of(to)),
            Verb::Action(action) => format!("{} {}", action.key(), self.name_of(to)),
        }
    }

    fn words_of_fragment(&self, Fragment { kind, seconds, times, condition }: Fragment) -> String {
        match kind {
            FragmentKind::Within => format!("within {} s", format_number(seconds)),
            FragmentKind::Loop => format!("loop {} times", format_number(times)),
            FragmentKind::Never => "never".into(),
            FragmentKind::AnyOrder => "in any order".into(),
            FragmentKind::Alt => "one of".into(),
            FragmentKind::Branch => condition.map_or("otherwise".into(), |it| self.clause_of(it)),
        }
    }

    /// What it says, whatever its name. `None` for what goes by its name alone.
    pub fn words_of(&self, entity: &Entity) -> Option<String> {
        let own = entity.components.as_deref().filter(|_| entity.is_placeless())?;
        match entity.diagram_role() {
            Some(Component::Transition | Component::Link) => {
                entity.ends().map(|ends| ends.map(|id| self.name_of(id)).join(" → "))
            }
            Some(Component::Lifeline) => {
                Some(own.lifeline?.entity.map_or("Player".into(), |id| self.name_of(Some(id))))
            }
            Some(Component::Message) => own.message.as_ref().map(|it| self.words_of_message(it)),
            Some(Component::Fragment) => own.fragment.map(|it| self.words_of_fragment(it)),
            Some(Component::Track) => own.track?.target.map(|id| self.name_of(Some(id))),
            Some(Component::Clip) => own.clip.as_ref().map(|it| self.words_of_clip(entity.id, it)),
            _ => own.wire.map(|wire| self.sentence(wire)),
        }
    }

    /// Why a part of a machine or a flow can never act, as a sentence that names it.
    pub(crate) fn fault_in_diagram(&self, entity: &Entity) -> Option<String> {
        let (own, role) = (entity.components(), entity.diagram_role()?);
        let is_in_flow = || entity.parent.and_then(|id| self.find(id)).is_some_and(|it| it.components().flow.is_some());
        let is_step_of_other = |step: &Arc<Entity>| {
            step.is_step()
                && step.parent.and_then(|id| self.find(id)).is_some_and(|it| it.components().flow.is_some())
                && self.inner_flow(step) != Some(entity.id)
        };
        let condition = own.transition.as_ref().and_then(|it| it.condition).or(own.link.and_then(|it| it.condition));
        let cause = match role {
            _ if entity.is_timed() => return self.fault_in_sequence(entity, role),
            Component::State if self.machine_of(entity.id).is_none() => "is in no machine",
            Component::Flow
                if self
                    .lineage(entity.id)
                    .skip(1)
                    .take_while(|it| !it.is_diagram())
                    .last()
                    .is_some_and(is_step_of_other) =>
            {
                "is a second flow in one step, so it does not wait for that"
            }
            Component::Objective if !is_in_flow() => "is in no flow",
            _ if condition.is_some_and(|it| it.variable.is_none()) => "is never taken, because it tests no variable",
            _ => return None,
        };
        Some(format!("The {} {} {cause}.", role.key(), self.title_of(entity)))
    }
}
