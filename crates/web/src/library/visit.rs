//! Which level a visit opens.

use blockyard_formats::{ReadError, read_link};
use blockyard_level::Level;
use blockyard_storage::opening;
use blockyard_ui::Notice;

use crate::app::App;
use crate::browser::{address, page, remembered, source};
use crate::library::notes;
use crate::library::opening::{latest_level, open_own_level, open_stored, report_bad_link};
use crate::live;

/// Opens what the address names, or else the level last open, or else the example.
pub(crate) async fn open_first_level(app: App) {
    if let Some(link) = address::live_link() {
        return open_live_link(app, link).await;
    }
    let (read, may_work_later) = match (address::link(), address::source()) {
        (Some(link), _) => {
            let read = read_link(&link);
            let is_newer = matches!(read, Err(ReadError::Newer(_)));
            (read.map(|shared| (shared.level, shared.viewpoint, None)).map_err(|error| error.to_string()), is_newer)
        }
        (None, Some(address)) => (source::fetch(&address).await.map(|(level, note)| (level, None, note)), true),
        (None, None) => {
            return match address::notes_link() {
                Some(link) => open_notes_link(app, link).await,
                None => open_own_level(app).await,
            };
        }
    };
    match read.and_then(|(level, viewpoint, note)| opening::view(app.tab(), level, viewpoint).map(|()| note)) {
        Ok(note) => app.set_notice(note.map(Notice::dismissible)),
        Err(reason) => {
            // The empty viewer keeps the address for a reload, puts nothing in the library, and shows nothing of it in a frame.
            let own = if may_work_later || page::is_framed() { None } else { latest_level(app).await };
            match own {
                Some((id, _))
                    if !remembered::never_finished_opening(&id) && open_stored(app, &id, false).await.is_ok() => {}
                _ => _ = opening::view(app.tab(), Level::default(), None),
            }
            report_bad_link(app, reason);
        }
    }
}

/// One that fails keeps its address, and is tried again while its relay is out of reach and nothing else is open.
pub(crate) async fn open_live_link(app: App, link: String) {
    const RETRY_MS: u32 = 3000;
    let Err(mut reason) = live::rooms::join(app, &link).await else { return };
    let report = move |reason: &str| report_bad_link(app, format!("The live level could not be opened. {reason}"));
    if app.tab().open_level().is_some() {
        return report(&reason);
    }
    _ = opening::view(app.tab(), Level::default(), None);
    report(&reason);
    let opened = app.editor().levels_opened();
    app.spawn_for(blockyard_storage::Wait::Nobody, async move {
        while reason == live::OUT_OF_REACH {
            gloo::timers::future::TimeoutFuture::new(RETRY_MS).await;
            if opened != app.editor().levels_opened() {
                return;
            }
            let outcome = live::rooms::join(app, &link).await;
            if outcome.as_ref().err() != Some(&reason) {
                app.set_notice(None);
                reason = outcome.inspect_err(|reason| report(reason)).err().unwrap_or_default();
            }
        }
    });
}

pub(crate) async fn open_notes_link(app: App, link: String) {
    if let Err(reason) = notes::receive(app, &link).await {
        match app.tab().open_level() {
            Some(_) => {}
            None if page::is_framed() => _ = opening::view(app.tab(), Level::default(), None),
            None => open_own_level(app).await,
        }
        report_bad_link(app, reason);
    }
}
