//! Plain opaque blocks, which are most of a large level. They are drawn with one call and no vertex buffer.
//!
//! Each has a record in one texture. For every view, a second texture lists those in sight, nearest first,
//! and the shader makes only the three faces of each that can be seen.

mod cells;
mod cover;
mod listing;
mod records;

use blockyard_geometry::{Body, Bounds};
use blockyard_level::EntityId;

use self::cells::Cells;
pub(crate) use self::listing::{InSight, Runs};
use self::listing::{Listing, RUN};
use self::records::Records;
use crate::frame::MOST_VIEWS;
use crate::lens::Lens;
use crate::owned::Buffer;
use crate::vertex::Instance;

const TRIANGLES: usize = 6;

/// Each keeps a list of its own, so that an edit does not make them renew one by turns.
#[derive(Clone, Copy)]
pub(crate) enum Viewer {
    Sun,
    Lamp,
    Camera(usize),
}

/// What a list is made for.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) viewer: Viewer,
    pub(crate) lens: Lens,
    /// The blocks within this many metres are also listed apart.
    pub(crate) near: f64,
    /// Whether blocks hide what is behind them.
    pub(crate) hides: bool,
    /// Radians across which a block is a speck.
    pub(crate) speck_angle: f64,
}

impl Sight {
    pub(crate) fn plain(viewer: Viewer, lens: Lens) -> Self {
        Self { viewer, lens, near: 0.0, hides: false, speck_angle: 0.0 }
    }
}

pub(crate) struct Blocks {
    records: Records,
    cells: Cells,
    listings: [Listing; 2 + MOST_VIEWS],
    indices: Buffer,
}

impl Blocks {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let quads =
            (0..(RUN * TRIANGLES / 2) as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner));
        Self {
            records: Records::new(device),
            cells: Cells::default(),
            listings: std::array::from_fn(|_| Listing::new(device)),
            indices: Buffer::of(device, &Vec::from_iter(quads), wgpu::BufferUsages::INDEX),
        }
    }

    pub(crate) fn holds(&self, id: EntityId) -> bool {
        self.records.holds(id)
    }

    /// The bounds of the block of `id`, and whether `body` is a block in the same place.
    pub(crate) fn held(&self, id: EntityId, body: Option<&Body>) -> Option<(Bounds, bool)> {
        let record = self.records.record_of(id)?;
        let ((pose, size), block) = (record.block(), body.filter(|body| body.is_solid() && body.mesh().is_none()));
        Some((Bounds::of_box(pose, size), block.is_some_and(|body| record.is_placed_like(body))))
    }

    pub(crate) fn remove(&mut self, id: EntityId) {
        if let Some(slot) = self.records.remove(id) {
            self.cells.leave(slot);
        }
    }

    /// Adds or updates a block, and says whether the device had room for it.
    pub(crate) fn put(&mut self, id: EntityId, body: &Body, style: u32, is_selected: bool) -> bool {
        let slot = self.records.put(id, Instance::of(body, style));
        slot.inspect(|slot| self.cells.put(*slot, body, is_selected)).is_some()
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    pub(crate) fn selected_bounds(&self) -> Option<Bounds> {
        self.cells.selected_bounds()
    }

    pub(crate) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        if self.records.upload(device, queue) {
            self.listings.iter_mut().for_each(Listing::unbind);
        }
    }

    /// Readies the GPU to draw what may be in `sight`.
    pub(crate) fn list(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        layout: &wgpu::BindGroupLayout,
        sight: Sight,
    ) -> InSight {
        let listing = &mut self.listings[match sight.viewer {
            Viewer::Sun => 0,
            Viewer::Lamp => 1,
            Viewer::Camera(view) => 2 + view,
        }];
        listing.renew(device, queue, &self.cells, &self.records, sight);
        listing.bound(device, layout, &self.records, sight.speck_angle)
    }

    /// Says how many triangles that was.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, list: &wgpu::BindGroup, runs: &Runs) -> u64 {
        pass.set_bind_group(2, list, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..(runs.blocks.min(RUN) * TRIANGLES * 3) as u32, 0, runs.instances.clone());
        (runs.blocks * TRIANGLES) as u64
    }
}
