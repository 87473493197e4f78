//! Hands the page over to `web/recovery.js` when the editor cannot go on.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showRecovery)]
    fn show_recovery(kind: &str, detail: &str);
}

pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| show_recovery("crash", &panic.to_string())));
}

pub(crate) fn report_loss_of(device: &wgpu::Device) {
    device.set_device_lost_callback(|_, message| show_recovery("device", &message));
}
