//! Extrude, Inset and Bevel: one kind of operation with one amount.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{Block, EntityId, Outcome, Refusal, Side, Solid, refuse, round_length};
use glam::DVec2;

use crate::commands::admission::single_solid;
use crate::commands::shape::{extrude, set_bevel, set_inset};
use crate::gestures::typed::Typed;
use crate::interaction::action::{Action, begins};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::viewport::handles::{Handles, operation_arrow};
use crate::viewport::snapping::{grid_step, naming_height, snap_step, snapped, snapped_height};
use crate::viewport::track::LineTrack;
use crate::{Context, Gesture, Handle, Key, Modifiers, OnPress, OperationKind, Overlay};

macro_rules! operation {
    ($id:literal, $label:literal, $kind:ident) => {
        begins($id, $label, |cx| Ok(Box::new(Operation::open(cx, OperationKind::$kind, None)?)))
            .requires(|cx| solid_for(cx, OperationKind::$kind).map(drop))
            .in_context_menu()
    };
}

pub(crate) const EXTRUDE: Action =
    operation!("model.extrude", "Extrude", Extrude).keys(&["E"]).about("Move the face in or out.");
pub(crate) const INSET: Action =
    operation!("model.inset", "Inset", Inset).keys(&["I"]).about("Sink a panel into the face.");
pub(crate) const BEVEL: Action =
    operation!("model.bevel", "Bevel", Bevel).keys(&["Ctrl+B"]).about("Chamfer all twelve edges.");

const DETAIL_STEP: f64 = 0.05;

/// What the Amount field shows of the open operation.
#[derive(Clone, Debug, PartialEq)]
pub struct OperationState {
    pub kind: OperationKind,
    pub face: Side,
    pub amount: String,
    /// With its unit.
    pub readout: String,
    /// Why the amount that was typed cannot be applied.
    pub refusal: Option<Refusal>,
}

#[derive(Debug)]
pub struct Operation {
    kind: OperationKind,
    id: EntityId,
    face: Side,
    /// No face was selected, so +X stands in.
    face_assumed: bool,
    /// Opened with an arrow and a field, and not just a grip being dragged.
    opened: bool,
    original: Box<Solid>,
    amount: f64,
    typed: Typed,
    /// The line being dragged along, and the amount at the press.
    drag: Option<(LineTrack, f64)>,
    refusal: Option<Refusal>,
}

impl Operation {
    /// On the selected solid, at its present amount. Without `side` it uses that of the selected face.
    pub fn open(cx: &Context, kind: OperationKind, side: Option<Side>) -> Outcome<Self> {
        new_operation(cx, kind, solid_for(cx, kind)?, side.or(cx.selection().side()))
    }

    pub(crate) fn of_grip(cx: &mut Context, id: EntityId, side: Side, press: DVec2) -> Outcome<Self> {
        let mut operation = Self { opened: false, ..new_operation(cx, OperationKind::Extrude, id, Some(side))? };
        operation.begin_drag(cx, press);
        Ok(operation)
    }

    /// `None` for a grip that is only being dragged.
    pub fn state(&self) -> Option<OperationState> {
        let (amount, refusal) = (self.typed.text_or(self.amount), self.refusal.clone());
        self.opened.then_some(OperationState {
            kind: self.kind,
            face: self.face,
            amount,
            readout: self.typed.readout(self.amount),
            refusal,
        })
    }

