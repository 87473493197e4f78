//! The colliders around the player. Only those are made, so that starting costs little in a level of any size.

use blockyard_geometry::{Body, Bounds, Collision, Scene};
use blockyard_level::EntityId;
use glam::DVec3;
use rapier3d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d_f64::parry::query::{DefaultQueryDispatcher, contact, intersection_test};
use rapier3d_f64::prelude::{
    ColliderBuilder, ColliderSet, Cylinder, Pose, QueryFilter, QueryPipeline, RigidBodySet, SharedShape,
};
use rustc_hash::FxHashMap;

/// Metres that the loaded region reaches past what is needed, so that it is seldom loaded again.
const MARGIN: f64 = 3.0;

pub(crate) struct Obstacles {
    scene: Scene,
    region: Option<Bounds>,
    /// Something in the region has moved, come or gone since it was loaded.
    is_stale: bool,
    /// The same, since the walker last looked at its footing.
    pub(crate) is_disturbed: bool,
    shapes: FxHashMap<EntityId, SharedShape>,
    /// Of meshes and terrain, which hold only what is in the region.
    patches: FxHashMap<EntityId, Option<SharedShape>>,
    colliders: ColliderSet,
    tree: Bvh,
    /// Nothing here is simulated, so this stays empty.
    bodies: RigidBodySet,
}

impl Obstacles {
    pub(crate) fn new(scene: Scene) -> Self {
        Self {
            scene,
            region: None,
            shapes: FxHashMap::default(),
            is_stale: false,
            is_disturbed: false,
            patches: FxHashMap::default(),
            colliders: ColliderSet::new(),
            tree: Bvh::new(),
            bodies: RigidBodySet::new(),
        }
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Puts in, replaces or takes out a body, and gives the one that was there.
    pub(crate) fn swap(&mut self, id: EntityId, body: Option<Body>) -> Option<Body> {
        let is_near = |body: &Body| {
            body.collision() != Collision::None && self.region.is_some_and(|it| it.overlaps(body.bounds()))
        };
        if body.iter().chain(self.scene.body(id)).any(is_near) {
            (self.is_stale, self.is_disturbed) = (true, true);
            self.patches.remove(&id);
        }
        self.scene.swap_body(id, body)
    }

    /// For a body that is about to have another shape.
    pub(crate) fn forget_shape(&mut self, id: EntityId) {
        self.shapes.remove(&id);
    }

    pub(crate) fn settle(&mut self) {
        self.scene.settle();
    }

    /// Queries that are right for anything within `needed`.
    pub(crate) fn around(&mut self, needed: Bounds) -> QueryPipeline<'_> {
        match self.region.filter(|region| region.union(needed) == *region) {
            Some(region) if self.is_stale => self.load(region),
            Some(_) => {}
            None => {
                self.patches.clear();
                self.load(needed.grown(MARGIN));
            }
        }
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::new(),
        }
    }

    fn load(&mut self, region: Bounds) {
        let (mut known, mut boxes) = (std::mem::take(&mut self.shapes), Vec::new());
        self.colliders = ColliderSet::new();
        for id in self.colliders_in(region) {
            let Some(body) = self.scene.body(id) else { continue };
            let shape = match is_whole(body) {
                true => known
                    .remove(&id)
                    .or_else(|| shape_of(body, region))
                    .inspect(|shape| _ = self.shapes.insert(id, shape.clone())),
                false => self.patches.entry(id).or_insert_with(|| shape_of(body, region)).clone(),
            };
            if let Some(shape) = shape {
                boxes.push(shape.compute_aabb(&pose_of(body)));
                self.colliders.insert(ColliderBuilder::new(shape).position(pose_of(body)).user_data(id.0.into()));
            }
        }
        (self.tree, self.region, self.is_stale) =
            (Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), Some(region), false);
    }

    /// In the order of their ids, so that a run does not depend on that of the index.
    fn colliders_in(&self, room: Bounds) -> Vec<EntityId> {
        let mut found = Vec::new();
        self.scene.search(
            |bounds| bounds.overlaps(room),
            |id, body| found.extend((body.collision() != Collision::None).then_some(id)),
        );
        found.sort_unstable();
        found
    }

    /// Right for anything within `room`.
    fn shape(&mut self, id: EntityId, room: Bounds) -> Option<(Pose, SharedShape)> {
        let body = self.scene.body(id)?;
        let shape = self.shapes.get(&id).cloned().or_else(|| shape_of(body, room))?;
        self.shapes.extend(is_whole(body).then(|| (id, shape.clone())));
        Some((pose_of(body), shape))
    }

    /// Whether the upright cylinder that fills `room` is in or against a body, which need not collide.
    pub(crate) fn meets(&mut self, id: EntityId, room: Bounds) -> bool {
        let Some(body) = self.scene.body(id).filter(|body| body.bounds().overlaps(room)) else { return false };
        let (centre, figure) = (room.centre(), Cylinder::new(room.size().y / 2.0, room.size().x / 2.0));
        // A mesh is only a surface, and does not meet what is wholly inside it.
        body.mesh_holds(centre)
            || (body.collision() == Collision::None && body.hollow_holds(centre, 0.0))
            || self.shape(id, room).is_some_and(|(pose, shape)| {
                intersection_test(&Pose::from_translation(centre), &figure, &pose, &*shape)
                    .is_ok_and(|test| test.intersecting)
            })
    }

    /// Whether an upright cylinder about `centre` is in or against any solid.
    pub(crate) fn block(&mut self, centre: DVec3, figure: Cylinder) -> bool {
        let room = room_of(centre, figure);
        self.colliders_in(room).into_iter().any(|id| self.meets(id, room))
    }

    /// The push, of at most `reach`, that takes such a cylinder out of all that it has sunk into a little.
    pub(crate) fn way_out(&mut self, centre: DVec3, figure: Cylinder, reach: f64) -> Option<DVec3> {
        const CLEARANCE: f64 = 0.004;
        const MOST_PUSHES: usize = 12;
        let room = room_of(centre, figure).grown(reach);
        let shapes = Vec::from_iter(self.colliders_in(room).into_iter().filter_map(|id| self.shape(id, room)));
        let mut push = DVec3::ZERO;
        for _ in 0..MOST_PUSHES {
            let at = Pose::from_translation(centre + push);
            let contacts = shapes.iter().filter_map(|(pose, shape)| contact(pose, &**shape, &at, &figure, 0.0).ok()?);
            let Some(deepest) = contacts.min_by(|a, b| a.dist.total_cmp(&b.dist)) else {
                return (!self.block(centre + push, figure)).then_some(push);
            };
            push = Some(push + deepest.normal1 * (CLEARANCE - deepest.dist)).filter(|push| push.length() <= reach)?;
        }
        None
    }
}

