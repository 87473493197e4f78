//! The quickest way between places, with its length and its times.

use blockyard_geometry::{Body, Bounds, Ray};
use blockyard_level::{EntityId, Opens, Outcome, Refusal, refuse};
use blockyard_play::APPROACH;
use glam::{DVec3, Vec3Swizzles as _};

use crate::Walkable;
use crate::search::{Corner, Search};
use crate::snapshot::collides;
use crate::walkable::{Node, Way, at_height, colliders_at, touches};

/// Metres from a point within which a floor is looked for.
const SNAP: f64 = 2.0;

/// What a route goes from, by or to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Point(DVec3),
    Entity(EntityId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub to: DVec3,
    pub way: Way,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The first only says where it starts.
    pub legs: Vec<Leg>,
    /// The line that is drawn, which also follows the floor and the arcs of jumps.
    pub points: Vec<DVec3>,
    pub metres: f64,
    pub walk_seconds: f64,
    pub run_seconds: f64,
    /// That it goes through, and takes to open.
    pub doors: Vec<EntityId>,
    /// Where it was meant to go on to, if there is no way. It then ends as near to that as it can.
    pub missed: Option<DVec3>,
}

impl Route {
    /// Its metres, its seconds at a walk and at a run, and its points, to two decimals.
    pub fn figures(&self) -> ([f64; 3], Vec<[f64; 3]>) {
        let rounded = |numbers: [f64; 3]| numbers.map(|it| (it * 100.0).round() / 100.0 + 0.0);
        (
            rounded([self.metres, self.walk_seconds, self.run_seconds]),
            self.points.iter().map(|it| rounded(it.to_array())).collect(),
        )
    }
}

impl Walkable {
    /// Where an end is, and the metres by which a route may stop short of that.
    fn aim(&self, end: End) -> Outcome<(DVec3, f64)> {
        let (id, player) = match end {
            End::Point(point) => return Ok((point, 0.0)),
            End::Entity(id) => (id, self.grid.player),
        };
        let (entity, bounds) = (self.snapshot.level.require(id)?, self.snapshot.bounds_of(id));
        if entity.is_placeless() {
            refuse!("{} has no place in the level.", self.snapshot.name(id));
        }
        let low = bounds.centre().with_y(bounds.min.y + (bounds.size().y / 2.0).min(player.height / 2.0));
        let own = bounds.size().xz().length() / 2.0 + player.radius + self.grid.cell;
        Ok((low, entity.components().reach().unwrap_or(0.0) + own))
    }

    fn stand_at(&self, end: End) -> Outcome<(Node, DVec3)> {
        let (point, slack) = self.aim(end)?;
        self.nearest(point, SNAP + slack.min(32.0)).ok_or_else(|| {
            let place = match end {
                End::Point(point) => format!(
                    "({})",
                    point.to_array().map(|it| blockyard_level::format_number((it * 100.0).round() / 100.0)).join(", ")
                ),
                End::Entity(id) => self.snapshot.name(id),
            };
            Refusal(
                self.shortfall()
                    .filter(|_| !self.covers(point))
                    .unwrap_or(format!("There is no floor to stand on at {place}.")),
            )
        })
    }

    /// By each of `ends` in turn. It is refused only if there is nowhere to start.
    pub fn route(&self, ends: &[End]) -> Outcome<Route> {
        let [first, rest @ ..] = ends else { refuse!("A route needs two places.") };
        let (mut from, mut route) = (self.stand_at(*first)?, Route::default());
        for end in rest {
            let ((wanted, slack), goal, mut search) =
                (self.aim(*end)?, self.stand_at(*end).ok(), Search::new(self, &[from]));
            // With no floor there, this searches all that can be reached.
            let is_touched = |(_, feet): &(Node, DVec3)| !self.is_to_be_touched(*end) || self.is_in_reach(*feet, *end);
            let goal = goal.filter(is_touched);
            let arrived = goal.filter(|goal| search.reach(*goal));
            if goal.is_none() {
                search.reach((Node { tile: u32::MAX, patch: 0 }, wanted));
            }
            let spots = search.reached().map(|node| (node, self.point_in(node, wanted.xz())));
            let nearest = || spots.min_by(|a, b| a.1.distance(wanted).total_cmp(&b.1.distance(wanted)));
            from = arrived.or_else(nearest).unwrap_or(from);
            self.extend(&mut route, search.way_to(from.0, from.1.xz()));
            let is_beside = from.1.xz().distance(wanted.xz()) <= slack
                && (wanted.y - from.1.y).abs() <= self.grid.player.height + self.grid.player.jump;
            if arrived.is_none() && !(slack > 0.0 && is_beside && self.is_in_reach(from.1, *end)) {
                route.missed = Some(wanted);
                break;
            }
        }
        Ok(route)
    }

