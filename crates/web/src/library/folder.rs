//! Keeps a current copy of every level in a folder that the user has chosen. `web/folder.js` does the writing.

use blockyard_formats::{EXTENSION, file_name, write_level};
use blockyard_level::short_label;
use blockyard_storage::library::{self, Entry};
use blockyard_storage::{Wait, saving};
use blockyard_ui::{Folder, HostCommand, LibraryCommand, Notice};
use gloo::timers::callback::Timeout;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::app::App;
use crate::browser::js::message_of;

/// A copy is the whole level, so the larger it is, the longer an edit waits for one.
const LEAST_DELAY_MS: usize = 1500;
const ENTITIES_PER_MS: usize = 10;

#[wasm_bindgen(js_namespace = levelFolder)]
extern "C" {
    /// These three must be called during the user's click.
    pub(crate) fn choose() -> Promise;
    pub(crate) fn resume() -> Promise;
    pub(crate) fn forget() -> Promise;
    /// The state of its permission, and its name.
    #[wasm_bindgen(catch)]
    async fn status() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn holds(level: &str, revision: f64) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn keep(level: &str, revision: f64, name: &str, text: String) -> Result<JsValue, JsValue>;
}

#[derive(Default)]
struct Copies {
    folder: Folder,
    /// Why the latest copy failed.
    failure: Option<String>,
    next: Option<Timeout>,
}

pub(crate) async fn look(app: App) -> Folder {
    let status = js_sys::Array::from(&status().await.unwrap_or_else(|_| js_sys::Array::new().into()));
    let [permission, name] = [0, 1].map(|index| status.get(index).as_string().unwrap_or_default());
    let behind = |cause: &str| {
        let name = short_label(&name).unwrap_or_default();
        Folder::Behind(format!("The copies in the folder {name} are not being kept current. {cause}"))
    };
    let copies = &mut *app.state::<Copies>();
    let folder = match (&*permission, &copies.failure) {
        ("", _) => Folder::Unsupported,
        ("none", _) => Folder::NotChosen,
        ("granted", None) => Folder::Current(name.clone()),
        ("granted", Some(cause)) => behind(cause),
        _ => behind("The browser needs your permission again."),
    };
    if std::mem::replace(&mut copies.folder, folder.clone()) != folder {
        app.repaint();
    }
    folder
}

pub(crate) fn notice(app: App) -> Option<Notice> {
    let Folder::Behind(text) = app.state::<Copies>().folder.clone() else { return None };
    let buttons = vec![
        ("Resume Copying", HostCommand::Library(LibraryCommand::ResumeFolder)),
        ("Stop Copying", HostCommand::Library(LibraryCommand::ForgetFolder)),
    ];
    (!app.is_viewing()).then_some(Notice { text, buttons })
}

/// Waits for the folder to be chosen, resumed or forgotten, and brings it up to date.
pub(crate) async fn follow(app: App, change: Promise) -> Result<(), String> {
    let outcome = JsFuture::from(change).await;
    app.state::<Copies>().failure = None;
    copy(app).await;
    outcome.map(drop).map_err(|error| format!("That folder cannot be used. {}", message_of(error)))
}

/// To be called when a stored level may have changed.
pub(crate) fn plan_copies(app: App) {
    let delay = LEAST_DELAY_MS + app.editor().level().len() / ENTITIES_PER_MS;
    let hurry = move || app.spawn_for(Wait::Nobody, async move { hurry_copies(app) });
    app.state::<Copies>().next.get_or_insert_with(|| Timeout::new(delay as u32, hurry));
}

/// Makes the planned copies now.
pub(crate) fn hurry_copies(app: App) {
    if app.state::<Copies>().next.take().is_some() {
        app.spawn_for(Wait::Background, copy(app));
    }
}

async fn copy(app: App) {
    if matches!(look(app).await, Folder::Current(_)) || app.state::<Copies>().failure.is_some() {
        saving::is_all_saved(app.tab()).await;
        let failure = copy_changed_levels(app).await.err();
        app.state::<Copies>().failure = failure;
        look(app).await;
    }
}

async fn copy_changed_levels(app: App) -> Result<(), String> {
    for Entry { id, header, is_trashed } in library::list(app.tab()).await? {
        let Some(header) = header.filter(|_| !is_trashed) else { continue };
        if holds(&id, header.revision as f64).await.map_err(message_of)?.is_truthy() {
            continue;
        }
        // One that cannot be read is reported when it is opened, and its last good copy stays.
        if let Ok((level, header)) = library::level(app.tab(), &id, header).await {
            let name = file_name(&header.name, EXTENSION);
            keep(&id, header.revision as f64, &name, write_level(&level)).await.map_err(message_of)?;
        }
    }
    Ok(())
}
