//! Starting and stopping Play.

use blockyard_geometry::Ray;
use blockyard_level::{Outcome, refuse};
use blockyard_play::first_hit;
use glam::DVec3;

use crate::Context;
use crate::commands::notes::{add_loose_notes, begin_note};
use crate::commands::scenarios::keep_recording;
use crate::interaction::action::{Action, on_play};
use crate::play::Play;

/// Metres.
const FARTHEST_PIN: f64 = 40.0;

pub(crate) const START: Action = on_play("play.start", "Play", Play::start)
    .keys(&["P"])
    .about("Walk through the level, from its Player Start.")
    .ends_gesture()
    .in_viewer();
pub(crate) const HERE: Action = on_play("play.here", "Play From Here", Play::start_here)
    .keys(&["Shift+P"])
    .about("Walk from where the view is.")
    .ends_gesture()
    .in_viewer();
pub(crate) const RECORD: Action = on_play("play.record", "Record", Play::record)
    .about("Play, and keep the run. From then on, Problems says when an edit breaks it.")
    .requires(|cx| cx.access().require_editing())
    .on_when(|cx| cx.is_recording)
    .ends_gesture()
    .in_play();
pub(crate) const PAUSE: Action = on_play("play.pause", "Pause", |play, cx| play.set_paused(cx, !cx.is_paused()))
    .requires(require_playing)
    .on_when(Context::is_paused)
    .anywhere();
pub(crate) const STOP: Action = on_play("play.stop", "Stop", Play::stop).requires(require_playing).anywhere();

pub(crate) const STOP_HERE: Action = on_play("play.stop_here", "Stop Here", Play::stop_here)
    .about("Stop, and look from where the player stands.")
    .requires(require_playing)
    .anywhere();

pub(crate) const NOTE_HERE: Action = on_play("note.here", "Note Here", note_here)
    .about("Pause, and pin a note to what the player looks at.")
    .requires(require_playing)
    .anywhere();

fn require_playing(cx: &Context) -> Outcome {
    if !cx.is_playing() {
        refuse!("Play is not running.");
    }
    Ok(())
}

/// Pins a note to what the player looks at, or else to where they stand.
fn note_here(play: &mut Play, cx: &mut Context) -> Outcome {
    play.set_paused(cx, true)?;
    let Some(runtime) = play.runtime() else { return Ok(()) };
    let viewpoint = runtime.shown_viewpoint();
    let ray = Ray { origin: viewpoint.eye, direction: viewpoint.forward() };
    let seen = first_hit(runtime.scene(), ray, FARTHEST_PIN, |_, body| body.is_surface() && body.is_rendered());
    // It goes where that is in the level, and not where Play has moved it to.
    let authored = |id, point| (cx.level().world_pose(id) * runtime.world_pose(id).inverse()).point(point);
    let pin = seen.map_or((runtime.feet() + DVec3::Y * 0.02, None), |(distance, id)| {
        (authored(id, ray.at(distance - 0.03)), Some(id))
    });
    begin_note(cx, pin, viewpoint.eye, Some(runtime.trail()))
}

/// Puts into the level what a run that has just been stopped has left: its recording, and its notes.
pub(crate) fn keep_ended_run(play: &mut Play, cx: &mut Context) -> Outcome {
    let Some(run) = play.ended.take() else { return Ok(()) };
    if std::mem::take(&mut cx.is_recording) {
        let outcome = keep_recording(cx, run.origin.0, run.runtime.diary(), run.origin.1);
        cx.report(outcome);
    }
    add_loose_notes(cx)
}
