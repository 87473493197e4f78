//! What a press would do, and the hints, the cursor and the marks that tell of it.

use blockyard_level::EntityId;
use glam::DVec2;

use crate::commands::compare::add_ghosts;
use crate::context::ToolId;
use crate::interaction::intent::{Act, Deed, Intent};
use crate::interaction::tool::Tool;
use crate::play::{Play, is_seen_in_play, seen_in_play};
use crate::tools::any_tool::{camera_act, logic_intent, right_intent, viewer_intent};
use crate::tools::select::drags_face;
use crate::tools::texture;
use crate::viewport::annotations::add_annotations;
use crate::viewport::component_marks::{add_components, team_label};
use crate::viewport::drawing_plane::add_work_plane;
use crate::viewport::element_marks::{add_pickable_elements, add_picked};
use crate::viewport::ghost::ghost_handles;
use crate::viewport::handles::Handles;
use crate::viewport::icons::{Icon, icons};
use crate::viewport::marks::add_pivot;
use crate::viewport::navigation::{CameraDrag, CameraMove};
use crate::viewport::people_marks::add_people;
use crate::viewport::picking::is_in_sight_past;
use crate::viewport::signs::signs;
use crate::viewport::survey_marks::add_survey;
use crate::viewport::target::{Target, target_at};
use crate::viewport::trail_marks::{add_trails, note_marks};
use crate::viewport::views::go_to_view;
use crate::viewport::wire_marks::wire_handle;
use crate::{Access, Button, Cursor, Editor, Gesture, Handle, Mark, Modifiers, OnPress, Overlay, Tone, actions};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub input: String,
    pub effect: &'static str,
}

