//! Hands the page over to `web/recovery.js` when the editor cannot go on.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showRecovery)]
    fn show_recovery(kind: &str, detail: &str);
}

thread_local!(static HAS_PANICKED: Cell<bool> = const { Cell::new(false) });

/// After that the session may be borrowed for good.
pub(crate) fn has_panicked() -> bool {
    HAS_PANICKED.get()
}

pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        HAS_PANICKED.set(true);
        show_recovery("crash", &panic.to_string());
    }));
}

pub(crate) fn report_loss_of(device: &wgpu::Device) {
    device.set_device_lost_callback(|_, message| show_recovery("device", &message));
}
