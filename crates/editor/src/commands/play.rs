//! Starting and stopping Play.

use blockyard_level::{Outcome, refuse};

use crate::Context;
use crate::interaction::action::{Action, on_play};
use crate::play::Play;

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

pub(crate) const NOTE_HERE: Action = on_play("note.here", "Note Here", Play::note_here)
    .about("Pause, and pin a note to what the player looks at.")
    .requires(require_playing)
    .anywhere();

fn require_playing(cx: &Context) -> Outcome {
    if !cx.is_playing() {
        refuse!("Play is not running.");
    }
    Ok(())
}
