//! The links that lifts, ladders, teleporters and launchers make.

use blockyard_geometry::{Body, Bounds, Ray};
use blockyard_level::{EntityId, Opens};
use blockyard_play::{ARC_STEP, BOARDING_SECONDS, CLIMB, arc_of, first_hit, launch_point};
use glam::{DVec3, Vec3Swizzles as _};

use crate::Walkable;
use crate::snapshot::collides;
use crate::walkable::edges::{Link, Node, Way};
use crate::walkable::fixtures::{Effect, Zone, destination_of};
use crate::walkable::grid::{SIDES, tile_of};
use crate::walkable::leaps::Leaper;

impl Walkable {
    /// Each with the patch that it leaves from.
    pub(super) fn transport_links(&self) -> Vec<(Node, Link)> {
        let mut links = Vec::from_iter(self.fixtures.ladders.iter().flat_map(|id| self.climbs(*id)));
        for zone in &self.fixtures.zones {
            let onward = match zone.effect {
                Effect::Hazard | Effect::Opened => continue,
                Effect::Teleporter => Vec::from_iter(self.teleport(zone)),
                Effect::Launcher => self.launches(zone),
                Effect::Stop(stop) => {
                    links.extend(self.rides(zone, stop));
                    continue;
                }
            };
            links.extend(self.nodes_of(zone).flat_map(|node| onward.iter().map(move |link| (node, *link))));
        }
        links
    }

    fn nodes_of(&self, zone: &Zone) -> impl Iterator<Item = Node> {
        let near = self.nodes_near(zone.bounds.grown(2.0 * self.grid.player.radius));
        near.filter(move |node| self.patch(*node).ground.zone == Some((zone.id, zone.effect)))
    }

    /// As near as one can stand to the middle of its top.
    fn middle_of(&self, zone: &Zone) -> Option<(Node, DVec3)> {
        let middle = launch_point(zone.bounds);
        let spots = self.nodes_of(zone).map(|node| (node, self.point_in(node, middle.xz())));
        spots.min_by(|a, b| a.1.distance(middle).total_cmp(&b.1.distance(middle)))
    }

    fn teleport(&self, zone: &Zone) -> Option<Link> {
        let target = destination_of(&self.snapshot.level, self.snapshot.level.get(zone.id)?)?;
        let has_shape = self.snapshot.scene.body(target).is_some_and(|it| it.is_solid())
            || self.snapshot.level.get(target)?.group.is_some();
        let arrival = if has_shape {
            self.snapshot.bounds_of(target).centre()
        } else {
            self.snapshot.level.world_pose(target).translation
        };
        let (to, landing) = self.landing_under(arrival)?;
        let seconds =
            (2.0 * (arrival.y - landing.y).max(0.0) / self.grid.player.gravity).sqrt() * f64::from(!has_shape);
        Some(Link { to, ends: [zone.bounds.centre(), landing], way: Way::Teleport(zone.bounds.centre()), seconds })
    }

    fn launches(&self, zone: &Zone) -> Vec<Link> {
        let (level, from, mut links) = (&self.snapshot.level, launch_point(zone.bounds), Vec::new());
        let Some(launcher) = level.get(zone.id).and_then(|it| it.components().launcher) else { return links };
        let (velocity, gravity) = (level.world_pose(zone.id).rotation * launcher.velocity, self.grid.player.gravity);
        if velocity.xz().length() > 0.5 {
            let arc = arc_of(&self.snapshot.scene, from, velocity, gravity);
            // One that ends on a wall drops before it.
            let (last, radius) = (arc[arc.len() - 1], self.grid.player.radius);
            let is_on_floor = self.landing_under(last).is_some_and(|(_, landing)| (last.y - landing.y).abs() < radius);
            let end = last - velocity.with_y(0.0).normalize() * if is_on_floor { 0.0 } else { radius };
            links.extend(self.landing_under(end).map(|(to, landing)| {
                let fall = (2.0 * (end.y - landing.y).max(0.0) / gravity).sqrt();
                Link {
                    to,
                    ends: [from, landing],
                    way: Way::Launch(from),
                    seconds: (arc.len() as f64 - 1.5) * ARC_STEP + fall,
                }
            }));
        } else if let Some((_, feet)) = self.middle_of(zone).filter(|_| velocity.y > 0.0) {
            // It throws the player straight up from its top, and they steer.
            let (cell, thrust) = (
                self.grid.cell_at(feet.xz()),
                (velocity.y.powi(2) + 2.0 * gravity * (from.y - feet.y).max(0.0)).sqrt(),
            );
            let around = self.surroundings(tile_of(cell));
            SIDES
                .into_iter()
                .for_each(|way| Leaper::new(&around).leap(cell, self.grid.layer_at(feet.y), way, thrust, &mut links));
            links.iter_mut().for_each(|link| link.way = Way::Launch(from));
        }
        links
    }

