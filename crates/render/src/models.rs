//! Imported meshes on the GPU. Each is uploaded once, and drawn as instances.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use blockyard_level::{AssetHash, MaterialId, Model};

use crate::owned::Buffer;
use crate::vertex::Vertex;

/// Keeps every buffer well under the size that a device must take.
const MOST_CORNERS: usize = 3 << 20;

/// What instances must have in common to share their buffers: the mesh, its materials and whether it is mirrored.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModelKey(AssetHash, Arc<[Option<MaterialId>]>, bool);

impl ModelKey {
    pub(crate) fn of(model: &Model) -> Self {
        Self(model.mesh.hash(), model.materials.clone(), model.is_mirrored())
    }
}

/// Indexed triangles.
pub(crate) struct Slab {
    pub(crate) vertices: Buffer,
    pub(crate) indices: Buffer,
    pub(crate) corners: u32,
}

impl Slab {
    pub(crate) fn new(device: &wgpu::Device, vertices: &[Vertex], indices: &[u32]) -> Self {
        Self {
            vertices: Buffer::of_vertices(device, vertices),
            indices: Buffer::of(device, indices, wgpu::BufferUsages::INDEX),
            corners: indices.len() as u32,
        }
    }

    /// Says how many triangles that was.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, instances: u32) -> u64 {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.corners, 0, 0..instances);
        u64::from(self.corners / 3) * u64::from(instances)
    }
}

#[derive(Default)]
pub(crate) struct Models(BTreeMap<ModelKey, Rc<[Slab]>>);

impl Models {
    pub(crate) fn slabs(&mut self, device: &wgpu::Device, model: &Model) -> Rc<[Slab]> {
        self.0.entry(ModelKey::of(model)).or_insert_with(|| upload(device, model).into()).clone()
    }

    pub(crate) fn drop_unused(&mut self) {
        self.0.retain(|_, slabs| Rc::strong_count(slabs) > 1);
    }
}

fn upload(device: &wgpu::Device, model: &Model) -> Vec<Slab> {
    const UNSEEN: u32 = u32::MAX;
    let (mut slabs, mut vertices, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    let is_mirrored = model.is_mirrored();
    for (part, material) in model.mesh.parts().iter().zip(model.materials.iter()) {
        let mut numbers = vec![UNSEEN; part.positions.len()];
        for triangle in &part.triangles {
            if indices.len() >= MOST_CORNERS {
                slabs.push(Slab::new(device, &std::mem::take(&mut vertices), &std::mem::take(&mut indices)));
                numbers.fill(UNSEEN);
            }
            let [a, b, c] = triangle.map(|corner| {
                let number = &mut numbers[corner as usize];
                if *number == UNSEEN {
                    *number = vertices.len() as u32;
                    vertices.push(Vertex::of_model(part, corner as usize, *material));
                }
                *number
            });
            // Backs are culled, so a two-sided triangle is there twice.
            indices.extend((part.two_sided || !is_mirrored).then_some([a, b, c]).into_iter().flatten());
            indices.extend((part.two_sided || is_mirrored).then_some([a, c, b]).into_iter().flatten());
        }
    }
    slabs.push(Slab::new(device, &vertices, &indices));
    slabs
}
