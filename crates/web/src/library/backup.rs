//! One file for the whole library. `web/backup.js` writes and reads it, so that it need not fit in the module's memory.

use blockyard_storage::saving;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::browser::files;
use crate::browser::js::message_of;
use crate::indexeddb::connection::{Connection, connection};
use crate::library::{folder, levels, prefabs};

#[wasm_bindgen(js_namespace = libraryBackup)]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn write(database: &Connection) -> Result<JsValue, JsValue>;
    /// Gives a sentence that says what it did.
    #[wasm_bindgen(catch)]
    async fn restore(database: &Connection, file: &web_sys::Blob) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn recognises(file: &web_sys::Blob) -> Result<JsValue, JsValue>;
}

pub(crate) async fn is_backup(file: &gloo::file::File) -> bool {
    recognises(file.as_ref()).await.is_ok_and(|answer| answer.is_truthy())
}

pub(crate) async fn back_up(app: App) -> Result<(), String> {
    let is_whole = saving::is_all_saved(app.tab()).await;
    let written = write(&connection().await?).await;
    let file: web_sys::Blob =
        written.map_err(|error| format!("No backup was made. {}", message_of(error)))?.unchecked_into();
    let day = String::from(js_sys::Date::new_0().to_iso_string());
    files::download_blob(&format!("Blockyard {day:.10}.blockyard-library"), file.into())?;
    if !is_whole {
        return Err("The backup lacks the edits that could not be saved. Download that level too.".into());
    }
    app.say("Backed up");
    Ok(())
}

pub(crate) async fn restore_from(app: App, file: &gloo::file::File) -> Result<(), String> {
    let outcome = restore(&connection().await?, file.as_ref()).await;
    prefabs::refresh(app);
    folder::plan_copies(app);
    let report = outcome.map_err(|error| format!("{} could not be restored. {}", file.name(), message_of(error)))?;
    app.with(|session| session.editor.announce(report.as_string().unwrap_or_default()));
    levels::list(app, true).await
}
