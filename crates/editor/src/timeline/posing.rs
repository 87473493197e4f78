//! Things as the sequence has them at the playhead. They are laid over the scene, and never reach the level.

use blockyard_geometry::{Body, Hit, Ray, Scene, View};
use blockyard_level::{Animation, Entity, EntityId, IdMap, Level, Pose, Viewpoint};
use glam::DVec2;

use super::{Press, Timeline};
use crate::{Document, Repaint};

#[derive(Clone, PartialEq)]
pub(crate) struct Posed {
    /// In the world.
    pub(crate) pose: Pose,
    pub(crate) body: Option<Body>,
    /// If a clip has changed its properties.
    pub(crate) record: Option<Entity>,
}

#[derive(Default)]
pub(crate) struct Posing {
    /// Only those that differ from the level.
    all: IdMap<Posed>,
    /// The revision, the sequence and the time that they are for.
    occasion: Option<(u64, EntityId, f64)>,
}

fn pose_all(level: &Level, scene: &Scene, animation: &Animation, time: f64) -> IdMap<Posed> {
    let mut all = IdMap::default();
    let tops = animation
        .targets
        .iter()
        .map(|it| it.id)
        .filter(|id| level.lineage(*id).skip(1).all(|it| animation.driven(it.id).is_none()));
    for entity in level.subtrees(tops).filter(|it| !it.is_placeless()) {
        let (authored, pose) =
            (Animation::default().world_pose(level, entity.id, 0.0), animation.world_pose(level, entity.id, time));
        let record = animation.driven(entity.id).and_then(|it| it.record_at(entity, time)).filter(|it| it != &**entity);
        if pose != authored || record.is_some() {
            let moved = || {
                let mut body = scene.body(entity.id)?.clone();
                body.pose = pose * authored.inverse() * body.pose;
                Some(body)
            };
            let body = record.as_ref().and_then(|it| scene.reshaped(level, it, pose)).or_else(moved);
            all.insert(entity.id, Posed { pose, body, record });
        }
    }
    all
}

impl Posing {
    pub(crate) fn get(&self, id: EntityId) -> Option<&Posed> {
        self.all.get(&id)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(crate) fn cast(&self, ray: Ray, accept: impl Fn(EntityId, &Body) -> bool) -> impl Iterator<Item = Hit> {
        self.all.iter().filter_map(move |(id, it)| it.body.as_ref().filter(|body| accept(*id, body))?.cast(*id, ray))
    }
}

impl Timeline {
    /// Catches up with the playhead and the level. Cuts are made without a revision, so a repaint also counts.
    pub(crate) fn pose(&mut self, document: &mut Document, is_repainted: bool) {
        let (level, is_at_rest) = (document.level(), self.playhead == 0.0 && !self.is_keying && !self.takes_view());
        let occasion = self.shown(level).filter(|_| !is_at_rest).map(|id| (level.revision(), id, self.playhead));
        if std::mem::replace(&mut self.posing.occasion, occasion) == occasion
            && !(is_repainted && document.repaint != Repaint::Only(Vec::new()))
        {
            return;
        }
        let now = occasion
            .and_then(|_| self.contents(level))
            .map(|it| pose_all(level, document.scene(), &it.animation, self.playhead));
        let (before, now) = (std::mem::replace(&mut self.posing.all, now.unwrap_or_default()), &self.posing.all);
        document.repaint.add(before.keys().chain(now.keys()).copied().filter(|id| before.get(id) != now.get(id)));
    }

    fn takes_view(&self) -> bool {
        self.is_running || self.is_filming || matches!(self.press, Some(Press::Scrubbing))
    }

    /// Through the camera that has the view, for as long as the playhead is moving.
    pub(crate) fn view(&self, level: &Level, size: DVec2) -> Option<View> {
        let contents = self.takes_view().then(|| self.contents(level))??;
        let id = contents.animation.camera_at(self.playhead)?;
        let camera = self
            .posing
            .get(id)
            .and_then(|it| it.record.as_ref())
            .or(level.get(id).map(|it| &**it))?
            .components()
            .camera?;
        let viewpoint = Viewpoint::from_pose(contents.animation.world_pose(level, id, self.playhead), 1.0);
        Some(View::new(viewpoint, size).with_field_of_view(camera.field_of_view))
    }
}
