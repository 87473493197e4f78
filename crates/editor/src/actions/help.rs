use super::{Menu, action, section};
use crate::{Dialog, Request};

pub(super) const MENU: Menu = Menu {
    title: "Help",
    sections: &[section(&[
        action("help.palette", "Command Palette…", |editor| editor.ask(Request::Dialog(Dialog::Palette)))
            .keys(&["Ctrl+K"])
            .ends_gesture()
            .in_play(),
        action("help.shortcuts", "Shortcuts…", |editor| editor.ask(Request::Dialog(Dialog::Shortcuts)))
            .keys(&["F1"])
            .ends_gesture()
            .in_play(),
        action("help.about", "About", |editor| editor.ask(Request::Dialog(Dialog::About))).ends_gesture().anywhere(),
    ])],
};
