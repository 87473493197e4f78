//! Turns presses, moves and releases into clicks and gestures.

use blockyard_level::Outcome;
use glam::DVec2;

use crate::commands::select::double_click_on;
use crate::editor::Press;
use crate::input::{CLICK_RADIUS, Pointer};
use crate::interaction::intent::{Act, Deed};
use crate::viewport::camera::{pan, point_under, zoom};
use crate::viewport::navigation::CameraMove;
use crate::viewport::target::target_at;
use crate::viewport::views::{arrange_views, go_to_view};
use crate::{Button, Context, Editor, Input};

impl Editor {
    pub(super) fn try_handle(&mut self, input: Input) -> Outcome {
        self.press.take_if(|press| press.commits != self.cx.document.commits);
        let input = self.in_its_view(input);
        if matches!(input, Input::Pressed(..)) && self.stop_playhead() {
            return Ok(());
        }
        let (cx, centre) = (&mut self.cx, |cx: &Context| cx.pointer_or_centre());
        match input {
            Input::Moved(to) => return self.move_pointer(to),
            Input::Pressed(button, at) => return self.press(button, at),
            Input::DoubleClicked => return self.double_click(),
            Input::Released(at) => return self.move_pointer(at).and(self.release()),
            Input::KeyDown { key, position, repeat } => return self.key_down(key, position, repeat),
            Input::KeyUp { key, position } => self.key_up(key, position),
            Input::Left => cx.pointer.at = None,
            Input::Modifiers(modifiers) => cx.pointer.modifiers = modifiers,
            Input::Scrolled(pixels) => self.navigation.scroll(cx, pixels),
            Input::Pinched(factor) => zoom(cx, centre(cx), 1.0 / factor.clamp(0.25, 4.0)),
            Input::TwoFingers { at, moved, spread } => {
                self.interrupt_drag();
                let anchor = point_under(self, at);
                pan(self, anchor, moved);
                zoom(self, at, 1.0 / spread.clamp(0.25, 4.0));
            }
            Input::FocusLost => {
                self.interrupt_drag();
                self.navigation.stop();
                self.cx.pointer = Pointer { menu_at: self.pointer.menu_at, ..Pointer::default() };
            }
            Input::Resized(size) if size != cx.views.size => {
                self.interrupt_drag();
                self.cx.views.size = size;
                arrange_views(&mut self.cx);
            }
            Input::Resized(_) | Input::Looked(_) | Input::LockLost | Input::Stick(_) | Input::Tapped(_) => {
                return Ok(());
            }
        }
        self.update_gesture();
        Ok(())
    }

    /// Goes to the view that an input is for, and gives it in that view's pixels.
    fn in_its_view(&mut self, mut input: Input) -> Input {
        match &mut input {
            Input::Moved(at) | Input::Pressed(_, at) | Input::Released(at) | Input::TwoFingers { at, .. } => {
                self.turn_to_view(self.views.index_at(*at));
                *at -= self.views.corner(self.views.present);
            }
            Input::Left => self.return_to_used_view(),
            _ => {}
        }
        if matches!(input, Input::Pressed(..) | Input::Scrolled(_) | Input::Pinched(_) | Input::KeyDown { .. }) {
            self.cx.views.used = self.views.present;
        }
        input
    }

    /// Whatever a button is down for stays in the view that it began in.
    fn turn_to_view(&mut self, index: usize) {
        let is_dragging = self.gesture.holds_pointer() && !self.is_dragging_in();
        let is_held =
            is_dragging || self.press.is_some() || self.navigation.drag.is_some() || self.navigation.is_flying(self);
        if index != self.views.present && !is_held {
            go_to_view(&mut self.cx, index);
            self.cx.pointer.at = None;
        }
    }

    /// For what is not aimed with the pointer, such as a script's call.
    pub fn return_to_used_view(&mut self) {
        self.turn_to_view(self.views.used);
    }

    /// Takes the view at a place in the viewport as the one in use, and gives that place in it.
    pub fn use_view_at(&mut self, at: DVec2) -> DVec2 {
        self.turn_to_view(self.views.index_at(at));
        self.cx.views.used = self.views.present;
        at - self.view_corner()
    }

    /// Cancels whatever follows the pointer.
    fn interrupt_drag(&mut self) {
        self.press = None;
        self.forget_presses_in_panels();
        self.navigation.end_drag(&self.cx);
        self.gesture.interrupt(&mut self.cx);
    }

    fn press(&mut self, button: Button, at: DVec2) -> Outcome {
        self.plain_click = None;
        if self.press.is_some() || self.navigation.drag.is_some() || self.gesture.holds_pointer() {
            return Ok(());
        }
        let field = self.finish_field();
        self.report(field);
        self.move_pointer(at)?;
        let mut intent = self.intent(button, self.pointer.modifiers, target_at(self, at, self.handles()));
        if let Some(act) = intent.press.take() {
            return self.perform_act(act, at);
        }
        if matches!(intent.drag, Some(Act { deed: Deed::Camera(CameraMove::Look), .. })) {
            // The keys fly from the moment the button is down.
            self.navigation.begin_drag(&self.cx, CameraMove::Look, at);
        }
        self.press = Some(Press { at, intent, commits: self.document.commits });
        Ok(())
    }

    fn move_pointer(&mut self, to: DVec2) -> Outcome {
        let mut from = self.cx.pointer.at.replace(to).unwrap_or(to);
        self.cx.pointer.menu_at = None;
        if self.press.as_ref().is_some_and(|press| press.at.distance(to) <= CLICK_RADIUS) {
            return Ok(());
        }
        if let Some(Press { at, intent, .. }) = self.press.take() {
            from = at;
            intent.drag.map_or(Ok(()), |act| self.perform_act(act, at))?;
        }
        match self.navigation.drag {
            Some(drag) => drag.follow(&mut self.cx, to - from),
            None => self.update_gesture(),
        }
        Ok(())
    }

    fn release(&mut self) -> Outcome {
        let was_camera = self.navigation.drag.is_some();
        self.navigation.end_drag(&self.cx);
        match self.press.take() {
            Some(Press { at, intent, .. }) => intent.click.map_or(Ok(()), |act| self.perform_act(act, at)),
            None if was_camera => Ok(()),
            None => self.gesture.release(&mut self.cx),
        }
    }

    fn double_click(&mut self) -> Outcome {
        let hit = self.plain_click.take().filter(|hit| self.level().contains(hit.id) && self.gesture().is_none());
        hit.map_or(Ok(()), |hit| double_click_on(self, hit))
    }

    fn perform_act(&mut self, act: Act, press: DVec2) -> Outcome {
        let cx = &mut self.cx;
        self.plain_click = act.repeats_on;
        match act.deed {
            Deed::Command(run) => run(cx)?,
            Deed::Begin(start) => start(cx).map(|gesture| self.gesture.begin(cx, gesture))?,
            Deed::Camera(way) => self.navigation.begin_drag(cx, way, press),
            Deed::FinishGesture => {
                self.gesture.get_mut().into_iter().for_each(|gesture| gesture.prepare_finish(cx, true));
                self.gesture.finish(cx)?
            }
            Deed::PressInGesture => {
                self.gesture.get_mut().map_or(Ok(()), |gesture| gesture.take_press(cx))?;
                self.update_gesture();
            }
            Deed::DragInGesture => self.gesture.get_mut().into_iter().for_each(|gesture| gesture.begin_drag(cx, press)),
        }
        Ok(())
    }
}
