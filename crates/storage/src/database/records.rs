//! Reading and writing in any table.

use crate::store::Stored;
use crate::{Key, Store, Table, Transaction};

/// Names with their texts.
pub(crate) type Rows = Vec<(String, String)>;

pub(crate) async fn rows_in(transaction: &dyn Transaction, table: Table, level: Option<&str>) -> Stored<Rows> {
    let names = transaction.names(table, level).await?;
    Ok(names.into_iter().zip(transaction.texts(table, level).await?).collect())
}

pub(crate) async fn all(store: &dyn Store, table: Table, level: Option<&str>) -> Stored<Rows> {
    rows_in(&*store.begin(&[table], false).await?, table, level).await
}

pub(crate) async fn get(store: &dyn Store, table: Table, name: &str) -> Stored<Option<String>> {
    store.begin(&[table], false).await?.get(table, Key::named(name)).await
}

/// Sets or removes one, and gives what was there.
pub(crate) async fn swap(store: &dyn Store, table: Table, name: &str, new: Option<&str>) -> Stored<Option<String>> {
    let transaction = store.begin(&[table], true).await?;
    let old = transaction.get(table, Key::named(name)).await?;
    transaction.set(table, Key::named(name), new)?;
    transaction.commit().await.map(|()| old)
}
