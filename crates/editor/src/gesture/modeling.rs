//! Extrude, Inset and Bevel: one kind of operation with one amount.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{EntityId, Face, Outcome, Refusal, Solid, refuse};
use glam::DVec2;

use super::track::LineTrack;
use super::typed::Typed;
use super::{Activity, snapped};
use crate::commands::shape::{extrude, set_bevel, set_inset};
use crate::{Editor, Key};

const DETAIL_STEP: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperationKind {
    Extrude,
    Inset,
    Bevel,
}

impl OperationKind {
    pub fn label(self) -> &'static str {
        ["Extrude", "Inset", "Bevel"][self as usize]
    }
}

/// What the Amount field shows of the open operation.
#[derive(Clone, Debug, PartialEq)]
pub struct OperationState {
    pub kind: OperationKind,
    pub face: Face,
    pub amount: String,
    /// Why the amount that was typed cannot be applied.
    pub refusal: Option<Refusal>,
}

#[derive(Debug)]
pub(crate) struct Operation {
    pub(crate) kind: OperationKind,
    pub(crate) id: EntityId,
    pub(crate) face: Face,
    /// No face was selected, so +X stands in.
    pub(crate) face_assumed: bool,
    /// Opened with an arrow and a field, and not just a grip being dragged.
    pub(crate) opened: bool,
    original: Box<Solid>,
    amount: f64,
    typed: Typed,
    /// The line being dragged along, and the amount at the press.
    drag: Option<(LineTrack, f64)>,
    pub(super) refusal: Option<Refusal>,
}

impl Operation {
    pub(crate) fn is_dragged(&self) -> bool {
        self.drag.is_some()
    }

    pub(crate) fn readout(&self) -> String {
        format!("{} m", self.typed.text_or(self.amount))
    }

    pub(super) fn follow_pointer(&mut self, editor: &mut Editor, at: DVec2) {
        let Some((track, at_press)) = self.drag.filter(|_| self.typed.value().is_none()) else { return };
        let Some(distance) = track.distance(&editor.view, at) else { return };
        let amount = match self.kind {
            OperationKind::Extrude => {
                let (side, step) = (self.original.size[self.face.axis()], editor.grid_step());
                // On the grid, the thinnest that a drag leaves is the last step before nothing.
                let spare = self.original.shape.least_size()[self.face.axis()] - side;
                let least = step.map_or(spare, |step| (spare / step).ceil() * step).min(0.0);
                snapped(at_press + distance, step).clamp(least, MAX_SIDE - side)
            }
            _ => self.original.clamp_detail(snapped(at_press + distance, editor.snap_step(DETAIL_STEP))),
        };
        self.preview(editor, amount);
        self.refusal = None;
    }

    fn preview(&mut self, editor: &mut Editor, amount: f64) {
        let outcome = editor.document.preview(|edit| match self.kind {
            OperationKind::Extrude => extrude(edit, self.id, self.face, amount),
            OperationKind::Inset => set_inset(edit, self.id, self.face, amount),
            OperationKind::Bevel => set_bevel(edit, self.id, amount),
        });
        self.amount = if outcome.is_ok() { amount } else { self.amount };
        self.refusal = outcome.err();
    }
}

fn present_amount(kind: OperationKind, solid: &Solid, face: Face) -> f64 {
    solid.as_block().map_or(0.0, |block| match kind {
        OperationKind::Extrude => 0.0,
        OperationKind::Inset => block.insets[face.index()],
        OperationKind::Bevel => block.bevel,
    })
}

impl Editor {
    /// The selection's one member, if that is a solid.
    pub(crate) fn single_solid(&self) -> Outcome<EntityId> {
        let Some(id) = self.selection.only() else {
            refuse!("Select one solid first.");
        };
        match self.level().require(id)? {
            entity if entity.solid.is_none() => refuse!("{} is not a solid, so it cannot be modeled.", entity.label()),
            _ => Ok(id),
        }
    }

    /// The selected solid, if `kind` can be done to it.
    pub(crate) fn solid_for(&self, kind: OperationKind) -> Outcome<EntityId> {
        let entity = self.level().require(self.single_solid()?)?;
        if kind != OperationKind::Extrude && entity.solid.as_ref().and_then(Solid::as_block).is_none() {
            refuse!("Only a block takes a bevel or an inset, and {} is not one.", entity.label());
        }
        Ok(entity.id)
    }

