//! Scale: a drag scales imported meshes, and spreads those of a group apart to match.

use blockyard_level::property::Unit;
use blockyard_level::{EntityId, Outcome, Pose, Refusal, Transaction, refuse};
use glam::{DVec2, DVec3};

use crate::commands::admission::{placed_roots, require_scalable};
use crate::commands::grab::Grab;
use crate::context::ToolId;
use crate::gestures::typed::Typed;
use crate::interaction::action::Action;
use crate::interaction::action::tool;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::tools::picking::{direct_intent, gripped_solid, grips_of, sliding};
use crate::viewport::handles::{Handles, scale_gizmo, turning_pose};
use crate::viewport::snapping::{snap_step, snapped};
use crate::viewport::target::Target;
use crate::{Context, Cursor, Gesture, Handle, Key, Modifiers, Overlay};

pub(crate) const SCALE: Action = tool("tool.scale", "Scale", &ScaleTool)
    .keys(&["4"])
    .about("Scale imported meshes, or the selected elements of polys.")
    .requires(require_scalable);

const STEP: f64 = 0.1;
/// CSS pixels of travel that double the size.
const DOUBLING: f64 = 90.0;

struct ScaleTool;

impl Tool for ScaleTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("scale")
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        let intent = direct_intent(cx, modifiers, target, |hit| sliding(cx, hit, target.at));
        let Some(Handle::Lever(axis)) = target.handle.filter(|_| !modifiers.shift) else { return intent };
        let scaling = Act::begin("scale", move |cx| start_scaling(cx, axis, target.at)).with_cursor(Cursor::Grab);
        Intent { drag: Some(scaling), ..intent }
    }

    fn handles(&self, cx: &Context) -> Handles {
        match gripped_solid(cx) {
            Some(id) => grips_of(cx, id),
            None => scale_frame(cx).map_or_else(Handles::new, |frame| scale_gizmo(&cx.view, frame)),
        }
    }

    fn measured(&self, cx: &Context) -> Option<EntityId> {
        gripped_solid(cx)
    }
}

struct Scaling {
    roots: Vec<EntityId>,
    /// It stands in for the roots.
    grab: Option<Grab>,
    /// What stays in place, and the axes to scale along.
    frame: Pose,
    /// `None` for all three.
    axis: Option<usize>,
    press: DVec2,
    /// The way on the screen that makes it larger.
    outward: DVec2,
    factor: f64,
    typed: Typed,
    refusal: Option<Refusal>,
}

impl Scaling {
    fn preview(&self, cx: &mut Context, factor: f64, is_final: bool) -> Outcome {
        let factors = self.axis.map_or(DVec3::splat(factor), |axis| DVec3::ONE + DVec3::AXES[axis] * (factor - 1.0));
        let (frame, back) = (self.frame, self.frame.inverse());
        cx.document.preview(|edit| match &self.grab {
            Some(_) if factor < 0.0 => refuse!("Scale by zero or more. Mirror makes a mirrored copy."),
            // Zero flattens, which the quick checks of a preview would miss.
            Some(grab) => grab.apply(edit, |point| frame.point(back.point(point) * factors), is_final || factor == 0.0),
            None => scale(edit, &self.roots, frame, factors),
        })
    }
}

impl Gesture for Scaling {
    fn label(&self) -> String {
        "Scale".into()
    }

    fn hints(&self) -> Hints {
        vec![("0–9", "type the factor"), NO_SNAP, CANCEL]
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some(at) = at else { return };
        let pulled = ((at - self.press).dot(self.outward) / DOUBLING).exp2();
        let dragged =
            snap_step(cx, STEP).map_or((pulled * 1e3).round() / 1e3, |step| snapped(pulled, Some(step)).max(step));
        let factor = self.typed.value().unwrap_or(dragged);
        let outcome = self.preview(cx, factor, false);
        self.factor = if outcome.is_ok() { factor } else { self.factor };
        self.refusal = outcome.err().filter(|_| self.typed.value().is_some());
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, _: bool) -> bool {
        self.typed.take(key)
    }

    fn prepare_release(&mut self, cx: &mut Context) {
        self.prepare_finish(cx, false);
    }

    fn prepare_finish(&mut self, cx: &mut Context, _: bool) {
        if self.grab.is_some() && self.refusal.is_none() {
            self.refusal = self.preview(cx, self.factor, true).err();
        }
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        Some(scale_gizmo(&cx.view, self.frame))
    }

    fn overlay(&self, _: &Context, overlay: &mut Overlay) {
        (overlay.held, overlay.readout) =
            (Some(Handle::Lever(self.axis)), Some(format!("× {}", self.typed.readout(self.factor))));
    }
}

/// A mesh that is turned against `frame` cannot shear, and is stretched along each of its own axes as far as that axis is.
fn scale(edit: &mut Transaction, roots: &[EntityId], frame: Pose, factors: DVec3) -> Outcome {
    if factors.min_element() <= 0.0 {
        refuse!("Scale by more than zero. Mirror makes a mirrored copy.");
    }
    let poses: Vec<_> = edit.subtrees(roots.iter().copied()).map(|it| (it.id, edit.world_pose(it.id))).collect();
    for (id, world) in poses.into_iter().filter(|_| factors != DVec3::ONE) {
        let local = frame.inverse() * world;
        let stretch = DVec3::from([0, 1, 2].map(|axis| (local.axis(axis) * factors).length()));
        edit.set_world_pose(id, Pose { translation: frame.point(local.translation * factors), ..world })?;
        edit.edit(id, |entity| {
            entity.model.iter_mut().for_each(|model| model.scale = (model.scale * stretch * 1e9).round() / 1e9);
            Ok(())
        })?;
    }
    Ok(())
}

/// Where the Scale gizmo stands: a single object's origin and axes, or under the middle of several.
pub(crate) fn scale_frame(cx: &Context) -> Option<Pose> {
    require_scalable(cx).ok()?;
    if cx.selection().has_elements() {
        return turning_pose(cx);
    }
    let (own, bounds) = (cx.level().world_pose(cx.selection().primary()?), cx.selection_bounds()?);
    let is_one_mesh = cx.level().get(cx.selection().primary()?)?.model.is_some() && cx.selection().len() == 1;
    let under_the_middle = bounds.centre().with_y(bounds.min.y);
    let is_origin_near = is_one_mesh && bounds.distance_to(own.translation) <= bounds.size().max_element();
    Some(Pose { translation: if is_origin_near { own.translation } else { under_the_middle }, ..own })
}

fn start_scaling(cx: &Context, axis: Option<usize>, press: DVec2) -> Outcome<Scaling> {
    require_scalable(cx)?;
    let Some(frame) = scale_frame(cx) else { refuse!("Select something first.") };
    let from_centre = cx.view.project(frame.translation).zip(axis).map(|(centre, _)| press - centre);
    let outward = from_centre.unwrap_or(DVec2::new(1.0, -1.0)).normalize_or(DVec2::X);
    let (roots, typed) = (placed_roots(cx)?, Typed::new(Unit::None.into()));
    Ok(Scaling { roots, grab: Grab::of_selection(cx)?, frame, axis, press, outward, factor: 1.0, typed, refusal: None })
}
