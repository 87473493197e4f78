use crate::{Entity, EntityId, ORDER_GAP};

const LONGEST_RUN: usize = 1024;

type Key = (i64, EntityId);

/// The children of one parent, in order.
///
/// They are kept in short sorted runs, so that neither an edit nor looking up the outliner's
/// n-th row touches all of them.
#[derive(Clone, Debug, Default)]
pub struct Siblings {
    runs: Vec<Vec<Key>>,
}

impl Siblings {
    pub(crate) const NONE: &'static Self = &Self { runs: Vec::new() };

    pub fn len(&self) -> usize {
        self.runs.iter().map(Vec::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = EntityId> + '_ {
        self.runs.iter().flatten().map(|&(_, id)| id)
    }

    pub fn get(&self, index: usize) -> Option<EntityId> {
        // `nth` skips whole runs.
        self.runs.iter().flatten().nth(index).map(|&(_, id)| id)
    }

    /// How many siblings come before `entity`.
    pub fn rank(&self, entity: &Entity) -> usize {
        let (run, place) = self.locate(key(entity));
        self.runs[..run].iter().map(Vec::len).sum::<usize>() + place
    }

    pub(crate) fn next_order(&self) -> i64 {
        self.runs.last().and_then(|run| run.last()).map_or(0, |(order, _)| order + ORDER_GAP)
    }

    pub(crate) fn insert(&mut self, entity: &Entity) {
        let (index, place) = self.locate(key(entity));
        let Some(run) = self.runs.get_mut(index) else {
            return self.runs.push(vec![key(entity)]);
        };
        run.insert(place, key(entity));
        if run.len() > LONGEST_RUN {
            let upper = run.split_off(LONGEST_RUN / 2);
            self.runs.insert(index + 1, upper);
        }
    }

    pub(crate) fn remove(&mut self, entity: &Entity) {
        let (index, place) = self.locate(key(entity));
        if let Some(run) = self.runs.get_mut(index).filter(|run| run.get(place) == Some(&key(entity))) {
            run.remove(place);
            if run.is_empty() {
                self.runs.remove(index);
            }
        }
    }

    /// The run, and the place in it, where `key` is or belongs.
    fn locate(&self, key: Key) -> (usize, usize) {
        let index = self.runs.partition_point(|run| run[0] <= key).saturating_sub(1);
        (index, self.runs.get(index).map_or(0, |run| run.partition_point(|other| *other < key)))
    }
}

fn key(entity: &Entity) -> Key {
    (entity.order, entity.id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_and_rank_hold_across_many_runs() {
        let entity = |n: u64| Entity { id: EntityId(n), order: (n * 7919 % 5003) as i64, ..Entity::empty() };
        let mut siblings = Siblings::default();
        (0..5000).for_each(|n| siblings.insert(&entity(n)));
        (0..5000).step_by(3).for_each(|n| siblings.remove(&entity(n)));

        let mut expected: Vec<_> = (0..5000).filter(|n| n % 3 != 0).map(entity).collect();
        expected.sort_by_key(key);
        assert_eq!(siblings.len(), expected.len());
        for (index, entity) in expected.iter().enumerate() {
            assert_eq!((siblings.get(index), siblings.rank(entity)), (Some(entity.id), index));
        }
    }
}
