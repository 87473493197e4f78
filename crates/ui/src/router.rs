//! Passes to the editor, in order, the events that no panel has a claim on.

use blockyard_editor::{Button, Chord, Editor, Input, Key};
use egui::{Event, MouseWheelUnit, PointerButton};
use glam::DVec2;

use crate::keyboard::Keyboard;
use crate::placement::Placement;
use crate::widgets::run;
use crate::{HostCommand, keys};

#[derive(Default)]
pub(crate) struct Router {
    /// A press began in the viewport, which follows the pointer anywhere until it ends.
    captured: bool,
}

impl Router {
    /// `keyboard` is who had it when these events happened, which is before the panels saw them.
    pub(crate) fn route(
        &mut self,
        ctx: &egui::Context,
        editor: &mut Editor,
        placement: Option<Placement>,
        keyboard: Keyboard,
        commands: &mut Vec<HostCommand>,
    ) {
        let over = placement.filter(|placement| placement.hovered && !keyboard.is_overlay());
        let fingers = ctx.multi_touch().zip(placement).filter(|_| self.captured && !editor.is_playing());
        if let Some((touch, placement)) = fingers {
            let (at, moved) = (placement.to_view(touch.center_pos), touch.translation_delta);
            editor.handle(Input::TwoFingers {
                at,
                moved: DVec2::new(moved.x.into(), moved.y.into()),
                spread: touch.zoom_delta.into(),
            });
        }
        let events = ctx.input(|input| input.raw.events.clone());
        for (index, event) in events.iter().cloned().enumerate() {
            let tracking = if self.captured { placement } else { over };
            match (event, tracking) {
                (Event::ModifiersChanged(held), _) => editor.handle(Input::Modifiers(keys::modifiers(held))),
                (Event::WindowFocused(false), _) => editor.handle(Input::FocusLost),
                // The first finger also comes as a pointer.
                (Event::PointerMoved(_) | Event::PointerButton { pressed: true, .. }, _) if fingers.is_some() => {}
                (Event::PointerMoved(at), Some(placement)) => editor.handle(Input::Moved(placement.to_view(at))),
                (Event::PointerButton { pos, pressed: false, .. }, _) if editor.is_dragging_in() => {
                    match over.filter(|placement| placement.rect.contains(pos)) {
                        Some(placement) => editor.handle(Input::Released(placement.to_view(pos))),
                        None => editor.cancel_gesture(),
                    }
                }
                (Event::PointerButton { pos, button, pressed, modifiers }, Some(placement)) => {
                    let at = placement.to_view(pos);
                    editor.handle(Input::Modifiers(keys::modifiers(modifiers)));
                    match (std::mem::replace(&mut self.captured, pressed), pressed, editor_button(button)) {
                        (_, true, Some(button)) => editor.handle(Input::Pressed(button, at)),
                        (true, false, _) => editor.handle(Input::Released(at)),
                        _ => {}
                    }
                }
                (Event::MouseWheel { unit, delta, modifiers, .. }, Some(_)) => {
                    editor.handle(Input::Modifiers(keys::modifiers(modifiers)));
                    editor.handle(Input::Scrolled(wheel_pixels(unit, delta)));
                }
                (Event::Zoom(factor), Some(_)) => editor.handle(Input::Pinched(factor.into())),
                (Event::Key { key, physical_key, pressed, repeat, modifiers }, _)
                    if !pressed || !keyboard.takes(key, modifiers) =>
                {
                    // egui has no key for signs such as * and (, and gives the one in their place.
                    let typed = events[..index].last().and_then(keys::typed_sign).filter(|_| pressed);
                    let position = physical_key.and_then(keys::key);
                    send_key(editor, typed.or(keys::key(key)), position, pressed.then_some(repeat), modifiers);
                }
                (Event::Copy, _) if keyboard.allows_shortcuts() => run(editor, "edit.copy"),
                (Event::Cut, _) if keyboard.allows_shortcuts() => run(editor, "edit.cut"),
                (Event::Paste(text), _) if keyboard.allows_shortcuts() => commands.push(HostCommand::Paste(text)),
                _ => {}
            }
        }
        match over.zip(ctx.pointer_latest_pos()) {
            _ if self.captured => {}
            Some((placement, at)) if !editor.has_pointer() => editor.handle(Input::Moved(placement.to_view(at))),
            Some(_) => {}
            None => editor.handle(Input::Left),
        }
    }
}

/// `repeat` is `None` for a key that goes up.
fn send_key(editor: &mut Editor, key: Option<Key>, position: Option<Key>, repeat: Option<bool>, held: egui::Modifiers) {
    let (Some(key), modifiers) = (key, keys::modifiers(held)) else { return };
    let position = position.unwrap_or(key);
    editor.handle(Input::Modifiers(modifiers));
    match repeat {
        None => editor.handle(Input::KeyUp { key, position }),
        // These arrive again as clipboard events, which also bring the text.
        Some(_) if (Chord { key, modifiers }).is_clipboard() => {}
        Some(repeat) => editor.handle(Input::KeyDown { key, position, repeat }),
    }
}

pub(crate) fn wheel_pixels(unit: MouseWheelUnit, delta: egui::Vec2) -> DVec2 {
    let scale = match unit {
        MouseWheelUnit::Point => 1.0,
        MouseWheelUnit::Line => 33.0,
        MouseWheelUnit::Page => 400.0,
    };
    DVec2::new(delta.x.into(), delta.y.into()) * scale
}

pub(crate) fn editor_button(button: PointerButton) -> Option<Button> {
    match button {
        PointerButton::Primary => Some(Button::Left),
        PointerButton::Secondary => Some(Button::Right),
        PointerButton::Middle => Some(Button::Middle),
        PointerButton::Extra1 | PointerButton::Extra2 => None,
    }
}
