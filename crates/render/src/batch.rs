use std::ops::Range;
use std::rc::Rc;

use blockyard_geometry::{Body, Bounds, Role};
use blockyard_level::{EntityId, MaterialId, Model};
use glam::DVec3;

use crate::models::{ModelKey, Models, Slab};
use crate::owned::Buffer;
use crate::style::selected_own_face;
use crate::vertex;
use crate::vertex::{Instance, Vertex};

const MOST_INSTANCES: usize = 32_768;
/// Changing one baked solid bakes its batch again, so these are kept small.
const MOST_BAKED: usize = 256;

/// A mesh that more solids than this share is drawn as instances, and not baked for each.
const MANY_COPIES: usize = 512;

/// What bodies must have in common to share a batch.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Cubes,
    Baked,
    /// Copies of one solid: the address of their mesh, whether they are turned, and each triangle's material.
    Copies(Box<(usize, bool, Vec<Option<MaterialId>>)>),
    Model(Box<ModelKey>),
    /// Each is a batch of its own.
    Ground(EntityId),
}

impl Kind {
    pub(crate) fn of(id: EntityId, body: &Body, style: u32) -> Self {
        match &body.role {
            Role::Ground(_) => Self::Ground(id),
            Role::Prop(prop) => Self::Model(ModelKey::of(&prop.model).into()),
            _ => match body.shown_mesh() {
                None => Self::Cubes,
                Some(_)
                    if body.copies() <= MANY_COPIES || selected_own_face(style).is_some() || body.has_alignments() =>
                {
                    Self::Baked
                }
                Some(mesh) => {
                    let materials = mesh.triangles.iter().map(|triangle| body.material_of(triangle)).collect();
                    Self::Copies((std::ptr::from_ref(mesh).addr(), vertex::is_turned(body), materials).into())
                }
            },
        }
    }
}

enum Contents {
    /// Of the unit cube, or of the batch's model or solid.
    Instances(Vec<Instance>),
    Baked {
        bodies: Vec<(Body, u32)>,
        origin: DVec3,
        vertices: Option<Buffer>,
        /// The vertices of each body.
        spans: Vec<Range<u32>>,
    },
}

/// Nearby bodies that are drawn with one call.
pub(crate) struct Batch {
    ids: Vec<EntityId>,
    /// By slot.
    pub(crate) parts: Vec<Bounds>,
    contents: Contents,
    /// Its slabs come with the first upload.
    model: Option<(Model, Option<Rc<[Slab]>>)>,
    /// The solid that it holds copies of. Its vertices too come with the first upload.
    original: Option<(Body, Option<(Buffer, u32)>)>,
    is_ground: bool,
    instances: Option<Buffer>,
    stale: Option<Range<usize>>,
    /// They only grow, until the batch is emptied and dropped.
    pub(crate) bounds: Bounds,
}

