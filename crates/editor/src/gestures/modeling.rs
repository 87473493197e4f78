//! Extrude, Inset and Bevel on a solid's box. On a poly they go to its selected elements.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{Block, EntityId, Outcome, Side, Solid, Transaction, refuse, round_length};
use glam::{DVec2, DVec3};

use crate::commands::admission::single_solid;
use crate::commands::edit_mesh::solid_of;
use crate::commands::elements::has_only_polys;
use crate::commands::shape::{extrude, set_bevel, set_inset};
use crate::gestures::mesh_operations::{DETAIL_STEP, MeshOperation};
use crate::gestures::operation::{Operation, Shaping};
use crate::interaction::action::{Action, begins};
use crate::viewport::snapping::{grid_step, naming_height, snap_step, snapped, snapped_height};
use crate::viewport::track::LineTrack;
use crate::{Context, Handle, OperationKind, Overlay};

macro_rules! operation {
    ($id:literal, $label:literal, $kind:ident) => {
        begins($id, $label, |cx| match has_only_polys(cx) {
            true => MeshOperation::$kind.open(cx),
            false => Ok(Box::new(open_operation(cx, OperationKind::$kind, None)?)),
        })
        .requires(|cx| match has_only_polys(cx) {
            true => MeshOperation::$kind.require_elements(cx),
            false => solid_for(cx, OperationKind::$kind).map(drop),
        })
        .in_context_menu()
    };
}

pub(crate) const EXTRUDE: Action = operation!("model.extrude", "Extrude", Extrude)
    .keys(&["E"])
    .about("Move the face in or out. A poly's gets new sides.");
pub(crate) const INSET: Action = operation!("model.inset", "Inset", Inset)
    .keys(&["I"])
    .about("Sink a panel into a block's face, or put a rim around a poly's.");
pub(crate) const BEVEL: Action = operation!("model.bevel", "Bevel", Bevel)
    .keys(&["Ctrl+B"])
    .about("Chamfer all edges of a block, or the selected ones of a poly.");

struct OnBox {
    kind: OperationKind,
    id: EntityId,
    face: Side,
    /// No face was selected, so +X stands in.
    face_assumed: bool,
    original: Solid,
}

/// On the selected solid, at its present amount. Without `side` it uses that of the selected face.
pub fn open_operation(cx: &Context, kind: OperationKind, side: Option<Side>) -> Outcome<Operation> {
    Ok(Operation::new(cx, OnBox::new(cx, kind, solid_for(cx, kind)?, side.or(cx.selection().side()))?))
}

pub(crate) fn drag_grip(cx: &Context, id: EntityId, side: Side, press: DVec2) -> Outcome<Operation> {
    let shaping = OnBox::new(cx, OperationKind::Extrude, id, Some(side))?;
    let Some(body) = cx.scene().body(id) else { refuse!("Only a solid can be modeled.") };
    // A drag that starts elsewhere on the face follows the line through that spot.
    let on_face = body.cast_box(cx.view.ray(press)).filter(|(_, hit)| *hit == side);
    let origin = on_face.map_or(body.side_centre(side), |(distance, _)| cx.view.ray(press).at(distance));
    let track = LineTrack::new(&cx.view, origin, body.side_normal(side), press);
    Ok(Operation::new(cx, shaping).held_by(Handle::Grip(id, side), track))
}

impl OnBox {
    fn new(cx: &Context, kind: OperationKind, id: EntityId, face: Option<Side>) -> Outcome<Self> {
        cx.require_editable([id])?;
        let (face_assumed, original) =
            (face.is_none() && kind != OperationKind::Bevel, solid_of(cx.level(), id)?.clone());
        Ok(Self { kind, id, face: face.unwrap_or(Side::PosX), face_assumed, original })
    }

    /// Whether it raises or lowers the top of a block.
    fn sets_height(&self, cx: &Context) -> bool {
        let is_top = cx.scene().body(self.id).is_some_and(|body| body.side_normal(self.face).y > 0.999_999);
        is_top && self.kind == OperationKind::Extrude && self.original.as_block().is_some() && !self.original.cutter
    }
}

impl Shaping for OnBox {
    fn label(&self) -> &'static str {
        self.kind.label()
    }

    fn title(&self) -> String {
        if self.kind == OperationKind::Bevel {
            self.label().into()
        } else {
            format!("{} {}", self.label(), self.face.label())
        }
    }

    fn first_amount(&self) -> f64 {
        self.original.as_block().map_or(0.0, |block| match self.kind {
            OperationKind::Extrude => 0.0,
            OperationKind::Inset => block.insets[self.face.index()],
            OperationKind::Bevel => block.bevel,
        })
    }

    fn apply(&mut self, edit: &mut Transaction, amount: f64) -> Outcome {
        match self.kind {
            OperationKind::Extrude => extrude(edit, self.id, self.face, amount),
            OperationKind::Inset => set_inset(edit, self.id, self.face, amount),
            OperationKind::Bevel => set_bevel(edit, self.id, amount),
        }
    }

    fn dragged(&self, cx: &Context, pulled: f64) -> f64 {
        if self.kind != OperationKind::Extrude {
            return Block::clamp_detail(
                self.original.size,
                snapped(pulled, snap_step(cx, cx.in_round_units(DETAIL_STEP))),
            );
        }
        let (side, step) = (self.original.size[self.face.axis()], grid_step(cx));
        // On the grid, the thinnest that a drag leaves is the last step before nothing.
        let spare = self.original.shape.least_size()[self.face.axis()] - side;
        let least = step.map_or(spare, |step| (spare / step).ceil() * step).min(0.0);
        let mut amount = snapped(pulled, step);
        if self.sets_height(cx) {
            amount = round_length(snapped_height(cx, side + pulled, side + amount) - side);
        }
        amount.clamp(least, MAX_SIDE - side)
    }

    fn arrow(&self, cx: &Context, _: f64) -> Option<(DVec3, DVec3)> {
        cx.scene().body(self.id).map(|body| (body.side_centre(self.face), body.side_normal(self.face)))
    }

    fn caveat(&self) -> Option<(&'static str, &'static str)> {
        self.face_assumed.then_some(("No face is selected", "using +X"))
    }

    fn overlay(&self, cx: &Context, amount: f64, overlay: &mut Overlay) {
        overlay.measured = Some(self.id);
        if self.sets_height(cx) {
            overlay.readout = overlay
                .readout
                .take()
                .map(|text| naming_height(cx, text, self.original.size[self.face.axis()] + amount));
        }
    }
}

/// The selected solid, if `kind` can be done to it.
fn solid_for(cx: &Context, kind: OperationKind) -> Outcome<EntityId> {
    let entity = cx.level().require(single_solid(cx)?)?;
    if kind != OperationKind::Extrude && entity.solid.as_ref().and_then(Solid::as_block).is_none() {
        refuse!("Only a block or a poly takes a bevel or an inset, and {} is not one.", entity.label());
    }
    Ok(entity.id)
}
