//! The events of the page that eframe does not cover.

use crate::address::link;
use crate::autosave::Autosave;
use crate::dropped::Dropped;
use crate::session::Session;
use crate::shared::Shared;
use crate::{files, pointer_lock, remembered};
use blockyard_editor::{Chord, Input, Key, Modifiers};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast as _;
use web_sys::{DragEvent, Event, EventTarget, HtmlCanvasElement, KeyboardEvent};

pub(crate) fn listen(shared: &Shared, canvas: &HtmlCanvasElement) {
    // eframe stops its events from bubbling, so these listen on the way down.
    let on = |target: &EventTarget, name: &'static str, handle: fn(&Shared, &Event)| {
        let (shared, options) =
            (shared.clone(), EventListenerOptions { phase: EventListenerPhase::Capture, passive: false });
        EventListener::new_with_options(target, name, options, move |event| {
            if !crate::crash::has_panicked() {
                handle(&shared, event)
            }
        })
        .forget();
    };
    on(&window(), "keydown", keep_shortcut_from_browser);
    on(canvas, "dblclick", |shared, _| shared.with(|session| session.workspace.double_click()));
    on(canvas, "mousedown", |shared, event| {
        let is_repeated = event.dyn_ref::<web_sys::MouseEvent>().is_some_and(|press| press.detail() > 1);
        shared.borrow_mut().workspace.set_repeated_press(is_repeated);
    });
    for name in ["copy", "cut"] {
        on(&window(), name, |_, event| crate::clipboard::note_event(event));
    }
    on(canvas, "pointercancel", |shared, _| lose_focus(shared));
    on(&window(), "blur", |shared, event| {
        if event.target() == Some(window().into()) {
            lose_focus(shared);
        }
    });
    on(&document(), "visibilitychange", |shared, _| if document().hidden() { hide(shared) } else { come_back(shared) });
    on(&window(), "focus", |shared, event| {
        if event.target() == Some(window().into()) {
            come_back(shared);
        }
    });
    on(&window(), "pointerdown", |shared, event| {
        let is_touch = event.dyn_ref::<web_sys::PointerEvent>().is_some_and(|press| press.pointer_type() == "touch");
        shared.borrow_mut().workspace.set_touched(is_touch);
    });
    on(&document(), "pointerlockchange", pointer_lock::on_change);
    on(&document(), "mousemove", pointer_lock::on_motion);
    on(&window(), "dragover", |_, event| event.prevent_default());
    on(&window(), "drop", |shared, event| {
        event.prevent_default();
        if let Some(drop) = event.dyn_ref::<DragEvent>() {
            let at = egui::pos2(drop.client_x() as f32, drop.client_y() as f32);
            drop.data_transfer().iter().for_each(|data| files::take_dropped(shared, Dropped::of_transfer(data), at));
        }
    });
    on(&window(), "hashchange", |shared, _| {
        match link() {
            Some(link) => shared.open_link(&link).unwrap_or_else(|reason| shared.report_bad_link(reason)),
            // The Back button has left a link.
            None if shared.borrow().is_viewing() => shared.spawn(async |shared| {
                shared.open_first_level().await;
                Ok(())
            }),
            None => {}
        }
    });
    on(&window(), "pagehide", |shared, _| {
        shared.with(|session| session.remember());
        remembered::set_edited_level(shared.stored_level().filter(Autosave::has_claim).map(|open| open.id()));
    });
    on(&window(), "beforeunload", |shared, event| {
        shared.with(Session::commit_typing);
        let session = shared.borrow();
        if session.autosaves().any(Autosave::is_at_risk)
            || (session.editor.operation().is_some() && session.editor.has_preview())
        {
            event.prevent_default();
        }
    });
    files::listen_to_picker(shared);
    shared.listen_to_tabs();
}

/// Focus can come in the middle of a frame, so this waits its turn.
fn come_back(shared: &Shared) {
    let shared = shared.clone();
    wasm_bindgen_futures::spawn_local(async move {
        shared.refresh_shelf();
        shared.look_for_other_tabs();
    });
}

/// A hidden tab may be ended with no further word.
fn hide(shared: &Shared) {
    lose_focus(shared);
    shared.soon(Session::commit_typing);
    shared.hurry_folder_copies();
}

/// Opening a picker can take the focus in the middle of a frame, so this waits its turn.
fn lose_focus(shared: &Shared) {
    shared.soon(|session| session.editor.handle(Input::FocusLost));
}

/// Ctrl+D would bookmark the page, Ctrl+G would search it, and so on.
fn keep_shortcut_from_browser(shared: &Shared, event: &Event) {
    let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
    let Some(key) = Key::from_name(&event.key()) else { return };
    let modifiers =
        Modifiers { ctrl: event.ctrl_key() || event.meta_key(), shift: event.shift_key(), alt: event.alt_key() };
    let (chord, session) = (Chord { key, modifiers }, shared.borrow());
    // A plain key may be a letter on its way into a field that is about to open, and one with Alt into a field that is.
    let is_safe_to_stop = matches!(key, Key::Function(_))
        || (modifiers.ctrl && !modifiers.alt && !chord.is_clipboard())
        || ((modifiers.alt || key == Key::Char('/')) && !session.workspace.holds_keyboard());
    if is_safe_to_stop && session.editor.preferences().keymap.action_for(chord).is_some() {
        event.prevent_default();
    }
}
