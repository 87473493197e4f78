use blockyard_level::InvalidLevel;
use blockyard_level::limits::ENTITY_LIMIT_TEXT;

use crate::VERSION;

/// Why a level could not be read, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("The file is empty.")]
    Empty,
    #[error("This is not a Blockyard level: {0}.")]
    NotALevel(String),
    #[error(
        "This level is from a newer Blockyard (format version {0}; this one reads up to {VERSION}). Reload to update."
    )]
    Newer(u64),
    #[error("{place}: {cause}.")]
    Invalid { place: String, cause: String },
    #[error("It is too large: {0}.")]
    TooLarge(&'static str),
    #[error("The link was cut short. Ask for the whole link, or for the level as a file.")]
    LinkCutShort,
    #[error("The link is damaged: {0}. Ask for it again, or for the level as a file.")]
    LinkDamaged(&'static str),
}

impl ReadError {
    pub(crate) const TOO_MANY_ENTITIES: Self = Self::TooLarge(ENTITY_LIMIT_TEXT);

    /// `place` names the record at an index.
    pub(crate) fn of_level(error: InvalidLevel, place: impl FnOnce(usize) -> String) -> Self {
        Self::invalid(error.index.map_or("In the level".into(), place), error.cause)
    }

    pub(crate) fn invalid(place: impl Into<String>, cause: impl ToString) -> Self {
        Self::Invalid { place: place.into(), cause: cause.to_string() }
    }
}

/// A JSON error's cause in the user's terms, without the position that serde appends.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    const LONGEST: usize = 300;
    if error.is_eof() {
        return "the text ends too early, so it may have been cut short".into();
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = cause
        .replace("unknown field", "unknown key")
        .replace("missing field", "missing key")
        .replace("duplicate field", "duplicate key")
        .replace("expected f64", "expected a number")
        .replace("expected u64", "expected a positive integer")
        .replace("expected u32", "expected a positive integer");
    cause.chars().take(LONGEST).collect()
}