    fn is_to_be_touched(&self, end: End) -> bool {
        let own = if let End::Entity(id) = end { self.snapshot.level.get(id).map(|it| it.components()) } else { None };
        own.is_some_and(|it| it.pickup.is_some() || it.button.is_some())
    }

    fn is_in_reach(&self, feet: DVec3, end: End) -> bool {
        matches!(end, End::Entity(id) if self.can_touch(feet, id))
    }

    /// Whether someone who stands at `feet` can touch an entity, with a jump, or use it.
    pub(crate) fn can_touch(&self, feet: DVec3, id: EntityId) -> bool {
        let (snapshot, player) = (&self.snapshot, self.grid.player);
        let (bounds, reach) = (snapshot.bounds_of(id), snapshot.level.get(id).and_then(|it| it.components().reach()));
        let eyes = feet + DVec3::Y * player.height * blockyard_play::EYES;
        let nearest = eyes.clamp(bounds.min, bounds.max);
        let is_seen = |point: DVec3| {
            let (direction, length) = (point - eyes).normalize_and_length();
            let is_in_way = |part, body: &Body| {
                collides(body) && !snapshot.level.is_within(part, id) && !self.fixtures.absent.contains(&part)
            };
            blockyard_play::first_hit(&snapshot.scene, Ray { origin: eyes, direction }, length - 0.01, is_in_way)
                .is_none()
        };
        let is_seen = || [nearest, bounds.centre()].into_iter().any(is_seen);
        let Some(reach) = reach else {
            let is_level = feet.y <= bounds.max.y + 0.05 && feet.y + player.height + player.jump >= bounds.min.y;
            return is_level && nearest.xz().distance(feet.xz()) <= player.radius + 1.5 * self.grid.cell && is_seen();
        };
        nearest.distance(feet.with_y(nearest.y.clamp(feet.y, eyes.y + player.jump))) <= reach && is_seen()
    }

    /// The floor along a straight walk.
    fn trace(&self, from: DVec3, to: DVec3) -> Vec<DVec3> {
        let (count, mut height) = ((from.xz().distance(to.xz()) / self.grid.cell * 1.5).ceil(), from.y);
        Vec::from_iter((1..=count as u32).map(|step| {
            let at = from.xz().lerp(to.xz(), f64::from(step) / count);
            height = self.step_to(at, height).map_or(height, |(_, height)| height);
            at_height(at, height)
        }))
    }

    pub(crate) fn extend(&self, route: &mut Route, corners: Vec<Corner>) {
        let leg = |it: Corner| (Leg { to: self.point_in(it.node, it.at), way: it.way }, it.fixed);
        let legs = Vec::from_iter(self.pulled_tight(corners).into_iter().map(leg));
        if route.legs.is_empty() {
            route.legs.extend(legs.first().map(|(leg, _)| *leg));
            route.points.extend(legs.first().map(|(leg, _)| leg.to));
        }
        legs.into_iter().skip(1).for_each(|(leg, fixed)| self.add_leg(route, leg, fixed));
    }

