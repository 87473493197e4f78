use crate::owned::Texture;

/// An array that a shader can index. It is a texture, because WebGL2 has no storage buffers.
pub(crate) struct TextureTable(Texture);

impl TextureTable {
    /// Texels in a row: the most that every device takes.
    pub(crate) const WIDTH: usize = 2048;

    pub(crate) fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self::of_rows(device, format, 1)
    }

    fn of_rows(device: &wgpu::Device, format: wgpu::TextureFormat, height: u32) -> Self {
        let texture = Texture::new(
            device,
            &wgpu::TextureDescriptor {
                label: Some("table"),
                size: wgpu::Extent3d { width: Self::WIDTH as u32, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            },
        );
        Self(texture)
    }

    /// Makes room for `rows`, and says whether that took a new, empty texture.
    pub(crate) fn grow(&mut self, device: &wgpu::Device, rows: usize) -> bool {
        let is_too_small = rows > self.0.height() as usize;
        if is_too_small {
            let height = (rows.next_power_of_two() as u32).min(device.limits().max_texture_dimension_2d);
            *self = Self::of_rows(device, self.0.format(), height);
        }
        is_too_small
    }

    /// Replaces all that it holds, and says whether that took a new texture.
    pub(crate) fn fill(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        mut items: Vec<impl bytemuck::Pod>,
    ) -> bool {
        items.resize(items.len().next_multiple_of(Self::WIDTH), bytemuck::Zeroable::zeroed());
        let is_new = self.grow(device, items.len() / Self::WIDTH);
        items.truncate(self.0.height() as usize * Self::WIDTH);
        if !items.is_empty() {
            self.write(queue, 0, &items);
        }
        is_new
    }

    /// `items` must fill whole rows.
    pub(crate) fn write(&self, queue: &wgpu::Queue, first_row: usize, items: &[impl bytemuck::Pod]) {
        let (texture, bytes): (_, &[u8]) = (&self.0, bytemuck::cast_slice(items));
        let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or(1);
        let origin = wgpu::Origin3d { y: first_row as u32, ..wgpu::Origin3d::ZERO };
        queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None },
            wgpu::Extent3d { height: bytes.len() as u32 / row_bytes, ..texture.size() },
        );
    }

    pub(crate) fn binding(&self) -> wgpu::BindingResource<'_> {
        self.0.binding()
    }
}
