//! Sharing of values that are costly to make.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

/// Finds a value by its key for as long as something else holds it.
#[derive(Debug)]
pub(crate) struct Interner<K, V> {
    known: RefCell<FxHashMap<K, Weak<V>>>,
    alive_at_last_sweep: Cell<usize>,
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Self { known: RefCell::default(), alive_at_last_sweep: Cell::new(0) }
    }
}

impl<K: Eq + Hash, V> Interner<K, V> {
    pub(crate) fn get(&self, key: &K) -> Option<Arc<V>> {
        self.known.borrow().get(key)?.upgrade()
    }

    pub(crate) fn insert(&self, key: K, value: V) -> Arc<V> {
        let (mut known, value) = (self.known.borrow_mut(), Arc::new(value));
        if known.len() > 2 * self.alive_at_last_sweep.get() + 16 {
            known.retain(|_, value| value.strong_count() > 0);
            self.alive_at_last_sweep.set(known.len());
        }
        known.insert(key, Arc::downgrade(&value));
        value
    }
}
