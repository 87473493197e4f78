//! Which entities have changed their look since the last frame.

use blockyard_level::EntityId;

#[derive(Clone, Debug, PartialEq)]
pub enum Repaint {
    Everything,
    /// When it is taken, they are in order and have no repeats.
    Only(Vec<EntityId>),
}

impl Repaint {
    pub(crate) fn add(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        if let Self::Only(pending) = self {
            let ids = Vec::from_iter(ids);
            // A hidden tab takes no repaints, and must not pile them up.
            if pending.len() + ids.len() > pending.capacity() {
                pending.sort();
                pending.dedup();
                pending.reserve(pending.len());
            }
            pending.extend(ids);
        }
    }

    pub(crate) fn tidy(&mut self) {
        if let Self::Only(pending) = self {
            pending.sort();
            pending.dedup();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repaints_that_are_never_taken_do_not_pile_up() {
        let mut repaint = Repaint::Only(Vec::new());
        (0..1000).for_each(|_| repaint.add((1..=100).map(EntityId)));
        assert!(matches!(repaint, Repaint::Only(pending) if pending.capacity() <= 400));
    }
}
