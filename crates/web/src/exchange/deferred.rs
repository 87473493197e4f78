//! What has been read from the user's files, and waits for the open gesture or Play to end.

use std::collections::VecDeque;

use blockyard_level::Outcome;

use crate::app::{App, Session};

type Edit = Box<dyn FnOnce(&mut Session) -> Outcome>;

/// Each with [`blockyard_editor::Context::levels_opened`] when the user brought it.
#[derive(Default)]
struct Waiting(VecDeque<(u64, Edit)>);

pub(super) fn when_free(app: App, level: u64, edit: impl FnOnce(&mut Session) -> Outcome + 'static) {
    app.state::<Waiting>().0.push_back((level, Box::new(edit)));
    run_if_free(app);
}

/// One that was meant for a level since closed is dropped, and the user is told.
pub(crate) fn run_if_free(app: App) {
    while app.editor().gesture().is_none() && !app.editor().is_playing() {
        let Some((level, edit)) = app.state::<Waiting>().0.pop_front() else { return };
        let is_open = level == app.editor().levels_opened();
        app.report(match is_open {
            true => app.with(edit).map_err(|refusal| refusal.0),
            false => Err("A file was not added, because the level that it was for has been closed.".into()),
        });
    }
}
