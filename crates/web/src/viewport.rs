//! Keeps the renderer in step with the editor, and lends its picture to egui.

use blockyard_editor::{Editor, Pane, Quality, Repaint, appearance};
use blockyard_level::EntityId;
use blockyard_render::{Frame, MOST_VIEWS, Pixels, Presenter, Readback, Renderer, Stats, Style, WantedImage};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};

/// By view. Each is made when its view is first drawn.
#[derive(Default)]
struct Presenters([Option<Presenter>; MOST_VIEWS]);

/// What shows one of the views in a part of the window.
pub(crate) fn picture(view: usize, rect: egui::Rect) -> egui::Shape {
    struct Picture(usize);
    impl CallbackTrait for Picture {
        fn paint(&self, _: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, kept: &CallbackResources) {
            kept.get::<Presenters>().and_then(|all| all.0[self.0].as_ref()).inspect(|presenter| presenter.draw(pass));
        }
    }
    Callback::new_paint_callback(rect, Picture(view)).into()
}

pub(crate) struct Viewport {
    gpu: RenderState,
    renderer: Renderer,
    hovered: Option<EntityId>,
    /// [`Editor::levels_opened`] at the latest frame.
    shown_level: u64,
    /// The same, with the number of the floor's shading.
    shown_floor: Option<(u64, u64)>,
}

impl Viewport {
    pub(crate) fn new(gpu: RenderState) -> Self {
        crate::browser::crash::report_loss_of(&gpu.device);
        let renderer = Renderer::new(gpu.device.clone(), gpu.queue.clone());
        gpu.renderer.write().callback_resources.insert(Presenters::default());
        Self { gpu, renderer, hovered: None, shown_level: 0, shown_floor: None }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.renderer.stats()
    }

    pub(crate) fn backend_name(&self) -> &'static str {
        if self.gpu.adapter.get_info().backend == wgpu::Backend::Gl { "WebGL2" } else { "WebGPU" }
    }

    pub(crate) fn take_wanted_images(&mut self) -> Vec<WantedImage> {
        self.renderer.take_wanted_images()
    }

    pub(crate) fn supply(&mut self, wanted: &WantedImage, pixels: &Pixels) {
        self.renderer.supply(wanted, pixels);
    }

    /// `None` until the open level has been drawn.
    pub(crate) fn read_back(&self, editor: &Editor, view: usize) -> Option<Readback> {
        (self.shown_level == editor.levels_opened()).then(|| self.renderer.read_back(view))?
    }

    pub(crate) fn draw(&mut self, editor: &mut Editor, pixel_ratio: f64) {
        self.shown_level = editor.levels_opened();
        let is_resorted = self.renderer.set_materials(editor.level().materials());
        let changed: Vec<_> = match editor.take_repaint() {
            Repaint::Only(ids) if !is_resorted => ids,
            _ => {
                self.renderer.clear();
                editor.level().walk().map(|entity| entity.id).collect()
            }
        };
        for &id in &changed {
            let look = appearance(editor, id);
            self.renderer.set_fixture(id, look.and_then(|look| look.fixture));
            let item = look.map(|look| {
                let (selected, primary, selected_face) = (look.selected, look.primary, look.selected_face);
                (look.body, Style { selected, primary, selected_face, in_focus: look.in_open_group })
            });
            self.renderer.set(id, item);
        }

        let hovered = editor.hover().filter(|id| !editor.selection().contains(*id));
        if std::mem::replace(&mut self.hovered, hovered) != hovered || !changed.is_empty() {
            let parts = editor.level().subtrees(hovered);
            self.renderer.set_hovered(parts.filter_map(|part| Some((part.id, appearance(editor, part.id)?.body))));
        }

        let floor = editor.survey.floor();
        let number = floor.map(|(number, _)| (self.shown_level, number));
        if std::mem::replace(&mut self.shown_floor, number) != number {
            self.renderer.set_floor(floor.map_or(&[], |(_, quads)| quads));
        }
        let (panes, world) = (editor.panes(), *editor.level().world());
        self.renderer.keep_views(panes.len());
        for (index, Pane { view, shading, slice, .. }) in panes.into_iter().enumerate() {
            let frame = Frame {
                view,
                pixel_ratio,
                grid: editor.grid(),
                major_grid: world.grid_step(1.0),
                slice,
                shading,
                fast: editor.preferences().quality == Quality::Fast,
                dimmed: editor.open_group().is_some() && !editor.is_as_played(),
                as_played: editor.is_as_played(),
                world,
                level_revision: editor.level().revision(),
            };
            if let Some(output) = self.renderer.render(index, &frame)
                && let Some(presenters) = self.gpu.renderer.write().callback_resources.get_mut::<Presenters>()
            {
                let presenter =
                    presenters.0[index].get_or_insert_with(|| Presenter::new(&self.gpu.device, self.gpu.target_format));
                presenter.set_picture(&self.gpu.device, output, view.size().x * pixel_ratio);
            }
        }
    }
}
