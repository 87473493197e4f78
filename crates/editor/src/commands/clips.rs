//! Moving, resizing, splitting and keying clips.

use blockyard_level::limits::LONGEST_WAIT;
use blockyard_level::{
    Animation, Aspect, Clip, EntityId, IdMap, Level, MOMENT, Outcome, Transaction, WireEvent, refuse, round_length,
    round_lengths,
};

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
            all.into_iter().try_for_each(|(id, times)| edit.edit_clip(id, |it| retime(it, times)))
        })
    }
}

/// The two halves move things exactly as the whole did. Gives the second.
pub(super) fn split(edit: &mut Transaction, animation: &Animation, id: EntityId, time: f64) -> Outcome<EntityId> {
    let (whole, driven) = (edit.require(id)?.clone(), edit.target_of(id).and_then(|it| animation.driven(it.id)));
    let clip = whole.components().clip.clone().unwrap_or_default();
    let middle = clip.curve.x + (clip.curve.y - clip.curve.x) * (time - clip.start) / clip.duration;
    edit.edit_clip(id, |first| {
        (first.duration, first.curve.y) = (round_length(time - clip.start), middle);
        let own =
            driven.into_iter().flat_map(|it| &it.channels).filter(|it| it.spans.iter().any(|span| span.clip == id));
        own.for_each(|it| it.aspect.write(first, round_lengths(it.at(time))));
    })?;
    let second =
        Clip { start: time, duration: round_length(clip.end() - time), curve: clip.curve.with_x(middle), ..clip };
    let made = edit.create(part(&whole.name, whole.parent, |it| it.clip = Some(second)))?;
    let endings = Vec::from_iter(edit.wires_from(id).filter(|(_, it)| it.on == WireEvent::End).map(|it| it.0));
    edit.reparent(&endings, Some(made), None).map(|()| made)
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
    cx.select_result(ids.into_iter().chain(seconds));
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
            edit.edit_clip(id, |clip| {
                // A new clip moves by nothing, which was then not what it was for.
                let translation = clip
                    .translation
                    .filter(|it| *it != glam::DVec3::ZERO || path.is_empty() || !clip.property.is_empty() || clip.view);
                *clip = Clip {
                    translation,
                    property: path.into(),
                    value: 0.0,
                    colour: Clip::default().colour,
                    ..clip.clone()
                };
                present.into_iter().for_each(|(aspect, value)| aspect.write(clip, value));
            })
        })
    })
}
