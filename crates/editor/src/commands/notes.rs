//! Writing notes, also where the level cannot be changed, and taking in those that come back.

use std::hash::{Hash as _, Hasher as _};

use blockyard_geometry::Hit;
use blockyard_level::{Components, Entity, EntityId, LooseNote, Note, Outcome, Pose, Reply, Viewpoint, refuse};
use blockyard_play::Trail;
use glam::DVec3;

use crate::context::ToolId;
use crate::interaction::action::{Action, action};
use crate::{Access, Context, Request, Selection};

pub(crate) const SEND: Action = action("note.send", "Send Notes…", |cx| cx.ask(Request::SendNotes))
    .about("Make a link that holds only your notes, for the level's author.")
    .requires(|cx| if cx.notebook.loose.is_empty() { refuse!("Leave a note in the viewer first.") } else { Ok(()) })
    .anywhere();

/// Of a trail that goes with a note.
const MOST_POINTS: usize = 80;

/// `eye` is where it is written from.
pub(crate) fn begin_note(
    cx: &mut Context,
    (at, on): (DVec3, Option<EntityId>),
    eye: DVec3,
    trail: Option<&Trail>,
) -> Outcome {
    if cx.access() == Access::Following {
        cx.access().require_editing()?;
    }
    let rounded = |point: DVec3, parts: f64| (point * parts).round() / parts + 0.0;
    let (at, points) = (
        rounded(at, 1e3),
        trail.and_then(|it| it.lines.iter().rfind(|line| line.len() > 1)).map_or(&[][..], Vec::as_slice),
    );
    let thinned = points.iter().rev().step_by(points.len().div_ceil(MOST_POINTS).max(1)).rev();
    let trail = thinned.map(|point| rounded(point - at, 10.0)).collect();
    let note = Note {
        eye: Some(rounded(eye - at, 100.0)),
        on,
        trail,
        author: cx.preferences.author.clone(),
        ..Note::default()
    };
    cx.notebook.draft = Some(LooseNote { note, at, anchor: cx.level().world_pose(on) });
    Ok(())
}

/// Just clear of the surface, so that its pin is not hidden.
pub(crate) fn pin_at(hit: Hit) -> (DVec3, Option<EntityId>) {
    (hit.point + hit.normal * 0.02, Some(hit.id))
}

pub fn finish_note(cx: &mut Context, text: &str, author: &str) -> Outcome {
    let Some(mut loose) = cx.notebook.draft.clone() else { refuse!("Choose where the note goes first.") };
    if text.trim().is_empty() {
        refuse!("A note needs some text.");
    }
    let mut hasher = std::hash::DefaultHasher::new();
    (text, author, format!("{} {:?}", loose.at, loose.note.eye)).hash(&mut hasher);
    loose.note = Note {
        text: text.trim().into(),
        author: author.trim().into(),
        key: format!("{:012x}", hasher.finish() >> 16),
        ..loose.note
    };
    loose.note.validate().or_else(|cause| refuse!("That is too long: {cause}."))?;
    cx.preferences.author.clone_from(&loose.note.author);
    match cx.is_read_only() {
        true => cx.notebook.loose.push(loose),
        false => add_notes(cx, &[loose]).map(drop)?,
    }
    cx.notebook.draft = None;
    if cx.access() == Access::Viewing {
        cx.tool = ToolId::SELECT;
        cx.announce(if cx.is_playing() {
            "Noted. Stop to send it."
        } else {
            "Noted. Send makes a link for the author."
        });
    }
    Ok(())
}

/// Adds those that the level does not have yet, as one undo entry, and says how many that was.
pub fn add_notes(cx: &mut Context, notes: &[LooseNote]) -> Outcome<usize> {
    let known = cx.scene().remarks().filter_map(|id| Some(cx.level().get(id)?.components().note.as_ref()?.key.clone()));
    let mut keys = rustc_hash::FxHashSet::from_iter(known);
    let new = Vec::from_iter(notes.iter().filter(|it| keys.insert(it.note.key.clone())));
    let ids = cx.perform(if new.len() == 1 { "Add Note" } else { "Add Notes" }, |edit| {
        let add = |LooseNote { note, at, anchor }: &LooseNote| {
            let on = note.on.filter(|id| edit.contains(*id));
            let motion = on.map_or(Pose::IDENTITY, |id| edit.world_pose(id) * anchor.inverse());
            let components = Components { note: Some(Note { on, ..note.clone() }), ..Components::default() }.shared();
            edit.create(Entity { components, pose: (motion * Pose::at(*at)).tidied(Pose::IDENTITY), ..Entity::empty() })
        };
        new.into_iter().map(add).collect::<Outcome<Vec<_>>>()
    })?;
    ids.first().into_iter().for_each(|id| cx.select_result([*id]));
    Ok(ids.len())
}

/// Puts into the level what was written while it could not be changed.
pub(crate) fn add_loose_notes(cx: &mut Context) -> Outcome {
    if cx.is_read_only() || cx.notebook.loose.is_empty() {
        return Ok(());
    }
    add_notes(cx, &cx.notebook.loose.clone()).map(|_| cx.notebook.loose.clear())
}

fn edit_note(cx: &mut Context, label: &str, id: EntityId, change: impl FnOnce(&mut Note)) -> Outcome {
    cx.require_editable([id])?;
    cx.perform(label, |edit| edit.edit(id, |entity| Ok(entity.edit_components(|it| it.note.as_mut().map(change)))))
        .map(drop)
}

pub fn set_note_done(cx: &mut Context, id: EntityId, done: bool) -> Outcome {
    edit_note(cx, if done { "Mark Note Done" } else { "Reopen Note" }, id, |note| note.done = done)
}

pub fn reply_to_note(cx: &mut Context, id: EntityId, text: &str) -> Outcome {
    let reply = Reply { text: text.trim().into(), author: cx.preferences.author.clone() };
    edit_note(cx, "Reply", id, |note| note.replies.extend(Some(reply).filter(|it| !it.text.is_empty())))
}

/// Selects it, and looks from where it was written.
pub fn go_to_note(cx: &mut Context, id: EntityId) -> Outcome {
    cx.require_not_playing()?;
    let (pose, eye) =
        (cx.level().world_pose(id), cx.level().require(id)?.components().note.as_ref().and_then(|it| it.eye));
    let eye =
        eye.filter(|it| it.length() > 0.1).map_or(pose.translation - cx.view.forward() * 8.0, |it| pose.point(it));
    cx.set_viewpoint(Viewpoint::looking_at(eye, pose.translation));
    cx.propose_selection(Selection::of([id]))
}
