//! GPU memory that is freed when it is dropped. A browser otherwise waits for its garbage collector, which does not
//! know how large these are.

use std::ops::Deref;

use wgpu::util::DeviceExt as _;

pub(crate) struct Buffer(wgpu::Buffer);

/// A texture, as a view of all of it.
pub(crate) struct Texture(wgpu::TextureView);

impl Buffer {
    pub(crate) fn empty(device: &wgpu::Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> Self {
        Self(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    pub(crate) fn of_vertices(device: &wgpu::Device, items: &[impl bytemuck::Pod]) -> Self {
        Self::of(device, items, wgpu::BufferUsages::VERTEX)
    }

    pub(crate) fn of(device: &wgpu::Device, items: &[impl bytemuck::Pod], usage: wgpu::BufferUsages) -> Self {
        let contents = bytemuck::cast_slice(items);
        Self(device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage }))
    }
}

impl Texture {
    pub(crate) fn new(device: &wgpu::Device, descriptor: &wgpu::TextureDescriptor) -> Self {
        Self(device.create_texture(descriptor).create_view(&Default::default()))
    }

    pub(crate) fn view(&self) -> &wgpu::TextureView {
        &self.0
    }

    pub(crate) fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.0)
    }
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.0
    }
}

impl Deref for Texture {
    type Target = wgpu::Texture;

    fn deref(&self) -> &wgpu::Texture {
        self.0.texture()
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.destroy();
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.destroy();
    }
}
