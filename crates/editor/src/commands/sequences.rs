//! Making sequences and tracks, and moving the playhead.

use blockyard_level::{
    Animation, Camera, Clip, Easing, Entity, EntityId, Level, Outcome, Sequence, Track, Transaction, refuse,
    round_length, round_lengths,
};
use glam::DVec3;

use crate::commands::admission::{editable_roots, require_selection};
use crate::commands::clips::has_timed_things;
use crate::commands::diagrams::part;
use crate::commands::keying::{nearest_angles, track_for};
use crate::commands::names::free_name;
use crate::commands::tour::saved_views;
use crate::interaction::action::{Action, action};
use crate::timeline::layout::selected_by;
use crate::timeline::on_tick;
use crate::tools::gizmo;
use crate::{Context, Prompt, Request};

/// Metres a second, and degrees a second, that a fly-through goes at.
const FLYING_SPEEDS: [f64; 2] = [8.0, 45.0];

pub(crate) const SEQUENCE: Action = action("create.sequence", "Sequence", create)
    .about("Things that happen at set times, on a timeline. What is selected gets a track.");
pub(crate) const FLY_THROUGH: Action = action("create.fly_through", "Make Fly-Through", create_fly_through)
    .about("A sequence that flies from each saved view to the next.");
pub(crate) const ADD_TRACK: Action =
    action("timeline.add_track", "Add Track", |cx| add_tracks(cx, &targets_selected(cx)))
        .about("Give each selected thing a track in the sequence.")
        .requires(|cx| require_selection(cx).and(sequence_at_hand(cx)).map(drop));
pub(crate) const ADD_CLIP: Action =
    action("timeline.add_clip", "Add Clip", |cx| add_clip(cx, track_at_hand(cx)?, cx.timeline.playhead))
        .about("On the selected track, at the playhead.")
        .requires(|cx| track_at_hand(cx).map(drop));
pub(crate) const GROUP: Action = action("timeline.group", "Group Tracks", group_tracks)
    .requires(|cx| if has_timed_things(cx) { Ok(()) } else { refuse!("Select a track first.") });
pub(crate) const KEY: Action = action("timeline.key", "Key", toggle_keying)
    .about("While it is on, moving or turning something writes a clip that ends at the playhead.")
    .requires(|cx| sequence_at_hand(cx).map(drop))
    .on_when(|cx| cx.timeline.is_keying);
pub(crate) const PREVIEW: Action = action("timeline.play", "Preview Sequence", |cx| preview(cx, sequence_at_hand(cx)?))
    .requires(|cx| sequence_at_hand(cx).map(drop))
    .on_when(|cx| cx.timeline.is_running)
    .in_viewer();
pub(crate) const REWIND: Action = action("timeline.rewind", "Rewind", |cx| {
    cx.timeline.seek(0.0);
    Ok(())
})
.requires(|cx| sequence_at_hand(cx).map(drop))
.in_viewer();
pub(crate) const VIDEO: Action = action("export.video", "Sequence as Video", film)
    .about("Records the viewport while the sequence plays.")
    .requires(|cx| sequence_at_hand(cx).map(drop))
    .in_viewer();

/// The one that the Timeline shows, or else the newest.
pub fn sequence_at_hand(cx: &Context) -> Outcome<EntityId> {
    let own = cx.selection().primary().and_then(|id| cx.level().sequence_of(id));
    own.or(cx.timeline.shown(cx.level()))
        .or(cx.scene().sequences().next_back())
        .map_or_else(|| refuse!("Create a sequence first."), Ok)
}

/// That of the selection, or the one that moves it, or else the one that was last selected.
pub(crate) fn track_at_hand(cx: &Context) -> Outcome<EntityId> {
    let (level, primary) = (cx.level(), cx.selection().primary());
    let own = primary.and_then(|id| level.lineage(id).find(|it| it.components().track.is_some())).map(|it| it.id);
    let is_shown = |id: &EntityId| {
        level.get(*id).is_some_and(|it| it.components().track.is_some()) && level.sequence_of(*id) == cx.timeline.shown
    };
    let track = own
        .or_else(|| primary.and_then(|id| level.holders_of(id).find(is_shown)))
        .or(cx.timeline.track.filter(is_shown));
    track.map_or_else(|| refuse!("Select a track first."), Ok)
}

/// The sequences that take over the view.
pub fn fly_throughs(cx: &Context) -> Vec<EntityId> {
    let has_view =
        |id: &EntityId| cx.level().tracks_under(*id).any(|it| cx.level().clips_on(it.id).any(|(_, it)| it.view));
    cx.scene().sequences().filter(has_view).collect()
}

