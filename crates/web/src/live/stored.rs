//! A room in the browser's storage.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use blockyard_storage::live::{self, INVITATION};
use blockyard_sync::Invitation;
use gloo::timers::future::TimeoutFuture;

use super::link::{Link, new_room};
use super::{Live, attach, wake};
use crate::app::App;
use crate::browser::parts::Part;

pub(super) fn invitation(app: App) -> Option<Invitation> {
    Invitation::from_json(app.tab().stored_level()?.live_rows().get(INVITATION)?)
}

pub(super) fn keep_invitation(app: App, invitation: &Invitation) {
    live::keep(app.tab(), vec![(INVITATION.into(), Some(invitation.to_json()))]);
}

/// Removes the rows whose names are `chosen`.
pub(super) fn forget(app: App, chosen: impl Fn(&str) -> bool) {
    let names =
        app.tab().open_level().map(|open| Vec::from_iter(open.live_rows().keys().filter(|name| chosen(name)).cloned()));
    live::keep(app.tab(), names.into_iter().flatten().map(|name| (name, None)).collect());
}

pub(super) fn keep_updates(app: App) {
    let row = |(place, update): (usize, &[u8])| (format!("{INVITATION}:{place:08}"), Some(STANDARD.encode(update)));
    let rows = app.session_mut().editor.room().map(|room| Vec::from_iter(room.take_unstored().into_iter().map(row)));
    if let Some(rows) = rows.filter(|_| !app.is_viewing()) {
        live::keep(app.tab(), rows);
    }
}

/// Opens the room of the level that has just been opened. What is edited meanwhile is shared then.
pub(super) async fn resume(app: App) -> Result<(), String> {
    let (opened, naming) = (app.editor().levels_opened(), |cause| format!("This level cannot go live again. {cause}"));
    let is_wanted = || app.state::<Live>().resumed == Some(opened) && app.state::<Live>().link.is_none();
    Part::Live.load().await.map_err(naming)?;
    if app.editor().gesture().is_some() || app.editor().is_playing() {
        // The next pass tries again.
        app.spawn_for(blockyard_storage::Wait::Nobody, async move {
            TimeoutFuture::new(500).await;
            app.state::<Live>().resumed.take_if(|own| *own == opened);
            app.repaint();
        });
        return Ok(());
    }
    let Some((open, invitation)) = app.tab().stored_level().zip(invitation(app)).filter(|_| is_wanted()) else {
        return Ok(());
    };
    let log = open
        .live_rows()
        .iter()
        .filter(|(name, _)| *name != INVITATION)
        .map(|(_, text)| STANDARD.decode(text))
        .collect::<Result<_, _>>();
    let mut room =
        new_room(log.map_err(|_| naming("What is stored of its room is damaged.".into()))?).map_err(naming)?;
    // Rows are named by their places, so one that the room has no use for would be written over.
    let is_renewed = room.compact(open.live_rows().len() - 1);
    app.session_mut().editor.enter_room(room).map_err(|refusal| naming(refusal.0))?;
    if is_renewed {
        forget(app, |name| name != INVITATION);
    }
    attach(app, Link::new(invitation, move || wake(app)));
    Ok(())
}
