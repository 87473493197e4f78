//! What the level's logic means for getting about. Whatever can be opened is taken to open.

use blockyard_geometry::{Body, Bounds, Ray, Role};
use blockyard_level::{Entity, EntityId, IdSet, Level, Mover, Opens, Pose, Wire, WireAction, WireEvent};
use glam::{DMat3, DVec3};

use crate::Snapshot;
use crate::snapshot::collides;
use crate::walkable::grid::SIDES;

const MOST_STOPS: usize = 16;

/// What becomes of a player who stands somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Hazard,
    Teleporter,
    Launcher,
    /// A platform is there at this one of its stops. It starts at the first.
    Stop(u8),
    /// None. It is a door, as it stands when it is open.
    Opened,
}

pub(crate) struct Zone {
    pub(crate) id: EntityId,
    pub(crate) effect: Effect,
    pub(crate) bodies: Vec<Body>,
    pub(crate) bounds: Bounds,
    /// Where the entity's origin then is.
    pub(crate) origin: DVec3,
    /// Its bodies are in the way.
    pub(crate) is_solid: bool,
}

#[derive(Default)]
pub(crate) struct Fixtures {
    /// Bodies that are not in the way for good.
    pub(crate) absent: IdSet,
    pub(crate) zones: Vec<Zone>,
    /// With where each stands at first.
    pub(crate) doors: Vec<(EntityId, Bounds)>,
    pub(crate) ladders: Vec<EntityId>,
}

impl Zone {
    fn new(id: EntityId, effect: Effect, bodies: Vec<Body>, origin: DVec3) -> Option<Self> {
        Some(Self {
            id,
            effect,
            bounds: bodies.iter().map(Body::bounds).reduce(Bounds::union)?,
            bodies,
            origin,
            is_solid: false,
        })
    }

    pub(crate) fn is_platform(&self) -> bool {
        matches!(self.effect, Effect::Stop(_))
    }

    pub(crate) fn key(&self) -> (EntityId, Effect, bool, [[u64; 3]; 2]) {
        (
            self.id,
            self.effect,
            self.is_solid,
            [self.bounds.min, self.bounds.max].map(|it| it.to_array().map(f64::to_bits)),
        )
    }

    pub(crate) fn is_touched(&self, feet: DVec3, size: [f64; 2]) -> bool {
        self.effect != Effect::Opened && self.bodies.iter().any(|body| touches(body, feet, size))
    }
}

/// Whether a figure of this radius and height is about to touch a body.
pub(crate) fn touches(body: &Body, feet: DVec3, [radius, height]: [f64; 2]) -> bool {
    let half = DMat3::from_quat(body.pose.rotation.conjugate()).abs() * DVec3::new(radius, height / 2.0 + 0.02, radius);
    let centre = body.pose.inverse().point(feet + DVec3::Y * height / 2.0);
    let is_under = |offset: DVec3| {
        let origin = (feet + offset * radius).with_y(body.bounds().max.y + 1.0);
        body.cast_closed(EntityId(0), Ray { origin, direction: DVec3::NEG_Y }).is_some()
    };
    let mut offsets = SIDES.into_iter().map(|it| DVec3::new(it.x.into(), 0.0, it.y.into())).chain([DVec3::ZERO]);
    centre.abs().cmple(body.size / 2.0 + half).all()
        && (body.mesh().is_none() || body.size.x.min(body.size.z) < radius || offsets.any(is_under))
}

/// The bodies under an entity that collide, when it has this pose in its parent's frame.
pub(crate) fn colliders_at(snapshot: &Snapshot, entity: &Entity, pose: Pose) -> Vec<Body> {
    let Snapshot { level, scene } = snapshot;
    let motion = level.world_pose(entity.parent) * pose * level.world_pose(entity.id).inverse();
    let mut bodies = Vec::from_iter(
        level.subtrees([entity.id]).filter_map(|it| scene.body(it.id)).filter(|it| collides(it)).cloned(),
    );
    bodies.iter_mut().for_each(|body| body.pose = motion * body.pose);
    bodies
}

fn is_off_for_good(level: &Level, id: EntityId) -> bool {
    let is_told = |action, on: Option<WireEvent>| {
        level
            .wires_to(id)
            .any(|(_, it)| (it.target, it.action) == (Some(id), action) && on.is_none_or(|on| it.on == on))
    };
    let pairs = [[WireAction::Disable, WireAction::Enable], [WireAction::Hide, WireAction::Show]];
    // A map's teleporter that has a name is on only for a moment, for its monsters.
    let is_for_monsters = || level.get(id).is_some_and(|it| it.class() == Some("trigger_teleport"));
    pairs.into_iter().any(|[off, on]| is_told(off, Some(WireEvent::Start)) && (!is_told(on, None) || is_for_monsters()))
}

/// By something that the player does.
fn can_be_turned_off(level: &Level, id: EntityId) -> bool {
    let turns_off = |it: Wire| matches!(it.action, WireAction::Hide | WireAction::Disable) && it.on != WireEvent::Start;
    level
        .lineage(id)
        .any(|holder| level.wires_to(holder.id).any(|(_, it)| it.target == Some(holder.id) && turns_off(it)))
}

/// Where entering it always sends the player.
pub(crate) fn destination_of(level: &Level, entity: &Entity) -> Option<EntityId> {
    let is_sure = |wire: &Wire| {
        *wire == Wire { target: wire.target, ..Wire::new(WireEvent::Enter, WireAction::Teleport, entity.id) }
    };
    let wired = || {
        level
            .wires_from(entity.id)
            .map(|(_, wire)| wire)
            .find(is_sure)
            .filter(|_| entity.components().is_entered())?
            .target
    };
    entity.components().teleporter.and_then(|it| it.target).or_else(wired)
}

