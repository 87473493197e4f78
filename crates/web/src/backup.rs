//! One file for the whole library. `web/backup.js` writes and reads it, so that it need not fit in the module's memory.

use wasm_bindgen::prelude::*;

use crate::database::Connection;
use crate::page::message_of;
use crate::shared::Shared;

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

impl Shared {
    pub(crate) async fn back_up(&self) -> Result<(), String> {
        let is_whole = self.is_all_saved().await;
        let written = write(&self.database().connection().await?).await;
        let file: web_sys::Blob =
            written.map_err(|error| format!("No backup was made. {}", message_of(error)))?.unchecked_into();
        let day = String::from(js_sys::Date::new_0().to_iso_string());
        crate::files::download_blob(&format!("Blockyard {day:.10}.blockyard-library"), file.into())?;
        if !is_whole {
            return Err("The backup lacks the edits that could not be saved. Download that level too.".into());
        }
        self.with(|session| session.editor.say("Backed up"));
        Ok(())
    }

    pub(crate) async fn restore_backup(&self, file: &gloo::file::File) -> Result<(), String> {
        let outcome = restore(&self.database().connection().await?, file.as_ref()).await;
        self.refresh_shelf();
        self.plan_folder_copies();
        let report =
            outcome.map_err(|error| format!("{} could not be restored. {}", file.name(), message_of(error)))?;
        self.with(|session| session.editor.announce(report.as_string().unwrap_or_default()));
        self.list_levels(true).await
    }
}
