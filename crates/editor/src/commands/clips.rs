//! Moving, resizing, splitting and keying clips.

use blockyard_level::limits::LONGEST_WAIT;
use blockyard_level::{
    Animation, Aspect, Clip, EntityId, IdMap, Level, MOMENT, Outcome, Pose, Span, Track, Transaction, refuse,
    round_length, round_lengths,
};
use glam::DVec3;

use crate::Context;
use crate::commands::diagrams::part;
use crate::interaction::action::{Action, action};

pub(crate) const SPLIT: Action = action("timeline.split", "Split at Playhead", split_selected)
    .requires(|cx| if has_timed_things(cx) { Ok(()) } else { refuse!("Select a clip first.") })
    .in_context_menu();

/// Whether the selection is for the Timeline to move.
pub(crate) fn has_timed_things(cx: &Context) -> bool {
    cx.selection().primary().and_then(|id| cx.level().get(id)).is_some_and(|it| it.is_timed() && it.is_in_diagram())
}

fn edit_clip(edit: &mut Transaction, id: EntityId, change: impl FnOnce(&mut Clip)) -> Outcome {
    edit.edit(id, |entity| Ok(entity.edit_components(|it| it.clip.as_mut().map(change)))).map(drop)
}

/// The selected clips, and how they are to be changed.
pub(crate) struct Clips {
    /// Each one's start and end.
    times: IdMap<[f64; 2]>,
    /// Of their sequences.
    animations: Vec<Animation>,
    /// The one end that moves, if both do not.
    pub(crate) end: Option<usize>,
}

impl Clips {
    /// A track has no time of its own, so it stays.
    pub(crate) fn selected(cx: &Context, end: Option<usize>) -> Outcome<Self> {
        let (level, mut times, mut sequences) = (cx.level(), IdMap::default(), std::collections::BTreeSet::new());
        for entity in cx.selection().ids().filter_map(|id| level.get(id)) {
            if !entity.is_timed() {
                refuse!("{} is no clip. Deselect it first.", level.title_of(entity));
            }
            times.extend(entity.components().clip.as_ref().map(|it| (entity.id, [it.start, it.end()])));
            sequences.extend(level.sequence_of(entity.id));
        }
        if times.is_empty() {
            refuse!("Select a clip first.");
        }
        cx.require_editable(cx.selection().ids().filter(|id| times.contains_key(id)))?;
        Ok(Self { times, animations: sequences.into_iter().map(|id| Animation::of(level, id)).collect(), end })
    }

    pub(crate) fn label(&self) -> &'static str {
        if self.end.is_some() { "Resize Clips" } else { "Move Clips" }
    }

    /// What each end gains.
    pub(crate) fn gains(&self, seconds: f64) -> [f64; 2] {
        [0, 1].map(|end| if self.end.is_none_or(|own| own == end) { seconds } else { 0.0 })
    }

    fn times_of(&self, id: EntityId, seconds: f64) -> Option<[f64; 2]> {
        let ([start, end], [early, late]) = (*self.times.get(&id)?, self.gains(seconds));
        Some([round_length(start + early), round_length(end + late)])
    }

    /// Refuses for all. Two that overlap already, as a copy and its original do, may go on doing so.
    pub(crate) fn check(&self, level: &Level, seconds: f64) -> Outcome {
        let flaw_of = |id: &EntityId| match self.times_of(*id, seconds)? {
            [..0.0, _] => Some((*id, "start before zero")),
            [start, end] if end < start => Some((*id, "end before it starts")),
            [start, end] => {
                (start.max(end - start) > LONGEST_WAIT).then_some((*id, "start after an hour, or last longer"))
            }
        };
        if let Some((id, flaw)) = self.times.keys().filter_map(flaw_of).min() {
            refuse!("The clip {} would {flaw}.", level.name_of_clip(id));
        }
        let overlap = |[a, b]: [[f64; 2]; 2]| a[0] < b[1] - MOMENT && b[0] < a[1] - MOMENT;
        for spans in self.animations.iter().flat_map(Animation::rivals) {
            let mut all = Vec::from_iter(
                spans.iter().map(|it| (self.times_of(it.clip, seconds).unwrap_or([it.start, it.end]), it)),
            );
            all.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
            for (place, (times, span)) in all.iter().enumerate() {
                // A pile of copies is not worth comparing in full.
                let later = all[place + 1..].iter().take(64).take_while(|(other, _)| other[0] < times[1]);
                let mut met = later.filter(|(other, it)| {
                    overlap([*times, *other]) && !overlap([[span.start, span.end], [it.start, it.end]])
                });
                if let Some((_, other)) = met.next() {
                    refuse!(
                        "The clips {} and {} would overlap.",
                        level.name_of_clip(span.clip),
                        level.name_of_clip(other.clip)
                    );
                }
            }
        }
        Ok(())
    }

    pub(crate) fn shift(&self, cx: &mut Context, seconds: f64) -> Outcome {
        self.check(cx.level(), seconds)?;
        let all =
            self.times.keys().filter_map(|id| Some((*id, self.times_of(*id, seconds)?))).filter(|_| seconds != 0.0);
        let retime = |it: &mut Clip, [start, end]: [f64; 2]| {
            (it.start, it.duration) = (start, self.end.map_or(it.duration, |_| round_length(end - start)))
        };
        cx.perform(self.label(), |edit| {
            all.into_iter().try_for_each(|(id, times)| edit_clip(edit, id, |it| retime(it, times)))
        })
    }
}