impl Batch {
    /// An empty batch that suits `body`.
    pub(crate) fn like(body: &Body, kind: &Kind) -> Self {
        let contents = match kind {
            Kind::Baked => Contents::Baked {
                bodies: Vec::new(),
                origin: body.pose.translation.round(),
                vertices: None,
                spans: Vec::new(),
            },
            _ => Contents::Instances(Vec::new()),
        };
        let model = if let Role::Prop(prop) = &body.role { Some((prop.model.clone(), None)) } else { None };
        Self {
            ids: Vec::new(),
            parts: Vec::new(),
            contents,
            model,
            original: matches!(kind, Kind::Copies(_)).then(|| (body.clone(), None)),
            is_ground: body.is_ground(),
            instances: None,
            stale: None,
            bounds: body.bounds(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn is_baked(&self) -> bool {
        matches!(self.contents, Contents::Baked { .. })
    }

    pub(crate) fn is_round(&self) -> bool {
        self.is_ground || self.model.is_some()
    }

    /// The bounds of what is in a slot, and whether that has the shape and place of `body`.
    pub(crate) fn held(&self, slot: usize, body: Option<&Body>) -> (Bounds, bool) {
        let is_alike = |body: &Body| match &self.contents {
            Contents::Instances(all) => all[slot].is_placed_like(body),
            Contents::Baked { bodies, .. } => bodies[slot].0 == *body,
        };
        (self.parts[slot], body.is_some_and(is_alike))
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
        put(&mut self.parts, slot, body.bounds());
        match &mut self.contents {
            Contents::Instances(all) => put(all, slot, Instance::of(body, style)),
            Contents::Baked { bodies, .. } => put(bodies, slot, (body.clone(), style)),
        }
        self.bounds = self.bounds.union(self.parts[slot]);
        self.mark_stale(slot);
    }

    /// Fills the slot from the end, and says who moved into it.
    pub(crate) fn remove(&mut self, slot: usize) -> Option<EntityId> {
        self.ids.swap_remove(slot);
        self.parts.swap_remove(slot);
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
        if let Some((body, vertices @ None)) = &mut self.original {
            *vertices = counted(device, &Vec::from_iter(vertex::for_copies(body)));
        }
        match &mut self.contents {
            Contents::Instances(all) => {
                let stride = size_of::<Instance>() as u64;
                let mut stale = stale.start.min(all.len())..stale.end.min(all.len());
                let buffer = match self.instances.take().filter(|buffer| buffer.size() >= all.len() as u64 * stride) {
                    Some(buffer) => buffer,
                    None => {
                        stale = 0..all.len();
                        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
                        Buffer::empty(device, "instances", all.len().next_power_of_two() as u64 * stride, usage)
                    }
                };
                if !stale.is_empty() {
                    queue.write_buffer(&buffer, stale.start as u64 * stride, bytemuck::cast_slice(&all[stale]));
                }
                self.instances = Some(buffer);
            }
            Contents::Baked { bodies, origin, vertices, spans } => {
                let mut all = Vec::new();
                spans.clear();
                for (body, style) in bodies.iter() {
                    let first = all.len() as u32;
                    all.extend(vertex::baked(body, *origin, *style));
                    spans.push(first..all.len() as u32);
                }
                *vertices = counted(device, &all).map(|(buffer, _)| buffer);
                self.instances.get_or_insert_with(|| Buffer::of_vertices(device, &[Instance::at(*origin)]));
            }
        }
    }

    /// Draws the baked solids that are `wanted`, and says how many calls and triangles that was.
    /// Up to `most_between` vertices of others are drawn too, where that saves a call.
    pub(crate) fn draw_some(
        &self,
        pass: &mut wgpu::RenderPass,
        most_between: u32,
        wanted: impl Fn(Bounds, &Body) -> bool,
    ) -> (u32, u64) {
        let (Contents::Baked { bodies, vertices: Some(buffer), spans, .. }, Some(instances)) =
            (&self.contents, &self.instances)
        else {
            return (0, 0);
        };
        let mut runs: Vec<Range<u32>> = Vec::new();
        for (_, span) in spans.iter().enumerate().filter(|(slot, _)| wanted(self.parts[*slot], &bodies[*slot].0)) {
            match runs.last_mut().filter(|last| span.start - last.end <= most_between) {
                Some(last) => last.end = span.end,
                None => runs.push(span.clone()),
            }
        }
        if !runs.is_empty() {
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
        }
        runs.iter().for_each(|run| pass.draw(run.clone(), 0..1));
        (runs.len() as u32, runs.iter().map(|run| run.len() as u64 / 3).sum())
    }

    /// Draws some slots, and says how many calls and triangles that was. `tiles` gives what is in view of a terrain.
    pub(crate) fn draw<'a>(
        &'a self,
        pass: &mut wgpu::RenderPass,
        slots: Range<usize>,
        cube: &wgpu::Buffer,
        tiles: impl FnOnce(EntityId) -> Vec<&'a Slab>,
    ) -> (u32, u64) {
        const CUBE_VERTICES: u32 = 36;
        let Some(instances) = &self.instances else { return (0, 0) };
        let (first, count) = if self.is_baked() { (0, 1) } else { (slots.start, slots.len() as u32) };
        pass.set_vertex_buffer(1, instances.slice((first * size_of::<Instance>()) as u64..));
        let slabs = match &self.model {
            Some((_, Some(slabs))) => Some(slabs.iter().collect()),
            _ => self.is_ground.then(|| tiles(self.ids[0])),
        };
        if let Some(slabs) = slabs {
            return (slabs.len() as u32, slabs.iter().map(|slab| slab.draw(pass, count)).sum());
        }
        let (buffer, vertices) = match (&self.contents, &self.original) {
            (Contents::Baked { vertices: Some(buffer), spans, .. }, _) => {
                (&**buffer, spans[slots.start].start..spans[slots.end - 1].end)
            }
            (Contents::Baked { vertices: None, .. }, _) | (_, Some((_, None))) => return (0, 0),
            (Contents::Instances(_), Some((_, Some((buffer, all))))) => (&**buffer, 0..*all),
            (Contents::Instances(_), None) => (cube, 0..CUBE_VERTICES),
        };
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(vertices.clone(), 0..count);
        (1, vertices.len() as u64 / 3 * u64::from(count))
    }
}

/// Cutters can leave nothing at all, and a buffer cannot be empty.
fn counted(device: &wgpu::Device, vertices: &[Vertex]) -> Option<(Buffer, u32)> {
    (!vertices.is_empty()).then(|| (Buffer::of_vertices(device, vertices), vertices.len() as u32))
}
