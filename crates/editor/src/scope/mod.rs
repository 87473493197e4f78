//! What can be seen and picked right now: open groups, the phase and Isolate. None of it is in the level.

mod groups;
mod isolation;
mod phase;
mod selectable;

use blockyard_level::{ChangeSet, EntityId};
use rustc_hash::FxHashSet;

pub use self::phase::Phase;
use crate::Editor;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// Outermost first.
    open_groups: Vec<EntityId>,
    isolated: Option<FxHashSet<EntityId>>,
    /// The storeys that the viewer has taken off.
    lifted: FxHashSet<EntityId>,
    is_revealing: bool,
    phase: Phase,
    zones_layer: bool,
}

impl Editor {
    pub(crate) fn set_scope(&mut self, scope: Scope) {
        self.set_open_groups(scope.open_groups.clone());
        self.scope = scope;
    }

    pub(crate) fn follow_in_scope(&mut self, changes: &ChangeSet) {
        let open = self.scope.open_groups.clone();
        self.leave_groups_without(|level, group| {
            level.contains(group)
                && open.iter().take_while(|outer| **outer != group).all(|outer| level.is_within(group, *outer))
        });
        self.follow_in_isolation(changes);
    }
}
