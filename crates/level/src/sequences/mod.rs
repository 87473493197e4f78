//! What a sequence does at each time. Play, scrubbing and export all read it from here.

pub(crate) mod channel;
mod words;

use glam::DVec3;

use self::channel::{Aspect, Channel, MOMENT, Span, sort};

use crate::{Clip, Entity, EntityId, IdMap, Level, Mover, Opens, Outcome, Pose, Transaction, WireAction};

/// A sequence's clips, sorted by what they drive.
#[derive(Default)]
pub struct Animation {
    /// In the order of their first tracks.
    pub targets: Vec<Driven>,
    places: IdMap<usize>,
    /// The clips that take over the view, by their starts.
    views: Vec<Span>,
    cameras: IdMap<EntityId>,
    /// Seconds.
    pub length: f64,
}

pub struct Driven {
    pub id: EntityId,
    pub channels: Vec<Channel>,
}

impl Driven {
    pub fn channel(&self, aspect: Aspect) -> Option<&Channel> {
        self.channels.iter().find(|it| it.aspect == aspect)
    }

    /// In the parent's frame.
    pub fn pose_at(&self, authored: Pose, time: f64) -> Pose {
        self.channels.iter().fold(authored, |pose, it| it.aspect.pose(authored, pose, it.at(time)))
    }

    /// The target with its properties as they then are. `None` if no clip changes any.
    pub fn record_at(&self, authored: &Entity, time: f64) -> Option<Entity> {
        let mut record = None;
        for channel in &self.channels {
            if let Aspect::Property(_) = channel.aspect {
                channel.aspect.set(record.get_or_insert_with(|| authored.clone()), channel.at(time));
            }
        }
        record
    }
}

impl Animation {
    pub fn of(level: &Level, sequence: EntityId) -> Self {
        let mut whole = Self::default();
        for track in level.tracks_under(sequence) {
            let target = track.components().track.and_then(|it| level.find(it.target?));
            for (id, clip) in level.clips_on(track.id) {
                whole.length = whole.length.max(clip.end());
                target.into_iter().for_each(|target| whole.add(id, clip, target));
            }
        }
        whole.targets.iter_mut().flat_map(|it| &mut it.channels).for_each(Channel::chain);
        sort(&mut whole.views);
        whole
    }

    fn add(&mut self, id: EntityId, clip: &Clip, target: &Entity) {
        let place = *self.places.entry(target.id).or_insert(self.targets.len());
        self.targets.extend((place == self.targets.len()).then(|| Driven { id: target.id, channels: Vec::new() }));
        let channels = &mut self.targets[place].channels;
        for (aspect, to) in Aspect::all_of(clip, target) {
            let own = channels.iter().position(|it| it.aspect == aspect).unwrap_or(channels.len());
            channels.extend((own == channels.len()).then(|| Channel::new(aspect, target)));
            channels[own].spans.push(Span::new(id, clip, to));
        }
        if clip.view && target.components().camera.is_some() {
            self.views.push(Span::new(id, clip, DVec3::ZERO));
            self.cameras.insert(id, target.id);
        }
    }

    pub fn driven(&self, target: EntityId) -> Option<&Driven> {
        self.places.get(&target).map(|place| &self.targets[*place])
    }

    pub fn world_pose(&self, level: &Level, id: impl Into<Option<EntityId>>, time: f64) -> Pose {
        let lineage = id.into().into_iter().flat_map(|id| level.lineage(id));
        lineage.fold(Pose::IDENTITY, |inner, it| {
            self.driven(it.id).map_or(it.pose, |own| own.pose_at(it.pose, time)) * inner
        })
    }

    /// With its pose and its properties as they then are.
    pub fn entity_at(&self, authored: &Entity, time: f64) -> Entity {
        let Some(driven) = self.driven(authored.id) else { return authored.clone() };
        Entity {
            pose: driven.pose_at(authored.pose, time),
            ..driven.record_at(authored, time).unwrap_or_else(|| authored.clone())
        }
    }

    /// How far a target has moved, or turned.
    pub fn offset_at(&self, target: EntityId, aspect: Aspect, time: f64) -> DVec3 {
        self.driven(target).and_then(|it| it.channel(aspect)).map_or(DVec3::ZERO, |it| it.at(time))
    }

