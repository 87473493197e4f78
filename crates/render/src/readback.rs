//! Copies a picture from the GPU, without waiting for it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::Poll;

use crate::Pixels;
use crate::owned::Buffer;

pub struct Readback {
    device: wgpu::Device,
    buffer: Buffer,
    size: [u32; 2],
    mapped: Receiver<bool>,
}

impl Readback {
    pub(crate) fn of(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Self {
        let row = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = Buffer::empty(device, "readback", u64::from(row) * u64::from(texture.height()), usage);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        queue.submit([encoder.finish()]);
        let (sender, mapped) = channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome.is_ok()));
        Self { device: device.clone(), buffer, size: [texture.width(), texture.height()], mapped }
    }

    /// `None` if the copy failed.
    pub fn poll(&self) -> Poll<Option<Pixels>> {
        _ = self.device.poll(wgpu::PollType::Poll);
        match self.mapped.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            outcome => Poll::Ready((outcome == Ok(true)).then(|| self.pixels()).flatten()),
        }
    }

    fn pixels(&self) -> Option<Pixels> {
        let (padded, [width, height]) = (self.buffer.get_mapped_range(..).ok()?, self.size.map(|side| side as usize));
        let rows = padded.chunks(padded.len() / height).map(|row| &row[..width * 4]);
        Some(Pixels { size: self.size, rgba: Vec::from_iter(rows).concat() })
    }
}
