//! Keeps a current copy of every level in a folder that the user has chosen. `web/folder.js` does the writing.

use blockyard_formats::{EXTENSION, file_name, write_level};
use blockyard_level::short_label;
use blockyard_ui::Folder;
use gloo::timers::callback::Timeout;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::database::TRASH;
use crate::page::message_of;
use crate::shared::Shared;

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
pub(crate) struct FolderCopies {
    pub(crate) state: Folder,
    /// Why the latest copy failed.
    failure: Option<String>,
    next: Option<Timeout>,
}

impl Shared {
    pub(crate) async fn look_at_folder(&self) {
        let status = js_sys::Array::from(&status().await.unwrap_or_else(|_| js_sys::Array::new().into()));
        let [permission, name] = [0, 1].map(|index| status.get(index).as_string().unwrap_or_default());
        let behind = |cause: &str| {
            Folder::Behind(format!(
                "The copies in the folder {} are not being kept current. {cause}",
                short_label(&name).unwrap_or_default()
            ))
        };
        let state = match (&*permission, self.borrow().folder.failure.as_deref()) {
            ("", _) => Folder::Unsupported,
            ("none", _) => Folder::NotChosen,
            ("granted", None) => Folder::Current(name.clone()),
            ("granted", Some(cause)) => behind(cause),
            _ => behind("The browser needs your permission again."),
        };
        if std::mem::replace(&mut self.borrow_mut().folder.state, state.clone()) != state {
            self.with(|_| ());
        }
    }

    pub(crate) fn change_folder(&self, change: Promise) {
        self.spawn(async |shared| {
            let outcome = JsFuture::from(change).await;
            shared.borrow_mut().folder.failure = None;
            shared.copy_to_folder().await;
            shared.list_levels(false).await?;
            outcome.map(drop).map_err(|error| format!("That folder cannot be used. {}", message_of(error)))
        });
    }

    /// To be called when a stored level may have changed.
    pub(crate) fn plan_folder_copies(&self) {
        let (shared, delay) = (self.clone(), LEAST_DELAY_MS + self.borrow().editor.level().len() / ENTITIES_PER_MS);
        let plan = || {
            Timeout::new(delay as u32, move || {
                wasm_bindgen_futures::spawn_local(async move { shared.hurry_folder_copies() })
            })
        };
        self.borrow_mut().folder.next.get_or_insert_with(plan);
    }

    /// Makes the planned copies now.
    pub(crate) fn hurry_folder_copies(&self) {
        if self.borrow_mut().folder.next.take().is_some() {
            let shared = self.clone();
            self.chore(async move { shared.copy_to_folder().await });
        }
    }

    async fn copy_to_folder(&self) {
        self.look_at_folder().await;
        if matches!(
            &self.borrow().folder,
            FolderCopies { state: Folder::Current(_), .. } | FolderCopies { failure: Some(_), .. }
        ) {
            self.is_all_saved().await;
            let failure = self.copy_changed_levels().await.err();
            self.borrow_mut().folder.failure = failure;
            self.look_at_folder().await;
        }
    }

    async fn copy_changed_levels(&self) -> Result<(), String> {
        let database = self.database();
        let trash = database.all(TRASH).await?;
        for (id, header) in database.list().await? {
            let Some(header) = header.filter(|_| trash.iter().all(|(trashed, _)| *trashed != id)) else { continue };
            if holds(&id, header.revision as f64).await.map_err(message_of)?.is_truthy() {
                continue;
            }
            let read = match self.stored_level().filter(|open| open.id() == id && open.is_saved_at(header.revision)) {
                Some(open) => open.to_level().map(|level| (level, header)),
                None => {
                    self.read_stored(&id).await.and_then(|it| it.decode()).map(|(level, _, header)| (level, header))
                }
            };
            // One that cannot be read is reported when it is opened, and its last good copy stays.
            if let Ok((level, header)) = read {
                let name = file_name(&header.name, EXTENSION);
                keep(&id, header.revision as f64, &name, write_level(&level)).await.map_err(message_of)?;
            }
        }
        Ok(())
    }
}
