use std::collections::BTreeMap;

use blockyard_geometry::{Body, Bounds};
use blockyard_level::EntityId;
use rustc_hash::FxHashMap;

use crate::batch::Batch;

/// Metres. Bodies are batched, and so culled, by cubes of this size.
const CELL: f64 = 384.0;

/// A cell, and whether the bodies in it are baked.
type Kind = ([i32; 3], bool);
/// The n-th batch of a kind.
type BatchKey = (Kind, u32);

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

    /// Adds, updates or removes one body with its style bits.
    pub(crate) fn set(&mut self, id: EntityId, item: Option<(&Body, u32)>) {
        let Some((body, style)) = item else { return self.remove(id) };
        let kind = ((body.pose.translation / CELL).round().as_ivec3().into(), body.mesh().is_some());
        let (key, slot) = match self.slots.get(&id) {
            Some(&(key, slot)) if key.0 == kind => (key, slot),
            _ => {
                self.remove(id);
                self.free_slot(kind)
            }
        };
        self.batches.entry(key).or_insert_with(|| Batch::like(body)).put(slot, id, body, style);
        self.slots.insert(id, (key, slot));
    }

    fn free_slot(&self, kind: Kind) -> (BatchKey, usize) {
        let mut of_kind = self.batches.range((kind, 0)..=(kind, u32::MAX)).rev().peekable();
        let next = of_kind.peek().map_or(0, |((_, number), _)| number + 1);
        of_kind.find(|(_, batch)| batch.has_room()).map_or(((kind, next), 0), |(key, batch)| (*key, batch.len()))
    }

    fn remove(&mut self, id: EntityId) {
        let Some((key, slot)) = self.slots.remove(&id) else { return };
        let Some(batch) = self.batches.get_mut(&key) else { return };
        self.slots.extend(batch.remove(slot).map(|moved| (moved, (key, slot))));
        if batch.len() == 0 {
            self.batches.remove(&key);
        }
    }

    pub(crate) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        self.batches.values_mut().for_each(|batch| batch.upload(device, queue));
    }
}
