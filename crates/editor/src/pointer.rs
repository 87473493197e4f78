//! Turns presses, moves and releases into clicks and gestures.

use blockyard_geometry::{Hit, View};
use blockyard_level::Outcome;
use glam::DVec2;

use crate::gesture::Activity;
use crate::gesture::marquee::Marquee;
use crate::intent::{Click, Intent, Pull};
use crate::navigation::CameraDrag;
use crate::selection::Combine;
use crate::{Button, Editor, Input, Modifiers, Request, tiers};

/// CSS pixels that a press may stray and still be a click.
pub(crate) const CLICK_RADIUS: f64 = 4.0;

/// The state of the pointer, and of the keys that change what it does.
#[derive(Debug, Default)]
pub(crate) struct Pointer {
    /// `None` while it is not over the viewport.
    pub(crate) at: Option<DVec2>,
    /// Where the context menu was opened, which stands in for the pointer while the menu has it.
    pub(crate) menu_at: Option<DVec2>,
    /// Where a new thing goes, while an action runs that was chosen for a place.
    aim: Option<DVec2>,
    pub(crate) modifiers: Modifiers,
    pub(crate) marquee_key: bool,
    pub(crate) corner_key: bool,
    /// A press that is not yet known to be a click or a drag.
    pub(crate) press: Option<Press>,
    /// What the latest press picked, if it was a click with no modifier.
    plain_click: Option<Hit>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    at: DVec2,
    combine: Combine,
    pub(crate) intent: Intent,
}

impl Editor {
    pub fn handle(&mut self, input: Input) {
        let outcome = if self.is_playing() { self.handle_in_play(input) } else { self.try_handle(input) };
        self.report(outcome);
    }

    fn try_handle(&mut self, input: Input) -> Outcome {
        match input {
            Input::Moved(to) => return self.move_pointer(to),
            Input::Pressed(button, at) => return self.press(button, at),
            Input::DoubleClicked => return self.double_click(),
            Input::Released(at) => return self.move_pointer(at).and(self.release()),
            Input::KeyDown { key, position, repeat } => return self.key_down(key, position, repeat),
            Input::KeyUp { key, position } => self.key_up(key, position),
            Input::Left => self.pointer.at = None,
            Input::Modifiers(modifiers) => self.pointer.modifiers = modifiers,
            Input::Scrolled(pixels) => self.scroll(pixels),
            Input::Pinched(factor) => self.zoom(self.pointer_or_centre(), 1.0 / factor.clamp(0.25, 4.0)),
            Input::TwoFingers { at, moved, spread } => {
                self.interrupt_drag();
                self.pan(self.point_under(at), moved);
                self.zoom(at, 1.0 / spread.clamp(0.25, 4.0));
            }
            Input::FocusLost => {
                self.interrupt_drag();
                self.navigation.release_keys();
                self.pointer = Pointer { menu_at: self.pointer.menu_at, ..Pointer::default() };
            }
            Input::Resized(size) if size != self.view.size() => {
                self.interrupt_drag();
                self.view = View::new(self.view.viewpoint(), size);
            }
            Input::Resized(_) | Input::Looked(_) | Input::LockLost | Input::Stick(_) => return Ok(()),
        }
        self.update_gesture();
        Ok(())
    }

    /// False from [`Input::Left`] until the pointer next moves in the viewport.
    pub fn has_pointer(&self) -> bool {
        self.pointer.at.is_some()
    }

    pub(crate) fn pointer_or_centre(&self) -> DVec2 {
        self.pointer.at.or(self.pointer.menu_at).unwrap_or(self.view.size() / 2.0)
    }

    /// Where in the viewport an action puts what it makes.
    pub(crate) fn aim(&self) -> DVec2 {
        self.pointer.aim.unwrap_or(self.view.size() / 2.0)
    }

    /// Runs an action so that what it makes goes where the context menu was opened.
    pub fn run_at_menu(&mut self, id: &str) -> Outcome {
        self.pointer.aim = self.pointer.menu_at;
        let outcome = self.run(id);
        self.pointer.aim = None;
        outcome
    }

