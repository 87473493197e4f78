//! Keeps an entity's class, turn, light and mover in step with the keys that stand for them.

use blockyard_level::quake::{mover_of, obey_keys, stored_keys};
use blockyard_level::{ClassName, Entity, Mover, Outcome, Transaction};

/// Runs after every edit.
pub(crate) fn follow_keys(edit: &mut Transaction) -> Outcome {
    let rekeyed = edit.changed().filter_map(|(before, after)| {
        let [old, new] = [before?, after?].map(|it| (it.class(), &it.components().properties));
        (old != new && old.0.or(new.0).is_some() && before?.pose == after?.pose).then(|| before.cloned())?
    });
    let scale = edit.world().quake_scale;
    for before in Vec::from_iter(rekeyed) {
        let outer = edit.world_pose(edit.require(before.id)?.parent).rotation;
        edit.edit(before.id, |entity| {
            let classname =
                |it: &Entity| Some(it.components().properties.as_ref()?.get("classname")?.as_str()?.to_owned());
            if let Some(new) =
                classname(entity).filter(|new| !new.is_empty() && Some(new) != classname(&before).as_ref())
            {
                entity.edit_components(|it| it.class = it.class.as_ref().map(|_| ClassName(new)));
            }
            let (old, new) = (stored_keys(&before), stored_keys(entity));
            // How a value was spelled must not outlive it.
            let is_current = |spelled: &str| spelled.lines().next().is_none_or(|key| old.0.get(key) == new.0.get(key));
            if let Some(mut source) = entity.map.take().map(std::sync::Arc::unwrap_or_clone) {
                source.keys.retain(|key, _| is_current(key));
                entity.map = source.shared();
            }
            obey_keys(entity, &old, outer, scale);
            Ok(())
        })?;
        let [old, new] = [&before, edit.require(before.id)?].map(|entity| mover_of(edit, entity));
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old != new) {
            edit.edit(before.id, |entity| {
                entity.edit_components(|it| it.mover = it.mover.map(|own| with_changes(own, old, new)));
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// `own`, with each part that differs between `old` and `new` as the second has it.
fn with_changes(own: Mover, old: Mover, new: Mover) -> Mover {
    macro_rules! merged {
        ($($field:ident),*) => { Mover { $($field: if old.$field == new.$field { own.$field } else { new.$field },)* ..own } };
    }
    merged!(translation, duration, wait, opens, locked, reversed, starts_open, speed)
}
