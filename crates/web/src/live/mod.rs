//! Editing together: keeps the open level's room in touch with its relay, and in storage.

mod link;
pub(crate) mod rooms;
mod stored;

use blockyard_editor::{Access, Reach};
use blockyard_storage::Autosave;
use blockyard_storage::live::INVITATION;
use blockyard_ui::{HostCommand, LiveCommand, Notice};

use self::link::Link;
pub(crate) use self::link::OUT_OF_REACH;
use crate::app::{App, Session};
use crate::browser::address;

#[derive(Default)]
struct Live {
    /// With [`blockyard_editor::Context::levels_opened`] for the level that it serves.
    link: Option<(Link, u64)>,
    /// The same count for a stored room that is being opened, or could not be.
    resumed: Option<u64>,
    /// Why it could not be.
    failure: Option<String>,
}

/// To be called before the editor's events are taken, so that storage gets the level and its room in step.
pub(crate) fn take_in(app: App) {
    if app.state::<Live>().link.is_some() {
        app.session_mut().editor.follow_room();
    }
}

/// To be called once those events are in storage's hands.
pub(crate) fn follow_up(app: App) {
    let (opened, access) = (app.editor().levels_opened(), app.editor().access());
    let is_kept = app
        .tab()
        .stored_level()
        .filter(Autosave::has_claim)
        .is_some_and(|open| open.live_rows().contains_key(INVITATION));
    let is_live = access == Access::Viewing || (access == Access::Editing && is_kept);
    if let Some((_, own)) = app.state::<Live>().link.take_if(|(_, own)| *own != opened || !is_live)
        && own == opened
    {
        app.session_mut().editor.leave_room();
        app.repaint();
    }
    if app.state::<Live>().link.is_some() {
        stored::keep_updates(app);
        exchange(app);
    } else if !is_kept || access != Access::Editing {
        *app.state::<Live>() = Live::default();
    } else if app.state::<Live>().resumed.replace(opened) != Some(opened) {
        app.state::<Live>().failure = None;
        app.session_mut().editor.await_room(u64::from_le_bytes(link::random()));
        app.spawn_for(blockyard_storage::Wait::User, async move {
            let failure = stored::resume(app).await.err();
            if app.state::<Live>().resumed == Some(opened) {
                app.state::<Live>().failure = failure;
                app.repaint();
            }
        });
    }
}

fn attach(app: App, link: Link) {
    let opened = app.editor().levels_opened();
    app.session_mut().editor.company.seat = link.seat;
    app.state::<Live>().link = Some((link, opened));
    app.with(|_| ());
}

/// Trades messages with the relay, and tells the editor how things stand.
fn exchange(app: App) {
    let (Session { editor, ctx, .. }, mut live) = (&mut *app.session_mut(), app.state::<Live>());
    let Some((link, _)) = &mut live.link else { return };
    link.show(|| editor.presence());
    let Some(room) = editor.room() else { return };
    let others = link.exchange(room);
    let reach = Reach {
        is_connected: link.is_joined(),
        is_synced: link.is_synced(room),
        links: link.invitation.links(&address::app_url(), editor.access() == Access::Editing),
        is_owner: link.invitation.is_owner(),
        refusal: link.trouble().and_then(|(cause, is_final)| is_final.then_some(cause)),
    };
    let has_moved = others.is_some_and(|others| editor.set_others(others));
    if editor.company.reach.replace(reach.clone()) != Some(reach) || has_moved || link.take_news() {
        ctx.request_repaint();
    }
}

/// For a link, whenever its socket or one of its timers has something to tell.
fn wake(app: App) {
    let has_arrivals = app.state::<Live>().link.as_ref().is_some_and(|(_, own)| *own == app.editor().levels_opened())
        && {
            exchange(app);
            app.session_mut().editor.room().is_some_and(|room| room.has_arrivals())
        };
    if has_arrivals {
        app.with(|_| ());
    }
}

pub(crate) fn notice(app: App) -> Option<Notice> {
    let (trouble, is_final) = match &*app.state::<Live>() {
        Live { link: Some((link, _)), .. } => link.trouble()?,
        Live { failure, .. } => (failure.clone()?, true),
    };
    let (text, buttons) = match (app.is_viewing(), is_final) {
        (true, true) => (format!("{trouble} This is the level as you last saw it."), Vec::new()),
        (true, false) => (format!("{trouble} The level will catch up when it is back."), Vec::new()),
        (false, true) => (
            format!("{trouble} Your copy is kept in this browser."),
            vec![("Go On Alone", HostCommand::Live(LiveCommand::Leave))],
        ),
        (false, false) => {
            (format!("{trouble} Your edits are saved in this browser, and merge when it is back."), Vec::new())
        }
    };
    Some(Notice { text, buttons })
}
