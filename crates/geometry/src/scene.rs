use std::cell::Cell;

use blockyard_level::{Change, ChangeSet, Entity, EntityId, Level, Pose};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::Index;
use crate::{Body, Bounds, Hit, Ray};

/// Every entity's body in world space, kept up to date from change sets.
#[derive(Debug, Default)]
pub struct Scene {
    bodies: FxHashMap<EntityId, Body>,
    index: Index,
}

/// What an entity takes from its ancestors.
#[derive(Clone, Copy, Default)]
struct Inherited {
    pose: Pose,
    hidden: bool,
    locked: bool,
}

impl Inherited {
    fn through(self, entity: &Entity) -> Self {
        Self {
            pose: self.pose * entity.pose,
            hidden: self.hidden || entity.hidden,
            locked: self.locked || entity.locked,
        }
    }

    fn by_children_of(level: &Level, parent: Option<EntityId>) -> Self {
        let ancestors: Vec<_> = parent.into_iter().flat_map(|id| level.lineage(id)).collect();
        ancestors.into_iter().rev().fold(Self::default(), |inherited, entity| inherited.through(entity))
    }
}

/// One pass of [`Scene::update`].
struct Update<'a> {
    level: &'a Level,
    reshaped: FxHashSet<EntityId>,
    refreshed: Vec<EntityId>,
}

impl Scene {
    pub fn new(level: &Level) -> Self {
        let mut scene = Self::default();
        scene.bodies.reserve(level.solid_count());
        let mut update = Update { level, reshaped: FxHashSet::default(), refreshed: Vec::new() };
        for root in level.children(None).iter() {
            scene.refresh(&mut update, root, Inherited::default(), true);
        }
        scene.settle();
        scene
    }

    /// Catches up with `level`, which differs from what the scene last saw only in what `change_sets`
    /// touched. Returns the entities that it looked at again.
    pub fn update(&mut self, level: &Level, change_sets: &[&ChangeSet]) -> Vec<EntityId> {
        let changes = || change_sets.iter().flat_map(|changes| changes.entities());
        let reshaped = changes().filter(|change| !keeps_shape(change)).map(|change| change.id).collect();
        let carrying: FxHashSet<_> =
            changes().filter(|change| reaches_children(change)).map(|change| change.id).collect();
        let mut update = Update { level, reshaped, refreshed: Vec::new() };
        let mut seen = FxHashSet::default();
        for id in changes().map(|change| change.id).filter(|id| seen.insert(*id)) {
            let Some(entity) = level.get(id) else {
                self.set(id, None);
                update.refreshed.push(id);
                continue;
            };
            if !level.lineage(id).skip(1).any(|ancestor| carrying.contains(&ancestor.id)) {
                self.refresh(&mut update, id, Inherited::by_children_of(level, entity.parent), carrying.contains(&id));
            }
        }
        update.refreshed
    }

    /// Files what has changed into the spatial index. Queries are right without it, only slower.
    pub fn settle(&mut self) {
        self.index.settle();
    }

    fn refresh(&mut self, update: &mut Update, id: EntityId, outer: Inherited, with_children: bool) {
        let level = update.level;
        let Some(entity) = level.get(id) else { return };
        let own = outer.through(entity);
        let known_mesh = self.body(id).and_then(|body| body.mesh.clone()).filter(|_| !update.reshaped.contains(&id));
        let body = Body::of(entity, own.pose, known_mesh);
        self.set(id, body.map(|body| Body { hidden: own.hidden, locked: own.locked, ..body }));
        update.refreshed.push(id);
        if with_children {
            for child in level.children(Some(id)).iter() {
                self.refresh(update, child, own, true);
            }
        }
    }

    fn set(&mut self, id: EntityId, body: Option<Body>) {
        let now = body.as_ref().map(Body::bounds);
        let before = match body {
            Some(body) => self.bodies.insert(id, body),
            None => self.bodies.remove(&id),
        };
        self.index.update(id, before.map(|body| body.bounds()), now);
    }

    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.bodies.get(&id)
    }

    /// In no particular order.
    pub fn bodies(&self) -> impl Iterator<Item = (EntityId, &Body)> {
        self.bodies.iter().map(|(id, body)| (*id, body))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.index.bounds()
    }

    /// The bounds of an entity and all under it. Where nothing has a body, they are its origin.
    pub fn subtree_bounds(&self, level: &Level, id: EntityId) -> Bounds {
        let bodies = level.subtrees([id]).filter_map(|entity| self.body(entity.id));
        bodies
            .map(Body::bounds)
            .reduce(Bounds::union)
            .unwrap_or_else(|| Bounds::point(level.world_pose(id).translation))
    }

    /// Visits each body whose bounds pass `wanted`, which must also pass any bounds around them.
    pub fn search(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(EntityId, &Body)) {
        self.index.search(&wanted, &mut |id| {
            if let Some(body) = self.body(id) {
                visit(id, body);
            }
        });
    }

    /// The nearest body on `ray` that `accept` lets through. Where faces coincide, the newest wins.
    pub fn cast(&self, ray: Ray, accept: impl Fn(EntityId, &Body) -> bool) -> Option<Hit> {
        const COINCIDENT: f64 = 1e-7;
        let nearest = Cell::new(None::<Hit>);
        let reach = || nearest.get().map_or(f64::INFINITY, |hit| hit.distance + COINCIDENT);
        let on_the_way =
            |bounds: Bounds| ray.entry(bounds.grown(COINCIDENT)).is_some_and(|(entry, _)| entry <= reach());
        self.search(on_the_way, |id, body| {
            let Some((distance, face)) = accept(id, body).then(|| body.cast(ray)).flatten() else { return };
            let beats = |best: Hit| distance < best.distance - COINCIDENT || (distance <= reach() && id > best.id);
            if nearest.get().is_none_or(beats) {
                nearest.set(Some(Hit { id, distance, point: ray.at(distance), face }));
            }
        });
        nearest.get()
    }
}

fn keeps_shape(change: &Change) -> bool {
    let [before, after] = [&change.before, &change.after].map(|entity| entity.as_ref()?.solid.as_ref());
    before.zip(after).is_some_and(|(before, after)| before.has_shape_of(after))
}

fn reaches_children(change: &Change) -> bool {
    let [before, after] = [&change.before, &change.after]
        .map(|entity| entity.as_ref().map(|it| (it.parent, it.pose, it.hidden, it.locked)));
    before != after
}
