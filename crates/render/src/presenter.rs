use crate::MOST_VIEWS;
use crate::layouts::bind_group;

/// Shows the views and fills rectangles in another pass. Either costs a fraction of what a UI's own shader does.
pub struct Presenter {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    copy: wgpu::RenderPipeline,
    stretch: wgpu::RenderPipeline,
    fill: wgpu::RenderPipeline,
    /// By view, with whether it has fewer pixels than it is shown across.
    pictures: [Option<(wgpu::BindGroup, bool)>; MOST_VIEWS],
}

impl Presenter {
    /// `format` is that of the pass, which must hold gamma-encoded values and have no depth.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("shaders/present.wgsl"));
        let layout = crate::layouts::picture(device);
        let pipeline = |vertex, fragment, groups: &[_], blend| {
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: groups,
                ..Default::default()
            });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let constant =
            wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Constant, ..wgpu::BlendComponent::REPLACE };
        let [copy, stretch] = ["copy", "stretch"].map(|fragment| pipeline("place", fragment, &[Some(&layout)], None));
        let fill = pipeline("cover", "fill", &[], Some(wgpu::BlendState { color: constant, alpha: constant }));
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        Self { layout, sampler, copy, stretch, fill, pictures: Default::default() }
    }

    /// `width` is the pixels that it is shown across.
    pub fn set_picture(&mut self, device: &wgpu::Device, view: usize, picture: &wgpu::TextureView, width: f64) {
        let resources = [wgpu::BindingResource::TextureView(picture), wgpu::BindingResource::Sampler(&self.sampler)];
        self.pictures[view] =
            Some((bind_group(device, &self.layout, &resources), width > f64::from(picture.texture().width() + 1)));
    }

    /// These two cover the viewport of the pass.
    pub fn show(&self, pass: &mut wgpu::RenderPass, view: usize) {
        if let Some((picture, is_stretched)) = &self.pictures[view] {
            pass.set_pipeline(if *is_stretched { &self.stretch } else { &self.copy });
            pass.set_bind_group(0, picture, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    pub fn fill(&self, pass: &mut wgpu::RenderPass, colour: [f32; 4]) {
        let [r, g, b, a] = colour.map(f64::from);
        pass.set_pipeline(&self.fill);
        pass.set_blend_constant(wgpu::Color { r, g, b, a });
        pass.draw(0..3, 0..1);
    }
}
