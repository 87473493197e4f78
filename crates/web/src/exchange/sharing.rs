//! What goes to other people: a link, or a file that holds the same.

use blockyard_formats::{link_sizes, write_link, write_notes_link};
use blockyard_ui::Sharing;

use crate::app::{App, Session};
use crate::browser::{address, clipboard, files, page, remembered};

pub(crate) fn link(app: App) -> Result<String, String> {
    let editor = app.editor();
    write_link(&address::app_url(), editor.level(), Some(editor.view().viewpoint())).map_err(|refusal| refusal.0)
}

pub(crate) fn open_dialog(app: App) -> Result<(), String> {
    let (level, left_out) = app.editor().level().shareable().map_err(|refusal| refusal.0)?;
    let sharing = Sharing {
        link: link(app),
        sizes: link_sizes(&level),
        level,
        left_out,
        relay: remembered::relay().unwrap_or_else(page::relay),
    };
    app.with(|session| session.workspace.open_share(sharing));
    Ok(())
}

pub(crate) fn download(app: App) -> Result<(), String> {
    files::download_level(&app.editor().level().shareable().map_err(|refusal| refusal.0)?.0)?;
    app.say("Downloaded");
    Ok(())
}

pub(crate) fn copy_link(app: App, link: String) {
    let written = clipboard::write(link);
    app.spawn(async move {
        let is_copied = written.await;
        app.with(|session| session.workspace.set_link_copied(is_copied));
        Ok(())
    });
}

pub(crate) fn copy_text(app: App, text: String, news: &'static str) {
    let written = clipboard::write(text);
    app.spawn(async move {
        written
            .await
            .then(|| app.with(|session| session.editor.announce(news)))
            .ok_or_else(|| "The browser did not allow copying.".into())
    });
}

pub(crate) fn send_notes(app: App) -> Result<(), String> {
    app.with(|Session { editor, workspace, .. }| {
        workspace.open_notes_link(
            write_notes_link(&address::app_url(), editor.level(), &editor.notebook.loose)
                .map_err(|refusal| refusal.0)?,
        );
        editor.notebook.sent = editor.notebook.loose.len();
        Ok(())
    })
}

pub(crate) fn rescue_notes(
    app: App,
    level: &blockyard_level::Level,
    notes: &[blockyard_level::LooseNote],
) -> Result<(), String> {
    let link = write_notes_link(&address::app_url(), level, notes).map_err(|refusal| refusal.0)?;
    let notice = blockyard_ui::Notice::dismissible(
        "Your notes on the last level have not reached it. Their link adds them, wherever that level is kept."
            .to_owned(),
    );
    app.set_notice(Some(
        notice.offering("Copy Their Link", blockyard_ui::HostCommand::CopyText(link, "Copied the link.")),
    ));
    Ok(())
}
