use crate::layouts::bind_group;

/// Copies the renderer's output over the viewport of another pass. It costs a fraction of what a UI's own shader does.
pub struct Presenter {
    format: wgpu::TextureFormat,
    pipeline: wgpu::RenderPipeline,
    is_stretched: bool,
    picture: Option<wgpu::BindGroup>,
}

impl Presenter {
    /// `format` is that of the pass, which must hold gamma-encoded values and have no depth.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self::stretching(device, format, false)
    }

    fn stretching(device: &wgpu::Device, format: wgpu::TextureFormat, is_stretched: bool) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("shaders/present.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("present"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if is_stretched { "stretch" } else { "copy" }),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { format, pipeline, is_stretched, picture: None }
    }

    /// `width` is the pixels that it is shown across.
    pub fn set_picture(&mut self, device: &wgpu::Device, picture: &wgpu::TextureView, width: f64) {
        let is_stretched = width > f64::from(picture.texture().width() + 1);
        if is_stretched != self.is_stretched {
            *self = Self::stretching(device, self.format, is_stretched);
        }
        let layout = self.pipeline.get_bind_group_layout(0);
        self.picture = Some(bind_group(device, &layout, &[wgpu::BindingResource::TextureView(picture)]));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(picture) = &self.picture {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, picture, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
