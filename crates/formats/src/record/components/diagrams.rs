//! Machines, flows and scenarios, and what is in them.

use blockyard_level::{
    Flow, FlowLink, Fragment, FragmentKind, Lifeline, Machine, Message, Objective, Outcome, Refusal, Scenario, State,
    Transition, Verb,
};

use crate::record::components::wire::ConditionRecord;
use crate::record::sparse::{Written, bare_record, named_record, sparse_record};

bare_record!(
    /// Its children are states and transitions.
    MachineRecord for Machine
);

sparse_record!(
    StateRecord for State {
        /// Pixels of the diagram, from its parent.
        at: [f64; 2] => true,
        initial: bool,
    }
);

sparse_record!(
    /// It is taken when it is fired, or once its time is up and its condition holds.
    TransitionRecord for Transition {
        from: u64,
        to: u64,
        /// Seconds.
        after: f64,
        condition: ConditionRecord as "if",
        /// Pixels of the diagram, from the machine.
        bends: Vec<[f64; 2]>,
    }
);

bare_record!(
    /// Its children are objectives, instances of prefabs that hold flows, and links.
    FlowRecord for Flow
);

bare_record!(ObjectiveRecord for Objective);

sparse_record!(
    LinkRecord for FlowLink {
        from: u64,
        to: u64,
        condition: ConditionRecord as "if",
    }
);

sparse_record!(
    /// Its children are lifelines, and in their order messages and fragments.
    ScenarioRecord for Scenario {
        /// The id of a Player Start.
        start: u64,
        /// Where it begins with no Player Start.
        feet: [f64; 3],
    }
);

sparse_record!(
    /// With no entity, it is the player's.
    LifelineRecord for Lifeline {
        entity: u64,
    }
);

sparse_record!(
    MessageRecord for Message {
        /// The id of a lifeline.
        from: u64,
        to: u64,
        /// `walk`, `wait`, an event or an action.
        verb: String as "do" => true,
        /// The id of the message that it answers.
        reply: u64,
        /// Of a wait.
        seconds: f64,
        run: bool,
        /// Places that the player went by.
        path: Vec<[f64; 3]>,
    }
);

named_record!(FragmentKindRecord for FragmentKind { Within, Loop, Never, AnyOrder, Alt, Branch });

sparse_record!(
    FragmentRecord for Fragment {
        kind: FragmentKindRecord => true,
        /// Of `within`.
        seconds: f64,
        /// Of `loop`.
        times: f64,
        /// Of a `branch`, which is a child of an `alt`.
        condition: ConditionRecord as "if",
    }
);

impl Written<String> for Verb {
    fn write(&self) -> String {
        self.key().into()
    }

    fn read(key: String) -> Outcome<Self> {
        let all = || Vec::from_iter(Self::all().map(Self::key)).join(", ");
        Self::all()
            .find(|it| it.key() == key)
            .ok_or_else(|| Refusal(format!("a message cannot do \"{key:.40}\". It does one of {}", all())))
    }
}
