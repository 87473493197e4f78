//! Copy and Paste. Nothing is said to be copied, and nothing is cut, until the browser has taken it.

use blockyard_editor::{Copied, finish_copy};
use blockyard_formats::{read_level, write_level};
use blockyard_level::Level;

use crate::app::App;
use crate::browser::clipboard;

/// The text of this tab's latest copy, and the copy with what that text leaves out.
#[derive(Default)]
struct OwnCopy(Option<(String, Level)>);

pub(crate) fn copy(app: App, copied: Copied) {
    let text = write_level(&copied.level);
    let written = clipboard::write(text.clone());
    app.spawn_for_script(async move {
        if !written.await {
            return Err(
                "The browser did not allow copying, so nothing was copied or cut. Use the keyboard's shortcut instead."
                    .into(),
            );
        }
        app.state::<OwnCopy>().0 = Some((text, copied.whole.clone()));
        app.with(|session| finish_copy(&mut session.editor, &copied)).map_err(|refusal| refusal.0)
    });
}

/// Takes what a text field has copied from eframe, which would write it only where that is easiest.
pub(crate) fn copy_from_fields(app: App, ctx: &egui::Context) {
    let is_copy = |command: &mut _| matches!(command, egui::OutputCommand::CopyText(_));
    let latest = ctx.output_mut(|output| output.commands.extract_if(.., is_copy).last());
    if let Some(egui::OutputCommand::CopyText(text)) = latest {
        let written = clipboard::write(text);
        app.spawn(async { written.await.then_some(()).ok_or_else(|| "The browser did not allow copying.".into()) });
    }
}

pub(crate) async fn read_and_paste(app: App) -> Result<(), String> {
    paste(
        app,
        &clipboard::read().await.ok_or("The browser did not allow reading the clipboard. Press Ctrl+V instead.")?,
    )
}

pub(crate) fn paste(app: App, text: &str) -> Result<(), String> {
    // The system may have changed the ends of the lines.
    let own = app
        .state::<OwnCopy>()
        .0
        .as_ref()
        .filter(|(own, _)| own.lines().eq(text.lines()))
        .map(|(_, whole)| whole.clone());
    let level = own.map_or_else(|| read_level(text.as_bytes()), Ok);
    let level = level.map_err(|error| format!("The clipboard could not be pasted. {error}"))?;
    app.with(|session| blockyard_editor::paste(&mut session.editor, &level)).map_err(|refusal| refusal.0)
}
