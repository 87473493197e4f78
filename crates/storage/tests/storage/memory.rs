//! A store in memory, whose transactions run one at a time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::ready;
use std::rc::Rc;
use std::sync::Arc;

use blockyard_storage::{Key, Pending, StorageError, Store, Table, Transaction};
use futures_util::lock::{Mutex, OwnedMutexGuard};

/// By table, level and name.
pub(crate) type Records = BTreeMap<(Table, Option<String>, String), String>;

#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub(crate) records: Rc<RefCell<Records>>,
    /// The table of each text that has been put.
    pub(crate) puts: Rc<RefCell<Vec<Table>>>,
    /// A table that has no room.
    pub(crate) full: Rc<Cell<Option<Table>>>,
    turn: Arc<Mutex<()>>,
}

impl Memory {
    pub(crate) fn texts(&self, table: Table) -> Vec<String> {
        self.records.borrow().iter().filter(|(key, _)| key.0 == table).map(|(_, text)| text.clone()).collect()
    }

    pub(crate) fn put(&self, table: Table, level: Option<&str>, name: &str, text: &str) {
        self.records.borrow_mut().insert((table, level.map(String::from), name.into()), text.into());
    }
}

struct Open {
    memory: Memory,
    draft: RefCell<Records>,
    tables: Vec<Table>,
    writes: bool,
    _turn: OwnedMutexGuard<()>,
}

impl Store for Memory {
    fn begin<'a>(
        &'a self,
        tables: &'a [Table],
        writes: bool,
    ) -> Pending<'a, Result<Box<dyn Transaction>, StorageError>> {
        Box::pin(async move {
            let _turn = self.turn.clone().lock_owned().await;
            let draft = RefCell::clone(&self.records);
            Ok(Box::new(Open { memory: self.clone(), draft, tables: tables.into(), writes, _turn }) as _)
        })
    }
}

impl Open {
    fn rows(&self, table: Table, level: Option<&str>) -> Vec<(String, String)> {
        assert!(self.tables.contains(&table));
        let draft = self.draft.borrow();
        let rows = draft.iter().filter(|(key, _)| key.0 == table && key.1.as_deref() == level);
        rows.map(|(key, text)| (key.2.clone(), text.clone())).collect()
    }
}

impl Transaction for Open {
    fn get(&self, table: Table, key: Key) -> Pending<'static, Result<Option<String>, StorageError>> {
        Box::pin(ready(Ok(self.rows(table, key.level).into_iter().find(|row| row.0 == key.name).map(|row| row.1))))
    }

    fn names(&self, table: Table, level: Option<&str>) -> Pending<'static, Result<Vec<String>, StorageError>> {
        Box::pin(ready(Ok(self.rows(table, level).into_iter().map(|row| row.0).collect())))
    }

    fn texts(&self, table: Table, level: Option<&str>) -> Pending<'static, Result<Vec<String>, StorageError>> {
        Box::pin(ready(Ok(self.rows(table, level).into_iter().map(|row| row.1).collect())))
    }

    fn set(&self, table: Table, key: Key, text: Option<&str>) -> Result<(), StorageError> {
        assert!(self.writes && self.tables.contains(&table));
        let key = (table, key.level.map(String::from), key.name.into());
        match text {
            Some(_) if self.memory.full.get() == Some(table) => return Err(StorageError("storage is full".into())),
            Some(text) => {
                self.memory.puts.borrow_mut().push(table);
                self.draft.borrow_mut().insert(key, text.into())
            }
            None => self.draft.borrow_mut().remove(&key),
        };
        Ok(())
    }

    fn remove_all_of(&self, table: Table, level: &str) -> Result<(), StorageError> {
        self.draft.borrow_mut().retain(|key, _| key.0 != table || key.1.as_deref() != Some(level));
        Ok(())
    }

    fn commit(self: Box<Self>) -> Pending<'static, Result<(), StorageError>> {
        self.memory.records.replace(self.draft.take());
        Box::pin(ready(Ok(())))
    }
}
