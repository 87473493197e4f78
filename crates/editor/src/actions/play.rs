use super::{Menu, action, section};
use crate::Editor;

pub(super) const MENU: Menu = Menu {
    title: "Play",
    sections: &[
        section(&[
            action("play.start", "Play", Editor::start_play)
                .keys(&["P"])
                .about("Walk through the level, from its Player Start.")
                .ends_gesture()
                .in_viewer(),
            action("play.here", "Play From Here", Editor::play_from_here)
                .keys(&["Shift+P"])
                .about("Walk from where the view is.")
                .ends_gesture()
                .in_viewer(),
        ]),
        section(&[
            action("play.pause", "Pause", |editor| editor.set_paused(!editor.is_paused()))
                .requires(Editor::require_playing)
                .on_when(Editor::is_paused)
                .anywhere(),
            action("play.stop", "Stop", Editor::stop_play).requires(Editor::require_playing).anywhere(),
        ]),
        section(&[action("world.select", "World Settings", Editor::select_world)
            .about("The sun, the sky, the startup camera and the player's measures.")
            .ends_gesture()
            .in_play()]),
    ],
};
