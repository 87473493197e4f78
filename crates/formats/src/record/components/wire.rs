use blockyard_level::{Comparison, Condition, EntityId, Outcome, Wire, WireAction, WireEvent};
use serde::{Deserialize, Serialize};

use crate::record::sparse::{Written, named_record};
use crate::record::usual::is_default;

named_record!(EventRecord for WireEvent { Start, Opened, Closed, Blocked, Denied, Enter, Leave, Use, Take, Spot, Die, Change, Begin, Done, End });
named_record!(ActionRecord for WireAction {
    Show, Hide, Enable, Disable, Teleport, Open, Close, Toggle, Lock, Unlock, Defeat, Set, Add, Say, Fire, Go, Complete, Play, Stop });
named_record!(ComparisonRecord for Comparison {
    AtLeast = ">=", AtMost = "<=", Equal = "==", Unequal = "!=", Over = ">", Under = "<"
});

/// On an event of the entity's parent, it does an action to a target.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a wire, as an object")]
pub(crate) struct WireRecord {
    on: EventRecord,
    /// The id of an entity.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<u64>,
    #[serde(rename = "do")]
    action: ActionRecord,
    /// For `set` and `add`. It is 1 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    /// Seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    delay: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    once: bool,
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    condition: Option<ConditionRecord>,
}

/// A test of a variable.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a condition, as an object")]
pub(crate) struct ConditionRecord {
    /// The id of a variable.
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<u64>,
    is: ComparisonRecord,
    value: f64,
}

impl Written<WireRecord> for Wire {
    fn write(&self) -> WireRecord {
        let has_value = matches!(self.action, WireAction::Set | WireAction::Add) || self.value != Self::default().value;
        WireRecord {
            on: self.on.write(),
            target: self.target.map(|id| id.0),
            action: self.action.write(),
            value: has_value.then_some(self.value),
            delay: self.delay,
            once: self.once,
            condition: self.condition.map(|_| self.condition.write()),
        }
    }

    fn read(record: WireRecord) -> Outcome<Self> {
        Ok(Self {
            on: Written::read(record.on)?,
            target: record.target.map(EntityId),
            action: Written::read(record.action)?,
            value: record.value.unwrap_or(Self::default().value) + 0.0,
            delay: record.delay + 0.0,
            once: record.once,
            condition: record.condition.map_or(Ok(None), Written::read)?,
        })
    }
}

/// None is the usual value, and so is never written.
impl Written<ConditionRecord> for Option<Condition> {
    fn write(&self) -> ConditionRecord {
        let Condition { variable, is, value } = self.unwrap_or_default();
        ConditionRecord { variable: variable.map(|id| id.0), is: is.write(), value }
    }

    fn read(ConditionRecord { variable, is, value }: ConditionRecord) -> Outcome<Self> {
        Ok(Some(Condition { variable: variable.map(EntityId), is: Written::read(is)?, value: value + 0.0 }))
    }
}