    fn add_leg(&self, route: &mut Route, leg @ Leg { to, way }: Leg, fixed: f64) {
        let (from, player) = (route.points[route.points.len() - 1], self.grid.player);
        let (speeds, mut line) = match way {
            Way::Walk | Way::Board(..) => ([player.walk_speed, player.run_speed], self.trace(from, to)),
            Way::Crouch => ([player.walk_speed / 2.0; 2], self.trace(from, to)),
            Way::Climb => ([f64::INFINITY; 2], vec![from.with_y(to.y)]),
            Way::Ride(_) | Way::Teleport(_) => ([f64::INFINITY; 2], Vec::new()),
            Way::Drop | Way::Jump | Way::RunningJump | Way::Launch(_) => {
                let bulge =
                    if way == Way::Drop { (from.y - to.y).max(0.0) } else { player.gravity * fixed * fixed / 2.0 };
                let arc = (1..8)
                    .map(|part| f64::from(part) / 8.0)
                    .map(|share| from.lerp(to, share) + DVec3::Y * bulge * share * (1.0 - share));
                ([f64::INFINITY; 2], arc.collect())
            }
        };
        line.push(to);
        let waits = self.wait_at_doors(route, [from, to], speeds);
        let [walk, run] = [0, 1].map(|pace| fixed + waits[pace] + from.xz().distance(to.xz()) / speeds[pace]);
        (route.walk_seconds, route.run_seconds) = (route.walk_seconds + walk, route.run_seconds + run);
        let first = route.points.len() - 1;
        add_bends(from, &line, if speeds[0].is_finite() { player.step.max(0.1) } else { 0.01 }, &mut route.points);
        if !matches!(way, Way::Teleport(_)) {
            route.metres += route.points[first..].windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
        }
        route.legs.push(leg);
    }

    /// Notes the doors that a leg goes through, and gives the seconds that are lost to those which open for the player.
    fn wait_at_doors(&self, route: &mut Route, [from, to]: [DVec3; 2], speeds: [f64; 2]) -> [f64; 2] {
        let (player, (direction, length), mut waits) =
            (self.grid.player, (to - from).normalize_and_length(), [0.0_f64; 2]);
        let (ray, half) = (
            Ray { origin: from + DVec3::Y * player.height / 2.0, direction },
            DVec3::new(player.radius, player.height / 2.0 - player.step, player.radius),
        );
        for &(id, bounds) in &self.fixtures.doors {
            let entry = ray.entry(Bounds { min: bounds.min - half, max: bounds.max + half });
            let Some((entry, _)) = entry.filter(|(entry, _)| entry.max(0.0) < length && !route.doors.contains(&id))
            else {
                continue;
            };
            route.doors.push(id);
            let Some((entity, mover)) =
                self.snapshot.level.get(id).and_then(|it| Some((it, self.snapshot.level.mover_of(it)?)))
            else {
                continue;
            };
            if matches!(mover.opens, Opens::Approach | Opens::Use) {
                let feet = from + direction * (entry + player.radius).max(0.0);
                let is_clear = |share: &f64| {
                    let leaves = colliders_at(&self.snapshot, entity, mover.pose_at(entity.pose, *share));
                    !leaves.iter().any(|leaf| {
                        touches(leaf, feet + DVec3::Y * player.step, [player.radius * 0.8, player.height - player.step])
                    })
                };
                let opening =
                    (1..10).map(|tenth| f64::from(tenth) / 10.0).find(is_clear).unwrap_or(0.9) * mover.duration;
                let lead = (route.metres + entry.max(0.0)).min(APPROACH - player.radius);
                waits = [0, 1].map(|pace| waits[pace].max(opening - lead / speeds[pace].min(player.run_speed)));
            }
        }
        waits
    }
}

/// Adds the last of `line`, and those of its points without which its height would be off by more than `slack`.
fn add_bends(from: DVec3, line: &[DVec3], slack: f64, points: &mut Vec<DVec3>) {
    let [within @ .., to] = line else { return };
    let error = |point: &DVec3| (point - from).reject_from((to - from).normalize_or(DVec3::Y)).length();
    match within.iter().map(error).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((worst, error)) if error > slack => {
            add_bends(from, &line[..=worst], slack, points);
            add_bends(line[worst], &line[worst + 1..], slack, points);
        }
        _ => points.push(*to),
    }
}
