//! Which entities have changed their look since the last frame.

use blockyard_level::EntityId;

use crate::Editor;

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

    fn tidy(&mut self) {
        if let Self::Only(pending) = self {
            pending.sort();
            pending.dedup();
        }
    }
}

impl Editor {
    /// The entities whose [`Self::appearance`] may have changed since this was last called.
    pub fn take_repaint(&mut self) -> Repaint {
        let (from, to) =
            (std::mem::replace(&mut self.painted_selection, self.selection.clone()), self.selection.clone());
        if !std::rc::Rc::ptr_eq(&from, &to) {
            let left = from.ids().filter(|id| !to.contains(*id));
            let joined = to.ids().filter(|id| !from.contains(*id));
            self.repaint_subtrees(left.chain(joined).chain(from.primary()).chain(to.primary()));
        }
        self.document.repaint.tidy();
        std::mem::replace(&mut self.document.repaint, Repaint::Only(Vec::new()))
    }

    pub(crate) fn repaint_subtrees(&mut self, roots: impl IntoIterator<Item = EntityId>) {
        if self.document.repaint != Repaint::Everything {
            let ids: Vec<_> = self.level().subtrees(roots).map(|entity| entity.id).collect();
            self.document.repaint.add(ids);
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
