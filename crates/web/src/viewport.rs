//! Keeps the renderer in step with the editor.

use blockyard_editor::{Editor, Pane, Quality, Repaint, appearance};
use blockyard_level::EntityId;
use blockyard_render::{Frame, Pace, Pixels, Presenter, Readback, Renderer, Stats, Style, WantedImage};
use eframe::egui_wgpu::RenderState;

use crate::browser::page;

pub(crate) struct Viewport {
    gpu: RenderState,
    renderer: Renderer,
    pace: Pace,
    hovered: Option<EntityId>,
    /// [`Editor::levels_opened`] at the latest frame.
    shown_level: u64,
    /// The same, with the number of the floor's shading.
    shown_floor: Option<(u64, u64)>,
}

impl Viewport {
    pub(crate) fn new(gpu: RenderState) -> Self {
        crate::browser::crash::report_loss_of(&gpu.device);
        let renderer = Renderer::new(gpu.device.clone(), gpu.queue.clone(), gpu.adapter.get_info().backend);
        gpu.renderer.write().callback_resources.insert(Presenter::new(&gpu.device, gpu.target_format));
        Self { gpu, renderer, pace: Pace::default(), hovered: None, shown_level: 0, shown_floor: None }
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

    /// Whether a better picture is still to come.
    pub(crate) fn is_refining(&self) -> bool {
        self.renderer.has_drafts() || self.renderer.is_behind()
    }

    /// As [`Self::draw_sharp`], but while the view moves on a weak device with fewer pixels. `began` is when the pass did.
    pub(crate) fn draw(&mut self, editor: &mut Editor, ctx: &egui::Context, began: f64) {
        let is_steered =
            ctx.input(|it| it.pointer.is_decidedly_dragging() || it.is_scrolling() || it.multi_touch().is_some());
        let is_moving = editor.preferences().adapts && (is_steered || editor.is_moving() || editor.is_playing());
        let (frames, pixel_ratio) = (self.stats().frames, ctx.pixels_per_point().into());
        self.pace.begin(began);
        self.draw_scaled(editor, pixel_ratio, if is_moving { self.pace.scale() } else { 1.0 });
        if is_moving && self.stats().frames != frames {
            self.pace.hand_over(page::now());
            ctx.request_repaint();
        } else if self.renderer.has_drafts() {
            match self.pace.until_rest(page::now()) {
                0.0 => self.draw_sharp(editor, pixel_ratio),
                wait => ctx.request_repaint_after_secs(wait as f32 / 1000.0),
            }
        }
        if self.renderer.is_behind() {
            ctx.request_repaint();
        }
    }

    /// Draws the views that are out of date.
    pub(crate) fn draw_sharp(&mut self, editor: &mut Editor, pixel_ratio: f64) {
        self.renderer.forget_drafts();
        self.draw_scaled(editor, pixel_ratio, 1.0);
    }

    fn draw_scaled(&mut self, editor: &mut Editor, pixel_ratio: f64, scale: f64) {
        self.follow(editor);
        self.render(editor, pixel_ratio, scale);
    }

    fn follow(&mut self, editor: &mut Editor) {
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
    }

    fn render(&mut self, editor: &Editor, pixel_ratio: f64, scale: f64) {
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
            if let Some(output) = self.renderer.render(index, &frame, scale)
                && let Some(presenter) = self.gpu.renderer.write().callback_resources.get_mut::<Presenter>()
            {
                presenter.set_picture(&self.gpu.device, index, output, view.size().x * pixel_ratio);
            }
        }
    }
}
