//! The copy of the level that is played: where each thing now is, and what is absent.

use blockyard_geometry::{Body, Bounds, Collision, Role, Scene};
use blockyard_level::{Components, Entity, EntityId, IdMap, IdSet, Level, Pose};
use glam::DVec3;

use crate::obstacles::Obstacles;

pub(crate) struct Stage {
    /// As it was authored.
    pub(crate) level: Level,
    /// They hold the bodies that are present.
    pub(crate) obstacles: Obstacles,
    /// Of what has moved, in its parent's frame.
    poses: IdMap<Pose>,
    /// Each moved body's pose in its entity's frame.
    seats: IdMap<Pose>,
    /// Of those whose properties a sequence has changed.
    records: IdMap<Entity>,
    hidden: IdSet,
    absent: IdMap<Body>,
    /// Where each entity that has moved in this step was before it.
    moved: IdMap<Pose>,
    /// Those, with their bodies, part of the way through the step.
    drawn: IdMap<(Pose, Option<Body>)>,
    /// What looks different since that was last asked.
    pub(crate) changed: IdSet,
}

impl Stage {
    pub(crate) fn new(level: &Level, scene: &Scene) -> Self {
        let (poses, seats, records, hidden, absent, moved, drawn, changed) = Default::default();
        let mut stage = Self {
            level: level.clone(),
            obstacles: Obstacles::new(scene.clone()),
            poses,
            seats,
            records,
            hidden,
            absent,
            moved,
            drawn,
            changed,
        };

        for group in scene.logic().filter_map(|id| level.get(id)).filter(|it| it.group.is_some()) {
            let Components { trigger, pickup, .. } = group.components();
            for part in level.subtrees((trigger.is_some() || pickup.is_some()).then_some(group.id)) {
                let Some(body) = scene.body(part.id) else { continue };
                stage.obstacles.swap(part.id, Some(body.as_played(level, part.id).into_owned()));
                stage.changed.insert(part.id);
            }
        }
        stage
    }

    pub(crate) fn scene(&self) -> &Scene {
        self.obstacles.scene()
    }

    pub(crate) fn components(&self, id: EntityId) -> &Components {
        self.record(id).map_or(Components::NONE, |entity| entity.components())
    }

    /// With its properties as they now are.
    pub(crate) fn record(&self, id: EntityId) -> Option<&Entity> {
        self.records.get(&id).or_else(|| Some(self.level.get(id)?))
    }

    /// Gives an entity other properties. Says whether its shape is then another.
    pub(crate) fn set_record(&mut self, record: Entity) -> bool {
        let id = record.id;
        let is_other = self.record(id).is_some_and(|it| it.solid != record.solid);
        let body = is_other.then(|| self.scene().reshaped(&self.level, &record, self.world_pose(id))).flatten();
        self.records.insert(id, record);
        self.changed.insert(id);
        let Some(body) = body.map(|it| it.as_played(&self.level, id).into_owned()) else { return false };
        self.seats.insert(id, self.world_pose(id).inverse() * body.pose);
        self.obstacles.forget_shape(id);
        match self.absent.get_mut(&id) {
            Some(absent) => *absent = body,
            None => _ = self.obstacles.swap(id, Some(body)),
        }
        true
    }

    /// In its parent's frame.
    pub(crate) fn pose(&self, id: EntityId) -> Pose {
        self.poses.get(&id).copied().or_else(|| Some(self.level.get(id)?.pose)).unwrap_or_default()
    }

    pub(crate) fn world_pose(&self, id: EntityId) -> Pose {
        self.outer_pose(id) * self.pose(id)
    }

    /// Its parent's, in the world.
    pub(crate) fn outer_pose(&self, id: EntityId) -> Pose {
        self.level.lineage(id).skip(1).fold(Pose::IDENTITY, |inner, outer| self.pose(outer.id) * inner)
    }

