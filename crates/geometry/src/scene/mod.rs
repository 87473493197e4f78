mod cutters;
mod cutting;
mod joints;
mod queue;

use std::collections::BTreeSet;
use std::rc::Rc;

use blockyard_level::{Change, ChangeSet, Entity, EntityId, IdSet, Level, Pose, World};
use rustc_hash::{FxHashMap, FxHashSet};

use self::cutters::{Bodies, Cutters};
use self::queue::Cutting;
use crate::form::Forms;
use crate::index::{Index, Overlap};
use crate::prop::Trees;
use crate::{Body, Bounds, Hit, Ray};

/// Past this many changed cutters, filing the changes is quicker than searching through them for each.
const FEW_CUTTERS: usize = 32;

/// Every entity's body in world space, kept up to date from change sets.
///
/// A cut that no other solid has had waits for [`Self::cut_some`], and until then its solid keeps the mesh that it had.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Dense, so that those of neighbouring ids are neighbours in memory.
    bodies: Bodies,
    /// Those that are hidden, locked, grouped or cutters. Asking this is quicker than reading each body.
    restricted: IdSet,
    index: Index,
    /// The cutters alone, so that a level with few pays little for them.
    cutters: Cutters,
    /// The rooms that are open to each other.
    joined: IdSet,
    cutting: Cutting,
    forms: Rc<Forms>,
    /// The entities that have components, by their origins.
    fixtures: FxHashMap<EntityId, Place>,
    fixture_index: Index,
    /// Those among them that are areas or measurements.
    annotations: BTreeSet<EntityId>,
    /// Those that are notes or kept routes.
    remarks: BTreeSet<EntityId>,
    diagrams: BTreeSet<EntityId>,
    sequences: BTreeSet<EntityId>,
    /// The entities that act in Play, with or without a place.
    logic: BTreeSet<EntityId>,
    trees: Trees,
}

/// Where an entity is in the world, and what it takes from its ancestors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub pose: Pose,
    pub hidden: bool,
    pub locked: bool,
    pub grouped: bool,
}

impl Place {
    fn through(self, entity: &Entity) -> Self {
        Self {
            pose: self.pose * entity.pose,
            hidden: self.hidden || entity.hidden,
            locked: self.locked || entity.locked,
            grouped: self.grouped || entity.group.is_some(),
        }
    }

    fn by_children_of(level: &Level, parent: Option<EntityId>) -> Self {
        let Some(parent) = parent else { return Self::default() };
        let ancestors: Vec<_> = level.lineage(parent).collect();
        ancestors.into_iter().rev().fold(Self::default(), |inherited, entity| inherited.through(entity))
    }
}

/// One pass of [`Scene::update`].
struct Update<'a> {
    level: &'a Level,
    reshaped: FxHashSet<EntityId>,
    refreshed: Vec<EntityId>,
    /// Where cutters that changed were, and where they are.
    disturbed: Vec<Bounds>,
    /// The index is then built in one go at the end.
    is_first: bool,
}

impl Scene {
    /// With every cut made, unless the level is past the limit on cutting.
    pub fn new(level: &Level) -> Self {
        let mut scene = Self::waiting(level);
        scene.cut_some(level, u64::MAX);
        scene
    }

    /// With its cuts counted, and waiting to be made.
    pub fn waiting(level: &Level) -> Self {
        let mut scene = Self::uncut(level);
        if !scene.cutters.is_empty() || !scene.joined.is_empty() {
            scene.review(level, level.walk().map(|entity| entity.id).collect());
        }
        scene
    }

    /// With no cuts made, which is enough for bounds.
    pub fn uncut(level: &Level) -> Self {
        let mut scene = Self::default();
        scene.bodies.reserve(level.solid_count());
        let mut update = Update {
            level,
            reshaped: FxHashSet::default(),
            refreshed: Vec::new(),
            disturbed: Vec::new(),
            is_first: true,
        };
        for root in level.children(None).iter().filter_map(|id| level.get(id)) {
            scene.refresh(&mut update, root, Place::default(), true);
        }
        scene.index = Index::of(scene.bodies().map(|(id, body)| (id, body.bounds())));
        scene.settle();
        scene
    }