    /// The camera that has the view.
    pub fn camera_at(&self, time: f64) -> Option<EntityId> {
        let latest = self.views[..self.views.partition_point(|it| it.start <= time + MOMENT)].last();
        latest.filter(|it| time <= it.end + MOMENT).map(|it| self.cameras[&it.clip])
    }

    /// Each list of clips that drive the same thing.
    pub fn rivals(&self) -> impl Iterator<Item = &[Span]> {
        self.targets.iter().flat_map(|it| &it.channels).map(|it| &it.spans[..]).chain([&self.views[..]])
    }

    /// The first two clips that drive the same thing at once.
    pub fn overlap(&self) -> Option<[EntityId; 2]> {
        let pair =
            self.rivals().flat_map(|spans| spans.windows(2)).find(|pair| pair[1].start < pair[0].end - MOMENT)?;
        Some([pair[0].clip, pair[1].clip])
    }
}

impl Transaction<'_> {
    /// Changes every clip that has an entity as its target.
    pub fn edit_clips_of(&mut self, target: EntityId, change: impl Fn(&mut Clip)) -> Outcome {
        let tracks =
            self.holders_of(target).filter(|id| self.find(*id).is_some_and(|it| it.components().track.is_some()));
        let clips = Vec::from_iter(tracks.flat_map(|id| self.clips_on(id)).map(|it| it.0));
        clips.into_iter().try_for_each(|id| self.edit_clip(id, &change))
    }

    pub fn edit_clip(&mut self, id: EntityId, change: impl FnOnce(&mut Clip)) -> Outcome {
        self.edit(id, |entity| Ok(entity.edit_components(|it| it.clip.as_mut().map(change)))).map(drop)
    }
}

impl Level {
    /// Parents first.
    pub fn tracks_under(&self, parent: EntityId) -> impl Iterator<Item = &Entity> {
        let inner = |id| self.entities_under(id).rev().filter(|it| it.components().track.is_some());
        let mut pending = Vec::from_iter(inner(parent));
        std::iter::from_fn(move || pending.pop().inspect(|it| pending.extend(inner(it.id))))
    }

    pub fn clips_on(&self, track: EntityId) -> impl Iterator<Item = (EntityId, &Clip)> {
        self.entities_under(track).filter_map(|it| Some((it.id, it.components().clip.as_ref()?)))
    }

    /// The sequence that an entity is, or that it is a track or a clip of.
    pub fn sequence_of(&self, id: EntityId) -> Option<EntityId> {
        let own = self.find(id)?;
        let first = if own.components().clip.is_some() {
            own.parent.filter(|id| self.find(*id).is_some_and(|it| it.components().track.is_some()))?
        } else {
            id
        };
        self.lineage(first)
            .find(|it| it.components().track.is_none())
            .filter(|it| it.components().sequence.is_some())
            .map(|it| it.id)
    }

    /// Of a track, or of the track that a clip is on.
    pub fn target_of(&self, id: EntityId) -> Option<&Entity> {
        self.find(self.lineage(id).find_map(|it| it.components().track)?.target?)
    }

    /// Its mover, or else one that goes as far as sequences take it. Routes count on that.
    pub fn mover_of(&self, entity: &Entity) -> Option<Mover> {
        let is_played = |sequence: EntityId| {
            self.find(sequence).is_some_and(|it| it.components().sequence.is_some_and(|it| it.autoplay))
                || self.wires_to(sequence).any(|(_, it)| it.action == WireAction::Play)
        };
        entity.components().mover.or_else(|| {
            let tracks = self.holders_of(entity.id).filter(|id| self.sequence_of(*id).is_some_and(is_played));
            let ends = tracks.flat_map(|id| self.clips_on(id)).filter_map(|(_, it)| Some((it.translation?, it.end())));
            let (translation, duration) = ends.max_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
            // It is not known to stay at either end, so it must not count as a door.
            Some(Mover {
                opens: Opens::Always,
                starts_open: true,
                reversed: true,
                translation,
                duration,
                ..Mover::default()
            })
        })
    }
}
