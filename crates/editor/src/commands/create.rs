use blockyard_geometry::Bounds;
use blockyard_level::{Entity, EntityId, Face, Outcome, Pose, Solid, Transaction};
use glam::{DVec2, DVec3};

use crate::Editor;
use crate::gesture::snapped;

pub(crate) fn create_solid(
    edit: &mut Transaction,
    parent: Option<EntityId>,
    world: Pose,
    solid: Solid,
) -> Outcome<EntityId> {
    let id = edit.create(Entity { parent, solid: Some(solid), ..Entity::empty() })?;
    edit.set_world_pose(id, world)?;
    Ok(id)
}

impl Editor {
    pub(crate) fn create_cube(&mut self) -> Outcome {
        let (parent, size) = (self.open_group(), Solid::DEFAULT_SIZE);
        self.require_editable(parent)?;
        let place = self.offset_onto_surface(Bounds::centred(DVec3::ZERO, size), self.aim());
        let id =
            self.perform("Create Block", |edit| create_solid(edit, parent, Pose::at(place), Solid::block(size)))?;
        self.select_result([id]);
        Ok(())
    }

    /// How far to move `bounds` so that they rest against the surface under `at`, in grid steps along it.
    pub(crate) fn offset_onto_surface(&self, bounds: Bounds, at: DVec2) -> DVec3 {
        let distance = self.view.viewpoint().distance;
        let (point, normal) = match self.surface(self.view.ray(at)) {
            Some(hit) => (hit.point, hit.normal),
            None => {
                let ground = self.ground_under(at).filter(|point| self.view.depth(*point) < (distance * 4.0).max(50.0));
                (ground.unwrap_or_else(|| self.view.unproject(at, distance).with_y(0.0)), DVec3::Y)
            }
        };
        let axis = normal.abs().max_position();
        let contact = bounds.centre() - Face::toward(normal).normal() * bounds.size() / 2.0;
        let exact = point - contact;
        let mut offset = exact.map(|part| snapped(part, self.preferences.snap.then_some(self.preferences.grid)));
        offset[axis] = exact[axis];
        if axis != 1 {
            // Against the foot of a wall, it stands on the floor and not in it.
            let down = blockyard_geometry::Ray { origin: point + normal * 0.01, direction: DVec3::NEG_Y };
            offset.y = self.surface(down).map_or(offset.y, |floor| offset.y.max(floor.point.y - bounds.min.y));
        }
        offset
    }
}
