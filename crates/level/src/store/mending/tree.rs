//! Parents that are gone, in a cycle, or unable to hold a child.

use std::collections::{BTreeMap, BTreeSet};

use super::Mend;
use crate::limits::{MAX_DEPTH, MAX_DISTANCE};
use crate::store::validate::Context;
use crate::{Entity, EntityId, IdMap, IdSet, Pose, PrefabId};

/// The entities of a level or of a prefab.
#[derive(Default)]
pub struct Tree {
    pub living: BTreeMap<EntityId, Entity>,
    /// The parent and the pose that each of the others had.
    pub dead: IdMap<(Option<EntityId>, Pose)>,
}

impl Tree {
    pub(super) fn bury(&mut self, id: EntityId) {
        self.dead.extend(self.living.remove(&id).map(|entity| (id, (entity.parent, entity.pose))));
    }

    /// Gives every entity a line of parents that it can have.
    pub(super) fn root(&mut self, prefab: Option<PrefabId>, mends: &mut Vec<Mend>) {
        let mut note = |ids, text| mends.push(Mend { prefab, ids, text });
        self.adopt_orphans(&mut note);
        self.break_cycles(&mut note);
        self.fit_to_ancestors(&mut note);
    }

    /// Each keeps its place in the world. An instance has no children but its parts, and so counts as gone.
    fn adopt_orphans(&mut self, note: &mut impl FnMut(Vec<EntityId>, String)) {
        let is_fit = |id: &EntityId| self.living.get(id).is_some_and(|it| it.prefab.is_none());
        let adopted = self.living.values().filter(|it| it.parent.is_some_and(|id| !is_fit(&id))).map(|orphan| {
            let (mut parent, mut pose, mut ids) = (orphan.parent, orphan.pose, vec![orphan.id]);
            while let Some(id) = parent.filter(|id| !is_fit(id)) {
                let outer = self.living.get(&id).map(|it| (it.parent, it.pose)).or(self.dead.get(&id).copied());
                let (above, own) = outer.filter(|_| ids.len() <= MAX_DEPTH).unwrap_or((None, Pose::IDENTITY));
                (parent, pose) = (above, own * pose);
                ids.push(id);
            }
            let pose = if orphan.is_placeless() { orphan.pose } else { pose.tidied(orphan.pose) };
            (Entity { parent, pose, ..orphan.clone() }, ids)
        });
        for (entity, ids) in Vec::from_iter(adopted) {
            note(ids, format!("{} was kept, though what it was in has been deleted or replaced.", entity.label()));
            self.living.insert(entity.id, entity);
        }
    }

    /// The member with the lowest id goes to the top.
    fn break_cycles(&mut self, note: &mut impl FnMut(Vec<EntityId>, String)) {
        let mut visited = IdSet::default();
        for start in Vec::from_iter(self.living.values().filter(|it| it.parent.is_some()).map(|it| it.id)) {
            let (mut path, mut next) = (Vec::new(), Some(start));
            while let Some(id) = next.filter(|id| visited.insert(*id)) {
                path.push(id);
                next = self.living.get(&id).and_then(|it| it.parent);
            }
            let cycle = BTreeSet::from_iter(path.into_iter().skip_while(|id| Some(*id) != next));
            if let Some(entity) = cycle.first().and_then(|id| self.living.get_mut(id)) {
                entity.parent = None;
                note(
                    cycle.into_iter().collect(),
                    format!("{} was moved to the top, because it had been put inside its own child.", entity.label()),
                );
            }
        }
    }

    /// A group that cannot be of its tier becomes a plain one. What is too deep or too far goes to the top.
    fn fit_to_ancestors(&mut self, note: &mut impl FnMut(Vec<EntityId>, String)) {
        let mut children = BTreeMap::<_, Vec<_>>::new();
        self.living.values().for_each(|it| children.entry(it.parent).or_default().push(it.id));
        let mut pending = vec![(None, Context::default())];
        while let Some((parent, outer)) = pending.pop() {
            for id in children.remove(&parent).unwrap_or_default() {
                let Some(entity) = self.living.get_mut(&id) else { continue };
                let inner = outer.enter(entity).or_else(|cause| {
                    let plain =
                        Entity { group: entity.group.map(|it| crate::Group { tier: None, ..it }), ..entity.clone() };
                    if outer.enter(&plain).is_ok() {
                        *entity = plain;
                    } else {
                        (entity.parent, entity.pose) = (None, outer.pose * entity.pose);
                        entity.pose.translation = entity.pose.translation.clamp_length_max(MAX_DISTANCE / 2.0);
                    }
                    note(
                        [id].into_iter().chain(parent).collect(),
                        format!("{} was changed, because {cause}.", entity.label()),
                    );
                    entity.parent.map_or(Context::default(), |_| outer).enter(entity)
                });
                if children.contains_key(&Some(id)) {
                    pending.push((Some(id), inner.unwrap_or_default()));
                }
            }
        }
    }
}
