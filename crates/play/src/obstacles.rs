//! The colliders around the player. Only those are made, so that starting costs little in a level of any size.

use blockyard_geometry::{Body, Bounds, Collision, Scene};
use blockyard_level::EntityId;
use glam::DVec3;
use rapier3d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d_f64::parry::query::{DefaultQueryDispatcher, intersection_test};
use rapier3d_f64::prelude::{
    ColliderBuilder, ColliderSet, Cylinder, Pose, QueryFilter, QueryPipeline, RigidBodySet, SharedShape,
};
use rustc_hash::FxHashMap;

/// Metres that the loaded region reaches past what is needed, so that it is seldom loaded again.
const MARGIN: f64 = 3.0;

pub(crate) struct Obstacles {
    scene: Scene,
    region: Option<Bounds>,
    shapes: FxHashMap<EntityId, SharedShape>,
    colliders: ColliderSet,
    tree: Bvh,
    /// Nothing here moves, so this stays empty.
    bodies: RigidBodySet,
}

impl Obstacles {
    pub(crate) fn new(scene: Scene) -> Self {
        Self {
            scene,
            region: None,
            shapes: FxHashMap::default(),
            colliders: ColliderSet::new(),
            tree: Bvh::new(),
            bodies: RigidBodySet::new(),
        }
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Queries that are right for anything within `needed`.
    pub(crate) fn around(&mut self, needed: Bounds) -> QueryPipeline<'_> {
        if self.region.is_none_or(|region| region.union(needed) != region) {
            self.load(needed.grown(MARGIN));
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
        let (mut known, mut near) = (std::mem::take(&mut self.shapes), Vec::new());
        self.scene.search(
            |bounds| bounds.overlaps(region),
            |id, body| {
                near.extend(
                    known.remove(&id).or_else(|| shape_of(body, region)).map(|shape| (id, pose_of(body), shape)),
                );
            },
        );
        near.sort_by_key(|(id, ..)| *id);
        self.colliders = ColliderSet::new();
        let mut boxes = Vec::new();
        for (id, pose, shape) in near {
            boxes.push(shape.compute_aabb(&pose));
            self.colliders.insert(ColliderBuilder::new(shape.clone()).position(pose));
            if self.scene.body(id).is_some_and(is_whole) {
                self.shapes.insert(id, shape);
            }
        }
        (self.tree, self.region) = (Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), Some(region));
    }

    /// Whether an upright cylinder about `centre` is in or against any solid.
    pub(crate) fn block(&mut self, centre: DVec3, figure: Cylinder) -> bool {
        let room = Bounds::centred(centre, 2.0 * DVec3::new(figure.radius, figure.half_height, figure.radius));
        let (mut is_blocked, shapes) = (false, &mut self.shapes);
        self.scene.search(
            |bounds| bounds.overlaps(room),
            |id, body| {
                if is_blocked {
                    return;
                }
                let Some(shape) = shapes.get(&id).cloned().or_else(|| shape_of(body, room)) else { return };
                // A mesh is only a surface, and does not meet what is wholly inside it.
                is_blocked = body.mesh_holds(centre)
                    || intersection_test(&Pose::from_translation(centre), &figure, &pose_of(body), &*shape)
                        .is_ok_and(|test| test.intersecting);
                shapes.extend(is_whole(body).then_some((id, shape)));
            },
        );
        is_blocked
    }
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
        Collision::None => None,
        Collision::Box => Some(SharedShape::cuboid(body.size.x / 2.0, body.size.y / 2.0, body.size.z / 2.0)),
        Collision::Triangles => {
            let mut triangles = body.triangles_within(region);
            triangles.retain(|[a, b, c]| (b - a).cross(c - a).length_squared() > 1e-24);
            let corners = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
            SharedShape::trimesh(triangles.into_flattened(), corners).ok()
        }
        Collision::Mesh => {
            let mesh = body.mesh()?;
            SharedShape::trimesh(
                mesh.positions.clone(),
                mesh.triangles.iter().map(|triangle| triangle.corners).collect(),
            )
            .ok()
        }
    }
}