    fn press(&mut self, button: Button, at: DVec2) -> Outcome {
        self.pointer.plain_click = None;
        if self.pointer.press.is_some() || self.navigation.drag.is_some() || self.activity.holds_pointer() {
            return Ok(());
        }
        let field = self.finish_edit();
        self.report(field);
        self.move_pointer(at)?;
        let intent = self.intent(button, self.pointer.modifiers, self.target_at(at));
        match intent.click {
            Some(Click::Finish) => return self.finish_gesture(),
            Some(Click::Pierce(kind)) => return self.add_opening(kind, at),
            Some(Click::Sculpt(_)) => return self.start_stroke(at),
            Some(Click::Measure) => return self.start_measuring(at),
            _ => {}
        }
        if intent.pull == Some(Pull::Look) {
            // The keys fly from the moment the button is down.
            self.navigation.drag = Some(CameraDrag::Look);
        }
        self.pointer.press = Some(Press { at, combine: self.pointer.modifiers.into(), intent });
        Ok(())
    }

    fn move_pointer(&mut self, to: DVec2) -> Outcome {
        let mut from = self.pointer.at.replace(to).unwrap_or(to);
        self.pointer.menu_at = None;
        if let Some(press) = self.pointer.press {
            if press.at.distance(to) <= CLICK_RADIUS {
                return Ok(());
            }
            (self.pointer.press, from) = (None, press.at);
            press.intent.pull.map_or(Ok(()), |pull| self.start_pull(pull, press))?;
        }
        match self.navigation.drag {
            Some(drag) => self.drag_camera(drag, to - from),
            None => self.update_gesture(),
        }
        Ok(())
    }

    fn start_pull(&mut self, pull: Pull, Press { at, combine, .. }: Press) -> Outcome {
        match pull {
            Pull::Look => self.navigation.drag = Some(CameraDrag::Look),
            Pull::Orbit => self.navigation.drag = Some(CameraDrag::Orbit(self.point_under(at))),
            Pull::Pan => self.navigation.drag = Some(CameraDrag::Pan(self.point_under(at))),
            Pull::Marquee => self.activity = Activity::Marquee(Marquee { from: at, to: at, combine }),
            Pull::Draw(kind) => self.start_drawing(kind, at)?,
            Pull::Slide(hit) => self.start_slide(hit, at)?,
            Pull::Spin => self.start_spin(at)?,
            Pull::Gizmo { handle, copy } => self.start_gizmo_drag(handle, copy, at)?,
            Pull::Extrude(id, face) => self.start_grip_drag(id, face, at)?,
            Pull::Amount => self.start_arrow_drag(at),
        }
        Ok(())
    }

    fn double_click(&mut self) -> Outcome {
        let hit =
            self.pointer.plain_click.take().filter(|hit| self.level().contains(hit.id) && self.gesture().is_none());
        hit.map_or(Ok(()), |hit| self.double_click_on(hit))
    }

    fn release(&mut self) -> Outcome {
        let was_camera = self.navigation.drag.is_some();
        self.navigation.end_drag();
        let Some(press) = self.pointer.press.take() else {
            return if was_camera { Ok(()) } else { self.release_gesture() };
        };
        match press.intent.click {
            Some(Click::Pick(hit, combine)) => {
                self.pointer.plain_click = (combine == Combine::Replace).then_some(hit);
                self.click_on(hit, combine)
            }
            Some(Click::Icon(hit, combine)) => {
                self.pointer.plain_click = (combine == Combine::Replace).then_some(hit);
                self.click_on_icon(hit.id, combine)
            }
            Some(Click::Deselect) => self.select_none(),
            Some(Click::Step { toward, toggles }) => {
                self.propose_selection(tiers::after_click(self.level(), &self.selection, toward, toggles))
            }
            Some(Click::Menu(hit)) => {
                self.pointer.menu_at = Some(press.at);
                self.select_for_menu(hit).and(self.ask(Request::ContextMenu))
            }
            Some(Click::IconMenu(id)) => {
                self.pointer.menu_at = Some(press.at);
                if !self.selection.covers(self.level(), id) {
                    self.click_on_icon(id, Combine::Replace)?;
                }
                self.ask(Request::ContextMenu)
            }
            Some(Click::Finish | Click::Pierce(_) | Click::Measure | Click::Sculpt(_)) | None => Ok(()),
        }
    }
}
