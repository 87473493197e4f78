//! What a press would do right now. Both the press itself and the hint bar read it from here.

use blockyard_geometry::Hit;
use blockyard_level::{EntityId, Face, ShapeKind};
use glam::DVec2;

use crate::gesture::Activity;
use crate::handles::Handle;
use crate::selection::Combine;
use crate::{Access, BrushKind, Button, Editor, Modifiers, OpeningKind, SelectionMode, Tool, tiers};

/// What happens if the button is let go where it went down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Click {
    Pick(Hit, Combine),
    Icon(Hit, Combine),
    Deselect,
    Menu(Option<Hit>),
    IconMenu(EntityId),
    /// In the viewer: down a tier toward this, or back up. It may toggle an element instead.
    Step {
        toward: Option<EntityId>,
        toggles: bool,
    },
    /// This and those after it act as the button goes down.
    Finish,
    Pierce(OpeningKind),
    Measure,
    Sculpt(BrushKind),
}

/// What happens if the pointer moves away with the button down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pull {
    Look,
    Orbit,
    Pan,
    Marquee,
    Draw(ShapeKind),
    Slide(Hit),
    Spin,
    Gizmo { handle: Handle, copy: bool },
    Extrude(EntityId, Face),
    Amount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Intent {
    pub(crate) click: Option<Click>,
    pub(crate) pull: Option<Pull>,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    pub(crate) handle: Option<Handle>,
    pub(crate) hit: Option<Hit>,
    /// The opening of the selected cutter, which a click goes through and a drag takes hold of.
    pub(crate) opening: Option<Hit>,
    pub(crate) icon: Option<EntityId>,
    /// In the viewer, which has none of the rest.
    pub(crate) seen: Option<EntityId>,
}

impl Editor {
    pub(crate) fn target_at(&self, at: DVec2) -> Target {
        if self.access() == Access::Viewing {
            return Target { seen: self.seen_at(at), ..Target::default() };
        }
        let icon = self.icon_at(at);
        // An icon is dragged as if it were a face of its entity, square to the view.
        let on_icon = icon.and_then(|id| {
            let (ray, origin) = (self.view.ray(at), self.scene().fixture(id)?.pose.translation);
            let point = ray.plane_point(origin, self.view.forward())?;
            Some(Hit {
                id,
                distance: point.distance(ray.origin),
                point,
                normal: -ray.direction,
                face: Face::PosY,
                cutter: None,
            })
        });
        Target {
            handle: self.handle_at(at),
            hit: on_icon.or_else(|| self.pick(at)),
            opening: self.selected_cutter_at(at),
            icon,
            seen: None,
        }
    }

    /// Nothing is under a pointer that is outside the viewport, dragging, or moving the camera.
    pub(crate) fn pointer_target(&self) -> Option<Target> {
        let is_free =
            !self.is_playing() && self.navigation.drag.is_none() && !self.is_flying() && !self.activity.holds_pointer();
        self.pointer.at.filter(|_| is_free).map(|at| self.target_at(at))
    }

    /// What a click would select, for a faint outline.
    pub fn hover(&self) -> Option<EntityId> {
        // The outline also shows a solid that is being drawn behind something.
        if let Activity::Drawing(drawing) = &self.activity {
            return drawing.solid;
        }
        let target =
            self.pointer_target().filter(|target| target.handle.is_none() && !matches!(self.tool, Tool::Draw(_)))?;
        match self.intent(Button::Left, self.pointer.modifiers, target).click? {
            Click::Pick(hit, _) => Some(self.selectable_for(hit.id)),
            Click::Step { toward, .. } => tiers::next_down(self.level(), &self.selection, toward?),
            _ => None,
        }
    }