/// The two halves move things exactly as the whole did. Gives the second.
fn split(edit: &mut Transaction, animation: &Animation, id: EntityId, time: f64) -> Outcome<EntityId> {
    let (whole, driven) = (edit.require(id)?.clone(), edit.target_of(id).and_then(|it| animation.driven(it.id)));
    let clip = whole.components().clip.clone().unwrap_or_default();
    let middle = clip.curve.x + (clip.curve.y - clip.curve.x) * (time - clip.start) / clip.duration;
    edit_clip(edit, id, |first| {
        (first.duration, first.curve.y) = (round_length(time - clip.start), middle);
        let own =
            driven.into_iter().flat_map(|it| &it.channels).filter(|it| it.spans.iter().any(|span| span.clip == id));
        own.for_each(|it| it.aspect.write(first, round_lengths(it.at(time))));
    })?;
    let second =
        Clip { start: time, duration: round_length(clip.end() - time), curve: clip.curve.with_x(middle), ..clip };
    edit.create(part(&whole.name, whole.parent, |it| it.clip = Some(second)))
}

fn split_selected(cx: &mut Context) -> Outcome {
    let (clips, time) = (Clips::selected(cx, None)?, round_length(cx.timeline.playhead));
    let is_under =
        |id: &EntityId| clips.times.get(id).is_some_and(|[start, end]| start + 0.001 < time && time < end - 0.001);
    let ids = Vec::from_iter(
        cx.selection().ids().filter(is_under).filter(|id| cx.level().sequence_of(*id) == cx.timeline.shown),
    );
    let Some(contents) = cx.timeline.contents(cx.level()).filter(|_| !ids.is_empty()) else {
        refuse!("Put the playhead inside a selected clip first.")
    };
    let seconds = cx.perform("Split", |edit| {
        ids.iter().map(|id| split(edit, &contents.animation, *id, time)).collect::<Outcome<Vec<_>>>()
    })?;
    cx.select_result(seconds);
    Ok(())
}

/// The first that a sequence has for a target. It is made if there is none.
pub(crate) fn track_for(edit: &mut Transaction, sequence: EntityId, target: EntityId) -> Outcome<EntityId> {
    let track = Some(Track { target: Some(target) });
    let own = edit.tracks_under(sequence).find(|it| it.components().track == track).map(|it| it.id);
    own.map_or_else(|| edit.create(part("", Some(sequence), |it| it.track = track)), Ok)
}

/// The whole turns that bring each angle nearest to another's.
pub(crate) fn nearest_angles(degrees: DVec3, to: DVec3) -> DVec3 {
    round_lengths(degrees + ((to - degrees) / 360.0).round() * 360.0)
}

fn require_unlocked(level: &Level, id: EntityId) -> Outcome {
    level
        .lineage(id)
        .find(|it| it.locked)
        .map_or(Ok(()), |it| refuse!("{} is locked. Unlock it in the outliner first.", level.title_of(it)))
}

/// Has a target end a clip at `time`, moved by `motion` from where the sequence then has it.
pub(crate) fn key_motion(
    edit: &mut Transaction,
    (sequence, time): (EntityId, f64),
    target: EntityId,
    motion: Pose,
) -> Outcome {
    let (animation, entity) = (Animation::of(edit, sequence), edit.require(target)?.clone());
    let shown = animation.driven(target).map_or(entity.pose, |it| it.pose_at(entity.pose, time));
    let outer = animation.world_pose(edit, entity.parent, time);
    let wanted = (outer.inverse() * motion * outer * shown).tidied(shown);
    for aspect in [Aspect::Translation, Aspect::Rotation] {
        // The first round may have split a clip.
        let animation = Animation::of(edit, sequence);
        let channel = animation.driven(target).and_then(|it| it.channel(aspect));
        let value = match aspect {
            Aspect::Translation if wanted.translation != shown.translation => {
                round_lengths(wanted.translation - entity.pose.translation)
            }
            Aspect::Rotation if wanted.rotation != shown.rotation => {
                nearest_angles(wanted.degrees() - entity.pose.degrees(), channel.map_or(DVec3::ZERO, |it| it.at(time)))
            }
            _ => continue,
        };
        let latest =
            channel.and_then(|it| it.spans.iter().rfind(|it| it.start < time - MOMENT || it.end <= time + MOMENT));
        let id = match latest {
            Some(span) if span.is_under_way(time) => split(edit, &animation, span.clip, time).map(|_| span.clip)?,
            Some(&Span { clip, end, .. }) if end > time - MOMENT => clip,
            _ => {
                let (track, start) =
                    (track_for(edit, sequence, target)?, latest.map_or(0.0, |it| round_length(it.end)));
                let clip = Clip { start, duration: round_length(time - start), ..Clip::default() };
                let same = edit
                    .clips_on(track)
                    .find(|(_, it)| (it.start, it.duration) == (clip.start, clip.duration))
                    .map(|it| it.0);
                same.map_or_else(|| edit.create(part("", Some(track), |it| it.clip = Some(clip))), Ok)?
            }
        };
        require_unlocked(edit, id).and_then(|()| edit_clip(edit, id, |it| aspect.write(it, value)))?;
    }
    Ok(())
}

/// Has the selected clips change a property, at first to the value that it has. An empty path is none.
pub fn set_clip_property(cx: &mut Context, path: &str) -> Outcome {
    let ids = Vec::from_iter(Clips::selected(cx, None)?.times.into_keys());
    cx.perform("Set Property", |edit| {
        ids.into_iter().try_for_each(|id| {
            let present = edit.target_of(id).and_then(|target| {
                Some(Aspect::Property(target.driven_path(path)?)).map(|it| (it, it.authored(target)))
            });
            edit_clip(edit, id, |clip| {
                *clip = Clip { property: path.into(), value: 0.0, colour: Clip::default().colour, ..clip.clone() };
                present.into_iter().for_each(|(aspect, value)| aspect.write(clip, value));
            })
        })
    })
}
