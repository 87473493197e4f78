//! Each block's place, size and look, in a numbered slot of a texture.

use blockyard_level::{EntityId, IdMap};
use bytemuck::Zeroable as _;
use glam::DVec3;

use crate::texture_table::TextureTable;
use crate::vertex::Instance;

const PER_ROW: usize = TextureTable::WIDTH / 4;

pub(super) struct Records {
    slots: IdMap<u32>,
    /// These two go by slot. The records fill whole rows.
    records: Vec<Instance>,
    owners: Vec<EntityId>,
    free_slots: Vec<u32>,
    most_slots: usize,
    /// For each row, whether the GPU lacks it.
    stale_rows: Vec<bool>,
    pub(super) table: TextureTable,
}

impl Records {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        Self {
            slots: IdMap::default(),
            records: Vec::new(),
            owners: Vec::new(),
            free_slots: Vec::new(),
            most_slots: device.limits().max_texture_dimension_2d as usize * PER_ROW,
            stale_rows: Vec::new(),
            table: TextureTable::new(device, wgpu::TextureFormat::Rgba32Uint),
        }
    }

    pub(super) fn holds(&self, id: EntityId) -> bool {
        self.slots.contains_key(&id)
    }

    pub(super) fn owner(&self, slot: u32) -> EntityId {
        self.owners[slot as usize]
    }

    pub(super) fn record(&self, slot: u32) -> &Instance {
        &self.records[slot as usize]
    }

    pub(super) fn record_of(&self, id: EntityId) -> Option<&Instance> {
        self.slots.get(&id).map(|slot| self.record(*slot))
    }

    pub(super) fn place(&self, slot: u32) -> DVec3 {
        self.records[slot as usize].place()
    }

    pub(super) fn remove(&mut self, id: EntityId) -> Option<u32> {
        self.slots.remove(&id).inspect(|slot| self.free_slots.push(*slot))
    }

    /// Gives the slot, unless the device has no room for another.
    pub(super) fn put(&mut self, id: EntityId, record: Instance) -> Option<u32> {
        let slot = self.slots.get(&id).copied().or_else(|| self.take_slot(id))?;
        self.records[slot as usize] = record;
        self.stale_rows[slot as usize / PER_ROW] = true;
        Some(slot)
    }

    fn take_slot(&mut self, id: EntityId) -> Option<u32> {
        let slot = self.free_slots.pop().map_or(self.owners.len(), |free| free as usize);
        if slot == self.most_slots {
            return None;
        }
        if slot == self.records.len() {
            self.records.resize(slot + PER_ROW, Instance::zeroed());
            self.stale_rows.push(true);
        }
        self.owners.resize(self.owners.len().max(slot + 1), id);
        self.owners[slot] = id;
        self.slots.insert(id, slot as u32);
        Some(slot as u32)
    }

    /// Says whether that took a new texture.
    pub(super) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> bool {
        let is_new = self.table.grow(device, self.stale_rows.len());
        if is_new {
            self.stale_rows.fill(true);
        }
        let mut row = 0;
        for run in self.stale_rows.chunk_by(|a, b| a == b) {
            if run[0] {
                self.table.write(queue, row, &self.records[row * PER_ROW..][..run.len() * PER_ROW]);
            }
            row += run.len();
        }
        self.stale_rows.fill(false);
        is_new
    }
}