impl Fixtures {
    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        let (Snapshot { level, scene }, mut fixtures) = (snapshot, Self::default());
        let mut animated = IdSet::default();
        for entity in scene.logic().filter_map(|id| level.get(id)) {
            let (id, own) = (entity.id, entity.components());
            let is_switched_off = is_off_for_good(level, id);
            let effect = match () {
                () if is_switched_off => None,
                () if own.hazard.is_some() => (!can_be_turned_off(level, id)).then_some(Effect::Hazard),
                () if destination_of(level, entity).is_some() => Some(Effect::Teleporter),
                () => own.launcher.map(|_| Effect::Launcher),
            };
            let parts = || level.subtrees([id]).take(if entity.group.is_some() { usize::MAX } else { 1 });
            if let Some(effect) = effect {
                let bodies =
                    parts().filter_map(|it| scene.body(it.id)).filter(|it| it.role != Role::Marker && !it.is_cutter());
                fixtures.zones.extend(Zone::new(
                    id,
                    effect,
                    bodies.cloned().collect(),
                    level.world_pose(id).translation,
                ));
            }
            fixtures.ladders.extend(own.ladder.filter(|_| !is_switched_off).map(|_| id));
            if own.trigger.is_some() || own.pickup.is_some() || own.enemy.is_some() {
                fixtures.absent.extend(parts().map(|it| it.id));
            }
            let driven = own
                .track
                .and_then(|it| level.get(it.target?))
                .filter(|it| it.components().mover.is_none() && animated.insert(it.id));
            for moving in own.mover.map(|_| entity).into_iter().chain(driven) {
                level.mover_of(moving).into_iter().for_each(|mover| fixtures.add_mover(snapshot, moving, mover));
            }
            if let Some((wire, target)) =
                own.wire.filter(|it| it.action == WireAction::Hide).and_then(|it| Some((it, it.target?)))
            {
                // A floor that gives way is a floor until then.
                let bounds = snapshot.bounds_of(target);
                let (size, is_gone) = (bounds.size(), wire.on == WireEvent::Start && is_off_for_good(level, target));
                if is_gone || size.y > size.x.min(size.z) / 2.0 {
                    fixtures.absent.extend(level.subtrees([target]).map(|it| it.id));
                    fixtures
                        .doors
                        .extend((!is_gone && scene.body(target).is_none_or(collides)).then_some((target, bounds)));
                }
            }
        }
        // Of stops that overlap, the lowest that holds a floor is the one that it belongs to.
        fixtures
            .zones
            .sort_by(|a, b| a.is_platform().cmp(&b.is_platform()).then(a.bounds.max.y.total_cmp(&b.bounds.max.y)));
        fixtures
    }

    fn add_mover(&mut self, snapshot: &Snapshot, entity: &Entity, mover: Mover) {
        let (level, id) = (&snapshot.level, entity.id);
        let is_told = |actions: &[WireAction]| {
            level.wires_to(id).any(|(_, it)| it.target == Some(id) && actions.contains(&it.action))
        };
        let is_worked =
            mover.opens != Opens::Wire || is_told(&[WireAction::Open, WireAction::Toggle, WireAction::Close]);
        let moves = is_worked
            && (!mover.locked || is_told(&[WireAction::Unlock]))
            && entity.components().button.is_none_or(|it| !it.by_touch);
        let first = f64::from(mover.starts_open);
        let outer = level.world_pose(entity.parent);
        let mut poses = match mover.route {
            None => Vec::from([first, 1.0 - first].map(|share| mover.pose_at(entity.pose, share))),
            route => {
                let pivot = level.world_pose(id).point(mover.pivot);
                let offset = |stop| outer.rotation.conjugate() * (level.world_pose(stop).translation - pivot);
                level
                    .route_from(route)
                    .0
                    .into_iter()
                    .take(MOST_STOPS)
                    .map(|stop| Pose::at(offset(stop)) * entity.pose)
                    .collect()
            }
        };
        poses.truncate(if moves { MOST_STOPS } else { 1 });
        if poses == [entity.pose] {
            return;
        }
        self.absent.extend(level.subtrees([id]).map(|it| it.id));
        let mut stops = Vec::from_iter(poses.into_iter().zip(0..).filter_map(|(pose, stop)| {
            Zone::new(id, Effect::Stop(stop), colliders_at(snapshot, entity, pose), (outer * pose).translation)
        }));
        let Some(start) = stops.first() else { return };
        let width = start.bodies.iter().map(|it| it.size.x.min(it.size.z)).fold(0.0, f64::max);
        let slides_aside =
            start.bounds.size().y > 2.0 * width && stops.iter().all(|it| (it.origin.y - start.origin.y).abs() < 0.01);
        let is_wide = width >= 2.5 * snapshot.player().radius && !slides_aside;
        let is_door = mover.opens != Opens::Ride && mover.route.is_none() && !mover.starts_open;
        self.doors.extend(is_door.then_some((id, start.bounds)));
        let is_platform = mover.opens == Opens::Ride || (is_wide && !mover.fits && mover.opens != Opens::Approach);
        // A door is in the way where it goes to, and a lift at its lowest.
        if let [one, other] = &mut stops[..]
            && mover.route.is_none()
            && !mover.two_way
        {
            let rises = other.bounds.max.y > one.bounds.max.y + 0.01;
            other.is_solid = if is_platform { !rises && (is_door || mover.opens == Opens::Ride) } else { is_door };
            one.is_solid = mover.opens == Opens::Ride && rises;
        }
        if !is_platform {
            stops.retain(|it| it.is_solid);
            stops.iter_mut().for_each(|it| it.effect = Effect::Opened);
        }
        self.zones.extend(stops);
    }
}
