//! A database of texts. `docs/formats.md` gives the layout, which `web/recovery.js` and `web/backup.js` read too.

use crate::Pending;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Levels,
    Chunks,
    Snapshots,
    Pieces,
    Prefabs,
    Thumbnails,
    Trash,
}

impl Table {
    pub const ALL: [Self; 7] =
        [Self::Levels, Self::Chunks, Self::Snapshots, Self::Pieces, Self::Prefabs, Self::Thumbnails, Self::Trash];

    pub fn name(self) -> &'static str {
        ["levels", "chunks", "snapshots", "pieces", "prefabs", "thumbnails", "trash"][self as usize]
    }
}

/// A record's name, with the id of its level in the tables that hold many records of each.
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    pub level: Option<&'a str>,
    pub name: &'a str,
}

impl<'a> Key<'a> {
    pub(crate) fn named(name: &'a str) -> Self {
        Self { level: None, name }
    }

    pub(crate) fn of(level: &'a str, name: &'a str) -> Self {
        Self { level: Some(level), name }
    }
}

/// Why storage failed, as a clause for the user.
#[derive(Debug)]
pub struct StorageError(pub String);

impl From<StorageError> for String {
    fn from(StorageError(cause): StorageError) -> Self {
        format!("That could not be done: {cause}.")
    }
}

pub(crate) type Stored<T = ()> = Result<T, StorageError>;

pub trait Store {
    fn begin<'a>(&'a self, tables: &'a [Table], writes: bool) -> Pending<'a, Stored<Box<dyn Transaction>>>;
}

/// Its requests are answered in the order of the calls. One that is dropped uncommitted has written nothing.
/// Nothing else may be awaited while it is open.
pub trait Transaction {
    fn get(&self, table: Table, key: Key) -> Pending<'static, Stored<Option<String>>>;

    /// Of all records, or of one level's, in ascending order.
    fn names(&self, table: Table, level: Option<&str>) -> Pending<'static, Stored<Vec<String>>>;

    /// In the order of [`Self::names`].
    fn texts(&self, table: Table, level: Option<&str>) -> Pending<'static, Stored<Vec<String>>>;

    /// Without a text, the record is removed.
    fn set(&self, table: Table, key: Key, text: Option<&str>) -> Stored;

    fn remove_all_of(&self, table: Table, level: &str) -> Stored;

    /// Ends only once what was written is on the disk, because Saved is shown then.
    fn commit(self: Box<Self>) -> Pending<'static, Stored>;
}
