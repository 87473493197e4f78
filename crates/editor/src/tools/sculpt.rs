//! A stroke on terrain. Dabs are laid by distance along the pointer's path, so the frame rate has no say.

use std::f64::consts::TAU;

use blockyard_geometry::{Body, Hit, Ray, Role};
use blockyard_level::{EntityId, Outcome, Terrain, refuse};
use glam::{DVec2, DVec3};

use crate::brush::SCULPT_TOOL;
use crate::commands::scope::set_phase;
use crate::context::ToolId;
use crate::interaction::action::tool;
use crate::interaction::action::{Action, action};
use crate::interaction::gesture::{CANCEL, Hints};
use crate::interaction::intent::{Act, Deed, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::picking::cast;
use crate::viewport::snapping::snapped;
use crate::viewport::target::Target;
use crate::{Brush, BrushKind, Context, Cursor, Gesture, Mark, Modifiers, Overlay, Phase, Tone};

const SIDES: u32 = 64;

macro_rules! brush {
    ($id:literal, $label:literal, $kind:ident, $about:literal) => {
        action($id, $label, |cx| SculptTool.take_up(cx).map(|()| cx.preferences.brush.kind = BrushKind::$kind))
            .on_when(|cx| cx.tool == SculptTool.id() && cx.preferences.brush.kind == BrushKind::$kind)
            .about($about)
            .ends_gesture()
    };
}

pub(crate) const SCULPT: Action =
    tool("tool.sculpt", "Sculpt", &SculptTool).keys(&["T"]).about("Shape terrain with a brush.");
pub(crate) const RAISE: Action =
    brush!("brush.raise", "Raise", Raise, "With Ctrl it lowers, and with Shift it smooths.");
pub(crate) const LOWER: Action =
    brush!("brush.lower", "Lower", Lower, "With Ctrl it raises, and with Shift it smooths.");
pub(crate) const SMOOTH: Action = brush!("brush.smooth", "Smooth", Smooth, "Wear down bumps and fill hollows.");
pub(crate) const FLATTEN: Action =
    brush!("brush.flatten", "Flatten", Flatten, "Bring the ground to the height where the stroke began.");

/// CSS pixels between the places where the path is looked at.
const PACE: f64 = 2.0;
/// Dabs to a radius of travel.
const DENSITY: f64 = 4.0;

struct SculptTool;

impl Tool for SculptTool {
    fn id(&self) -> ToolId {
        ToolId { name: SCULPT_TOOL, phases: &[Phase::All, Phase::Land] }
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.tool = self.id();
        if cx.phase() == Phase::All { Ok(()) } else { set_phase(cx, Phase::Land) }
    }

    /// The first dab is laid as the button goes down, and the hint speaks of the drag.
    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        let hint = ["raise", "lower", "smooth", "flatten"][brush_with(cx, modifiers).kind as usize];
        let stroke = Act::begin(None, move |cx| start_stroke(cx, target.at)).with_cursor(Cursor::Crosshair);
        Intent { drag: Some(Act::new(hint, Deed::DragInGesture)), ..Intent::pressing(stroke) }
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        if at.is_some() {
            add_brush(cx, marks);
        }
    }
}

struct Stroke {
    id: EntityId,
    brush: Brush,
    /// As it was at the press. The pointer runs over this, and not over what the stroke has made.
    ground: Body,
    sculpted: Terrain,
    pointer: DVec2,
    /// Pixels of the path that have not been looked at yet.
    ahead: f64,
    /// In the terrain's frame, at the height of the press.
    last_dab: DVec3,
    grid: Option<f64>,
}

impl Gesture for Stroke {
    fn label(&self) -> String {
        ["Raise Terrain", "Lower Terrain", "Smooth Terrain", "Flatten Terrain"][self.brush.kind as usize].into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "finish the stroke"), CANCEL]
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some(at) = at else { return };
        let (from, spacing) =
            (std::mem::replace(&mut self.pointer, at), self.brush.radius_on(&self.sculpted) / DENSITY);
        let mut dabs = Vec::new();
        self.ahead += from.distance(at);
        while self.ahead >= PACE - 1e-6 {
            self.ahead -= PACE;
            let Some(hit) = self.ground.cast(self.id, cx.view.ray(at.move_towards(from, self.ahead))) else {
                continue;
            };
            let to = self.local(hit.point).with_y(self.last_dab.y);
            let count = (to.distance(self.last_dab) / spacing) as u32;
            // Over a ridge the pointer jumps to ground far behind, and what lies between is left alone.
            let steps = if count > 32 || self.grid.is_some() { 1 } else { count };
            if count > 0 {
                dabs.extend((1..=steps).map(|step| self.last_dab.lerp(to, f64::from(step) / f64::from(steps))));
                self.last_dab = to;
            }
        }
        self.apply(cx, &dabs);
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        add_brush(cx, &mut overlay.marks);
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}

