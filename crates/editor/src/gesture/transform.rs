//! A drag that moves or turns the selection, or a copy of it.

use blockyard_geometry::{Hit, View};
use blockyard_level::{EntityId, Outcome, Pose, Refusal};
use glam::{DVec2, DVec3};

use super::Activity;
use super::slide::{Freedom, Slide};
use super::turn::Turn;
use super::typed::Typed;
use crate::commands::duplicate::{Duplication, duplicate};
use crate::handles::Handle;
use crate::wall_opening::Opening;
use crate::{Editor, Key, Selection};

#[derive(Debug)]
enum Kind {
    Slide(Box<Slide>),
    Turn(Turn),
}

#[derive(Debug)]
pub(crate) struct Transform {
    /// Each moves once and carries its descendants.
    roots: Vec<EntityId>,
    kind: Kind,
    copy: bool,
    typed: Typed,
    /// The gizmo where it was at the start, and the handle that is held.
    pub(crate) gizmo: Pose,
    pub(crate) handle: Option<Handle>,
    /// What the preview shows.
    pub(crate) motion: Pose,
    pub(super) copies: Selection,
    pub(super) duplication: Option<Duplication>,
    pub(super) refusal: Option<Refusal>,
}

impl Transform {
    pub(super) fn label(&self) -> &'static str {
        match (&self.kind, self.copy) {
            (Kind::Slide(_), false) => "Move",
            (Kind::Slide(_), true) => "Move a Copy",
            (Kind::Turn(_), false) => "Rotate",
            (Kind::Turn(_), true) => "Rotate a Copy",
        }
    }

    pub(super) fn update(&mut self, editor: &mut Editor, at: DVec2) {
        let motion = match &mut self.kind {
            Kind::Slide(slide) => slide.motion(editor, at, &self.typed, self.copy.then_some(&self.copies)),
            Kind::Turn(turn) => turn.motion(editor, at, &self.typed),
        };
        self.refusal = None;
        if motion == self.motion {
            return;
        }
        let selection = editor.selection.clone();
        let outcome = editor.document.preview(|edit| match () {
            () if motion == Pose::IDENTITY => Ok(None),
            () if self.copy => duplicate(edit, &selection, &self.roots, motion).map(Some),
            () => self.roots.iter().try_for_each(|root| edit.shift(*root, motion)).map(|()| None),
        });
        match outcome {
            Ok(made) => {
                let (copies, duplication) = made.unzip();
                (self.motion, self.copies, self.duplication) = (motion, copies.unwrap_or_default(), duplication);
            }
            Err(refusal) => self.refusal = self.typed.value().map(|_| refusal),
        }
    }

    pub(super) fn take_key(&mut self, view: &View, key: Key, repeat: bool) -> bool {
        match (key, &mut self.kind) {
            (Key::Char('X'..='Z'), _) if repeat => {}
            (Key::Char(letter @ 'X'..='Z'), Kind::Slide(slide)) => {
                slide.toggle_axis(view, letter as usize - 'X' as usize)
            }
            _ => return self.typed.take(key),
        }
        true
    }

    pub(crate) fn is_slide(&self) -> bool {
        matches!(self.kind, Kind::Slide(_))
    }

    /// The live distance or angle.
    pub(crate) fn readout(&self) -> String {
        match &self.kind {
            Kind::Slide(slide) => slide.readout(&self.typed),
            Kind::Turn(turn) => turn.readout(&self.typed),
        }
    }

    /// The axis that a slide is kept to, with a point on it and its direction.
    pub(crate) fn guide(&self) -> Option<(usize, DVec3, DVec3)> {
        if let Kind::Slide(slide) = &self.kind { slide.guide() } else { None }
    }

    pub(crate) fn snapped_corner(&self) -> Option<DVec3> {
        if let Kind::Slide(slide) = &self.kind { slide.snapped_to } else { None }
    }
}

