//! Writing back to the file that was opened, and Live Export. `web/handles.js` keeps the files and does the writing.

use blockyard_editor::{Event, ExportKind};
use blockyard_formats::{ImportFormat, file_name, write_level};
use blockyard_storage::Wait;
use blockyard_ui::{HostCommand, Notice};
use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::browser::js::message_of;
use crate::exchange::export;
use crate::exchange::notes::report_notes;
use crate::library::levels;

/// An export is of the whole level, so the larger it is, the longer an edit waits for one.
const LEAST_DELAY_MS: usize = 400;
const ENTITIES_PER_MS: usize = 20;
const SOURCE: &str = "source";
const LIVE: &str = "live";

#[wasm_bindgen(js_namespace = keptFiles)]
extern "C" {
    #[wasm_bindgen(js_name = isSupported)]
    pub(super) fn is_supported() -> bool;
    /// A list of files, or nothing if the browser would not show its picker.
    #[wasm_bindgen(catch)]
    pub(super) async fn open() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn adopt(level: &str, file: &web_sys::File) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn choose(level: &str, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = nameOf)]
    async fn name_of(level: &str, role: &str) -> Result<JsValue, JsValue>;
    /// False, having written nothing, if something else has changed the file.
    #[wasm_bindgen(catch)]
    async fn write(level: &str, role: &str, bytes: js_sys::Uint8Array, overwrites: bool) -> Result<JsValue, JsValue>;
}

#[derive(Default)]
struct Live {
    next: Option<Timeout>,
    is_writing: bool,
    /// The level has changed since the export that is under way began.
    is_behind: bool,
    /// Why it waits for the user.
    trouble: Option<String>,
}

fn level_id(app: App) -> String {
    app.tab().open_level().map(|open| open.id()).unwrap_or_default()
}

/// Save writes to this file from now on, if the browser gave its handle.
pub(super) async fn keep_source(app: App, file: &gloo::file::File) {
    // Without it, Save is a download.
    _ = adopt(&level_id(app), file.as_ref()).await;
}

pub(crate) async fn save(app: App, overwrites: bool) -> Result<(), String> {
    let (id, opened) = (level_id(app), app.editor().levels_opened());
    app.with(|session| {
        session.commit_typing();
        session.editor.cancel_gesture();
        session.notice.take_if(|_| overwrites);
    });
    let name = name_of(&id, SOURCE).await.ok().and_then(|name| name.as_string()).filter(|_| !app.is_viewing());
    if opened != app.editor().levels_opened() {
        return Err("Nothing was saved, because another level has been opened.".into());
    }
    // Once its import has been undone, the level is no longer that map.
    let is_map = name.as_deref().and_then(ImportFormat::of).is_some();
    let Some(name) = name.filter(|_| !is_map || app.editor().level().holds_map()) else {
        return levels::download_open(app);
    };
    let ask = |text: String| {
        app.set_notice(Some(
            Notice::dismissible(text)
                .offering("Download a Copy", HostCommand::Download)
                .offering("Overwrite", HostCommand::OverwriteSource),
        ))
    };
    let omitted = blockyard_formats::omitted_from_map(app.editor().level()).filter(|_| is_map);
    if let Some(group) = omitted {
        return Err(format!(
            "{name} was not saved, because it would lose {group}, whose Exported switch is off. Turn that on, or use Export."
        ));
    }
    let (bytes, notes) = match ImportFormat::of(&name) {
        None => (write_level(app.editor().level()).into_bytes(), Vec::new()),
        Some(_) => match export::of_level(app, ExportKind::Map).await? {
            Some(exported) => exported,
            None => return Ok(()),
        },
    };
    let is_written = write(&id, SOURCE, bytes[..].into(), overwrites)
        .await
        .map_err(|error| format!("{name} could not be saved. {}", message_of(error)))?;
    match is_written.is_truthy() {
        true => app.with(|session| report_notes(session, "Saved", &name, notes)),
        false => ask(format!("{name} was not saved, because something else has changed it since.")),
    }
    Ok(())
}

pub(crate) async fn set_live_export(app: App, kind: Option<ExportKind>) -> Result<(), String> {
    let (id, opened) = (level_id(app), app.editor().levels_opened());
    if let Some(kind) = kind {
        if !is_supported() {
            export::export(app, kind, app.editor().level().children(None).iter().collect());
            return Err("This browser cannot keep a file to rewrite, so this export is a download.".into());
        }
        let name = file_name(&app.editor().level().settings().name, export::extension_of(kind));
        let is_chosen =
            choose(&id, &name).await.map_err(|error| format!("That file cannot be used. {}", message_of(error)))?;
        if !is_chosen.is_truthy() || opened != app.editor().levels_opened() {
            return Ok(());
        }
    }
    app.state::<Live>().trouble = None;
    app.with(|session| session.editor.live_export = kind);
    match kind {
        Some(_) => rewrite(app, false, true).await,
        None => app.say("Live Export has stopped"),
    }
    Ok(())
}

/// To be called with each batch of the editor's events.
pub(crate) fn follow_edits(app: App, events: &[Event]) {
    if app.editor().live_export.is_some() && events.iter().any(|event| matches!(event, Event::Changed(..))) {
        plan(app);
    }
}

fn plan(app: App) {
    let delay = LEAST_DELAY_MS + app.editor().level().len() / ENTITIES_PER_MS;
    app.state::<Live>().next =
        Some(Timeout::new(delay as u32, move || app.spawn_for(Wait::Background, rewrite(app, false, false))));
}

/// What was left out is told only the first time.
pub(crate) async fn rewrite(app: App, overwrites: bool, tells: bool) {
    let (Some(kind), id) = (app.editor().live_export, level_id(app)) else { return };
    // A preview is no part of the level.
    if app.editor().has_preview() {
        return plan(app);
    }
    if app.state::<Live>().is_writing {
        return app.state::<Live>().is_behind = true;
    }
    app.state::<Live>().is_writing = true;
    let outcome = async {
        let Some((bytes, notes)) = export::of_level(app, kind).await? else { return Ok(()) };
        let name = name_of(&id, LIVE).await.map_err(message_of)?.as_string().unwrap_or_default();
        if !write(&id, LIVE, bytes[..].into(), overwrites).await.map_err(message_of)?.is_truthy() {
            return Err(format!("Something else has changed {name}."));
        }
        if tells {
            app.with(|session| report_notes(session, "Each edit now rewrites", &name, notes));
        }
        Ok(())
    };
    let trouble = outcome.await.err();
    let is_behind = {
        let live = &mut *app.state::<Live>();
        (live.is_writing, live.trouble) = (false, trouble);
        std::mem::take(&mut live.is_behind)
    };
    if is_behind {
        plan(app);
    }
    app.repaint();
}

pub(crate) fn notice(app: App) -> Option<Notice> {
    let trouble = app.state::<Live>().trouble.clone().filter(|_| app.editor().live_export.is_some())?;
    let buttons =
        vec![("Overwrite", HostCommand::OverwriteLiveExport), ("Stop Live Export", HostCommand::StopLiveExport)];
    Some(Notice { text: format!("Live Export is waiting. {trouble}"), buttons })
}
