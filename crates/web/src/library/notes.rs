//! Notes that have come back by link.

use blockyard_editor::{Access, add_notes};
use blockyard_formats::{SentNotes, read_notes_link, write_notes_link};
use blockyard_level::short_label;
use blockyard_storage::library;
use blockyard_ui::Notice;

use crate::app::App;
use crate::browser::{address, page, remembered};
use crate::library::opening;

/// Of the stored levels, so that a large library does not take long.
const MOST_READ: usize = 40;

/// Opens the level that they are about, and adds those that it lacks.
pub(crate) async fn receive(app: App, link: &str) -> Result<(), String> {
    if page::is_framed() {
        return Err("Notes are not taken in inside another page. Open the link in a tab of its own.".into());
    }
    let sent = read_notes_link(link).map_err(|refusal| refusal.0)?;
    let name = short_label(&sent.level_name).unwrap_or("The level".into());
    let absent = || {
        format!(
            "These notes are about {name}, which is not among this browser's levels. Open its file here, and then the link again."
        )
    };
    let id = level_of(app, &sent).await?.ok_or_else(absent)?;
    if app.editor().access() != Access::Editing || app.tab().stored_level().is_none_or(|open| open.id() != id) {
        opening::open_stored(app, &id, true).await?;
    }
    if app.tab().stored_level().is_none_or(|open| open.id() != id) {
        return Ok(());
    }
    let is_same = sent.likeness(app.editor().level()) == Some(sent.perfect_likeness());
    let added = app.with(|session| {
        session.commit_typing();
        session.editor.cancel_gesture();
        _ = session.editor.run("play.stop");
        session.workspace.reveal("layout.notes");
        add_notes(&mut session.editor, &sent.notes)
    });
    let added = added.map_err(|refusal| refusal.0)?;
    let text: String = match added {
        0 => "The level has these notes already.".into(),
        1 => "Added 1 note.".into(),
        many => format!("Added {many} notes."),
    };
    address::clear_link();
    let doubt = format!(
        "These notes were written on another version of {name}. If they are not about this level, Undo takes them out."
    );
    if !is_same && added > 0 {
        app.set_notice(Some(Notice::dismissible(doubt)));
    }
    app.with(|session| session.editor.announce(text));
    Ok(())
}

/// The likeliest, and of equals the one that was last edited.
async fn level_of(app: App, sent: &SentNotes) -> Result<Option<String>, String> {
    let entries = library::list(app.tab()).await?.into_iter().filter(|it| !it.is_trashed);
    let mut entries = Vec::from_iter(entries.filter_map(|it| Some((it.id, it.header?))));
    entries.sort_by_key(|(_, header)| header.name != sent.level_name);
    let mut best = None::<(usize, String)>;
    for (id, header) in entries.into_iter().take(MOST_READ) {
        let likeness = library::level(app.tab(), &id, header).await.ok().and_then(|(level, _)| sent.likeness(&level));
        if likeness > best.as_ref().map(|it| it.0) {
            best = likeness.zip(Some(id));
        }
        if likeness == Some(sent.perfect_likeness()) {
            break;
        }
    }
    Ok(best.map(|(_, id)| id))
}

/// How many levels had been opened, notes written and notes sent at the latest frame.
#[derive(Default)]
struct Kept(u64, [usize; 2]);

/// A phone reloads a tab without asking, so the viewer's notes are kept for as long as the tab is.
pub(crate) fn keep_over_reloads(app: App) {
    let (editor, mut kept) = (&mut app.session_mut().editor, app.state::<Kept>());
    if editor.access() != Access::Viewing {
        return;
    }
    let now = Kept(editor.levels_opened(), [editor.notebook.loose.len(), editor.notebook.sent]);
    if kept.0 != now.0
        && let Some((link, sent)) = remembered::notes()
        && let Ok(earlier) = read_notes_link(&link)
        && earlier.level_name == editor.level().settings().name
        && earlier.likeness(editor.level()) == Some(earlier.perfect_likeness())
    {
        (editor.notebook.loose, editor.notebook.sent) = (earlier.notes, sent);
    } else if kept.1 != now.1
        && let Ok(link) = write_notes_link("", editor.level(), &editor.notebook.loose)
        && now.1[0] > 0
    {
        remembered::set_notes(&link, editor.notebook.sent);
    }
    *kept = now;
}