    /// Previews the Amount field's value, unsnapped, or takes the reason why its text is no value.
    pub fn set_amount(&mut self, cx: &mut Context, amount: Outcome<f64>) {
        self.typed.clear();
        match amount {
            Ok(amount) => self.preview(cx, amount),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    /// Whether it raises or lowers the top of a block.
    fn sets_height(&self, cx: &Context) -> bool {
        let is_top = cx.scene().body(self.id).is_some_and(|body| body.side_normal(self.face).y > 0.999_999);
        is_top && self.kind == OperationKind::Extrude && self.original.as_block().is_some() && !self.original.cutter
    }

    fn preview(&mut self, cx: &mut Context, amount: f64) {
        let outcome = cx.document.preview(|edit| match self.kind {
            OperationKind::Extrude => extrude(edit, self.id, self.face, amount),
            OperationKind::Inset => set_inset(edit, self.id, self.face, amount),
            OperationKind::Bevel => set_bevel(edit, self.id, amount),
        });
        self.amount = if outcome.is_ok() { amount } else { self.amount };
        self.refusal = outcome.err();
    }
}

impl Gesture for Operation {
    fn label(&self) -> String {
        self.kind.label().into()
    }

    fn hints(&self) -> Hints {
        if self.holds_pointer() {
            return vec![("Release", "apply"), ("0–9", "type the amount"), NO_SNAP, CANCEL];
        }
        let assumed = self.face_assumed.then_some(("No face is selected", "using +X"));
        assumed
            .into_iter()
            .chain([("Drag the arrow", "set and apply"), ("0–9", "type the amount"), ("Enter", "apply"), CANCEL])
            .collect()
    }

    fn holds_pointer(&self) -> bool {
        self.drag.is_some()
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some((track, at_press)) = self.drag.filter(|_| self.typed.value().is_none()) else { return };
        let Some(distance) = at.and_then(|at| track.distance(&cx.view, at)) else { return };
        let amount = match self.kind {
            OperationKind::Extrude => {
                let (side, step) = (self.original.size[self.face.axis()], grid_step(cx));
                // On the grid, the thinnest that a drag leaves is the last step before nothing.
                let spare = self.original.shape.least_size()[self.face.axis()] - side;
                let least = step.map_or(spare, |step| (spare / step).ceil() * step).min(0.0);
                let mut amount = snapped(at_press + distance, step);
                if self.sets_height(cx) {
                    amount = round_length(snapped_height(cx, side + at_press + distance, side + amount) - side);
                }
                amount.clamp(least, MAX_SIDE - side)
            }
            _ => Block::clamp_detail(
                self.original.size,
                snapped(at_press + distance, snap_step(cx, cx.in_round_units(DETAIL_STEP))),
            ),
        };
        self.preview(cx, amount);
        self.refusal = None;
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, cx: &mut Context, key: Key, _: bool) -> bool {
        let is_taken = self.typed.take(key);
        if is_taken {
            self.preview(cx, self.typed.value().unwrap_or(present_amount(self.kind, &self.original, self.face)));
        }
        is_taken
    }

    /// One that was opened takes back only the drag of its arrow.
    fn outlasts_interruption(&mut self, cx: &mut Context) -> bool {
        if let Some((_, at_press)) = self.drag.take().filter(|_| self.opened) {
            self.typed.clear();
            self.preview(cx, at_press);
        }
        self.opened
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn outlasts_refusal(&self) -> bool {
        self.opened && !self.holds_pointer()
    }

    fn on_press(&self, handle: Option<Handle>, modifiers: Modifiers) -> OnPress {
        if handle == Some(Handle::Arrow) && !modifiers.shift {
            OnPress::Drags("set the amount")
        } else {
            OnPress::Nothing
        }
    }

    fn begin_drag(&mut self, cx: &mut Context, press: DVec2) {
        let Some(body) = cx.scene().body(self.id) else { return };
        // A drag that starts elsewhere on the face follows the line through that spot.
        let on_face = body.cast_box(cx.view.ray(press)).filter(|(_, side)| !self.opened && *side == self.face);
        let origin = on_face.map_or(body.side_centre(self.face), |(distance, _)| cx.view.ray(press).at(distance));
        let track = LineTrack::new(&cx.view, origin, body.side_normal(self.face), press);
        self.drag = Some((track, self.amount));
        self.typed.clear();
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        let arrow = cx.scene().body(self.id).and_then(|body| operation_arrow(&cx.view, body, self.face));
        self.opened.then(|| Vec::from_iter(arrow.map(|figure| (Handle::Arrow, figure))))
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        overlay.measured = Some(self.id);
        if self.holds_pointer() {
            overlay.held = Some(if self.opened { Handle::Arrow } else { Handle::Grip(self.id, self.face) });
            let (text, height) = (self.typed.readout(self.amount), self.original.size[self.face.axis()] + self.amount);
            overlay.readout = Some(if self.sets_height(cx) { naming_height(cx, text, height) } else { text });
        }
    }
}

fn present_amount(kind: OperationKind, solid: &Solid, face: Side) -> f64 {
    solid.as_block().map_or(0.0, |block| match kind {
        OperationKind::Extrude => 0.0,
        OperationKind::Inset => block.insets[face.index()],
        OperationKind::Bevel => block.bevel,
    })
}

/// The selected solid, if `kind` can be done to it.
pub(crate) fn solid_for(cx: &Context, kind: OperationKind) -> Outcome<EntityId> {
    let entity = cx.level().require(single_solid(cx)?)?;
    if kind != OperationKind::Extrude && entity.solid.as_ref().and_then(Solid::as_block).is_none() {
        refuse!("Only a block takes a bevel or an inset, and {} is not one.", entity.label());
    }
    Ok(entity.id)
}

fn new_operation(cx: &Context, kind: OperationKind, id: EntityId, face: Option<Side>) -> Outcome<Operation> {
    cx.require_editable([id])?;
    let Some(original) = cx.level().require(id)?.solid.clone() else {
        refuse!("Only a solid can be modeled.");
    };
    let (face_assumed, face) = (face.is_none() && kind != OperationKind::Bevel, face.unwrap_or(Side::PosX));
    let (amount, typed) = (present_amount(kind, &original, face), Typed::new(cx.lengths()));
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
