//! One pass of the UI, and what follows it.

use blockyard_storage::{following, saving};
use blockyard_ui::Host;

use crate::app::{App, Session};
use crate::browser::page;
use crate::exchange::{clipboard, deferred, images};
use crate::library::{host, opening, thumbnails};
use crate::script::api::Passes;
use crate::window::{notices, requests};
use crate::{painting, pointer_lock, tasks};

pub(super) struct Window {
    pub(super) app: App,
    pub(super) canvas: web_sys::HtmlCanvasElement,
}

impl eframe::App for Window {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.screen_rect = page::correct_canvas_size(&self.canvas).or(input.screen_rect);
        pointer_lock::hide_pointer_from_panels(input);
        self.app.session_mut().workspace.pace_input(input);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let (app, began) = (self.app, page::now());
        if app.tab().open_level().is_some() {
            show_panels(app, ui);
            draw_scene(app, began);
            pointer_lock::release_unless_walking(app);
            // Storing takes a share of a frame, so it waits until the camera rests.
            if !ui.input(|input| input.pointer.any_down()) && !app.editor().is_moving() {
                host::remember(app);
            }
            page::set_title(&app.editor().level().settings().name);
            app.state::<Passes>().add(page::now() - began);
            opening::end_once_drawn(app);
            following::catch_up_when_free(app.tab());
            saving::rename_copy_when_free(app.tab());
            thumbnails::after_frame(app);
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

fn show_panels(app: App, ui: &mut egui::Ui) {
    let (notices, backend) = (notices::all(app), app.session().viewport.backend_name());
    let host = Host {
        viewport: painting::picture,
        save_state: app.save_state(),
        notices: &notices,
        task: tasks::latest(app),
        backend,
        is_framed: page::is_framed(),
    };
    let commands = {
        let Session { workspace, editor, .. } = &mut *app.session_mut();
        workspace.show(ui, editor, &host)
    };
    // The header is drawn before the fields and the viewport have had their say.
    if app.save_state() != host.save_state {
        ui.request_repaint();
    }
    deferred::run_if_free(app);
    commands.into_iter().for_each(|command| requests::run_command(app, command));
    requests::follow_up(app);
    clipboard::copy_from_fields(app, ui.ctx());
    crate::library::notes::keep_over_reloads(app);
}

fn draw_scene(app: App, began: f64) {
    let Session { ctx, workspace, editor, viewport, .. } = &mut *app.session_mut();
    if workspace.viewport().is_some() {
        viewport.draw(editor, ctx, began);
    }
    let wanted = viewport.take_wanted_images();
    if !wanted.is_empty() {
        app.spawn(images::supply_all(app, wanted));
    }
}
