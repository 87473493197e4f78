use std::sync::Arc;

use blockyard_editor::Quality;
use blockyard_ui::{Host, Workspace};
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use wasm_bindgen::prelude::*;

use crate::Listeners;
use crate::session::Session;
use crate::shared::Shared;
use crate::viewport::Viewport;
use crate::{Api, page, pointer_lock, remembered};

/// Starts the editor on `canvas`, and opens the level that this visit is for.
#[wasm_bindgen(js_name = startEditor)]
pub async fn start(canvas: web_sys::HtmlCanvasElement, listeners: Listeners) -> Result<Api, JsValue> {
    crate::crash::report_panics();
    let (sender, receiver) = std::sync::mpsc::channel();
    let drawn_on = canvas.clone();
    let create = move |creation: &eframe::CreationContext| {
        let gpu = creation.wgpu_render_state.clone().ok_or("wgpu did not start")?;
        let workspace = Workspace::new(&creation.egui_ctx, remembered::layout());
        let shared = Shared::new(Session::new(creation.egui_ctx.clone(), workspace, Viewport::new(gpu), listeners));
        sender.send(shared.clone()).map_err(|_| "start-up was abandoned")?;
        Ok(Box::new(App { shared, canvas: drawn_on }) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas.clone(), web_options(), Box::new(create)).await?;
    let shared = receiver.try_recv().map_err(|_| "the editor did not start")?;

    if crate::address::parameter("quality").as_deref() == Some("fast") {
        shared.with(|session| session.override_quality(Quality::Fast));
    }
    shared.borrow_mut().workspace.set_touched(page::is_touch_screen());
    shared.open_first_level().await;
    crate::page_events::listen(&shared, &canvas);
    // Taking the focus would scroll the page around a frame.
    if !page::is_framed() {
        canvas.focus()?;
    }
    Ok(Api::new(shared))
}

fn web_options() -> eframe::WebOptions {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    if crate::address::parameter("backend").as_deref() == Some("webgl2") {
        setup.instance_descriptor.backends = wgpu::Backends::GL;
    }
    setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
        ..Default::default()
    });
    let wgpu_options = WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() };
    eframe::WebOptions { wgpu_options, dithering: false, ..Default::default() }
}

struct App {
    shared: Shared,
    canvas: web_sys::HtmlCanvasElement,
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.screen_rect = page::correct_canvas_size(&self.canvas).or(input.screen_rect);
        pointer_lock::hide_pointer_from_panels(input);
        self.shared.borrow_mut().workspace.pace_input(input);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let began = page::now();
        let commands = {
            let session = &mut *self.shared.borrow_mut();
            if !session.has_level() {
                return;
            }
            let notices = session.notices();
            let host = Host {
                viewport: crate::viewport::picture,
                save_state: session.save_state(),
                notices: &notices,
                task: session.latest_task(),
                backend: session.viewport.backend_name(),
                is_framed: page::is_framed(),
            };
            let commands = session.workspace.show(ui, &mut session.editor, &host);
            // The header is drawn before the fields and the viewport have had their say.
            if session.save_state() != host.save_state {
                ui.request_repaint();
            }
            session.admit_arrivals();
            commands
        };
        commands.into_iter().for_each(|command| self.shared.obey(command));
        self.shared.deliver_events();
        self.shared.copy_from_fields(ui.ctx());

        let wanted = {
            let session = &mut *self.shared.borrow_mut();
            if session.workspace.viewport().is_some() {
                session.viewport.draw(&mut session.editor, ui.pixels_per_point().into());
            }
            pointer_lock::release_unless_walking(session);
            session.remember();
            page::set_title(&session.editor.level().settings().name);
            session.passes += 1;
            session.cpu_ms = page::now() - began;
            session.viewport.take_wanted_images()
        };
        self.shared.end_opening_once_drawn();
        self.shared.catch_up_when_free();
        self.shared.take_first_thumbnail();
        if !wanted.is_empty() {
            self.shared.supply_images(wanted);
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
