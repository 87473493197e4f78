use crate::library::visit;
use std::sync::Arc;

use blockyard_editor::{Editor, Quality};
use blockyard_ui::Workspace;
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use wasm_bindgen::prelude::*;

use crate::app::{App, Session};
use crate::browser::remembered::{self, Remembered};
use crate::browser::{address, crash, page};
use crate::library::host;
use crate::script::api::Api;
use crate::script::listeners::{self, Listeners};
use crate::viewport::Viewport;
use crate::window::frame::Window;
use crate::window::{page_events, requests};

/// Starts the editor on `canvas`, and opens the level that this visit is for.
#[wasm_bindgen(js_name = startEditor)]
pub async fn start(canvas: web_sys::HtmlCanvasElement, listeners: Listeners) -> Result<Api, JsValue> {
    crash::report_panics();
    let (sender, receiver) = std::sync::mpsc::channel();
    let drawn_on = canvas.clone();
    let create = move |creation: &eframe::CreationContext| {
        let viewport = Viewport::new(creation.wgpu_render_state.clone().ok_or("wgpu did not start")?);
        creation.egui_ctx.add_plugin(crate::painting::PlainFills);
        let (ctx, workspace) = (creation.egui_ctx.clone(), Workspace::new(&creation.egui_ctx, remembered::layout()));
        let session = Session { ctx, editor: Editor::default(), workspace, viewport, notice: None };
        let app = App::new(session, requests::follow_up, host::new_tab);
        sender.send(app).map_err(|_| "start-up was abandoned")?;
        Ok(Box::new(Window { app, canvas: drawn_on }) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas.clone(), web_options(), Box::new(create)).await?;
    let app = receiver.try_recv().map_err(|_| "the editor did not start")?;

    listeners::connect(app, listeners);
    recall_preferences(app);
    app.session_mut().workspace.set_touched(page::is_touch_screen());
    visit::open_first_level(app).await;
    page_events::listen(app, &canvas);
    // Taking the focus would scroll the page around a frame.
    if !page::is_framed() {
        canvas.focus()?;
    }
    Ok(Api::new(app))
}

fn recall_preferences(app: App) {
    let (Session { editor, workspace, .. }, remembered) = (&mut *app.session_mut(), &mut *app.state::<Remembered>());
    editor.set_preferences(remembered::preferences());
    *remembered = Remembered::new(editor.preferences(), workspace.layout());
    if address::parameter("quality").as_deref() == Some("fast") {
        editor.change_preferences(|preferences| preferences.quality = Quality::Fast);
        remembered.ignore_quality(Quality::Fast);
    }
}

fn web_options() -> eframe::WebOptions {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    if address::parameter("backend").as_deref() == Some("webgl2") {
        setup.instance_descriptor.backends = wgpu::Backends::GL;
    }
    setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
        ..Default::default()
    });
    let wgpu_options = WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() };
    eframe::WebOptions { wgpu_options, dithering: false, ..Default::default() }
}
