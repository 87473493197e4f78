//! The offer to reload into a newer build.

use blockyard_storage::saving;
use blockyard_ui::{HostCommand, Notice};

use crate::app::App;

#[derive(Default)]
struct Reload(Option<js_sys::Function>);

pub(crate) fn offer(app: App, reload: Option<js_sys::Function>) {
    app.state::<Reload>().0 = reload;
    app.repaint();
}

pub(crate) fn notice(app: App) -> Option<Notice> {
    app.state::<Reload>().0.is_some().then(|| Notice {
        text: "A new version of Blockyard is ready.".into(),
        buttons: vec![("Reload to Update", HostCommand::Update), ("Later", HostCommand::PutOffUpdate)],
    })
}

pub(crate) async fn accept(app: App) -> Result<(), String> {
    if !saving::is_all_saved(app.tab()).await {
        return Err("There are edits that could not be saved. Download them first.".into());
    }
    let reload = app.state::<Reload>().0.take();
    reload.iter().for_each(|reload| _ = reload.call0(&wasm_bindgen::JsValue::NULL));
    Ok(())
}
