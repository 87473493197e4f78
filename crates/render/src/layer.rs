use std::collections::BTreeMap;

use blockyard_geometry::{Body, Bounds};
use blockyard_level::EntityId;
use rustc_hash::FxHashMap;

use crate::batch::{Batch, Kind};
use crate::models::Models;

/// Metres. Bodies are batched, and so culled, by cubes of this size.
const CELL: f64 = 384.0;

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