impl Stroke {
    fn local(&self, world: DVec3) -> DVec3 {
        self.ground.origin().inverse().point(world.map(|part| snapped(part, self.grid)))
    }

    fn apply(&mut self, cx: &mut Context, dabs: &[DVec3]) {
        if dabs.is_empty() {
            return;
        }
        let mut heights = self.sculpted.heights.edit();
        dabs.iter().for_each(|centre| self.brush.dab(&self.sculpted, &mut heights, *centre));
        self.sculpted.heights = heights.finish();
        let outcome = cx.document.preview(|edit| {
            edit.edit(self.id, |entity| {
                entity.terrain = Some(self.sculpted.clone().into());
                Ok(())
            })
        });
        cx.report(outcome);
    }
}

/// The brush's rim and core, draped over the terrain under the pointer.
pub(crate) fn add_brush(cx: &Context, marks: &mut Vec<Mark>) {
    let Some(hit) = cx.pointer.at.and_then(|at| ground_at(cx, at)) else { return };
    let Some(body @ Body { role: Role::Ground(terrain), .. }) = cx.scene().body(hit.id) else { return };
    let (centre, up) = (hit.point.map(|part| snapped(part, brush_grid(cx))), body.pose.axis(1));
    let draped = |offset: DVec2| {
        let flat = centre + body.pose.rotation * DVec3::new(offset.x, 0.0, offset.y);
        let from_above = Ray { origin: flat + up * 2.0 * terrain.size.y, direction: -up };
        cx.view.project(body.cast(hit.id, from_above).map_or(flat, |hit| hit.point))
    };
    let radius = cx.preferences.brush.radius_on(terrain);
    for (radius, width) in [(radius, 2.0), (radius / 2.0, 1.0)] {
        let ring: Vec<_> = (0..=SIDES)
            .map(|side| draped(DVec2::from_angle(f64::from(side) / f64::from(SIDES) * TAU) * radius))
            .collect();
        let is_usable = |at: &Option<DVec2>| at.is_some_and(|at| at.length() < 8.0 * cx.view.size().length());
        let runs = ring.split(|at| !is_usable(at)).filter(|run| run.len() > 1);
        marks.extend(runs.map(|run| Mark::Line {
            points: run.iter().flatten().copied().collect(),
            width,
            tone: Tone::Accent,
            dashed: false,
        }));
    }
    marks.extend(draped(DVec2::ZERO).map(|at| Mark::Dot { at, radius: 3.0, tone: Tone::Accent, hollow: false }));
}

/// Solids do not get in a brush's way.
pub(crate) fn ground_at(cx: &Context, at: DVec2) -> Option<Hit> {
    cast(cx, cx.view.ray(at), |id, body| body.is_ground() && cx.is_shown(id, body))
}

/// Shift smooths, and Ctrl swaps Raise and Lower.
pub(crate) fn brush_with(cx: &Context, modifiers: crate::Modifiers) -> Brush {
    let kind = match cx.preferences.brush.kind {
        _ if modifiers.shift => BrushKind::Smooth,
        BrushKind::Raise if modifiers.ctrl => BrushKind::Lower,
        BrushKind::Lower if modifiers.ctrl => BrushKind::Raise,
        kind => kind,
    };
    Brush { kind, ..cx.preferences.brush }
}

pub(crate) fn brush_grid(cx: &Context) -> Option<f64> {
    cx.preferences.brush.snap.then_some(cx.grid())
}

fn start_stroke(cx: &mut Context, at: DVec2) -> Outcome<Stroke> {
    let under = ground_at(cx, at).and_then(|hit| Some((hit, cx.scene().body(hit.id)?)));
    let Some((hit, ground @ Body { role: Role::Ground(terrain), .. })) = under else {
        refuse!("Point at terrain to sculpt it. Create, Land, Create Terrain makes some.");
    };
    cx.require_editable([hit.id])?;
    let mut stroke = Stroke {
        id: hit.id,
        brush: brush_with(cx, cx.pointer.modifiers),
        ground: ground.clone(),
        sculpted: Terrain::clone(terrain),
        pointer: at,
        ahead: 0.0,
        last_dab: DVec3::ZERO,
        grid: brush_grid(cx),
    };
    stroke.last_dab = stroke.local(hit.point);
    stroke.apply(cx, &[stroke.last_dab]);
    Ok(stroke)
}
