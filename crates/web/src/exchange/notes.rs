use blockyard_ui::{HostCommand, Notice};

use crate::app::Session;

/// Says what has been `done` to a file, and keeps what was left out or changed on screen.
pub(super) fn report_notes(session: &mut Session, done: &str, name: &str, notes: Vec<String>) {
    session.editor.say(format!("{done} {name}. {}", notes.join(" ")).trim_end());
    if let Some(first) = notes.first() {
        let more = if notes.len() > 1 { format!(" (and {} more)", notes.len() - 1) } else { String::new() };
        let text = format!("{name}: {first}{more}");
        session.notice = Some(Notice::dismissible(text).offering("Details", HostCommand::ShowNotes(notes)));
    }
}
