use std::cell::Cell;
use std::sync::Arc;

use blockyard_level::{Change, ChangeSet, Entity, EntityId, IdHashing, IdSet, Level, Pose};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cut::Cut;
use crate::form::Form;
use crate::index::{Index, Overlap};
use crate::prop::Trees;
use crate::{Body, Bounds, Hit, Ray, Role};

/// Past this many changed cutters, filing the changes is quicker than searching through them for each.
const FEW_CUTTERS: usize = 32;

/// Every entity's body in world space, kept up to date from change sets.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Dense, so that those of neighbouring ids are neighbours in memory.
    bodies: IndexMap<EntityId, Body, IdHashing>,
    /// Those that are hidden, locked or grouped. Asking this is quicker than reading each body.
    restricted: IdSet,
    index: Index,
    /// The cutters alone, so that a level with few pays little for them.
    cutters: Index,
    cuts_made: u64,
    /// The entities that have components, by their origins.
    fixtures: FxHashMap<EntityId, Place>,
    fixture_index: Index,
    trees: Trees,
}

/// Where an entity is in the world, and what it takes from its ancestors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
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
    pub fn new(level: &Level) -> Self {
        let mut scene = Self::uncut(level);
        if scene.cutters.bounds().is_some() {
            level.walk().for_each(|entity| _ = scene.cut_again(level, entity.id));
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
        ids.sort();
        ids.dedup();
        for id in ids {
            let Some(entity) = level.get(id) else {
                self.set(&mut update, id, None);
                self.set_fixture(id, None);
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
        let mut neighbours = Vec::new();
        for place in &update.disturbed {
            self.index.search(&|bounds| bounds.overlaps(*place), &mut |id| neighbours.push(id));
        }
        update.refreshed.iter().for_each(|id| _ = self.cut_again(level, *id));
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours.retain(|id| self.cut_again(level, *id));
        [update.refreshed, neighbours].concat()
    }

    /// How many times a solid has been cut, since the scene was made.
    pub fn cuts_made(&self) -> u64 {
        self.cuts_made
    }

    /// Brings one body in line with the cutters around it, and says whether that changed it.
    fn cut_again(&mut self, level: &Level, id: EntityId) -> bool {
        let Some(body) = self.body(id) else { return false };
        let cuts = self.cuts_of(level, id, body);
        if body.form.as_ref().map_or(cuts.is_empty(), |form| form.cuts == cuts) {
            return false;
        }
        let form = body.form_or_box();
        let form = match level.get(id).and_then(|entity| entity.solid.as_ref()) {
            Some(solid) if cuts.is_empty() && solid.is_plain() && !solid.cutter => None,
            _ if form.is_cut_like(&cuts) => Some(Form { cuts, ..Form::clone(&form) }),
            _ => {
                self.cuts_made += u64::from(!cuts.is_empty());
                Some(form.cut_by(cuts))
            }
        };
        self.bodies.entry(id).and_modify(|body| body.form = form.map(Arc::new));
        true
    }

    /// The cutters that overlap a body, in the order of their ids.
    fn cuts_of(&self, level: &Level, id: EntityId, body: &Body) -> Vec<Cut> {
        let mut cuts = Vec::new();
        if matches!(body.role, Role::Solid { cuttable: true, .. }) && !self.cutters.is_empty() {
            let own = body.bounds();
            // The parts of a prefab are cut only from inside it.
            let instance = std::cell::LazyCell::new(|| level.instance_around(id));
            let may_cut = |cutter| instance.is_none_or(|instance| level.is_within(cutter, instance.id));
            self.search_cutters(
                |bounds| bounds.overlaps(own),
                |cutter_id, cutter| {
                    if cutter.role != (Role::Cutter { spares: Some(id) }) && may_cut(cutter_id) && cutter.overlaps(body)
                    {
                        let (pose, mesh) = (relative(body.pose, cutter.pose), cutter.form_or_box().uncut.clone());
                        cuts.push(Cut { id: cutter_id, pose, mesh, paint: cutter.paint });
                    }
                },
            );
        }
        cuts.sort_by_key(|cut| cut.id);
        cuts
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
        let body = Body::of(entity, own.pose, known_form, &mut self.trees);
        if body.is_some() && (own.hidden || own.locked || own.grouped) {
            self.restricted.insert(id);
        } else {
            self.restricted.remove(&id);
        }
        self.set(update, id, body.map(|body| Body { hidden: own.hidden, locked: own.locked, ..body }));
        self.set_fixture(id, entity.components.as_ref().map(|_| own));
        if with_children {
            for child in level.children(Some(id)).iter().filter_map(|id| level.get(id)) {
                self.refresh(update, child, own, true);
            }
        }
    }

    fn set(&mut self, update: &mut Update, id: EntityId, body: Option<Body>) {
        let now = body.as_ref().map(Body::bounds);
        let cutting_now = now.filter(|_| body.as_ref().is_some_and(Body::is_cutter));
        let before = match body {
            Some(body) => self.bodies.insert(id, body),
            None => self.bodies.swap_remove(&id),
        };
        if !update.is_first {
            self.index.update(id, before.as_ref().map(Body::bounds), now);
        }
        let cutting_before = before.filter(Body::is_cutter).map(|body| body.bounds());
        if cutting_before.or(cutting_now).is_some() {
            self.cutters.update(id, cutting_before, cutting_now);
            update.disturbed.extend(cutting_before.into_iter().chain(cutting_now));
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

    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.bodies.get(&id)
    }

    /// Whether an entity has a body that is hidden, locked or grouped.
    pub fn is_restricted(&self, id: EntityId) -> bool {
        self.restricted.contains(&id)
    }

    /// In no particular order.
    pub fn bodies(&self) -> impl Iterator<Item = (EntityId, &Body)> {
        self.bodies.iter().map(|(id, body)| (*id, body))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.index.bounds()
    }

    /// The bounds of an entity and all under it. Cutters count only where there is nothing else, and
    /// where nothing has a body, they are its origin.
    pub fn subtree_bounds(&self, level: &Level, id: EntityId) -> Bounds {
        if level.children(Some(id)).is_empty()
            && let Some(body) = self.body(id)
        {
            return body.bounds();
        }
        let of = |cutters: bool| {
            let bodies = level.subtrees([id]).filter_map(|entity| self.body(entity.id));
            bodies.filter(|body| body.is_cutter() == cutters).map(Body::bounds).reduce(Bounds::union)
        };
        of(false).or_else(|| of(true)).unwrap_or_else(|| Bounds::point(level.world_pose(id).translation))
    }

    /// Visits each body whose bounds pass `wanted`, which must also pass any bounds around them.
    pub fn search(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(EntityId, &Body)) {
        self.index.search(&wanted, &mut |id| self.body(id).into_iter().for_each(|body| visit(id, body)));
    }

    /// Visits each body whose bounds have a share in a region, and says how much.
    pub fn sweep(&self, overlap_of: impl Fn(Bounds) -> Overlap, mut visit: impl FnMut(EntityId, Overlap)) {
        self.index.sweep(&overlap_of, &mut visit);
    }

    /// As [`Self::search`], among the cutters alone.
    pub fn search_cutters(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(EntityId, &Body)) {
        self.cutters.search(&wanted, &mut |id| self.body(id).into_iter().for_each(|body| visit(id, body)));
    }

    /// The nearest body on `ray` that `accept` lets through. Where faces coincide, the newest wins.
    pub fn cast(&self, ray: Ray, accept: impl Fn(EntityId, &Body) -> bool) -> Option<Hit> {
        const COINCIDENT: f64 = 1e-7;
        let nearest = Cell::new(None::<Hit>);
        let reach = || nearest.get().map_or(f64::INFINITY, |hit| hit.distance + COINCIDENT);
        let on_the_way =
            |bounds: Bounds| ray.entry(bounds.grown(COINCIDENT)).is_some_and(|(entry, _)| entry <= reach());
        self.search(on_the_way, |id, body| {
            let Some(hit @ Hit { distance, .. }) = accept(id, body).then(|| body.cast(id, ray)).flatten() else {
                return;
            };
            let beats = |best: Hit| distance < best.distance - COINCIDENT || (distance <= reach() && id > best.id);
            if nearest.get().is_none_or(beats) {
                nearest.set(Some(hit));
            }
        });
        nearest.get()
    }
}

/// `pose` in `frame`, rounded so that the same arrangement gives the same cut wherever it stands.
fn relative(frame: Pose, pose: Pose) -> Pose {
    let undo = frame.rotation.conjugate();
    let translation = (undo * (pose.translation - frame.translation) * 1e8).round() / 1e8 + 0.0;
    let rotation = (glam::DVec4::from(undo * pose.rotation) * 1e12).round() / 1e12 + 0.0;
    Pose { translation, rotation: glam::DQuat::from_vec4(rotation.normalize()) }
}

fn keeps_shape(change: &Change) -> bool {
    let [before, after] = [&change.before, &change.after].map(|entity| entity.as_ref()?.solid.as_ref());
    before.zip(after).is_some_and(|(before, after)| before.has_shape_of(after) && before.cutter == after.cutter)
}

fn reaches_children(change: &Change) -> bool {
    let [before, after] = [&change.before, &change.after]
        .map(|entity| entity.as_ref().map(|it| (it.parent, it.pose, it.hidden, it.locked, it.group.is_some())));
    before != after
}
