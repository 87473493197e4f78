use std::any::Any;

use crate::Pending;

/// It is let go when this is dropped.
pub type Lock = Box<dyn Any>;

/// The other tabs. Each level has a lock, which its editor holds.
///
/// The revision check in each write is what keeps edits safe. The lock only saves tabs from running into it.
pub trait Peers {
    /// `None` if another tab has it, unless this `steals`. Where there are no locks, every tab gets one.
    fn lock(&self, level: &str, steals: bool, when_stolen: Box<dyn FnOnce()>) -> Pending<'static, Option<Lock>>;

    /// Ends once no tab holds the lock. `None` where there are no locks.
    fn unlocked(&self, level: &str) -> Option<Pending<'static, ()>>;

    /// The other tabs give this to [`crate::following::hear_of_write`].
    fn announce(&self, level: &str);
}
