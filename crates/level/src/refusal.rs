/// Why something was not done, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type Outcome<T = ()> = Result<T, Refusal>;

/// Returns early with a formatted [`Refusal`].
#[macro_export]
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::Refusal(format!($($reason)*)))
    };
}
