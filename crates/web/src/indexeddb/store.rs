use blockyard_storage::{Key, Pending, StorageError, Store, Table, Transaction};
use idb::{KeyRange, ObjectStore, Query, TransactionMode};
use js_sys::Array;
use wasm_bindgen::JsValue;

use crate::indexeddb::connection::{begin, failure};

type Stored<T = ()> = Result<T, StorageError>;

pub(crate) struct IndexedDb;

impl Store for IndexedDb {
    fn begin<'a>(&'a self, tables: &'a [Table], writes: bool) -> Pending<'a, Stored<Box<dyn Transaction>>> {
        let mode = if writes { TransactionMode::ReadWrite } else { TransactionMode::ReadOnly };
        Box::pin(async move { Ok(Box::new(Open { transaction: Some(begin(tables, mode).await?), writes }) as _) })
    }
}

struct Open {
    /// Until it is committed.
    transaction: Option<idb::Transaction>,
    writes: bool,
}

impl Drop for Open {
    fn drop(&mut self) {
        self.transaction.take().filter(|_| self.writes).into_iter().for_each(|unfinished| _ = unfinished.abort());
    }
}

impl Open {
    fn request<T>(&self, table: Table, ask: impl FnOnce(ObjectStore) -> Result<T, idb::Error>) -> Stored<T> {
        let transaction = self.transaction.as_ref().expect("committing uses it up");
        transaction.object_store(table.name()).and_then(ask).map_err(failure)
    }
}

/// It listens from this call on, because an answer may come before it is awaited.
fn answer<A: 'static, T: 'static>(
    request: Stored<impl IntoFuture<Output = Result<A, idb::Error>, IntoFuture: 'static>>,
    read: impl FnOnce(A) -> T + 'static,
) -> Pending<'static, Stored<T>> {
    let request = request.map(IntoFuture::into_future);
    Box::pin(async move { request?.await.map(read).map_err(failure) })
}

impl Transaction for Open {
    fn get(&self, table: Table, key: Key) -> Pending<'static, Stored<Option<String>>> {
        answer(self.request(table, |store| store.get(key_of(key))), |found| found.as_ref().map(text))
    }

    fn names(&self, table: Table, level: Option<&str>) -> Pending<'static, Stored<Vec<String>>> {
        let name = if level.is_some() { |key: &JsValue| text(&Array::from(key).get(1)) } else { text };
        let request = self.request(table, |store| store.get_all_keys(level.map(range_of).transpose()?, None));
        answer(request, move |keys| keys.iter().map(name).collect())
    }

    fn texts(&self, table: Table, level: Option<&str>) -> Pending<'static, Stored<Vec<String>>> {
        let request = self.request(table, |store| store.get_all(level.map(range_of).transpose()?, None));
        answer(request, |values| values.iter().map(text).collect())
    }

    fn set(&self, table: Table, key: Key, text: Option<&str>) -> Stored {
        self.request(table, |store| match text {
            Some(text) => store.put(&text.into(), Some(&key_of(key))).map(drop),
            None => store.delete(key_of(key)).map(drop),
        })
    }

    fn remove_all_of(&self, table: Table, level: &str) -> Stored {
        self.request(table, |store| store.delete(range_of(level)?).map(drop))
    }

    fn commit(mut self: Box<Self>) -> Pending<'static, Stored> {
        let request = self.transaction.take().expect("committing uses it up").commit().map_err(failure);
        let ended = answer(request, |end| end.is_committed());
        Box::pin(async {
            let refused = || StorageError("the browser's storage is full or refused the write".into());
            ended.await?.then_some(()).ok_or_else(refused)
        })
    }
}

fn key_of(Key { level, name }: Key) -> JsValue {
    level.map_or_else(|| name.into(), |level| Array::of2(&level.into(), &name.into()).into())
}

/// The keys of all of a level's records. Arrays sort after every string.
fn range_of(level: &str) -> Result<Query, idb::Error> {
    Ok(KeyRange::bound(&Array::of1(&level.into()), &Array::of2(&level.into(), &Array::new()), None, None)?.into())
}

/// A record that something else has replaced with an object still comes through, to be reported or downloaded.
fn text(value: &JsValue) -> String {
    value.as_string().or_else(|| js_sys::JSON::stringify(value).ok()?.as_string()).unwrap_or_default()
}