impl Editor {
    /// Drags the selection along the ground, or in a front or side view along the screen. An opening slides in its wall.
    pub(crate) fn start_slide(&mut self, hit: Hit, press: DVec2) -> Outcome {
        let (forward, is_flat) = (self.view.forward().abs(), self.view.viewpoint().orthographic);
        let corner = self.corner_near(hit.id, hit.point);
        let slide = match self.selected_openings() {
            Some((wall_pose, openings)) => {
                let opening = openings[0];
                let (through, up) = (opening.side.axis(), opening.up.axis());
                let is_edge_on = self.view.sight_line(hit.point).dot(wall_pose.axis(through)).abs() < 0.1;
                let keeps_height = through != up && (openings.iter().any(Opening::is_door) || is_edge_on);
                let freedom = if keeps_height { Freedom::Along(3 - through - up) } else { Freedom::Across(through) };
                let mut slide =
                    Slide::new(&self.view, Pose { translation: hit.point, ..wall_pose }, freedom, press, corner);
                slide.leeway = Opening::shared_leeway(&openings);
                slide
            }
            None => {
                let normal = if is_flat { forward.max_position() } else { 1 };
                Slide::new(&self.view, Pose::at(hit.point), Freedom::Across(normal), press, corner)
            }
        };
        self.start_transform(Kind::Slide(slide.into()), None, false)
    }

    /// If the selection is all doors and windows that go the same way through one solid, that solid's pose and each of them.
    pub(crate) fn selected_openings(&self) -> Option<(Pose, Vec<Opening>)> {
        let (level, parent) = (self.level(), self.level().get(self.selection.primary()?)?.parent);
        let opening = |id| Opening::of(level, level.get(id).filter(|entity| entity.parent == parent)?);
        let openings: Vec<_> = self.selection.ids().map(opening).collect::<Option<_>>()?;
        let are_parallel = openings.iter().all(|it| it.side.axis() == openings[0].side.axis());
        are_parallel.then(|| (level.world_pose(parent), openings))
    }

    pub(crate) fn start_spin(&mut self, press: DVec2) -> Outcome {
        let pivot = self.gizmo_pose().unwrap_or_default().translation;
        self.start_transform(Kind::Turn(Turn::about_vertical(pivot, press)), None, false)
    }

    pub(crate) fn start_gizmo_drag(&mut self, handle: Handle, copy: bool, press: DVec2) -> Outcome {
        let Some((gizmo, primary)) = self.gizmo_pose().zip(self.selection.primary()) else { return Ok(()) };
        let slide = |freedom| {
            let grabbed = self.view.unproject(press, self.view.depth(gizmo.translation));
            Kind::Slide(Slide::new(&self.view, gizmo, freedom, press, self.corner_near(primary, grabbed)).into())
        };
        let kind = match handle {
            Handle::Axis(axis) => slide(Freedom::Along(axis)),
            Handle::Plane(axis) => slide(Freedom::Across(axis)),
            Handle::Ring(axis) => Kind::Turn(Turn::on_ring(&self.view, gizmo.translation, gizmo.axis(axis), press)),
            Handle::Lever(axis) => return self.start_scaling(axis, press),
            Handle::Arrow | Handle::Grip(..) => return Ok(()),
        };
        self.start_transform(kind, Some(handle), copy)
    }

    fn start_transform(&mut self, kind: Kind, handle: Option<Handle>, copy: bool) -> Outcome {
        self.activity = Activity::Transforming(Box::new(Transform {
            roots: self.editable_roots()?,
            kind,
            copy,
            typed: Typed::default(),
            gizmo: self.gizmo_pose().unwrap_or_default(),
            handle,
            motion: Pose::IDENTITY,
            copies: Selection::default(),
            duplication: None,
            refusal: None,
        }));
        Ok(())
    }

    fn corner_near(&self, id: EntityId, point: DVec3) -> DVec3 {
        let corners = self.corners_under(id);
        corners.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }
}
