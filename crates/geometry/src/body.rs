use std::sync::Arc;

use blockyard_level::{Entity, EntityId, Face, Pose};
use glam::DVec3;

use crate::{Bounds, Mesh, Ray, block_mesh};

/// The room that a standing player takes.
const PLAYER_SIZE: DVec3 = DVec3::new(0.6, 1.8, 0.6);

/// What an entity occupies in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The centre of its box.
    pub pose: Pose,
    pub size: DVec3,
    /// `None` for a plain box.
    pub mesh: Option<Arc<Mesh>>,
    /// False for a marker, which can be picked but is no surface to build on.
    pub solid: bool,
    pub see_through: bool,
    /// By its own switch or an ancestor's.
    pub hidden: bool,
    /// By its own switch or an ancestor's.
    pub locked: bool,
}

/// Where a ray meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub id: EntityId,
    pub distance: f64,
    pub point: DVec3,
    pub face: Face,
}

impl Body {
    /// The body of `entity` at `pose`. `mesh` is its mesh, if that is already known.
    pub(crate) fn of(entity: &Entity, pose: Pose, mesh: Option<Arc<Mesh>>) -> Option<Self> {
        let marker = Self {
            pose: pose * Pose::at(DVec3::Y * PLAYER_SIZE.y / 2.0),
            size: PLAYER_SIZE,
            mesh: None,
            solid: false,
            see_through: true,
            hidden: false,
            locked: false,
        };
        match &entity.solid {
            Some(solid) => Some(Self {
                pose,
                size: solid.size,
                mesh: (!solid.is_plain()).then(|| mesh.unwrap_or_else(|| Arc::new(block_mesh(solid)))),
                solid: true,
                see_through: !solid.rendered || solid.cutter,
                ..marker
            }),
            None => entity.player_start.then_some(marker),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_box(self.pose, self.size)
    }

    /// In the order of [`Bounds::corners`].
    pub fn corners(&self) -> [DVec3; 8] {
        Bounds::centred(DVec3::ZERO, self.size).corners().map(|corner| self.pose.point(corner))
    }

    pub fn face_centre(&self, face: Face) -> DVec3 {
        self.pose.point(face.normal() * self.size / 2.0)
    }

    pub fn face_normal(&self, face: Face) -> DVec3 {
        self.pose.rotation * face.normal()
    }

    /// The distance to its box, and the face there. A ray from inside passes out freely.
    pub fn cast_box(&self, ray: Ray) -> Option<(f64, Face)> {
        let local = ray.within(self.pose);
        let (distance, axis) = local.entry(Bounds::centred(DVec3::ZERO, self.size))?;
        (distance >= 0.0).then(|| (distance, Face::on_axis(axis, local.direction[axis] < 0.0)))
    }

    /// The distance to its true surface, and the face there. A bevel counts as the nearest face.
    pub fn cast(&self, ray: Ray) -> Option<(f64, Face)> {
        let Some(mesh) = &self.mesh else { return self.cast_box(ray) };
        let local = ray.within(self.pose);
        let hits = mesh.triangles.iter().filter_map(|it| Some((local.triangle_distance(mesh.points(it))?, it.face)));
        let (distance, face) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let point = local.at(distance);
        let axis = (self.size / 2.0 - point.abs()).min_position();
        Some((distance, face.unwrap_or(Face::on_axis(axis, point[axis] > 0.0))))
    }
}
