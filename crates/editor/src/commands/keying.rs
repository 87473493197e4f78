//! With Key on, an edit writes a clip that ends at the playhead.

use blockyard_level::property::{Path, Value};
use blockyard_level::{
    Animation, Aspect, Clip, Entity, EntityId, MOMENT, Outcome, Pose, Track, Transaction, round_length, round_lengths,
};
use glam::DVec3;

use crate::commands::clips::split;
use crate::commands::diagrams::part;

/// A sequence, and a time in it.
pub(crate) type Moment = (EntityId, f64);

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

/// `animation` must be the sequence's as it is now.
fn key(
    edit: &mut Transaction,
    animation: &Animation,
    (sequence, time): Moment,
    target: EntityId,
    (aspect, value): (Aspect, DVec3),
) -> Outcome {
    let driven = animation.driven(target);
    let latest = driven.and_then(|it| {
        it.channel(aspect)?.spans.iter().rfind(|it| it.start < time - MOMENT || it.end <= time + MOMENT)
    });
    let id = match latest {
        Some(span) if span.is_under_way(time) => split(edit, animation, span.clip, time).map(|_| span.clip)?,
        Some(span) if span.end > time - MOMENT => span.clip,
        _ => {
            // It sets out from the latest pose that was keyed, which so stays as it was.
            let ends = driven.into_iter().flat_map(|it| &it.channels).flat_map(|it| &it.spans).map(|it| it.end);
            let (track, start) = (
                track_for(edit, sequence, target)?,
                round_length(ends.filter(|end| *end < time - MOMENT).fold(0.0, f64::max)),
            );
            let clip = Clip { start, duration: round_length(time - start), ..Clip::default() };
            let has_room = |it: &Clip| it.property.is_empty() || !matches!(aspect, Aspect::Property(_));
            let same = edit
                .clips_on(track)
                .find(|(_, it)| (it.start, it.duration) == (clip.start, clip.duration) && has_room(it))
                .map(|it| it.0);
            same.map_or_else(|| edit.create(part("", Some(track), |it| it.clip = Some(clip))), Ok)?
        }
    };
    edit.require_not_locked([id])?;
    edit.edit_clip(id, |it| aspect.write(it, value))
}

/// Moves a target by `motion` from where the sequence has it. `turned` is that in degrees about each axis, with whole turns.
pub(crate) fn key_motion(
    edit: &mut Transaction,
    moment @ (sequence, time): Moment,
    target: EntityId,
    (motion, turned): (Pose, DVec3),
) -> Outcome {
    let (mut animation, entity) = (Animation::of(edit, sequence), edit.require(target)?.clone());
    let (shown, outer) = (animation.entity_at(&entity, time).pose, animation.world_pose(edit, entity.parent, time));
    let wanted = (outer.inverse() * motion * outer * shown).tidied(shown);
    let moves = wanted.translation != shown.translation;
    if moves {
        let offset = round_lengths(wanted.translation - entity.pose.translation);
        key(edit, &animation, moment, target, (Aspect::Translation, offset))?;
    }
    if wanted.rotation != shown.rotation || turned != DVec3::ZERO {
        let near = animation.offset_at(target, Aspect::Rotation, time) + outer.rotation.conjugate() * turned;
        if moves {
            animation = Animation::of(edit, sequence);
        }
        let degrees = nearest_angles(wanted.degrees() - entity.pose.degrees(), near);
        key(edit, &animation, moment, target, (Aspect::Rotation, degrees))?;
    }
    Ok(())
}

/// A property as the sequence has it, if a clip can drive that.
pub(crate) fn keyed_value(animation: &Animation, time: f64, entity: &Entity, path: Path<Entity>) -> Option<Value> {
    match (entity.aspect_of(path)?, path.part) {
        (Aspect::Rotation, Some(part)) => {
            Some(Value::Number((entity.pose.degrees() + animation.offset_at(entity.id, Aspect::Rotation, time))[part]))
        }
        _ => path.get(&animation.entity_at(entity, time)),
    }
}

pub(crate) fn key_value(
    edit: &mut Transaction,
    moment @ (sequence, time): Moment,
    target: &Entity,
    (path, aspect): (Path<Entity>, Aspect),
    value: &Value,
) -> Outcome {
    let animation = Animation::of(edit, sequence);
    if keyed_value(&animation, time, target, path).as_ref() == Some(value) {
        return Ok(());
    }
    let mut shown = animation.entity_at(target, time);
    path.set(&mut shown, value)?;
    let value = match (aspect, path.part, value) {
        (Aspect::Translation, ..) => shown.pose.translation - target.pose.translation,
        (Aspect::Rotation, Some(part), Value::Number(degrees)) => {
            let mut turn = animation.offset_at(target.id, aspect, time);
            turn[part] = degrees - target.pose.degrees()[part];
            turn
        }
        (Aspect::Rotation, ..) => shown.pose.degrees() - target.pose.degrees(),
        (Aspect::Property(_), ..) => aspect.authored(&shown),
    };
    key(edit, &animation, moment, target.id, (aspect, round_lengths(value)))
}