    /// Catches up with `level`, which differs from what the scene last saw only in what `change_sets`
    /// touched. Returns the entities that it looked at again.
    pub fn update(&mut self, level: &Level, change_sets: &[&ChangeSet]) -> Vec<EntityId> {
        let changes = || change_sets.iter().flat_map(|changes| changes.entities());
        let beyond_poses =
            change_sets.iter().filter(|changes| !changes.only_moves()).flat_map(|changes| changes.entities());
        let reshaped = beyond_poses.filter(|change| !keeps_shape(change)).map(|change| change.id).collect();
        let has_children = |change: &&Change| !level.children(Some(change.id)).is_empty();
        let carrying: FxHashSet<_> =
            changes().filter(has_children).filter(|change| reaches_children(change)).map(|change| change.id).collect();
        let mut update = Update { level, reshaped, refreshed: Vec::new(), disturbed: Vec::new(), is_first: false };
        let mut ids: Vec<_> = changes().map(|change| change.id).collect();
        if change_sets
            .iter()
            .filter_map(|it| it.settings())
            .any(|it| it.classes.is_some() || it.world.as_deref().is_some_and(resizes_figures))
        {
            ids.extend(self.fixtures.keys());
        }
        ids.sort();
        ids.dedup();
        for id in ids {
            let Some(entity) = level.get(id) else {
                self.set(&mut update, id, None);
                self.set_fixture(id, None);
                self.logic.remove(&id);
                self.remarks.remove(&id);
                self.diagrams.remove(&id);
                self.sequences.remove(&id);
                self.annotations.remove(&id);
                self.restricted.remove(&id);
                continue;
            };
            if !level.ancestors(entity).any(|ancestor| carrying.contains(&ancestor.id)) {
                self.refresh(&mut update, entity, Place::by_children_of(level, entity.parent), carrying.contains(&id));
            }
        }
        if update.disturbed.len() > 2 * FEW_CUTTERS {
            self.settle();
        }
        let mut affected = update.refreshed.clone();
        if !update.disturbed.is_empty() {
            let disturbed = Index::of(update.disturbed.into_iter().map(|bounds| (EntityId(0), bounds)));
            self.index.search(&|bounds| disturbed.touches(bounds), &mut |id| affected.push(id));
            affected.sort_unstable();
            affected.dedup();
        }
        [update.refreshed, self.review(level, affected)].concat()
    }

    /// Files what has changed into the spatial index. Queries are right without it, only slower.
    pub fn settle(&mut self) {
        self.index.settle();
        self.cutters.settle();
        self.fixture_index.settle();
    }

    fn refresh(&mut self, update: &mut Update, entity: &Entity, outer: Place, with_children: bool) {
        let (level, id) = (update.level, entity.id);
        let own = outer.through(entity);
        let known_form = self.body(id).and_then(|body| body.form.clone()).filter(|_| !update.reshaped.contains(&id));
        let body = Body::of((entity, level), own.pose, known_form, (&self.forms, &mut self.trees));
        if body.as_ref().is_some_and(|body| own.hidden || own.locked || own.grouped || body.is_cutter()) {
            self.restricted.insert(id);
        } else {
            self.restricted.remove(&id);
        }
        self.set(update, id, body.map(|body| Body { hidden: own.hidden, locked: own.locked, ..body }));
        self.set_fixture(id, entity.components.as_ref().filter(|_| !entity.is_placeless()).map(|_| own));
        match entity.components.as_ref().is_some_and(|it| it.has_logic()) {
            true => self.logic.insert(id),
            false => self.logic.remove(&id),
        };
        match entity.components().area.is_some() || entity.components().measurement.is_some() {
            true => self.annotations.insert(id),
            false => self.annotations.remove(&id),
        };
        match entity.components().note.is_some() || entity.components().route.is_some() {
            true => self.remarks.insert(id),
            false => self.remarks.remove(&id),
        };
        match entity.components().sequence.is_some() {
            true => self.sequences.insert(id),
            false => self.sequences.remove(&id),
        };
        match entity.is_diagram() && !entity.is_timed() {
            true => self.diagrams.insert(id),
            false => self.diagrams.remove(&id),
        };
        if with_children {
            for child in level.children(Some(id)).iter().filter_map(|id| level.get(id)) {
                self.refresh(update, child, own, true);
            }
        }
    }

