//! What goes to other people: a link, or a file that holds the same.

use blockyard_formats::{link_sizes, write_link};
use blockyard_ui::Sharing;

use crate::app::App;
use crate::browser::{address, clipboard, files};

pub(crate) fn link(app: App) -> Result<String, String> {
    let editor = app.editor();
    write_link(&address::app_url(), editor.level(), Some(editor.view().viewpoint())).map_err(|refusal| refusal.0)
}

pub(crate) fn open_dialog(app: App) -> Result<(), String> {
    let (level, left_out) = app.editor().level().shareable().map_err(|refusal| refusal.0)?;
    let sharing = Sharing { link: link(app), sizes: link_sizes(&level), level, left_out };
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
