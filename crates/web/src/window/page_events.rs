//! The events of the page that eframe does not cover.

use crate::library::visit;
use blockyard_editor::{Chord, Input, Key, Modifiers, Operation, actions};
use blockyard_storage::{Autosave, following};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast as _;
use web_sys::{DragEvent, Event, EventTarget, HtmlCanvasElement, KeyboardEvent};

use crate::app::{App, Session};
use crate::browser::dropped::Dropped;
use crate::browser::{address, clipboard, crash, remembered};
use crate::exchange::files;
use crate::library::{folder, host, opening, prefabs};
use crate::pointer_lock;

pub(super) fn listen(app: App, canvas: &HtmlCanvasElement) {
    // eframe stops its events from bubbling, so these listen on the way down.
    let on = |target: &EventTarget, name: &'static str, handle: fn(App, &Event)| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        EventListener::new_with_options(target, name, options, move |event| {
            if !crash::has_panicked() {
                handle(app, event)
            }
        })
        .forget();
    };
    on(&window(), "keydown", keep_shortcut_from_browser);
    on(canvas, "dblclick", |app, _| app.with(|session| session.workspace.double_click()));
    on(canvas, "mousedown", |app, event| {
        let is_repeated = event.dyn_ref::<web_sys::MouseEvent>().is_some_and(|press| press.detail() > 1);
        app.session_mut().workspace.set_repeated_press(is_repeated);
    });
    for name in ["copy", "cut"] {
        on(&window(), name, |_, event| clipboard::note_event(event));
    }
    on(canvas, "pointercancel", |app, _| lose_focus(app));
    on(&window(), "blur", |app, event| {
        if event.target() == Some(window().into()) {
            lose_focus(app);
        }
    });
    on(&document(), "visibilitychange", |app, _| if document().hidden() { hide(app) } else { come_back(app) });
    on(&window(), "focus", |app, event| {
        if event.target() == Some(window().into()) {
            come_back(app);
        }
    });
    on(&window(), "pointerdown", |app, event| {
        let is_touch = event.dyn_ref::<web_sys::PointerEvent>().is_some_and(|press| press.pointer_type() == "touch");
        app.session_mut().workspace.set_touched(is_touch);
    });
    on(&document(), "pointerlockchange", pointer_lock::on_change);
    on(&document(), "mousemove", pointer_lock::on_motion);
    on(&document(), "mousedown", pointer_lock::on_press);
    on(&window(), "dragover", |_, event| event.prevent_default());
    on(&window(), "drop", |app, event| {
        event.prevent_default();
        if let Some(drop) = event.dyn_ref::<DragEvent>() {
            let at = egui::pos2(drop.client_x() as f32, drop.client_y() as f32);
            drop.data_transfer().iter().for_each(|data| files::take_dropped(app, Dropped::of_transfer(data), at));
        }
    });
    on(&window(), "hashchange", |app, _| {
        match address::link() {
            Some(link) => opening::open_link(app, &link),
            None if let Some(link) = address::notes_link() => {
                app.spawn_for(blockyard_storage::Wait::User, visit::open_notes_link(app, link))
            }
            None if let Some(link) = address::live_link() => {
                app.spawn_for(blockyard_storage::Wait::User, visit::open_live_link(app, link))
            }
            // The Back button has left a link.
            None if app.is_viewing() => app.spawn_for(blockyard_storage::Wait::User, visit::open_first_level(app)),
            None => {}
        }
    });
    on(&window(), "pagehide", |app, _| {
        host::remember(app);
        remembered::set_edited_level(app.tab().stored_level().filter(Autosave::has_claim).map(|open| open.id()));
    });
    on(&window(), "beforeunload", |app, event| {
        app.with(Session::commit_typing);
        if app.editor().gesture().is_none() {
            app.with(|session| session.editor.take_back_conversion());
        }
        let is_modeling = app.editor().gesture_as::<Operation>().is_some() && app.editor().has_preview();
        let has_notes = app.editor().notebook.loose.len() > app.editor().notebook.sent
            || app.session().workspace.has_unwritten_note();
        if is_modeling || has_notes || app.tab().autosaves().any(|level| level.is_at_risk()) {
            event.prevent_default();
        }
    });
    files::listen_to_picker(app);
}

/// Focus can come in the middle of a frame, so this waits its turn.
fn come_back(app: App) {
    wasm_bindgen_futures::spawn_local(async move {
        prefabs::refresh(app);
        following::look_for_other_tabs(app.tab());
    });
}

/// A hidden tab may be ended with no further word.
fn hide(app: App) {
    lose_focus(app);
    app.soon(Session::commit_typing);
    folder::hurry_copies(app);
}

/// Opening a picker can take the focus in the middle of a frame, so this waits its turn.
fn lose_focus(app: App) {
    app.soon(|session| session.editor.handle(Input::FocusLost));
}

/// Ctrl+D would bookmark the page, Ctrl+G would search it, and so on.
fn keep_shortcut_from_browser(app: App, event: &Event) {
    let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
    let position = Key::from_name(event.code().trim_start_matches("Key").trim_start_matches("Digit"));
    // As eframe does, a letter of another alphabet goes by its place.
    let Some(key) = Key::from_name(&event.key()).filter(|_| event.key().is_ascii()).or(position) else { return };
    let modifiers =
        Modifiers { ctrl: event.ctrl_key() || event.meta_key(), shift: event.shift_key(), alt: event.alt_key() };
    let (chord, session) = (Chord { key, modifiers }, app.session());
    // A plain key may be a letter on its way into a field that is about to open, and one with Alt into a field that is.
    let is_safe_to_stop = matches!(key, Key::Function(_))
        || (modifiers.ctrl && !modifiers.alt && !chord.is_clipboard())
        || ((modifiers.alt || key == Key::Char('/')) && !session.workspace.holds_keyboard());
    if is_safe_to_stop
        && actions::for_keystroke(&session.editor.preferences().keymap, chord, position.unwrap_or(key)).is_some()
    {
        event.prevent_default();
    }
}
