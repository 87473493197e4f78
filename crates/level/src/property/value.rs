use crate::EntityId;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Switch(bool),
    Number(f64),
    Numbers(Vec<f64>),
    Text(String),
    Reference(Option<EntityId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    None,
    /// A whole number.
    Count,
    Metres,
    Degrees,
    Speed,
    Acceleration,
    Seconds,
}

impl Unit {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None | Self::Count => "",
            Self::Metres => " m",
            Self::Degrees => "°",
            Self::Speed => " m/s",
            Self::Seconds => " s",
            Self::Acceleration => " m/s²",
        }
    }
}

impl Value {
    /// What a reference points at.
    pub fn target(&self) -> Option<EntityId> {
        if let Self::Reference(target) = self { *target } else { None }
    }

    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(crate) fn numbers(&self) -> &[f64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Numbers(numbers) => numbers,
            _ => &[],
        }
    }
}