    fn set(&mut self, update: &mut Update, id: EntityId, body: Option<Body>) {
        let now = body.as_ref().map(Body::bounds);
        let before = match body {
            Some(body) => self.bodies.insert(id, body),
            None => self.bodies.swap_remove(&id),
        };
        if !update.is_first {
            self.index.update(id, before.as_ref().map(Body::bounds), now);
        }
        let after = self.bodies.get(&id);
        self.cutting.count_triangles(before.as_ref(), after);
        let cutters = [before.as_ref(), after].map(|body| body.filter(|body| body.is_cutter()));
        self.cutters.replace(id, cutters);
        update.disturbed.extend(cutters.into_iter().flatten().map(Body::bounds).filter(|_| !update.is_first));
        let is_joined = update.level.get(id).and_then(|it| it.solid.as_ref()).is_some_and(|solid| solid.joined);
        let was_joined =
            if is_joined { !self.joined.insert(id) } else { !self.joined.is_empty() && self.joined.remove(&id) };
        if (is_joined || was_joined) && !update.is_first {
            update.disturbed.extend(before.iter().chain(after).map(|body| body.bounds().grown(joints::WIDEST_GAP)));
        }
        update.refreshed.push(id);
    }

    fn set_fixture(&mut self, id: EntityId, place: Option<Place>) {
        let before = match place {
            Some(place) => self.fixtures.insert(id, place),
            None => self.fixtures.remove(&id),
        };
        if before.or(place).is_some() {
            let [before, now] = [before, place].map(|place| place.map(|place| Bounds::point(place.pose.translation)));
            self.fixture_index.update(id, before, now);
        }
    }

    /// Where an entity that has components is.
    pub fn fixture(&self, id: EntityId) -> Option<Place> {
        self.fixtures.get(&id).copied()
    }

    /// The entities with components whose origins pass `wanted`, in the order of their ids.
    pub fn fixtures_where(&self, wanted: impl Fn(Bounds) -> bool) -> Vec<(EntityId, Place)> {
        let mut found = Vec::new();
        self.fixture_index.search(&wanted, &mut |id| found.extend(self.fixture(id).map(|place| (id, place))));
        found.sort_unstable_by_key(|(id, _)| *id);
        found
    }

    /// The areas and the kept measurements, in the order of their ids.
    pub fn annotations(&self) -> impl Iterator<Item = EntityId> {
        self.annotations.iter().copied()
    }

    /// The notes and the kept routes, in the order of their ids.
    pub fn remarks(&self) -> impl DoubleEndedIterator<Item = EntityId> {
        self.remarks.iter().copied()
    }

    /// The machines, flows and scenarios, in the order of their ids.
    pub fn diagrams(&self) -> impl DoubleEndedIterator<Item = EntityId> {
        self.diagrams.iter().copied()
    }

    /// In the order of their ids.
    pub fn sequences(&self) -> impl DoubleEndedIterator<Item = EntityId> {
        self.sequences.iter().copied()
    }

    /// The body that a solid would have as `record` says, at `pose`. One that is cut keeps its shape, so it has none.
    pub fn reshaped(&self, level: &Level, record: &Entity, pose: Pose) -> Option<Body> {
        let is_whole = record.solid.is_some() && self.body(record.id).is_none_or(|it| !it.is_cut());
        is_whole.then(|| Body::of((record, level), pose, None, (&self.forms, &mut Trees::default())))?
    }

    /// The entities that act in Play, in the order of their ids.
    pub fn logic(&self) -> impl ExactSizeIterator<Item = EntityId> {
        self.logic.iter().copied()
    }

