use gloo::utils::window;

/// Browsers offer it only to pages served over HTTPS or from the same machine.
fn clipboard() -> Result<web_sys::Clipboard, String> {
    Some(window().navigator().clipboard())
        .filter(|it| !it.is_undefined())
        .ok_or_else(|| "The clipboard needs the editor to be served over HTTPS.".into())
}

pub(crate) async fn write(text: &str) -> Result<(), String> {
    let written = wasm_bindgen_futures::JsFuture::from(clipboard()?.write_text(text)).await;
    written
        .map(drop)
        .map_err(|_| "The browser did not allow copying. After a Cut, Undo brings the objects back.".into())
}

pub(crate) async fn read() -> Result<String, String> {
    let text = wasm_bindgen_futures::JsFuture::from(clipboard()?.read_text()).await;
    text.ok()
        .and_then(|text| text.as_string())
        .ok_or_else(|| "The browser did not allow reading the clipboard. Press Ctrl+V instead.".into())
}
