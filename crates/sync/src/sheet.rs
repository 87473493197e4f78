//! The Yjs document, and the updates that go in and out of it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{Asset, AssetHash, Outcome, Refusal};
use yrs::updates::decoder::Decode as _;
use yrs::{Any, Doc, Map as _, MapRef, Observable as _, Out, ReadTxn as _, StateVector, Transact as _, Update};

/// As in the relay.
pub(crate) const MOST_UPDATE_BYTES: usize = 16 << 20;
pub(crate) const MOST_ROOM_BYTES: usize = 64 << 20;
/// What need not arrive whole goes in pieces of this size.
pub(crate) const PIECE_BYTES: usize = 4 << 20;
const OWN: &str = "own";

pub(crate) struct Sheet {
    doc: Doc,
    map: MapRef,
    /// The keys that others have set, and the level has yet to take in.
    pub(crate) arrived: Rc<RefCell<BTreeSet<Arc<str>>>>,
    /// Every update, in an order in which they apply.
    pub(crate) log: Vec<Vec<u8>>,
    /// The places there of those that were made here, and are yet to be sent.
    pub(crate) unsent: Vec<usize>,
}

impl Sheet {
    pub(crate) fn new(client: u64) -> Self {
        let (doc, arrived) = (Doc::with_client_id(client), Rc::<RefCell<BTreeSet<_>>>::default());
        let (map, keys) = (doc.get_or_insert_map("level"), arrived.clone());
        map.observe("arrivals", move |transaction, event| {
            if transaction.origin().is_none() {
                keys.borrow_mut().extend(event.keys(transaction).keys().cloned());
            }
        });
        Self { doc, map, arrived, log: Vec::new(), unsent: Vec::new() }
    }

    pub(crate) fn client(&self) -> impl std::fmt::Display {
        self.doc.client_id()
    }

    pub(crate) fn state(&self) -> StateVector {
        self.doc.transact().state_vector()
    }

    pub(crate) fn since(&self, state: &StateVector) -> Vec<u8> {
        self.doc.transact().encode_diff_v1(state)
    }

    /// Whether an update waits for one that it builds on, so that a transaction may be here only in part.
    pub(crate) fn has_gaps(&self) -> bool {
        self.doc.transact().has_missing_updates()
    }

    pub(crate) fn receive(&mut self, bytes: &[u8]) -> Outcome {
        let damaged = |cause: &dyn std::fmt::Display| Refusal(format!("An update is damaged: {cause}."));
        let (update, before) = (Update::decode_v1(bytes).map_err(|cause| damaged(&cause))?, self.state());
        self.doc.transact_mut().apply_update(update).map_err(|cause| damaged(&cause))?;
        if self.state() != before || self.has_gaps() {
            self.log.push(bytes.into());
        }
        Ok(())
    }

    pub(crate) fn text(&self, key: &str) -> Option<Arc<str>> {
        if let Out::Any(Any::String(text)) = self.map.get(&self.doc.transact(), key)? { Some(text) } else { None }
    }

    /// As one update.
    pub(crate) fn set(&mut self, entries: impl IntoIterator<Item = (String, Any)>) {
        let mut transaction = self.doc.transact_mut_with(OWN);
        if entries.into_iter().map(|(key, value)| self.map.insert(&mut transaction, key, value)).count() > 0 {
            self.unsent.push(self.log.len());
            self.log.push(transaction.encode_update_v1());
        }
    }

    pub(crate) fn has_asset(&self, hash: AssetHash) -> bool {
        self.map.contains_key(&self.doc.transact(), &format!("a{hash}/0"))
    }

    /// `packed` is its deflated bytes. The first piece goes last, and so stands for them all.
    pub(crate) fn add_asset(&mut self, hash: AssetHash, packed: &[u8]) {
        for (place, piece) in packed.chunks(PIECE_BYTES).enumerate().rev() {
            self.set([(format!("a{hash}/{place}"), Any::Buffer(piece.into()))]);
        }
    }

    pub(crate) fn asset(&self, hash: AssetHash) -> Option<Asset> {
        let (transaction, mut packed) = (self.doc.transact(), Vec::new());
        for place in 0.. {
            let Some(Out::Any(Any::Buffer(piece))) = self.map.get(&transaction, &format!("a{hash}/{place}")) else {
                break;
            };
            packed.extend_from_slice(&piece);
        }
        let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MAX_FILE_BYTES as usize).ok()?;
        Asset::from_bytes(bytes).ok().filter(|asset| asset.hash() == hash)
    }
}
