//! The files in a drop, with those in any folders among it.

use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast as _, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

const MOST_ENTRIES: usize = 2000;

/// A file of the user's, with its path from where the drop began.
pub(crate) type Brought = (String, gloo::file::File);

/// The browser lets a drop be listed only during its event, so this is taken then and read later.
pub(crate) struct Dropped {
    files: Vec<Brought>,
    folders: Vec<FileSystemEntry>,
}

impl Dropped {
    pub(crate) fn of_list(list: Option<FileList>) -> Self {
        Self::of_files(list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))))
    }

    pub(crate) fn of_files(files: impl Iterator<Item = File>) -> Self {
        Self { files: files.map(|file| (file.name(), file.into())).collect(), folders: Vec::new() }
    }

    pub(crate) fn of_transfer(transfer: &DataTransfer) -> Self {
        let items = transfer.items();
        let entries = (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?);
        let folders: Vec<_> = entries.filter(FileSystemEntry::is_directory).collect();
        let mut files = Self::of_list(transfer.files()).files;
        files.retain(|(name, _)| folders.iter().all(|folder| folder.name() != *name));
        Self { files, folders }
    }

    pub(crate) async fn into_files(self) -> Result<Vec<Brought>, String> {
        let (mut files, mut pending, mut seen) = (self.files, self.folders, 0);
        while let Some(entry) = pending.pop() {
            seen += 1;
            if seen > MOST_ENTRIES {
                return Err("That folder holds more than 2,000 files. Drop the model's own files instead.".into());
            }
            let path = entry.full_path().trim_start_matches('/').to_owned();
            let unread = |_| format!("The browser could not read {path}.");
            if entry.is_directory() {
                pending.extend(entries_of(entry.unchecked_ref()).await.map_err(unread)?);
            } else {
                let entry: FileSystemFileEntry = entry.unchecked_into();
                let file = Promise::new(&mut |done, failed| entry.file_with_callback_and_callback(&done, &failed));
                let file: File = JsFuture::from(file).await.map_err(unread)?.unchecked_into();
                files.push((path, file.into()));
            }
        }
        Ok(files)
    }
}

/// They come in batches, until an empty one.
async fn entries_of(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut entries) = (folder.create_reader(), Vec::new());
    loop {
        let batch =
            Promise::new(&mut |done, failed| _ = reader.read_entries_with_callback_and_callback(&done, &failed));
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 || entries.len() > MOST_ENTRIES {
            return Ok(entries);
        }
        entries.extend(batch.iter().map(JsValue::unchecked_into));
    }
}
