//! The user's own prefabs, which every level can draw on. Each is the text of a level file, under its name.

use crate::database::records;
use crate::{StorageError, Tab, Table};

/// Empty if storage fails, which autosave reports.
pub async fn all(tab: &Tab) -> Vec<String> {
    records::all(&*tab.store, Table::Prefabs, None).await.into_iter().flatten().map(|(_, text)| text).collect()
}

/// Sets or removes one, and gives what was there.
pub async fn swap(tab: &Tab, name: &str, text: Option<&str>) -> Result<Option<String>, String> {
    let old = records::swap(&*tab.store, Table::Prefabs, name, text).await;
    old.map_err(|StorageError(cause)| format!("Your library was not changed: {cause}."))
}