    /// For Play's copy, which is never updated or cut again. Gives the body that was there.
    pub fn swap_body(&mut self, id: EntityId, body: Option<Body>) -> Option<Body> {
        let now = body.as_ref().map(Body::bounds);
        let before = match body {
            Some(body) => self.bodies.insert(id, body),
            None => self.bodies.swap_remove(&id),
        };
        self.index.update(id, before.as_ref().map(Body::bounds), now);
        before
    }

    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.bodies.get(&id)
    }

    /// Whether an entity has a body that is hidden, locked, grouped or a cutter.
    pub fn is_restricted(&self, id: EntityId) -> bool {
        self.restricted.contains(&id)
    }

    pub fn has_restricted(&self) -> bool {
        !self.restricted.is_empty()
    }

    pub fn has_fixtures(&self) -> bool {
        !self.fixtures.is_empty()
    }

    /// In no particular order.
    pub fn bodies(&self) -> impl Iterator<Item = (EntityId, &Body)> {
        self.bodies.iter().map(|(id, body)| (*id, body))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.index.bounds()
    }

    /// The bounds of an entity and all under it, as [`Self::measure`] gives them.
    pub fn subtree_bounds(&self, level: &Level, id: EntityId) -> Bounds {
        self.measure(level, [id], |_, _| true).unwrap_or_else(|| Bounds::point(level.world_pose(id).translation))
    }

    /// The bounds of the most solid among some entities and all under them, of those that `counts` passes.
    /// So an icon counts only where there is nothing else. `None` where nothing has a body.
    pub fn measure(
        &self,
        level: &Level,
        roots: impl IntoIterator<Item = EntityId>,
        counts: impl Fn(EntityId, &Body) -> bool,
    ) -> Option<Bounds> {
        let mut found = [None::<Bounds>; 3];
        let mut add = |id| {
            if let Some(body) = self.body(id).filter(|body| counts(id, body)) {
                let own = &mut found[if body.is_surface() { 0 } else { 2 - usize::from(body.is_cutter()) }];
                *own = Some(own.map_or(body.bounds(), |bounds| bounds.union(body.bounds())));
            }
        };
        for root in roots {
            match level.children(Some(root)).is_empty() {
                true => add(root),
                false => level.subtrees([root]).for_each(|entity| add(entity.id)),
            }
        }
        found.into_iter().flatten().next()
    }

    /// Visits each body whose bounds pass `wanted`, which must also pass any bounds around them.
    pub fn search(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(EntityId, &Body)) {
        self.index.search(&wanted, &mut |id| self.body(id).into_iter().for_each(|body| visit(id, body)));
    }

    /// The bodies whose bounds are all in a window of the view, and those that only may have a share in it.
    pub fn within(&self, window: &crate::Window) -> [Vec<EntityId>; 2] {
        let mut found = [Vec::new(), Vec::new()];
        self.index.sweep(&|bounds| window.overlap_of(bounds), &mut |id, overlap| {
            found[usize::from(overlap != Overlap::Inside)].push(id)
        });
        found
    }

    /// As [`Self::search`], among the cutters alone.
    pub fn search_cutters(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(EntityId, &Body)) {
        self.cutters.search(&self.bodies, &wanted, &mut |_, pile| {
            pile.iter().filter_map(|id| Some((*id, self.body(*id)?))).for_each(|(id, body)| visit(id, body))
        });
    }

    /// The nearest body on `ray` that `accept` lets through. Where faces coincide, the newest wins.
    pub fn cast(&self, ray: Ray, accept: impl Fn(EntityId, &Body) -> bool) -> Option<Hit> {
        const COINCIDENT: f64 = 1e-7;
        let mut nearest = None::<Hit>;
        self.index.approach(ray.entries(COINCIDENT), |id| {
            if let Some(hit) = self.body(id).filter(|body| accept(id, body)).and_then(|body| body.cast(id, ray)) {
                let beats = |best: Hit| {
                    hit.distance < best.distance - COINCIDENT
                        || (hit.distance <= best.distance + COINCIDENT && id > best.id)
                };
                nearest = if nearest.is_none_or(beats) { Some(hit) } else { nearest };
            }
            nearest.map_or(f64::INFINITY, |hit| hit.distance + COINCIDENT)
        });
        nearest
    }
}

fn resizes_figures([before, after]: &[World; 2]) -> bool {
    (before.player.height, before.quake_scale) != (after.player.height, after.quake_scale)
}

fn keeps_shape(change: &Change) -> bool {
    let [before, after] = [&change.before, &change.after].map(|entity| entity.as_ref()?.solid.as_ref());
    let [was_area, is_area] = [&change.before, &change.after].map(|entity| {
        entity.as_ref().map(|it| (it.components().area, it.components().trigger.map(|_| it.class().is_some())))
    });
    was_area == is_area
        && before.zip(after).is_some_and(|(before, after)| {
            before.has_shape_of(after) && (before.cutter, before.is_bare_box()) == (after.cutter, after.is_bare_box())
        })
}

fn reaches_children(change: &Change) -> bool {
    let [before, after] = [&change.before, &change.after]
        .map(|entity| entity.as_ref().map(|it| (it.parent, it.pose, it.hidden, it.locked, it.group.is_some())));
    before != after
}