    pub(crate) fn intent(&self, button: Button, modifiers: Modifiers, target: Target) -> Intent {
        let Intent { click, pull } = self.editing_intent(button, modifiers, target);
        match (self.access(), button) {
            (Access::Editing, _) => Intent { click, pull },
            (Access::Following, _) => Intent {
                click,
                pull: pull.filter(|pull| matches!(pull, Pull::Look | Pull::Orbit | Pull::Pan | Pull::Marquee)),
            },
            (Access::Viewing, Button::Left) => Intent {
                click: Some(Click::Step { toward: target.seen, toggles: modifiers.ctrl || modifiers.shift }),
                pull: Some(if modifiers.shift { Pull::Pan } else { Pull::Orbit }),
            },
            (Access::Viewing, _) => Intent { click: None, pull: pull.filter(|pull| *pull != Pull::Spin) },
        }
    }

    fn editing_intent(&self, button: Button, modifiers: Modifiers, target: Target) -> Intent {
        let is_idle = matches!(self.activity, Activity::Idle | Activity::Editing(_));
        let pulling = |pull| Intent { click: None, pull: Some(pull) };
        match button {
            Button::Middle => pulling(Pull::Pan),
            Button::Right => Intent {
                click: is_idle.then_some(target.icon.map_or(Click::Menu(target.hit), Click::IconMenu)),
                pull: Some(match modifiers {
                    Modifiers { ctrl: true, shift: false, .. } if is_idle && !self.selection.is_empty() => Pull::Spin,
                    _ if self.view.viewpoint().orthographic => Pull::Pan,
                    _ => Pull::Look,
                }),
            },
            Button::Left if modifiers.alt && !target.handle.is_some_and(Handle::is_gizmo) => pulling(Pull::Orbit),
            Button::Left => match (&self.activity, target.handle) {
                (Activity::Drawing(_) | Activity::Measuring(_), _) => Intent { click: Some(Click::Finish), pull: None },
                (_, Some(Handle::Arrow)) if !modifiers.shift => pulling(Pull::Amount),
                _ if is_idle => self.left_intent(modifiers, target),
                _ => Intent::default(),
            },
        }
    }

    fn left_intent(&self, modifiers: Modifiers, target: Target) -> Intent {
        let combine = Combine::from(modifiers);
        let pick = target
            .hit
            .map(|hit| if target.icon.is_some() { Click::Icon(hit, combine) } else { Click::Pick(hit, combine) });
        let click = pick.or((combine == Combine::Replace).then_some(Click::Deselect));
        match self.tool {
            Tool::Select if self.pointer.marquee_key => return Intent { click, pull: Some(Pull::Marquee) },
            Tool::Draw(kind) => return Intent { click, pull: Some(Pull::Draw(kind)) },
            Tool::Pierce(kind) => return Intent { click: Some(Click::Pierce(kind)), pull: None },
            Tool::Sculpt => return Intent { click: Some(Click::Sculpt(self.brush_with(modifiers).kind)), pull: None },
            Tool::Ruler => return Intent { click: Some(Click::Measure), pull: None },
            Tool::Select | Tool::Move | Tool::Rotate | Tool::Scale => {}
        }
        match (target.handle, target.opening.or(target.hit)) {
            (Some(_), _) if modifiers.shift => Intent::default(),
            // A grip sits in the middle of its face, so a click on it goes through.
            (Some(Handle::Grip(id, face)), _) => Intent { click: pick, pull: Some(Pull::Extrude(id, face)) },
            // The rings around one joint lie over the next, so a click on a pivot goes through.
            (Some(handle), _) => Intent {
                click: pick.filter(|_| target.icon.is_some()),
                pull: Some(Pull::Gizmo { handle, copy: modifiers.alt }),
            },

            (None, None) => Intent { click, pull: (self.tool == Tool::Select).then_some(Pull::Marquee) },
            (None, Some(hit)) => {
                Intent { click, pull: self.pull_on(hit, target.icon.is_none()).filter(|_| !modifiers.shift) }
            }
        }
    }

    fn pull_on(&self, hit: Hit, is_face: bool) -> Option<Pull> {
        let drags_faces = self.tool == Tool::Select && self.preferences.selection_mode == SelectionMode::Face;
        if is_face && drags_faces && self.single_solid() == Ok(hit.id) {
            return Some(Pull::Extrude(hit.id, hit.face));
        }
        (self.tool != Tool::Rotate && self.selection.covers(self.level(), hit.id)).then_some(Pull::Slide(hit))
    }
}
