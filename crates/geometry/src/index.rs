use blockyard_level::{EntityId, IdMap};
use glam::DVec3;
use rstar::{AABB, ParentNode, RStarInsertionStrategy, RTree, RTreeNode, RTreeObject, RTreeParams};

use crate::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry(EntityId, Bounds);

impl RTreeObject for Entry {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_bounds(self.1.min.into(), self.1.max.into())
    }
}

/// Wider nodes than the library's own are quicker to build and to sweep.
#[derive(Clone, Copy, Debug)]
struct Wide;

impl RTreeParams for Wide {
    const MIN_SIZE: usize = 5;
    const MAX_SIZE: usize = 16;
    const REINSERTION_COUNT: usize = 4;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

/// Finds entities by where they are.
///
/// A drag changes the same entities on every frame, so changed ones wait in a plain list and
/// enter the tree only when [`Index::settle`] is called.
#[derive(Clone, Debug, Default)]
pub struct Index {
    tree: RTree<Entry, Wide>,
    unsettled: IdMap<Unsettled>,
}

#[derive(Clone, Debug)]
struct Unsettled {
    in_tree: Option<Bounds>,
    now: Option<Bounds>,
}

impl Index {
    pub fn update(&mut self, id: EntityId, before: Option<Bounds>, now: Option<Bounds>) {
        self.unsettled.entry(id).or_insert(Unsettled { in_tree: before, now }).now = now;
    }

    pub fn settle(&mut self) {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.retain(|_, change| change.in_tree != change.now);
        let entering = unsettled.iter().filter_map(|(id, change)| Some(Entry(*id, change.now?)));
        // Past this share, building the tree anew is quicker than editing it.
        if unsettled.len() > self.tree.size() / 8 {
            let staying = self.tree.iter().filter(|entry| !unsettled.contains_key(&entry.0)).copied();
            self.tree = RTree::bulk_load_with_params(staying.chain(entering).collect());
            return;
        }
        for leaving in unsettled.iter().filter_map(|(id, change)| Some(Entry(*id, change.in_tree?))) {
            self.tree.remove(&leaving);
        }
        entering.for_each(|entry| self.tree.insert(entry));
    }

    /// Fills an index at once, with nothing left to settle.
    pub fn of(all: impl Iterator<Item = (EntityId, Bounds)>) -> Self {
        let tree = RTree::bulk_load_with_params(all.map(|(id, bounds)| Entry(id, bounds)).collect());
        Self { tree, unsettled: IdMap::default() }
    }

    /// Whether anything that has settled overlaps `bounds`.
    pub(crate) fn touches(&self, bounds: Bounds) -> bool {
        self.tree.locate_in_envelope_intersecting(Entry(EntityId(0), bounds).envelope()).next().is_some()
    }

    /// Covers everything. Until the index settles, it also covers where things were.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let settled = (self.tree.size() > 0).then(|| bounds_of(self.tree.root()));
        self.unsettled.values().filter_map(|change| change.now).chain(settled).reduce(Bounds::union)
    }

    /// Visits each entity whose bounds pass `wanted`, which must also pass any bounds around them.
    pub fn search(&self, wanted: &impl Fn(Bounds) -> bool, visit: &mut impl FnMut(EntityId)) {
        self.sweep(&|bounds| if wanted(bounds) { Overlap::Partly } else { Overlap::Outside }, &mut |id, _| visit(id));
    }

    /// Visits the entities whose bounds have an `entry`, about in that order. `visit` gives the entry past which none is wanted.
    pub(crate) fn approach(&self, entry: impl Fn(Bounds) -> Option<f64>, mut visit: impl FnMut(EntityId) -> f64) {
        let mut reach = f64::INFINITY;
        for (id, change) in &self.unsettled {
            if change.now.and_then(&entry).is_some_and(|entry| entry <= reach) {
                reach = visit(*id);
            }
        }
        let mut pending: Vec<(f64, &RTreeNode<Entry>)> = Vec::with_capacity(64);
        let mut children = self.tree.root().children();
        loop {
            let first = pending.len();
            for node in children {
                let bounds = match node {
                    RTreeNode::Parent(inner) => bounds_of(inner),
                    RTreeNode::Leaf(Entry(_, bounds)) => *bounds,
                };
                if let Some(entry) = entry(bounds).filter(|entry| *entry <= reach) {
                    pending.push((entry, node));
                }
            }
            pending[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            children = &[];
            match pending.pop() {
                None => return,
                Some((entry, _)) if entry > reach => {}
                Some((_, RTreeNode::Parent(inner))) => children = inner.children(),
                Some((_, RTreeNode::Leaf(Entry(id, _)))) if self.unsettled.contains_key(id) => {}
                Some((_, RTreeNode::Leaf(Entry(id, _)))) => reach = visit(*id),
            }
        }
    }

    /// Visits each entity that overlaps a region. Nothing inside bounds that are all in it is asked about.
    pub(crate) fn sweep(&self, overlap_of: &impl Fn(Bounds) -> Overlap, visit: &mut impl FnMut(EntityId, Overlap)) {
        for (id, change) in &self.unsettled {
            match change.now.map_or(Overlap::Outside, overlap_of) {
                Overlap::Outside => {}
                overlap => visit(*id, overlap),
            }
        }
        let mut pending = vec![(self.tree.root(), Overlap::Partly)];
        while let Some((parent, known)) = pending.pop() {
            let overlap_of = |bounds| if known == Overlap::Inside { known } else { overlap_of(bounds) };
            for node in parent.children() {
                match node {
                    RTreeNode::Parent(inner) => pending
                        .extend(Some((inner, overlap_of(bounds_of(inner)))).filter(|it| it.1 != Overlap::Outside)),
                    RTreeNode::Leaf(Entry(id, bounds)) => match overlap_of(*bounds) {
                        Overlap::Outside => {}
                        _ if self.unsettled.contains_key(id) => {}
                        overlap => visit(*id, overlap),
                    },
                }
            }
        }
    }
}

/// How much of some bounds is in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    Outside,
    /// Or perhaps outside, if that is hard to tell.
    Partly,
    Inside,
}

fn bounds_of(node: &ParentNode<Entry>) -> Bounds {
    Bounds { min: DVec3::from(node.envelope().lower()), max: DVec3::from(node.envelope().upper()) }
}
