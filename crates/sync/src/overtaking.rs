//! Finds the edits that have lost to one that was made in ignorance of them, while somebody was without the relay.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use blockyard_level::EntityId;
use yrs::StateVector;
use yrs::updates::decoder::Decode as _;
use yrs::updates::encoder::Encode as _;

use crate::records::Name;
use crate::sheet::Sheet;

/// Keys that begin so hold what somebody knew of the document when they came back with edits.
const RETURNED: &str = "returned/";

/// A value that was seen here, and the document's state just then.
type Sighting = (Option<Arc<str>>, Rc<StateVector>);

#[derive(Default)]
pub(crate) struct Watch {
    /// For each property of an entity that was set here.
    sightings: BTreeMap<Arc<str>, Sighting>,
    /// What the relay knew when it gave the arrivals that wait.
    relay_knew: Option<StateVector>,
}

fn entity_of(key: &str) -> Option<EntityId> {
    if let (Name::Entity(id), Some(_)) = Name::of_key(key)? { Some(id) } else { None }
}

fn is_news(state: &StateVector, known: &StateVector) -> bool {
    state.iter().any(|(client, clock)| known.get(client) < *clock)
}

impl Watch {
    pub(crate) fn add(&mut self, sheet: &Sheet, keys: impl Iterator<Item = Arc<str>>) {
        let state = Rc::new(sheet.state());
        let keys = keys.filter(|key| key.contains('/') && entity_of(key).is_some());
        self.sightings.extend(keys.map(|key| (key.clone(), (sheet.text(&key), state.clone()))));
    }

    /// Tells the others what was `known` here, if there are edits that the `relay` lacks.
    pub(crate) fn announce_return(&self, sheet: &mut Sheet, known: &StateVector, relay: &StateVector) {
        if self.sightings.values().any(|(_, state)| is_news(state, relay)) {
            sheet.set([(format!("{RETURNED}{}", sheet.client()), STANDARD.encode(known.encode_v1()).into())]);
        }
    }

    pub(crate) fn note_caught_up(&mut self, sheet: &Sheet, relay: StateVector) {
        self.relay_knew = Some(relay).filter(|_| !sheet.arrived.borrow().is_empty());
    }

    /// To be called before the arrivals are taken.
    pub(crate) fn take_overtaken(&mut self, sheet: &Sheet) -> BTreeSet<EntityId> {
        let arrived = sheet.arrived.borrow();
        let returns = arrived.iter().filter(|key| key.starts_with(RETURNED));
        let told = returns.filter_map(|key| StateVector::decode_v1(&STANDARD.decode(&*sheet.text(key)?).ok()?).ok());
        let known = Vec::from_iter(told.chain(self.relay_knew.take()));
        let is_lost = |key: &&Arc<str>| {
            let sighting = self.sightings.remove(*key).filter(|(value, _)| sheet.text(key) != *value);
            sighting.is_some_and(|(_, state)| known.iter().any(|known| is_news(&state, known)))
        };
        arrived.iter().filter(is_lost).filter_map(|key| entity_of(key)).collect()
    }
}
