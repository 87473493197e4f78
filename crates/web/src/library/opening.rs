//! Opening a level, and what the window says when one cannot be.

use blockyard_editor::Example;
use blockyard_formats::{read_level, read_link};
use blockyard_level::{Level, short_label};
use blockyard_storage::library;
use blockyard_storage::opening::{self, NotOpened};
use blockyard_ui::{HostCommand, LevelCommand, NARROW, Notice};
use gloo::timers::callback::Timeout;

use crate::app::App;
use crate::browser::parts::Part;
use crate::browser::{address, page, remembered};
use crate::library::thumbnails;

/// The stored level whose first frame is yet to be drawn.
#[derive(Default)]
struct Undrawn(Option<String>);

/// Its id and its name.
pub(super) async fn latest_level(app: App) -> Option<(String, String)> {
    let mut stored = library::list(app.tab()).await.ok()?;
    stored.retain(|entry| !entry.is_trashed);
    let last = remembered::open_level(stored.first()?.header.as_ref().map_or(0.0, |header| header.modified));
    let entry = stored.swap_remove(stored.iter().position(|entry| Some(&entry.id) == last.as_ref()).unwrap_or(0));
    Some((entry.id, entry.header.map(|header| header.name).unwrap_or_default()))
}

pub(super) async fn open_own_level(app: App) {
    app.report(Part::Editing.load().await);
    let opened_before = app.editor().levels_opened();
    let opened = match latest_level(app).await {
        _ if app.editor().levels_opened() != opened_before => return,
        _ if remembered::take_empty_start() => open_nothing(app),
        Some((id, name)) if remembered::never_finished_opening(&id) => start_without(app, id, &name),
        // While this tab reloaded, one that followed it may have taken the level.
        Some((id, _)) => {
            let was_editing = remembered::take_edited_level().as_ref() == Some(&id) && page::was_reloaded();
            open_stored(app, &id, was_editing).await
        }
        None if page::width() < NARROW => {
            example(Example::Arena).and_then(|level| opening::view(app.tab(), level, None))
        }
        None => open_example(app, Example::Arena).map(|()| app.with(|session| session.workspace.set_welcoming(true))),
    };
    if let Err(reason) = opened {
        let notice = app.session_mut().notice.take();
        _ = open_nothing(app);
        app.report(Err(reason));
        app.set_notice(notice);
    }
}

/// An empty level, which enters the library only if it is edited.
pub(crate) fn open_nothing(app: App) -> Result<(), String> {
    opening::open_unkept(app.tab(), Level::default(), None)
}

/// Opening that level again might hang the tab again.
fn start_without(app: App, id: String, name: &str) -> Result<(), String> {
    open_nothing(app)?;
    let name = short_label(name).unwrap_or_else(|| "Your level".into());
    let notice =
        Notice::dismissible(format!("{name} did not finish opening last time, so Blockyard has started without it."))
            .offering("Download It", HostCommand::Level(id.clone(), LevelCommand::Download))
            .offering("Open It", HostCommand::Level(id, LevelCommand::Open));
    app.set_notice(Some(notice));
    Ok(())
}

/// To be called after each pass. A timer fires only once the frame's own work is over.
pub(crate) fn end_once_drawn(app: App) {
    if let Some(id) = app.state::<Undrawn>().0.take() {
        Timeout::new(0, move || remembered::end_opening(&id)).forget();
    }
}

pub(crate) fn open_example(app: App, which: Example) -> Result<(), String> {
    open_new(app, example(which)?)
}

fn example(example: Example) -> Result<Level, String> {
    let file: &[u8] = match example {
        Example::Arena => include_bytes!("../../../../web/levels/arena.blockyard"),
        Example::Lanes => include_bytes!("../../../../web/levels/lanes.blockyard"),
        Example::Heist => include_bytes!("../../../../web/levels/heist.blockyard"),
        Example::Island => include_bytes!("../../../../web/levels/island.blockyard"),
        Example::Gym => include_bytes!("../../../../web/levels/gym.blockyard"),
    };
    read_level(file).map_err(|error| error.to_string())
}

/// Opens a level as a new one in the library.
pub(crate) fn open_new(app: App, level: Level) -> Result<(), String> {
    opening::open_new(app.tab(), level, None).map(|()| thumbnails::take_once_drawn(app))
}

pub(crate) fn open_link(app: App, link: &str) {
    let read = read_link(link).map_err(|error| error.to_string());
    if let Err(reason) = read.and_then(|shared| opening::view(app.tab(), shared.level, shared.viewpoint)) {
        report_bad_link(app, reason);
    }
}

pub(crate) async fn edit_a_copy(app: App) -> Result<(), String> {
    Part::Editing.load().await?;
    let notes = app.editor().notebook.loose.clone();
    // They go with the copy, and so need no rescue.
    let sent = app.with(|session| std::mem::replace(&mut session.editor.notebook.sent, notes.len()));
    opening::edit_a_copy(app.tab()).await.inspect_err(|_| app.with(|session| session.editor.notebook.sent = sent))?;
    if !notes.is_empty() {
        app.with(|session| blockyard_editor::add_notes(&mut session.editor, &notes)).map_err(|refusal| refusal.0)?;
    }
    thumbnails::take_once_drawn(app);
    Ok(())
}

pub(crate) fn view_open_level(app: App) -> Result<(), String> {
    app.with(|session| session.editor.leave_gesture());
    let (level, viewpoint) = (app.editor().level().clone(), app.editor().view().viewpoint());
    opening::view(app.tab(), level, Some(viewpoint))
}

/// A toast could pass unseen in a tab that opened in the background.
pub(super) fn report_bad_link(app: App, reason: String) {
    if !app.is_viewing() {
        address::clear_link();
    }
    app.with(|session| {
        session.editor.complain(&reason);
        session.notice.get_or_insert(Notice::dismissible(reason));
    });
}

pub(crate) async fn open_stored(app: App, id: &str, takes_over: bool) -> Result<(), String> {
    Part::Editing.load().await?;
    remembered::begin_opening(id);
    let outcome = opening::open_stored(app.tab(), id, remembered::viewpoint(id), takes_over).await;
    app.state::<Undrawn>().0 = Some(id.into());
    app.repaint();
    // A hidden tab draws nothing, and so has got as far as it can.
    if outcome.is_err() || gloo::utils::document().hidden() {
        end_once_drawn(app);
    }
    match outcome {
        Ok(()) | Err(NotOpened::Overtaken) => Ok(()),
        Err(NotOpened::Refused(reason)) => Err(reason),
        Err(NotOpened::Unreadable(cause)) => {
            let text = format!("A stored level could not be opened, and was left as it is. {cause}");
            let download = HostCommand::Level(id.into(), LevelCommand::Download);
            app.set_notice(Some(Notice::dismissible(&text).offering("Download It Raw", download)));
            Err(text)
        }
    }
}
