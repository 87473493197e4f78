//! Prefabs: lists of parts, of which each instance in the level holds an exact copy.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ids::Salt;
use crate::limits::{MAX_DEPTH, MAX_ENTITIES, check_count};
use crate::{
    Array, Entity, EntityId, IdSet, MaterialId, ORDER_GAP, Outcome, Pose, PrefabId, Refusal, map_references,
    references, refuse, short_label,
};

#[derive(Clone, Debug)]
pub struct Prefab {
    pub name: String,
    /// Parents first. Their ids, also in references, are the prefab's own, and a part with no parent hangs from the instance.
    parts: Arc<[Entity]>,
    /// If its parts are copies of the first.
    array: Option<Array>,
    /// Ids of its own that stand for no part, each with the entity of the level that it stands for.
    outside: Arc<Outside>,
}

pub type Outside = BTreeMap<EntityId, EntityId>;

impl PartialEq for Prefab {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.has_parts_of(other)
    }
}

impl Prefab {
    /// A parent may come after its child, and a part whose id is zero is given one.
    pub fn new(name: String, mut parts: Vec<Entity>) -> Outcome<Self> {
        let highest = parts.iter().map(|part| part.id.0).max().unwrap_or(0).min(crate::limits::MAX_ID);
        parts.iter_mut().filter(|part| part.id.0 == 0).zip(highest + 1..).for_each(|(part, id)| part.id = EntityId(id));
        let (count, mut children) = (parts.len(), FxHashMap::<_, Vec<Entity>>::default());
        let mut ids: Vec<_> = parts.iter().map(|part| part.id).collect();
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            refuse!("two of its parts have the id {}", pair[0]);
        }
        for part in parts {
            let siblings = children.entry(part.parent).or_default();
            siblings.push(Entity { order: siblings.len() as i64 * ORDER_GAP, part: None, ..part });
        }
        let (mut pending, mut sorted) =
            (Vec::from_iter(children.remove(&None).into_iter().flatten().rev()), Vec::new());
        while let Some(part) = pending.pop() {
            if part.terrain.is_some() {
                refuse!("{} is terrain, which a prefab cannot hold", part.label());
            }
            pending
                .extend(children.remove(&Some(part.id)).filter(|_| part.prefab.is_none()).into_iter().flatten().rev());
            sorted.push(part);
        }
        if sorted.len() != count {
            refuse!("a part's parent is missing, is an instance or is in a cycle");
        }
        Ok(Self { name, parts: sorted.into(), array: None, outside: Arc::default() })
    }

    pub fn empty(name: String) -> Self {
        Self { name, parts: Arc::new([]), array: None, outside: Arc::default() }
    }

    /// `first` is an instance of the original.
    pub fn of_array(name: String, first: &Entity, array: Array) -> Outcome<Self> {
        array.check()?;
        if first.prefab.is_none() {
            refuse!("an array repeats one instance of a prefab");
        }
        let copy = |(motion, id): (Pose, u64)| Entity {
            id: EntityId(id),
            parent: None,
            pose: (motion * first.pose).tidied(first.pose),
            ..first.clone()
        };
        let parts = array.motions().zip(1..).map(copy).collect();
        Ok(Self { array: Some(array), ..Self::new(name, parts)? })
    }

    pub fn outside(&self) -> &Outside {
        &self.outside
    }

    /// Keeps those entries that a part points at.
    pub fn pointing_out(self, mut outside: Outside) -> Outcome<Self> {
        if let Some(part) = self.parts.iter().find(|part| outside.contains_key(&part.id)) {
            refuse!("the id {} is both a part's and one that stands for something outside", part.id);
        }
        let used = IdSet::from_iter(self.parts.iter().flat_map(references).map(|(_, key)| key));
        outside.retain(|key, _| used.contains(key));
        Ok(Self { outside: outside.into(), ..self })
    }

    /// With other parts, which point out as these do.
    pub(crate) fn with_parts(&self, parts: Vec<Entity>) -> Outcome<Self> {
        Self::new(self.name.clone(), parts)?.pointing_out(Outside::clone(&self.outside))
    }

    /// With its references cleared to whatever outside it `is_gone`.
    pub fn without_outside(&self, is_gone: impl Fn(EntityId) -> bool) -> Self {
        let (gone, outside): (Outside, Outside) = self.outside.iter().partition(|(_, id)| is_gone(**id));
        if gone.is_empty() {
            return self.clone();
        }
        let mut parts = self.parts.to_vec();
        parts.iter_mut().for_each(|part| map_references(part, |_, key| (!gone.contains_key(&key)).then_some(key)));
        Self { parts: parts.into(), outside: outside.into(), ..self.clone() }
    }

    pub fn array(&self) -> Option<&Array> {
        self.array.as_ref()
    }

    /// All that a file needs of its parts.
    pub fn written_parts(&self) -> &[Entity] {
        if self.array.is_some() { &self.parts[..1] } else { &self.parts }
    }

    pub fn parts(&self) -> &[Entity] {
        &self.parts
    }

    /// It without the instances of another prefab, and without references to them.
    pub fn without_instances_of(&self, inner: PrefabId) -> Outcome<Self> {
        let (gone, mut parts): (Vec<_>, Vec<_>) =
            self.parts.iter().cloned().partition(|part| part.prefab == Some(inner));
        if gone.is_empty() {
            return Ok(self.clone());
        }
        parts.iter_mut().for_each(|part| map_references(part, |_, id| gone.iter().all(|it| it.id != id).then_some(id)));
        self.with_parts(parts)
    }

    pub fn has_parts_of(&self, other: &Self) -> bool {
        (&self.array, &self.outside) == (&other.array, &other.outside)
            && (Arc::ptr_eq(&self.parts, &other.parts) || self.parts == other.parts)
    }

    /// With each material, and each prefab inside it, swapped for another.
    pub fn mapped(
        &self,
        material: impl Fn(MaterialId) -> Option<MaterialId>,
        prefab: impl Fn(PrefabId) -> PrefabId,
    ) -> Self {
        let map = |part: &Entity| {
            let mut part = Entity { prefab: part.prefab.map(&prefab), ..part.clone() };
            part.map_materials(&material);
            part
        };
        Self { parts: self.parts.iter().map(map).collect(), ..self.clone() }
    }

    /// A short name on one line, for lists and messages.
    pub fn label(&self) -> String {
        short_label(&self.name).unwrap_or_else(|| "Unnamed prefab".into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Prefabs(Arc<BTreeMap<PrefabId, Prefab>>, pub(crate) Salt);

impl PartialEq for Prefabs {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// For each prefab, how many entities an instance holds. Each comes after those inside it.
pub(crate) type Sizes = indexmap::IndexMap<PrefabId, usize, rustc_hash::FxBuildHasher>;

impl Prefabs {
    pub fn get(&self, id: PrefabId) -> Option<&Prefab> {
        self.0.get(&id)
    }

    pub fn require(&self, id: PrefabId) -> Outcome<&Prefab> {
        self.get(id).ok_or_else(|| Refusal(format!("prefab {id} is missing")))
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (PrefabId, &Prefab)> {
        self.0.iter().map(|(id, prefab)| (*id, prefab))
    }

    pub fn set(&mut self, id: PrefabId, prefab: Prefab) {
        Arc::make_mut(&mut self.0).insert(id, prefab);
    }

    /// It takes a number after its name if another has that name.
    pub fn add(&mut self, mut prefab: Prefab) -> PrefabId {
        let mut names =
            (1..).map(|copy| if copy == 1 { prefab.name.clone() } else { format!("{} {copy}", prefab.name) });
        prefab.name = names.find(|name| self.0.values().all(|other| other.name != *name)).unwrap_or_default();
        let id = (self.1.0 + 1..).map(PrefabId).find(|id| self.get(*id).is_none()).unwrap_or(PrefabId(0));
        self.set(id, prefab);
        id
    }

    pub fn remove(&mut self, id: PrefabId) {
        Arc::make_mut(&mut self.0).remove(&id);
    }

    /// These and all that are inside them, each after those that it holds.
    pub fn needed_for(&self, ids: impl IntoIterator<Item = PrefabId>) -> Outcome<Vec<PrefabId>> {
        Ok(self.sizes(ids)?.into_keys().collect())
    }

    /// How many entities an instance holds.
    pub fn size_of(&self, id: PrefabId) -> Outcome<usize> {
        self.measure(id, &mut Vec::new(), &mut Sizes::default())
    }

    /// Refuses a cycle, and a prefab that would not fit in a level, without making any part.
    pub(crate) fn sizes(&self, ids: impl IntoIterator<Item = PrefabId>) -> Outcome<Sizes> {
        let mut sizes = Sizes::default();
        ids.into_iter().try_for_each(|id| self.measure(id, &mut Vec::new(), &mut sizes).map(drop))?;
        Ok(sizes)
    }

    fn measure(&self, id: PrefabId, around: &mut Vec<PrefabId>, sizes: &mut Sizes) -> Outcome<usize> {
        if let Some(size) = sizes.get(&id) {
            return Ok(*size);
        }
        let prefab = self.require(id)?;
        if around.contains(&id) {
            refuse!("the prefab {} cannot contain itself", prefab.label());
        }
        if around.len() == MAX_DEPTH {
            refuse!("prefabs nest at most {MAX_DEPTH} deep");
        }
        around.push(id);
        let mut size = prefab.parts.len();
        for inner in prefab.parts.iter().filter_map(|part| part.prefab) {
            size += self.measure(inner, around, sizes)?;
            check_count(size.min(MAX_ENTITIES + 1))?;
        }
        around.pop();
        Ok(*sizes.entry(id).or_insert(size))
    }
}
