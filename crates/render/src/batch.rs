use std::ops::Range;
use std::rc::Rc;

use blockyard_geometry::{Body, Bounds, Role};
use blockyard_level::{EntityId, Model};
use glam::DVec3;
use wgpu::util::DeviceExt as _;

use crate::models::{ModelKey, Models, Slab};
use crate::vertex::{self, Instance};

const MOST_INSTANCES: usize = 32_768;
/// Changing one baked solid bakes its batch again, so these are kept small.
const MOST_BAKED: usize = 256;

/// What bodies must have in common to share a batch.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Cubes,
    Baked,
    Model(Box<ModelKey>),
    /// Each is a batch of its own.
    Ground(EntityId),
}

impl Kind {
    pub(crate) fn of(id: EntityId, body: &Body) -> Self {
        match &body.role {
            Role::Ground(_) => Self::Ground(id),
            Role::Prop(prop) => Self::Model(ModelKey::of(&prop.model).into()),
            _ if body.mesh().is_some() => Self::Baked,
            _ => Self::Cubes,
        }
    }
}

enum Contents {
    /// Of the unit cube, or of the batch's model.
    Instances(Vec<Instance>),
    Baked {
        bodies: Vec<(Body, u32)>,
        origin: DVec3,
        vertices: Option<(wgpu::Buffer, u32)>,
    },
}

/// Nearby bodies that are drawn with one call.
pub(crate) struct Batch {
    ids: Vec<EntityId>,
    contents: Contents,
    /// Its slabs come with the first upload.
    model: Option<(Model, Option<Rc<[Slab]>>)>,
    is_ground: bool,
    instances: Option<wgpu::Buffer>,
    stale: Option<Range<usize>>,
    /// They only grow, until the batch is emptied and dropped.
    pub(crate) bounds: Bounds,
}

impl Batch {
    /// An empty batch that suits `body`.
    pub(crate) fn like(body: &Body) -> Self {
        let contents = match body.mesh() {
            Some(_) => Contents::Baked { bodies: Vec::new(), origin: body.pose.translation.round(), vertices: None },
            None => Contents::Instances(Vec::new()),
        };
        let model = if let Role::Prop(prop) = &body.role { Some((prop.model.clone(), None)) } else { None };
        Self {
            ids: Vec::new(),
            contents,
            model,
            is_ground: body.is_ground(),
            instances: None,
            stale: None,
            bounds: body.bounds(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn has_room(&self) -> bool {
        self.len() < if matches!(self.contents, Contents::Instances(_)) { MOST_INSTANCES } else { MOST_BAKED }
    }

    /// Overwrites a slot, or with the next free one adds to the batch.
    pub(crate) fn put(&mut self, slot: usize, id: EntityId, body: &Body, style: u32) {
        fn put<T>(list: &mut Vec<T>, slot: usize, item: T) {
            match list.get_mut(slot) {
                Some(old) => *old = item,
                None => list.push(item),
            }
        }
        put(&mut self.ids, slot, id);
        match &mut self.contents {
            Contents::Instances(all) => put(all, slot, Instance::of(body, style)),
            Contents::Baked { bodies, .. } => put(bodies, slot, (body.clone(), style)),
        }
        self.bounds = self.bounds.union(body.bounds());
        self.mark_stale(slot);
    }

    /// Fills the slot from the end, and says who moved into it.
    pub(crate) fn remove(&mut self, slot: usize) -> Option<EntityId> {
        self.ids.swap_remove(slot);
        match &mut self.contents {
            Contents::Instances(all) => _ = all.swap_remove(slot),
            Contents::Baked { bodies, .. } => _ = bodies.swap_remove(slot),
        }
        self.mark_stale(slot);
        self.ids.get(slot).copied()
    }

    fn mark_stale(&mut self, slot: usize) {
        self.stale =
            Some(self.stale.take().map_or(slot..slot + 1, |stale| stale.start.min(slot)..stale.end.max(slot + 1)));
    }

    pub(crate) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, models: &mut Models) {
        let Some(stale) = self.stale.take() else { return };
        if let Some((model, slabs @ None)) = &mut self.model {
            *slabs = Some(models.slabs(device, model));
        }
        match &mut self.contents {
            Contents::Instances(all) => {
                let stride = size_of::<Instance>() as u64;
                let mut stale = stale.start.min(all.len())..stale.end.min(all.len());
                let buffer = match self.instances.take().filter(|buffer| buffer.size() >= all.len() as u64 * stride) {
                    Some(buffer) => buffer,
                    None => {
                        stale = 0..all.len();
                        device.create_buffer(&wgpu::BufferDescriptor {
                            label: Some("instances"),
                            size: all.len().next_power_of_two() as u64 * stride,
                            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                            mapped_at_creation: false,
                        })
                    }
                };
                if !stale.is_empty() {
                    queue.write_buffer(&buffer, stale.start as u64 * stride, bytemuck::cast_slice(&all[stale]));
                }
                self.instances = Some(buffer);
            }
            Contents::Baked { bodies, origin, vertices } => {
                let baked: Vec<_> =
                    bodies.iter().flat_map(|(body, style)| vertex::baked(body, *origin, *style)).collect();
                // Cutters can leave nothing at all, and a buffer cannot be empty.
                *vertices = (!baked.is_empty()).then(|| (vertex_buffer(device, &baked), baked.len() as u32));
                self.instances.get_or_insert_with(|| vertex_buffer(device, &[Instance::at(*origin)]));
            }
        }
    }

    /// Draws the batch, and says how many calls and triangles that was. `tiles` gives what is in view of a terrain.
    pub(crate) fn draw<'a>(
        &'a self,
        pass: &mut wgpu::RenderPass,
        cube: &wgpu::Buffer,
        tiles: impl FnOnce(EntityId) -> Vec<&'a Slab>,
    ) -> (u32, u64) {
        const CUBE_VERTICES: u32 = 36;
        let Some(instances) = &self.instances else { return (0, 0) };
        pass.set_vertex_buffer(1, instances.slice(..));
        let slabs = match &self.model {
            Some((_, Some(slabs))) => Some(slabs.iter().collect()),
            _ => self.is_ground.then(|| tiles(self.ids[0])),
        };
        if let Some(slabs) = slabs {
            return (slabs.len() as u32, slabs.iter().map(|slab| slab.draw(pass, self.len() as u32)).sum());
        }
        let (vertices, vertex_count, instance_count) = match &self.contents {
            Contents::Baked { vertices: Some((buffer, count)), .. } => (buffer, *count, 1),
            Contents::Baked { vertices: None, .. } => return (0, 0),
            Contents::Instances(_) => (cube, CUBE_VERTICES, self.len() as u32),
        };
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..vertex_count, 0..instance_count);
        (1, u64::from(vertex_count / 3) * u64::from(instance_count))
    }
}

pub(crate) fn vertex_buffer(device: &wgpu::Device, items: &[impl bytemuck::Pod]) -> wgpu::Buffer {
    let (contents, usage) = (bytemuck::cast_slice(items), wgpu::BufferUsages::VERTEX);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some("vertices"), contents, usage })
}
