use crate::components::data::Data;
use crate::limits::LONGEST_WAIT;
use crate::property::Property;
use crate::property::definition::{amount, flag, named, one_of, pointer};
use crate::{EntityId, Variable};

/// On an event of its parent, it does an action to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub on: WireEvent,
    pub target: Option<EntityId>,
    pub action: WireAction,
    /// For `set` and `add`.
    pub value: f64,
    pub delay: f64,
    pub once: bool,
    /// It is tested when the event comes, before any delay.
    pub condition: Option<Condition>,
}

/// One that has lost its variable never holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub variable: Option<EntityId>,
    pub is: Comparison,
    pub value: f64,
}

named!(WireEvent {
    Take = "take" "Take",
    Use = "use" "Use",
    Enter = "enter" "Enter",
    Leave = "leave" "Leave",
    Die = "die" "Die",
    Spot = "spot" "Spot",
    Opened = "opened" "Opened",
    Closed = "closed" "Closed",
    End = "end" "End",
    Blocked = "blocked" "Blocked",
    Denied = "denied" "Denied",
    Change = "change" "Change",
    Done = "done" "Done",
    Begin = "begin" "Begin",
    Start = "start" "Start",
});

named!(WireAction {
    Open = "open" "Open",
    Close = "close" "Close",
    Toggle = "toggle" "Toggle",
    Lock = "lock" "Lock",
    Unlock = "unlock" "Unlock",
    Defeat = "defeat" "Defeat",
    Add = "add" "Add",
    Set = "set" "Set",
    Say = "say" "Say",
    Fire = "fire" "Fire",
    Go = "go" "Go to",
    Complete = "complete" "Complete",
    Play = "play" "Play",
    Stop = "stop" "Stop",
    Show = "show" "Show",
    Hide = "hide" "Hide",
    Enable = "enable" "Enable",
    Disable = "disable" "Disable",
    Teleport = "teleport" "Teleport",
});

named!(Comparison {
    AtLeast = ">=" "≥",
    AtMost = "<=" "≤",
    Equal = "==" "=",
    Unequal = "!=" "≠",
    Over = ">" ">",
    Under = "<" "<",
});

impl Condition {
    pub fn holds_for(&self, number: f64) -> bool {
        match self.is {
            Comparison::AtLeast => number >= self.value,
            Comparison::AtMost => number <= self.value,
            Comparison::Equal => number == self.value,
            Comparison::Unequal => number != self.value,
            Comparison::Over => number > self.value,
            Comparison::Under => number < self.value,
        }
    }

    pub fn at_least(variable: EntityId, value: f64) -> Self {
        Self { variable: Some(variable), value, ..Self::default() }
    }
}

impl Default for Condition {
    fn default() -> Self {
        Self { variable: None, is: Comparison::AtLeast, value: 1.0 }
    }
}

impl Default for Wire {
    fn default() -> Self {
        let (on, action) = (WireEvent::Start, WireAction::Show);
        Self { on, target: None, action, value: 1.0, delay: 0.0, once: false, condition: None }
    }
}

impl Wire {
    pub fn new(on: WireEvent, action: WireAction, target: EntityId) -> Self {
        Self { on, action, target: Some(target), ..Self::default() }
    }

    /// Whether it points at an entity, as its target or in its condition.
    pub fn needs(&self, is_it: impl Fn(EntityId) -> bool) -> bool {
        self.target.into_iter().chain(self.condition.and_then(|it| it.variable)).any(is_it)
    }
}

/// The properties of a component's `condition`.
macro_rules! conditional {
    ($key:literal) => {{
        use $crate::{Comparison, Condition, Variable};
        [
            Property::<Self>::switch(
                (concat!($key, ".if"), "Only if"),
                |it| it.condition.is_some(),
                |it, on| it.condition = on.then(Condition::default),
            ),
            Property::<Self>::reference(
                (concat!($key, ".if.variable"), "Variable"),
                Some(Variable::KEY),
                |it| it.condition?.variable,
                |it, variable| it.condition.get_or_insert_default().variable = variable,
            ),
            Property::<Self>::choice(
                (concat!($key, ".if.is"), "Is"),
                Comparison::OPTIONS,
                |it| Some(it.condition?.is as usize),
                |it, choice| it.condition.get_or_insert_default().is = Comparison::ALL[choice],
            ),
            Property::<Self>::number(
                (concat!($key, ".if.value"), "Number"),
                $crate::property::Unit::None,
                |_| Variable::VALUES,
                |it| Some(it.condition?.value),
                |it, value| it.condition.get_or_insert_default().value = value,
            ),
        ]
    }};
}
pub(crate) use conditional;

impl Data for Wire {
    const KEY: &str = "wire";
    const LABEL: &str = "Wire";

    fn properties() -> Vec<Property<Self>> {
        let own = [
            one_of!("wire.on", "On", on: WireEvent),
            pointer!("wire.target", "Target", target, None),
            one_of!("wire.do", "Do", action: WireAction),
            amount!("wire.value", "Value", value, None, Variable::VALUES),
            amount!("wire.delay", "Delay", delay, Seconds, 0.0..=LONGEST_WAIT),
            flag!("wire.once", "Only once", once),
        ];
        own.into_iter().chain(conditional!("wire")).collect()
    }

    fn file_bytes(&self) -> u64 {
        330
    }
}