    fn rides(&self, zone: &Zone, stop: u8) -> Vec<(Node, Link)> {
        let is_next = |other: &&Zone| {
            other.id == zone.id && matches!(other.effect, Effect::Stop(next) if next.abs_diff(stop) == 1)
        };
        let ride = |other: &Zone| {
            let ((node, from), (to, landing)) = (self.middle_of(zone)?, self.middle_of(other)?);
            let mover = self.snapshot.level.mover_of(self.snapshot.level.get(zone.id)?)?;
            let trip =
                if mover.route.is_some() { zone.origin.distance(other.origin) / mover.speed } else { mover.duration };
            // The player has been aboard since its edge.
            let boarding = BOARDING_SECONDS - zone.bounds.size().xz().min_element() / 2.0 / self.grid.player.walk_speed;
            let wait = match mover.opens {
                Opens::Ride => boarding.max(0.0),
                Opens::Always => mover.wait / 2.0,
                _ => 0.0,
            };
            // One that slides into a wall leaves its rider behind.
            let (direction, length) = (landing - from).normalize_and_length();
            let is_wall = |id, body: &Body| collides(body) && !self.fixtures.absent.contains(&id);
            let is_clear = |share: f64| {
                let origin = from + DVec3::Y * self.grid.player.crouched_height * share;
                first_hit(&self.snapshot.scene, Ray { origin, direction }, length, is_wall).is_none()
            };
            let is_carried = (landing - from).distance(launch_point(other.bounds) - launch_point(zone.bounds)) < 1.0
                && [0.1, 0.5, 0.9].into_iter().all(is_clear);
            is_carried
                .then_some((node, Link { to, ends: [from, landing], way: Way::Ride(zone.id), seconds: trip + wait }))
        };
        self.fixtures.zones.iter().filter(is_next).filter_map(ride).collect()
    }

    /// From either face of it to the floor behind its top.
    fn climbs(&self, id: EntityId) -> Vec<(Node, Link)> {
        let (player, bounds @ Bounds { min, max }) = (self.grid.player, self.snapshot.bounds_of(id));
        let body = self.snapshot.scene.body(id);
        let (across, depth) = match body
            .map_or((bounds.size(), [DVec3::X, DVec3::Z]), |it| (it.size, [0, 2].map(|axis| it.pose.axis(axis))))
        {
            (size, [x, _]) if size.x < size.z => (x, size.x),
            (size, [_, z]) => (z, size.z),
        };
        let climb = |side: DVec3| {
            let out = side * (depth / 2.0 + player.radius + self.grid.cell);
            let (foot, head) = (bounds.centre().with_y(min.y) + out, bounds.centre().with_y(max.y) - out);
            let ((node, from), (to, landing)) = (self.landing_under(foot)?, self.landing_under(head)?);
            let is_near = from.xz().distance(foot.xz()) < player.radius
                && min.y - from.y < player.height
                && max.y - landing.y < player.height;
            let seconds =
                (max.y - from.y) / (player.walk_speed * CLIMB) + from.xz().distance(landing.xz()) / player.walk_speed;
            (is_near && landing.y > from.y + player.step)
                .then_some((node, Link { to, ends: [from, landing], way: Way::Climb, seconds }))
        };
        [across, -across].into_iter().filter_map(climb).collect()
    }
}
