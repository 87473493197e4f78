use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use blockyard_geometry::{Body, Bounds};
use blockyard_level::EntityId;
use rustc_hash::FxHashMap;

use crate::batch::{Batch, Kind};
use crate::lens::Lens;
use crate::models::Models;

/// Metres. Bodies are batched, and so culled, by cubes of this size.
const CELL: f64 = 384.0;

/// Each takes a call, so only the nearest are sorted.
const MOST_SORTED: usize = 128;

/// A cell, and a kind of body in it.
type Class = ([i32; 3], Kind);
/// The n-th batch of a class.
type BatchKey = (Class, u32);

/// Bodies that are drawn the same way, sorted into batches.
#[derive(Default)]
pub(crate) struct Layer {
    batches: BTreeMap<BatchKey, Batch>,
    slots: FxHashMap<EntityId, (BatchKey, usize)>,
}

impl Layer {
    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.batches().map(|batch| batch.bounds).reduce(Bounds::union)
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.batches.values()
    }

    /// Runs of slots in the order that blending needs, which is the furthest first.
    pub(crate) fn far_to_near(&self, lens: Lens) -> Vec<(&Batch, Range<usize>)> {
        let batches = Vec::from_iter(self.batches().filter(|batch| lens.may_see(batch.bounds)));
        let mut seen = Vec::new();
        for (place, batch) in batches.iter().enumerate() {
            let parts = batch.parts.iter().enumerate().filter(|(_, bounds)| lens.may_see(**bounds));
            seen.extend(parts.map(|(slot, bounds)| (lens.distance_to(Bounds::point(bounds.centre())), place, slot)));
        }
        let further =
            |a: &(f64, usize, usize), b: &(f64, usize, usize)| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2)));
        let unsorted = seen.len().saturating_sub(MOST_SORTED);
        if unsorted > 0 {
            seen.select_nth_unstable_by(unsorted, further);
        }
        let sorted = &mut seen[unsorted..];
        sorted.sort_unstable_by(further);

        let mut runs = Vec::new();
        for (place, batch) in batches.iter().enumerate().filter(|_| unsorted > 0) {
            let mut first = 0;
            for end in BTreeSet::from_iter(sorted.iter().filter(|it| it.1 == place).map(|it| it.2).chain([batch.len()]))
            {
                runs.extend((first < end).then_some((*batch, first..end)));
                first = end + 1;
            }
        }
        runs.extend(sorted.iter().map(|&(_, place, slot)| (batches[place], slot..slot + 1)));
        runs
    }

    /// The bounds of what it holds for `id`, and whether that has the shape and place of `body`.
    pub(crate) fn held(&self, id: EntityId, body: Option<&Body>) -> Option<(Bounds, bool)> {
        let (key @ ((_, kind), _), slot) = self.slots.get(&id)?;
        self.batches.get(key).map(|batch| batch.held(*slot, body.filter(|body| Kind::of(id, body, 0) == *kind)))
    }

    /// Adds, updates or removes one body with its style bits.
    pub(crate) fn set(&mut self, id: EntityId, item: Option<(&Body, u32)>) {
        let Some((body, style)) = item else { return self.remove(id) };
        let class = ((body.pose.translation / CELL).round().as_ivec3().into(), Kind::of(id, body, style));
        let (key, slot) = match self.slots.get(&id) {
            Some(place @ (key, _)) if key.0 == class => place.clone(),
            _ => {
                self.remove(id);
                self.free_slot(class)
            }
        };
        self.batches.entry(key.clone()).or_insert_with(|| Batch::like(body, &key.0.1)).put(slot, id, body, style);
        self.slots.insert(id, (key, slot));
    }

    fn free_slot(&self, class: Class) -> (BatchKey, usize) {
        let mut of_class = self.batches.range((class.clone(), 0)..=(class.clone(), u32::MAX)).rev().peekable();
        let next = of_class.peek().map_or(0, |((_, number), _)| number + 1);
        of_class
            .find(|(_, batch)| batch.has_room())
            .map_or(((class, next), 0), |(key, batch)| (key.clone(), batch.len()))
    }

    fn remove(&mut self, id: EntityId) {
        if self.is_empty() {
            return;
        }
        let Some((key, slot)) = self.slots.remove(&id) else { return };
        let Some(batch) = self.batches.get_mut(&key) else { return };
        self.slots.extend(batch.remove(slot).map(|moved| (moved, (key.clone(), slot))));
        if batch.len() == 0 {
            self.batches.remove(&key);
        }
    }

    pub(crate) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, models: &mut Models) {
        self.batches.values_mut().for_each(|batch| batch.upload(device, queue, models));
    }
}
