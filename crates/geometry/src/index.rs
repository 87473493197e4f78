use blockyard_level::EntityId;
use glam::DVec3;
use rstar::{AABB, ParentNode, RTree, RTreeNode, RTreeObject};
use rustc_hash::FxHashMap;

use crate::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry(EntityId, Bounds);

impl RTreeObject for Entry {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_corners(self.1.min.into(), self.1.max.into())
    }
}

/// Finds entities by where they are.
///
/// A drag changes the same entities on every frame, so changed ones wait in a plain list and
/// enter the tree only when [`Index::settle`] is called.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    tree: RTree<Entry>,
    unsettled: FxHashMap<EntityId, Unsettled>,
}

#[derive(Clone, Debug)]
struct Unsettled {
    in_tree: Option<Bounds>,
    now: Option<Bounds>,
}

impl Index {
    pub(crate) fn update(&mut self, id: EntityId, before: Option<Bounds>, now: Option<Bounds>) {
        self.unsettled.entry(id).or_insert(Unsettled { in_tree: before, now }).now = now;
    }

    pub(crate) fn settle(&mut self) {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.retain(|_, change| change.in_tree != change.now);
        let entering = unsettled.iter().filter_map(|(id, change)| Some(Entry(*id, change.now?)));
        // Past this share, building the tree anew is quicker than editing it.
        if unsettled.len() > self.tree.size() / 8 {
            let staying = self.tree.iter().filter(|entry| !unsettled.contains_key(&entry.0)).copied();
            self.tree = RTree::bulk_load(staying.chain(entering).collect());
            return;
        }
        for leaving in unsettled.iter().filter_map(|(id, change)| Some(Entry(*id, change.in_tree?))) {
            self.tree.remove(&leaving);
        }
        entering.for_each(|entry| self.tree.insert(entry));
    }

    /// Covers everything. Until the index settles, it also covers where things were.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let settled = (self.tree.size() > 0).then(|| bounds_of(self.tree.root()));
        self.unsettled.values().filter_map(|change| change.now).chain(settled).reduce(Bounds::union)
    }

    /// Visits each entity whose bounds pass `wanted`, which must also pass any bounds around them.
    pub(crate) fn search(&self, wanted: &impl Fn(Bounds) -> bool, visit: &mut impl FnMut(EntityId)) {
        for (id, change) in &self.unsettled {
            if change.now.is_some_and(wanted) {
                visit(*id);
            }
        }
        let mut pending: Vec<_> = self.tree.root().children().iter().collect();
        while let Some(node) = pending.pop() {
            match node {
                RTreeNode::Parent(parent) if wanted(bounds_of(parent)) => pending.extend(parent.children()),
                RTreeNode::Leaf(Entry(id, bounds)) if wanted(*bounds) && !self.unsettled.contains_key(id) => visit(*id),
                _ => {}
            }
        }
    }
}

fn bounds_of(node: &ParentNode<Entry>) -> Bounds {
    Bounds { min: DVec3::from(node.envelope().lower()), max: DVec3::from(node.envelope().upper()) }
}
