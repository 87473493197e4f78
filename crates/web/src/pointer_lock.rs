//! Pointer lock for Play. Where it is refused or missing nothing here happens, and dragging looks around instead.

use blockyard_editor::Input;
use glam::DVec2;
use gloo::utils::document;
use wasm_bindgen::{JsCast as _, JsValue};
use web_sys::{Event, MouseEvent};

use crate::app::App;

/// The lock has been asked to end, and the news of that is yet to come.
#[derive(Default)]
struct IsReleasing(bool);

pub(crate) fn is_locked() -> bool {
    document().pointer_lock_element().is_some()
}

pub(crate) fn request(app: App) {
    let session = app.session();
    let is_wanted = session.editor.is_playing() && !session.editor.is_paused() && !session.workspace.is_touched();
    let Ok(Some(canvas)) = document().query_selector("canvas") else { return };
    let method =
        js_sys::Reflect::get(&canvas, &"requestPointerLock".into()).and_then(JsValue::dyn_into::<js_sys::Function>);
    let asked = method.ok().filter(|_| is_wanted && !is_locked()).and_then(|method| method.call0(&canvas).ok());
    // Some browsers refuse through a promise, which would be logged as an error if nobody waited for it.
    if let Some(promise) = asked.and_then(|answer| answer.dyn_into::<js_sys::Promise>().ok()) {
        wasm_bindgen_futures::spawn_local(async move { _ = wasm_bindgen_futures::JsFuture::from(promise).await });
    }
}

pub(crate) fn release_unless_walking(app: App) {
    if is_locked() && (!app.editor().is_playing() || app.editor().is_paused()) {
        app.state::<IsReleasing>().0 = true;
        document().exit_pointer_lock();
    }
}

pub(crate) fn on_change(app: App, _: &Event) {
    wasm_bindgen_futures::spawn_local(async move {
        // The news of a release that was asked for can come after Play has gone on again.
        let was_asked = std::mem::take(&mut app.state::<IsReleasing>().0);
        match (is_locked(), was_asked) {
            (false, true) => request(app),
            (false, false) if app.editor().is_playing() => app.with(|session| session.editor.handle(Input::LockLost)),
            _ => app.repaint(),
        }
    });
}

pub(crate) fn on_motion(app: App, event: &Event) {
    if let Some(motion) = event.dyn_ref::<MouseEvent>().filter(|_| is_locked()) {
        let pixels = DVec2::new(motion.movement_x().into(), motion.movement_y().into());
        app.with(|session| session.editor.handle(Input::Looked(pixels)));
    }
}

pub(crate) fn on_press(app: App, event: &Event) {
    if is_locked() && event.dyn_ref::<MouseEvent>().is_some_and(|press| press.button() == 0) {
        app.with(|session| session.editor.handle(Input::Tapped(None)));
    }
}

/// Under the lock the pointer seems to stay where it was, which may be over a button.
pub(crate) fn hide_pointer_from_panels(input: &mut egui::RawInput) {
    if is_locked() {
        input.events.retain(|event| {
            !matches!(
                event,
                egui::Event::PointerMoved(_)
                    | egui::Event::PointerButton { pressed: true, .. }
                    | egui::Event::MouseWheel { .. }
            )
        });
        input.events.push(egui::Event::PointerGone);
    }
}