fn show(cx: &mut Context, sequence: EntityId) {
    if cx.timeline.shown.replace(sequence) != Some(sequence) {
        cx.timeline.rest();
        cx.timeline.size = Default::default();
    }
}

/// Starts the playhead, or stops it.
pub fn preview(cx: &mut Context, sequence: EntityId) -> Outcome {
    show(cx, sequence);
    let length = cx.timeline.contents(cx.level()).map_or(0.0, |it| it.animation.length);
    if length == 0.0 {
        refuse!("{} has nothing to play yet.", cx.level().name_of(Some(sequence)));
    }
    let timeline = &mut cx.timeline;
    (timeline.is_running, timeline.is_filming) = (!timeline.is_running, false);
    timeline.seek(if timeline.is_running && timeline.playhead >= length { 0.0 } else { on_tick(timeline.playhead) });
    Ok(())
}

fn film(cx: &mut Context) -> Outcome {
    if cx.timeline.is_filming {
        refuse!("A video is being recorded. Escape cancels it.");
    }
    cx.document.require_cutting_ended()?;
    let sequence = sequence_at_hand(cx)?;
    preview(cx, sequence)?;
    cx.timeline.rest();
    cx.timeline.is_filming = true;
    cx.ask(Request::RecordVideo(cx.level().name_of(Some(sequence)), Animation::of(cx.level(), sequence).length))
}

fn toggle_keying(cx: &mut Context) -> Outcome {
    show(cx, sequence_at_hand(cx)?);
    (cx.timeline.is_keying, cx.timeline.is_running) = (!cx.timeline.is_keying, false);
    cx.timeline.seek(on_tick(cx.timeline.playhead));
    if cx.timeline.is_keying {
        // It is the target that has a gizmo.
        let target = cx
            .selection()
            .primary()
            .filter(|_| has_timed_things(cx))
            .and_then(|id| cx.level().target_of(id))
            .map(|it| it.id);
        target.into_iter().for_each(|id| cx.select_result([id]));
        if cx.tool() != "rotate" {
            cx.tool = gizmo::MOVE_ID;
        }
    }
    cx.prompt(Prompt::Timeline)
}

fn targets_selected(cx: &Context) -> Vec<EntityId> {
    let is_target = |it: &Entity| !it.is_placeless() || it.components().variable.is_some();
    cx.selection()
        .roots(cx.level())
        .into_iter()
        .filter(|id| cx.level().get(*id).is_some_and(|it| is_target(it)))
        .collect()
}

fn new_sequence(cx: &Context, stem: &str, autoplay: bool) -> Entity {
    let name = free_name(stem, cx.scene().sequences().filter_map(|id| Some(&*cx.level().get(id)?.name)));
    part(&name, cx.edited_instance(), |it| it.sequence = Some(Sequence { autoplay, loops: false }))
}

/// The selection stays, so that it can be keyed at once.
fn create(cx: &mut Context) -> Outcome {
    let (root, targets) = (new_sequence(cx, "Sequence", true), targets_selected(cx));
    let id = cx.perform("Create Sequence", |edit| {
        edit.create(root).and_then(|id| create_tracks(edit, id, &targets).map(|()| id))
    })?;
    if targets.is_empty() {
        cx.select_result([id]);
    }
    show(cx, id);
    cx.prompt(Prompt::Timeline)
}

fn create_tracks(edit: &mut Transaction, sequence: EntityId, targets: &[EntityId]) -> Outcome {
    targets.iter().try_for_each(|id| {
        edit.create(part("", Some(sequence), |it| it.track = Some(Track { target: Some(*id) }))).map(drop)
    })
}

fn add_tracks(cx: &mut Context, targets: &[EntityId]) -> Outcome {
    let sequence = sequence_at_hand(cx)?;
    if targets.is_empty() {
        refuse!("Select what the track is to move first.");
    }
    cx.require_editable([sequence])?;
    cx.perform("Add Track", |edit| create_tracks(edit, sequence, targets))?;
    cx.prompt(Prompt::Timeline)
}