fn room_of(centre: DVec3, figure: Cylinder) -> Bounds {
    Bounds::centred(centre, 2.0 * DVec3::new(figure.radius, figure.half_height, figure.radius))
}

/// Whether its shape is all of it, and so can be kept for another region.
fn is_whole(body: &Body) -> bool {
    body.collision() != Collision::Triangles
}

fn pose_of(body: &Body) -> Pose {
    if is_whole(body) { Pose::from_parts(body.pose.translation, body.pose.rotation) } else { Pose::IDENTITY }
}

fn shape_of(body: &Body, region: Bounds) -> Option<SharedShape> {
    match body.collision() {
        Collision::None if body.mesh().is_some() => mesh_shape(body),
        Collision::None | Collision::Box => {
            Some(SharedShape::cuboid(body.size.x / 2.0, body.size.y / 2.0, body.size.z / 2.0))
        }
        Collision::Triangles => {
            let mut triangles = body.triangles_within(region);
            triangles.retain(|[a, b, c]| (b - a).cross(c - a).length_squared() > 1e-24);
            let corners = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
            SharedShape::trimesh(triangles.into_flattened(), corners).ok()
        }
        Collision::Mesh => mesh_shape(body),
    }
}

fn mesh_shape(body: &Body) -> Option<SharedShape> {
    let mesh = body.mesh()?;
    SharedShape::trimesh(mesh.positions.clone(), mesh.triangles.iter().map(|triangle| triangle.corners).collect()).ok()
}