    /// Moves an entity and all under it. Gives the bounds of where its colliders were and are.
    pub(crate) fn set_pose(&mut self, id: EntityId, pose: Pose) -> Option<Bounds> {
        let outer = self.outer_pose(id);
        let (mut pending, mut swept) = (vec![(id, outer * self.pose(id), outer * pose)], None::<Bounds>);
        self.poses.insert(id, pose);
        while let Some((id, before, now)) = pending.pop() {
            self.moved.entry(id).or_insert(before);
            if let Some(body) = self.obstacles.scene().body(id).or(self.absent.get(&id)) {
                let mut body = body.clone();
                let was = body.bounds();
                body.pose = now * *self.seats.entry(id).or_insert_with(|| before.inverse() * body.pose);
                if let Some(absent) = self.absent.get_mut(&id) {
                    *absent = body;
                } else {
                    let both = (body.collision() != Collision::None).then(|| was.union(body.bounds()));
                    swept = swept.into_iter().chain(both).reduce(Bounds::union);
                    self.obstacles.swap(id, Some(body));
                }
            }
            let children = self
                .level
                .children(Some(id))
                .iter()
                .filter(|id| self.level.get(*id).is_some_and(|it| it.as_wire().is_none()));
            pending.extend(children.map(|child| (child, before * self.pose(child), now * self.pose(child))));
        }
        swept
    }

    /// By its own switch or an ancestor's.
    pub(crate) fn is_hidden(&self, id: EntityId) -> bool {
        !self.hidden.is_empty() && self.level.lineage(id).any(|entity| self.hidden.contains(&entity.id))
    }

    /// Says whether that changed anything.
    pub(crate) fn set_hidden(&mut self, id: EntityId, hides: bool) -> bool {
        if !(if hides { self.hidden.insert(id) } else { self.hidden.remove(&id) }) {
            return false;
        }
        for part in Vec::from_iter(self.level.subtrees([id]).map(|part| part.id)) {
            if self.is_hidden(part) {
                self.absent.extend(self.obstacles.swap(part, None).map(|body| (part, body)));
            } else if let Some(body) = self.absent.remove(&part) {
                self.obstacles.swap(part, Some(body));
            }
            self.changed.insert(part);
        }
        true
    }

    /// Whether it is present or not.
    pub(crate) fn body(&self, id: EntityId) -> Option<&Body> {
        self.scene().body(id).or(self.absent.get(&id))
    }

    /// The bodies that make up an entity: its own, or for a group those under it.
    pub(crate) fn parts_of(&self, id: EntityId) -> impl Iterator<Item = (EntityId, &Body)> {
        let is_group = self.level.get(id).is_some_and(|it| it.group.is_some() && it.solid.is_none());
        let parts = self.level.subtrees([id]).take(if is_group { usize::MAX } else { 1 });
        let bodies = parts.filter_map(|part| Some((part.id, self.body(part.id)?)));
        bodies.filter(move |(_, body)| body.is_surface() || body.role == Role::Area || (body.is_cutter() && !is_group))
    }

    /// Where the feet go when someone is sent to an entity: on it if it is in the way, and else at its foot.
    pub(crate) fn standing_place(&self, id: EntityId) -> DVec3 {
        let Some(bounds) = self.parts_of(id).map(|(_, body)| body.bounds()).reduce(Bounds::union) else {
            return self.world_pose(id).translation;
        };
        let collides = self.parts_of(id).any(|(_, body)| body.collision() == Collision::Box);
        bounds.centre().with_y(if collides { bounds.max.y } else { bounds.min.y })
    }

    /// The entities that have moved in this step.
    pub(crate) fn moved(&self) -> impl Iterator<Item = EntityId> {
        self.moved.keys().copied()
    }

    pub(crate) fn begin_step(&mut self) {
        self.changed.extend(self.moved.drain().map(|(id, _)| id));
    }

    /// Lays out for drawing what has moved, `share` of the way through the latest step.
    pub(crate) fn draw_at(&mut self, share: f64) {
        let between = |(&id, before): (&EntityId, &Pose)| {
            let now = self.world_pose(id);
            let pose = Pose {
                translation: before.translation.lerp(now.translation, share),
                rotation: before.rotation.lerp(now.rotation, share),
            };
            let mut body = self.scene().body(id).cloned();
            body.iter_mut().for_each(|body| body.pose = pose * now.inverse() * body.pose);
            (id, (pose, body))
        };
        self.drawn = self.moved.iter().map(between).collect();
        self.changed.extend(self.drawn.keys());
    }

    /// An entity's pose in the world and its body, as they are drawn. `None` while it is absent.
    pub(crate) fn drawn(&self, id: EntityId) -> Option<(Option<Pose>, &Body)> {
        let present = self.scene().body(id)?;
        Some(match self.drawn.get(&id) {
            Some((pose, body)) => (Some(*pose), body.as_ref().unwrap_or(present)),
            None => (self.seats.contains_key(&id).then(|| self.world_pose(id)), present),
        })
    }
}
