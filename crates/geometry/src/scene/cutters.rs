//! Finds cutters by where they are. Equal ones in one place are filed as one pile, so that a heap of copies costs
//! each solid no more than one of them.

use std::collections::BTreeSet;

use blockyard_level::{EntityId, IdHashing};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::cut::OperandKey;
use crate::index::Index;
use crate::{Body, Bounds};

pub(super) type Bodies = IndexMap<EntityId, Body, IdHashing>;
pub(super) type Pile = BTreeSet<EntityId>;

#[derive(Clone, Debug, Default)]
pub(super) struct Cutters {
    piles: FxHashMap<OperandKey, Pile>,
    /// The first of each pile.
    index: Index,
}

fn key_of(cutter: &Body) -> OperandKey {
    OperandKey::new(cutter.form.as_ref().map_or(0, |form| form.uncut.number), cutter.pose)
}

impl Cutters {
    pub(super) fn is_empty(&self) -> bool {
        self.piles.is_empty()
    }

    pub(super) fn settle(&mut self) {
        self.index.settle();
    }

    /// Takes the body of `id` before and after a change, where that is a cutter.
    pub(super) fn replace(&mut self, id: EntityId, [before, after]: [Option<&Body>; 2]) {
        before.into_iter().for_each(|body| self.change_pile(body, |pile| pile.remove(&id)));
        after.into_iter().for_each(|body| self.change_pile(body, |pile| pile.insert(id)));
    }

    fn change_pile(&mut self, cutter: &Body, change: impl FnOnce(&mut Pile) -> bool) {
        let key = key_of(cutter);
        let pile = self.piles.entry(key).or_default();
        let old = pile.first().copied();
        change(pile);
        let new = pile.first().copied();
        if old != new {
            old.into_iter().for_each(|id| self.index.update(id, Some(cutter.bounds()), None));
            new.into_iter().for_each(|id| self.index.update(id, None, Some(cutter.bounds())));
        }
        if new.is_none() {
            self.piles.remove(&key);
        }
    }

    /// Visits each pile whose bounds pass `wanted`, with the body of its first.
    pub(super) fn search(
        &self,
        bodies: &Bodies,
        wanted: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(&Body, &Pile),
    ) {
        self.index.search(wanted, &mut |id| {
            if let Some((body, pile)) = bodies.get(&id).and_then(|body| Some((body, self.piles.get(&key_of(body))?))) {
                visit(body, pile);
            }
        });
    }
}
