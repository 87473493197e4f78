use super::{Menu, action, section};
use crate::Request;

pub(super) const MENU: Menu = Menu {
    title: "File",
    sections: &[
        section(&[
            action("file.new", "New", |editor| editor.ask(Request::NewLevel)).ends_gesture(),
            action("file.open", "Open…", |editor| editor.ask(Request::OpenFile)).keys(&["Ctrl+O"]).ends_gesture(),
            action("file.recent", "Recent Levels…", |editor| editor.ask(Request::RecentLevels)).ends_gesture(),
        ]),
        section(&[
            action("file.download", "Download", |editor| editor.ask(Request::Download))
                .keys(&["Ctrl+S"])
                .ends_gesture()
                .in_play(),
            action("file.share", "Share Link…", |editor| editor.ask(Request::ShareLink))
                .about("Put the whole level in a link.")
                .ends_gesture()
                .in_play(),
        ]),
        section(&[action("file.close", "Close Level", |editor| editor.ask(Request::CloseLevel)).ends_gesture()]),
    ],
};