impl Editor {
    fn tool_in_hand(&self) -> &'static dyn Tool {
        actions::tool_of(self.tool)
    }

    /// Whether the tool in hand is waiting to draw.
    pub fn is_drawing(&self) -> bool {
        self.tool_in_hand().draws() && self.viewport_gesture().is_none() && !self.is_read_only()
    }

    /// A field leaves the viewport as it would be with no gesture.
    fn viewport_gesture(&self) -> Option<&dyn Gesture> {
        self.gesture.get().filter(|_| !self.gesture.is_field())
    }

    pub(super) fn handles(&self) -> Handles {
        match self.gesture.get().and_then(|gesture| gesture.handles(self)) {
            _ if self.is_read_only() => Handles::new(),
            Some(own) => own,
            // Any other handle would be where the level has it, and not where it is shown.
            None if self.posed_member().is_some() => {
                let mut own = self.tool_in_hand().handles(self);
                own.retain(|(handle, _)| self.timeline.is_keying && handle.is_gizmo());
                own
            }
            None => {
                let ghost = if self.tool == ToolId::SELECT { ghost_handles(self) } else { Handles::new() };
                [self.tool_in_hand().handles(self), ghost, wire_handle(self)].concat()
            }
        }
    }

    /// The one function that decides the press, the hint and the cursor.
    pub(super) fn intent(&self, button: Button, modifiers: Modifiers, target: Target) -> Intent {
        if self.access() == Access::Viewing {
            return viewer_intent(self, button, modifiers, target);
        }
        let intent = match (button, self.viewport_gesture()) {
            (Button::Middle, _) => Intent::dragging(camera_act(CameraMove::Pan)),
            (Button::Right, gesture) => right_intent(self, modifiers, target, gesture.is_none()),
            _ if modifiers.alt && !self.takes_alt(target) => {
                let click = (self.tool == texture::ID && self.viewport_gesture().is_none())
                    .then(|| self.tool_in_hand().intent(self, modifiers, target).click);
                Intent::either(click.flatten(), Some(camera_act(CameraMove::Orbit)))
            }
            (_, None) => logic_intent(self, modifiers, target)
                .unwrap_or_else(|| self.tool_in_hand().intent(self, modifiers, target)),
            (_, Some(gesture)) => match gesture.on_press(target.handle, modifiers) {
                OnPress::Nothing => Intent::default(),
                OnPress::Finishes => Intent::pressing(Act::new("finish", Deed::FinishGesture)),
                OnPress::Acts(hint) => Intent::pressing(Act::new(hint, Deed::PressInGesture)),
                OnPress::Drags(hint) => Intent::dragging(Act::new(hint, Deed::DragInGesture).with_cursor(Cursor::Grab)),
            },
        };
        Intent { drag: intent.drag.filter(|act| act.is_read_only || self.access() == Access::Editing), ..intent }
    }

    /// Whether Alt means something there other than orbiting.
    fn takes_alt(&self, target: Target) -> bool {
        if self.selection().elements().is_some() {
            return false;
        }
        let is_on_face = self.tool == ToolId::SELECT && target.hit.is_some_and(|hit| drags_face(self, hit, target));
        self.viewport_gesture().is_none()
            && (is_on_face
                || target.handle.is_some_and(|it| it.is_gizmo() || matches!(it, Handle::Grip(..) | Handle::Middle(_))))
    }

    /// Nothing is under a pointer that is outside the viewport, dragging, or moving the camera.
    fn pointer_target(&self) -> Option<Target> {
        let is_free = !self.is_as_played() && !self.navigation.is_flying(self) && !self.gesture.holds_pointer();
        self.free_pointer().filter(|_| is_free).map(|at| target_at(self, at, self.handles()))
    }

    /// What a click would select, for a faint outline.
    pub fn hover(&self) -> Option<EntityId> {
        if let Some(gesture) = self.viewport_gesture() {
            return gesture.outlined();
        }
        let target = self.pointer_target().filter(|target| target.handle.is_none())?;
        self.intent(Button::Left, self.pointer.modifiers, target).click?.outlines
    }

    /// The most useful first.
    pub fn hints(&self) -> Vec<Hint> {
        let fixed = Play::hints(self)
            .or_else(|| self.navigation.hints(self))
            .or_else(|| self.gesture.get().map(Gesture::hints))
            .or_else(|| self.diagram_hints())
            .or_else(|| self.timeline_hints());
        let Some(fixed) = fixed else { return self.press_hints() };
        fixed.into_iter().map(|(input, effect)| Hint { input: input.into(), effect }).collect()
    }

    fn press_hints(&self) -> Vec<Hint> {
        let (held, target) = (self.pointer.modifiers, self.pointer_target().unwrap_or_default());
        let mut hints: Vec<Hint> = Vec::new();
        let mut add = |input: &str, act: Option<Act>| {
            let new = act.and_then(|act| act.hint).filter(|effect| hints.iter().all(|hint| hint.effect != *effect));
            hints.extend(new.map(|effect| Hint { input: input.into(), effect }));
        };
        let Intent { press, click, drag } = self.intent(Button::Left, held, target);
        add("Click", press.or(click));
        add("Drag", drag);
        if held == Modifiers::NONE {
            for (name, modifiers) in [("Shift", Modifiers::SHIFT), ("Ctrl", Modifiers::CTRL), ("Alt", Modifiers::ALT)] {
                let Intent { press, click, drag } = self.intent(Button::Left, modifiers, target);
                add(&format!("{name}+click"), press.or(click));
                add(&format!("{name}+drag"), drag);
            }
        }
        let Intent { click, drag, .. } = self.intent(Button::Right, held, target);
        add("Right-drag", drag);
        add("Right-click", click);
        add("Middle-drag", self.intent(Button::Middle, held, target).drag);
        let wheel = if held.shift { "pan" } else { "zoom" };
        if hints.iter().all(|hint| hint.effect != wheel) {
            hints.push(Hint { input: "Wheel".into(), effect: wheel });
        }
        hints
    }

    pub fn cursor(&self) -> Cursor {
        match self.navigation.drag {
            _ if self.is_playing() => Cursor::Arrow,
            Some(CameraDrag::Look) => Cursor::Arrow,
            Some(_) => Cursor::Grabbing,
            None => self.gesture.get().and_then(Gesture::cursor).unwrap_or_else(|| {
                let intent =
                    self.intent(Button::Left, self.pointer.modifiers, self.pointer_target().unwrap_or_default());
                intent.press.or(intent.drag).map_or(Cursor::Arrow, |act| act.cursor)
            }),
        }
    }

    fn shows_marks(&self) -> bool {
        !self.is_playing() && self.access() != Access::Viewing
    }

    /// The overlay of each pane, in its own pixels.
    pub fn overlays(&mut self) -> Vec<Vec<Mark>> {
        let (present, pointer) = (self.views.present, self.pointer.at);
        let all = Vec::from_iter((0..self.panes().len()).map(|index| {
            go_to_view(&mut self.cx, index);
            self.cx.pointer.at = pointer.filter(|_| index == present);
            self.overlay()
        }));
        go_to_view(&mut self.cx, present);
        self.cx.pointer.at = pointer;
        all
    }

    /// Of the present view, from the back to the front.
    pub fn overlay(&self) -> Vec<Mark> {
        if self.is_as_played() && !self.is_playing() {
            return Vec::new();
        }
        let mut marks = Vec::new();
        match self.play.view(self.views.size).zip(self.runtime()) {
            Some((view, runtime)) => {
                marks.extend(signs(self, &view, |id, authored| seen_in_play(self, runtime, id, authored)));
                marks.extend(note_marks(self, &view, false, |point| is_seen_in_play(runtime, point, |_| false)));
                add_people(self, &view, |point| is_seen_in_play(runtime, point, |_| false), &mut marks);
            }
            None => {
                let is_seen = |id, point| {
                    self.scene().body(id).is_some_and(|body| self.is_shown(id, body))
                        && is_in_sight_past(self, point, id)
                };
                marks.extend(signs(self, &self.view, |id, point| is_seen(id, point).then_some(point)));
                add_annotations(self, &mut marks);
                add_people(self, &self.view, |point| is_in_sight_past(self, point, None), &mut marks);
                marks.extend(note_marks(self, &self.view, self.shows_marks(), |point| {
                    is_in_sight_past(self, point, None)
                }));
            }
        }
        if self.is_playing() {
            return marks;
        }
        let mut overlay = Overlay::default();
        add_ghosts(self, &mut overlay.marks);
        add_trails(self, &mut overlay);
        add_survey(self, &mut overlay);
        overlay.marks.extend(marks);
        if !self.shows_marks() {
            overlay.labels.extend(icons(self).into_iter().filter_map(|icon| team_label(self, icon)));
            return overlay.into_marks(self, Handles::new());
        }
        add_work_plane(self, &mut overlay.marks);
        add_pivot(self, &mut overlay.marks);
        let (tool, target) = (self.tool_in_hand(), self.pointer_target().unwrap_or_default());
        (overlay.measured, overlay.held) =
            (tool.measured(self).filter(|_| self.posed_member().is_none()), target.handle);
        add_components(self, target.icon, &mut overlay);
        match self.viewport_gesture() {
            Some(gesture) => gesture.overlay(self, &mut overlay),
            None => {
                add_pickable_elements(self, target.element, &mut overlay.marks);
                tool.add_marks(self, self.free_pointer(), &mut overlay.marks);
            }
        }
        if !overlay.hides_elements {
            add_picked(&self.view, &self.parts(), Tone::Accent, &mut overlay.marks);
        }
        overlay.into_marks(self, self.handles())
    }

    /// Each handle's name and a point on it, for scripts and assistive tools.
    pub fn handle_spots(&self) -> Vec<(String, DVec2)> {
        let handles = self.handles().into_iter().map(|(handle, figure)| (handle.label(), figure.spot()));
        let name = |icon: Icon| {
            Some((format!("{} of {}", icon.component.label(), self.level().get(icon.id)?.label()), icon.at))
        };
        handles.chain(icons(self).into_iter().filter(|_| self.shows_marks()).filter_map(name)).collect()
    }
}