    /// Opens an operation on the selected solid, at its present amount. Without `face` it uses the selected one.
    pub fn open_operation(&mut self, kind: OperationKind, face: Option<Face>) -> Outcome {
        self.require_may_edit()?;
        let operation = self.new_operation(kind, self.solid_for(kind)?, face.or(self.selection.face()))?;
        self.pointer.press = None;
        self.activity = Activity::Modeling(operation);
        Ok(())
    }

    fn new_operation(&self, kind: OperationKind, id: EntityId, face: Option<Face>) -> Outcome<Operation> {
        self.require_editable([id])?;
        let Some(original) = self.level().require(id)?.solid.clone() else {
            refuse!("Only a solid can be modeled.");
        };
        let (face_assumed, face) = (face.is_none() && kind != OperationKind::Bevel, face.unwrap_or(Face::PosX));
        let (amount, typed) = (present_amount(kind, &original, face), Typed::default());
        Ok(Operation {
            kind,
            id,
            face,
            face_assumed,
            opened: true,
            original: original.into(),
            amount,
            typed,
            drag: None,
            refusal: None,
        })
    }

    pub fn operation(&self) -> Option<OperationState> {
        match &self.activity {
            Activity::Modeling(operation @ Operation { kind, face, opened: true, .. }) => Some(OperationState {
                kind: *kind,
                face: *face,
                amount: operation.typed.text_or(operation.amount),
                refusal: operation.refusal.clone(),
            }),
            _ => None,
        }
    }

    /// Previews the Amount field's value, unsnapped, or takes the reason why its text is no value.
    pub fn set_amount(&mut self, amount: Outcome<f64>) {
        self.with_operation(|operation, editor| {
            operation.typed = Typed::default();
            match amount {
                Ok(amount) => operation.preview(editor, amount),
                Err(refusal) => operation.refusal = Some(refusal),
            }
        });
    }

    pub(super) fn type_amount(&mut self, key: Key) -> bool {
        let taken = self.with_operation(|operation, editor| {
            let taken = operation.typed.take(key);
            if taken {
                let present = present_amount(operation.kind, &operation.original, operation.face);
                operation.preview(editor, operation.typed.value().unwrap_or(present));
            }
            taken
        });
        taken.unwrap_or(false)
    }

    pub(crate) fn start_grip_drag(&mut self, id: EntityId, face: Face, press: DVec2) -> Outcome {
        let operation = self.new_operation(OperationKind::Extrude, id, Some(face))?;
        self.activity = Activity::Modeling(Operation { opened: false, ..operation });
        self.start_arrow_drag(press);
        Ok(())
    }

    pub(crate) fn start_arrow_drag(&mut self, press: DVec2) {
        self.with_operation(|operation, editor| {
            let Some(body) = editor.scene().body(operation.id) else { return };
            // A drag that starts elsewhere on the face follows the line through that spot.
            let on_face =
                body.cast_box(editor.view.ray(press)).filter(|(_, face)| !operation.opened && *face == operation.face);
            let origin =
                on_face.map_or(body.face_centre(operation.face), |(distance, _)| editor.view.ray(press).at(distance));
            let track = LineTrack::new(&editor.view, origin, body.face_normal(operation.face), press);
            (operation.drag, operation.typed) = (Some((track, operation.amount)), Typed::default());
        });
    }

    /// Takes back the drag of the arrow, and leaves the operation open.
    pub(super) fn drop_arrow(&mut self) {
        self.with_operation(|operation, editor| {
            if let Some((_, at_press)) = operation.drag.take() {
                operation.typed = Typed::default();
                operation.preview(editor, at_press);
            }
        });
    }

    fn with_operation<T>(&mut self, work: impl FnOnce(&mut Operation, &mut Self) -> T) -> Option<T> {
        let mut activity = std::mem::take(&mut self.activity);
        let value = if let Activity::Modeling(operation) = &mut activity { Some(work(operation, self)) } else { None };
        self.activity = activity;
        value
    }
}