/// It holds the target where it then is, for a second or until the next clip.
pub(crate) fn add_clip(cx: &mut Context, track: EntityId, time: f64) -> Outcome {
    cx.require_editable([track])?;
    let (level, mut start) = (cx.level(), on_tick(time.max(0.0)));
    let Some(target) = level.target_of(track) else {
        refuse!("{} has no target. Choose one in the inspector first.", level.name_of(Some(track)))
    };
    let mut others = Vec::from_iter(level.clips_on(track).map(|(_, it)| it));
    others.sort_by(|a, b| a.start.total_cmp(&b.start));
    others
        .iter()
        .for_each(|it| start = if it.start < start + 0.05 { start.max(round_length(it.end())) } else { start });
    let duration = others
        .iter()
        .map(|it| round_length(it.start - start))
        .find(|room| *room > 0.0)
        .map_or(1.0, |room| room.min(1.0));
    let clip = match others.iter().rfind(|it| it.start < start) {
        Some(before) => Clip { curve: Clip::default().curve, ..Clip::clone(before) },
        None if target.is_placeless() => Clip {
            property: "variable.value".into(),
            value: target.components().variable.unwrap_or_default().value,
            ..Clip::default()
        },
        None => Clip { translation: Some(DVec3::ZERO), view: target.components().camera.is_some(), ..Clip::default() },
    };
    let id = cx.perform("Add Clip", |edit| {
        edit.create(part("", Some(track), |it| it.clip = Some(Clip { start, duration, ..clip })))
    })?;
    cx.select_result([id]);
    cx.timeline.seek(start + duration);
    cx.prompt(Prompt::Timeline)
}

pub(super) fn group_tracks(cx: &mut Context) -> Outcome {
    let (roots, level) = (editable_roots(cx)?, cx.level());
    let parent = level.require(roots[0])?.parent;
    if let Some(other) =
        roots.iter().filter_map(|id| level.get(*id)).find(|it| it.components().track.is_none() || it.parent != parent)
    {
        refuse!("{} is no track beside the others. Deselect it first.", level.title_of(other));
    }
    let id = cx.perform("Group Tracks", |edit| {
        let id = edit.create(part("Group", parent, |it| it.track = Some(Track::default())))?;
        edit.reparent(&[id], parent, Some(roots[0])).and_then(|()| edit.reparent(&roots, Some(id), None)).map(|()| id)
    })?;
    cx.select_result(selected_by(cx.level(), id));
    Ok(())
}

/// One to each view but the first, for a camera that stands as the first does.
fn flights(level: &Level, views: &[EntityId]) -> Vec<(String, Clip)> {
    let (first, mut before) = (level.world_pose(views[0]), Clip { duration: 0.0, ..Clip::default() });
    let lens = |id| level.get(id).and_then(|it| it.components().camera).unwrap_or_default().field_of_view;
    let zooms = views.iter().any(|id| lens(*id) != lens(views[0]));
    Vec::from_iter(views[1..].iter().map(|&id| {
        let (pose, [from, turned]) =
            (level.world_pose(id), [before.translation, before.degrees].map(Option::unwrap_or_default));
        let (to, degrees) = (
            round_lengths(pose.translation - first.translation),
            nearest_angles(pose.degrees() - first.degrees(), turned),
        );
        let duration = on_tick(
            (from.distance(to) / FLYING_SPEEDS[0]).max(turned.distance(degrees) / FLYING_SPEEDS[1]).clamp(2.0, 10.0),
        );
        let (property, value) = if zooms { ("camera.field_of_view".into(), lens(id)) } else { Default::default() };
        before = Clip {
            start: on_tick(before.end()),
            duration,
            easing: Easing::Smooth,
            translation: Some(to),
            degrees: Some(degrees),
            property,
            value,
            view: true,
            ..Clip::default()
        };
        (level.name_of(Some(id)), before.clone())
    }))
}

fn create_fly_through(cx: &mut Context) -> Outcome {
    let views = saved_views(cx);
    if views.len() < 2 {
        refuse!("A fly-through needs two saved views. Choose View, Saved Views, Save View at each place.");
    }
    let (root, clips, pose) =
        (new_sequence(cx, "Fly-Through", false), flights(cx.level(), &views), cx.level().world_pose(views[0]));
    let lens = cx.level().require(views[0])?.components().camera.or(Some(Camera::default()));
    let id = cx.perform("Create Fly-Through", |edit| {
        // Its offsets are in the world's frame.
        let id = edit.create(Entity { parent: None, ..root })?;
        let camera = edit.create(part("Camera", Some(id), |it| it.camera = lens))?;
        let track = edit.set_world_pose(camera, pose).and_then(|()| track_for(edit, id, camera))?;
        clips
            .into_iter()
            .try_for_each(|(name, clip)| edit.create(part(&name, Some(track), |it| it.clip = Some(clip))).map(drop))
            .map(|()| id)
    })?;
    cx.select_result([id]);
    show(cx, id);
    cx.prompt(Prompt::Timeline)
}
