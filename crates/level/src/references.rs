//! References to entities, which are a type in the property registry.

use crate::property::{Kind, Property, Subject, Value};
use crate::{Entity, EntityId, Outcome, refuse};

/// Each reference that a record holds, with its target.
pub fn references<T: Subject>(record: &T) -> impl Iterator<Item = (&'static Property<T>, EntityId)> {
    let most = if record.may_refer() { usize::MAX } else { 0 };
    T::reference_properties().take(most).filter_map(|property| Some((property, (property.get)(record)?.target()?)))
}

pub(crate) fn has_references<T: Subject>(record: &T) -> bool {
    references(record).next().is_some()
}

/// Points each reference where `map` says, or with `None` clears it. Copies, prefabs and Delete all go through this.
pub fn map_references<T: Subject>(record: &mut T, map: impl Fn(&Property<T>, EntityId) -> Option<EntityId>) {
    for (property, target) in Vec::from_iter(references(record)) {
        let new = map(property, target);
        if new != Some(target) {
            _ = (property.set)(record, &Value::Reference(new));
        }
    }
}

/// Whether a reference may point at what was found under its target's id.
pub fn fits<T>(property: &Property<T>, target: Option<&Entity>) -> bool {
    match (property.kind, target) {
        (Kind::Reference { needs: Some(key) }, Some(target)) => target.components().present().any(|it| it.key() == key),
        _ => target.is_some(),
    }
}

pub(crate) fn check_references<'a, T: Subject>(record: &T, find: impl Fn(EntityId) -> Option<&'a Entity>) -> Outcome {
    let Some((property, id)) = references(record).find(|(property, id)| !fits(property, find(*id))) else {
        return Ok(());
    };
    match (property.label.to_lowercase(), property.kind) {
        (label, Kind::Reference { needs: Some(key) }) => {
            refuse!("the {label} must be an entity that has a {key}, and {id} is not")
        }
        (label, _) => refuse!("the {label} must be an entity, and {id} is not"),
    }
}
