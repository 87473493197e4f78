//! Clip: two points, three, or a face give a plane that cuts the selected solids.

use blockyard_geometry::modeling::Plane;
use blockyard_geometry::{FLUSH, solid_mesh};
use blockyard_level::{EntityId, Outcome, Refusal, Side, refuse};
use glam::{DVec2, DVec3};

use crate::commands::clip::{clip, solids_to_clip};
use crate::commands::edit_mesh::solid_of;
use crate::context::ToolId;
use crate::input::CLICK_RADIUS;
use crate::interaction::action::{Action, tool};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::tools::picking::selecting_click;
use crate::viewport::element_marks::{add_fill, add_lines};
use crate::viewport::handles::Handles;
use crate::viewport::marks::spot_mark;
use crate::viewport::picking::surface;
use crate::viewport::snapping::grid_step;
use crate::viewport::spot::{corner_or_edge_at, spot_at};
use crate::viewport::target::Target;
use crate::{Context, Cursor, Figure, Gesture, Handle, Key, Mark, Modifiers, OnPress, Overlay, Tone};

pub(crate) const CLIP: Action =
    tool("tool.clip", "Clip", &ClipTool).keys(&["X"]).about("Cut the selected solids along a line, or with a plane.");

struct ClipTool;

impl Tool for ClipTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("clip")
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        if cx.selection().is_empty() {
            return Intent::either(selecting_click(cx, modifiers, target), None);
        }
        let hint = if modifiers.ctrl { "clip by this face" } else { "place the first point" };
        Intent::pressing(
            Act::begin(hint, move |cx| Clipping::start(cx, target.at, modifiers.ctrl)).with_cursor(Cursor::Crosshair),
        )
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        marks.extend(
            at.filter(|_| !cx.selection().is_empty()).and_then(|at| spot_mark(&cx.view, Spot::at(cx, at)?.point)),
        );
    }
}

#[derive(Clone, Copy)]
struct Spot {
    point: DVec3,
    /// The way that it was seen.
    sight: DVec3,
    is_flat: bool,
}

impl Spot {
    fn at(cx: &Context, at: DVec2) -> Option<Self> {
        let is_flat = cx.view.viewpoint().orthographic;
        let point =
            grid_step(cx).filter(|_| !is_flat).and_then(|_| corner_or_edge_at(cx, at)).or_else(|| spot_at(cx, at))?;
        Some(Self { point, sight: cx.view.sight_line(point), is_flat })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Larger,
    Smaller,
    Both,
}

pub struct Clipping {
    ids: Vec<EntityId>,
    /// Of those solids, in the world.
    triangles: Vec<[DVec3; 3]>,
    spots: Vec<Spot>,
    /// It stands in for the spots.
    face: Option<Plane>,
    /// The spot that follows the pointer.
    moving: Option<usize>,
    /// Where the button went down, for as long as it is down.
    press: Option<DVec2>,
    pub kept: Kept,
    made: Vec<EntityId>,
    refusal: Option<Refusal>,
}

impl Clipping {
    fn start(cx: &Context, at: DVec2, takes_face: bool) -> Outcome<Self> {
        let (ids, mut triangles) = (solids_to_clip(cx)?, Vec::new());
        for (id, body) in ids.iter().filter_map(|id| Some((*id, cx.scene().body(*id)?))) {
            let mesh = body.mesh().cloned().map_or_else(|| solid_of(cx.level(), id).map(solid_mesh), Ok)?;
            triangles.extend(mesh.triangles.iter().map(|it| mesh.points(it).map(|point| body.pose.point(point))));
        }
        let (spots, made) = Default::default();
        let mut new = Self {
            ids,
            triangles,
            spots,
            face: None,
            moving: None,
            press: None,
            kept: Kept::Larger,
            made,
            refusal: None,
        };
        if takes_face {
            return new.take_face(cx, at).map(|()| new);
        }
        let Some(first) = Spot::at(cx, at) else { refuse!("Start on the ground or on a surface.") };
        Ok(Self { spots: vec![first; 2], moving: Some(1), press: Some(at), ..new })
    }

    fn take_face(&mut self, cx: &Context, at: DVec2) -> Outcome {
        let Some(hit) = surface(cx, cx.view.ray(at)) else { refuse!("Point at a face to clip by it.") };
        (self.face, self.spots, self.moving) = (Some(Plane { point: hit.point, normal: hit.normal }), Vec::new(), None);
        Ok(())
    }

    /// Of a cut along a line: into a flat view, or square into a face that the line is on, or else along the likeliest axis.
    fn way_in(&self, from: &Spot, to: &Spot) -> DVec3 {
        let planes = self
            .triangles
            .iter()
            .map(|[a, b, c]| Plane { point: *a, normal: (b - a).cross(c - a).normalize_or_zero() });
        let mut seen = planes.filter(|plane| plane.normal.dot(to.sight) < 0.0);
        match seen.find(|plane| [from, to].iter().all(|spot| plane.height(spot.point) == 0.0)) {
            _ if to.is_flat => to.sight,
            Some(face) => face.normal,
            None if (to.point.y - from.point.y).abs() < FLUSH => DVec3::Y,
            None => Side::toward(to.sight.reject_from(to.point - from.point)).normal(),
        }
    }

    /// What is above it goes.
    fn plane(&self) -> Option<Plane> {
        let through = |spot: &Spot, normal: DVec3| {
            (normal.length() > 1e-6).then(|| Plane { point: spot.point, normal: normal.normalize() })
        };
        let by_two = |[a, b]: &[Spot; 2]| through(a, (b.point - a.point).cross(self.way_in(a, b)));
        let by_three = |[a, b, c]: &[Spot; 3]| through(a, (b.point - a.point).cross(c.point - a.point));
        let plane = self
            .face
            .or_else(|| self.spots.first_chunk().and_then(by_three))
            .or_else(|| by_two(self.spots.first_chunk()?))?;
        let heights = self.triangles.iter().flatten().map(|point| plane.height(*point));
        let [low, high] = heights.fold([0.0_f64; 2], |[low, high], it| [low.min(it), high.max(it)]);
        Some(if (high > -low) == (self.kept == Kept::Smaller) { plane } else { plane.flipped() })
    }
}

impl Gesture for Clipping {
    fn label(&self) -> String {
        "Clip".into()
    }

    fn hints(&self) -> Hints {
        match self.moving {
            Some(_) => {
                vec![(if self.holds_pointer() { "Release" } else { "Click" }, "place the point"), NO_SNAP, CANCEL]
            }
            None => vec![
                ("Enter", "clip"),
                ("Tab", "keep the other side, or both"),
                ("Drag a point", "move it"),
                ("Click", "add a third"),
                CANCEL,
            ],
        }
    }

    fn holds_pointer(&self) -> bool {
        self.press.is_some()
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        if let Some((index, spot)) = self.moving.zip(at.and_then(|at| Spot::at(cx, at))) {
            self.spots[index] = spot;
        }
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, repeat: bool) -> bool {
        match key {
            Key::Tab if !repeat => self.kept = [Kept::Smaller, Kept::Both, Kept::Larger][self.kept as usize],
            Key::Backspace if self.spots.len() == 3 => (self.moving, _) = (None, self.spots.pop()),
            Key::Backspace => self.moving = self.spots.len().checked_sub(1),
            _ => {}
        }
        matches!(key, Key::Tab | Key::Backspace)
    }

    /// After a click on the first point, the second goes on following the pointer.
    fn outlasts_release(&mut self, cx: &mut Context) -> bool {
        let was_click =
            self.press.take().zip(cx.pointer.at).is_some_and(|(press, at)| press.distance(at) <= CLICK_RADIUS);
        self.moving = self.moving.filter(|_| was_click || self.plane().is_none());
        true
    }

    fn outlasts_interruption(&mut self, _: &mut Context) -> bool {
        self.press.take().is_none()
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn outlasts_refusal(&self) -> bool {
        true
    }

    fn on_press(&self, handle: Option<Handle>, modifiers: Modifiers) -> OnPress {
        match handle {
            _ if modifiers.ctrl => OnPress::Acts("clip by this face"),
            Some(_) if self.moving.is_none() => OnPress::Drags("move the point"),
            _ => OnPress::Acts("place a point"),
        }
    }

    fn take_press(&mut self, cx: &mut Context) -> Outcome {
        let at = cx.pointer_or_centre();
        if cx.pointer.modifiers.ctrl {
            return self.take_face(cx, at);
        }
        let Some(spot) = Spot::at(cx, at) else { return Ok(()) };
        match (self.moving, &self.spots[..]) {
            (Some(_), _) => self.moving = self.moving.filter(|_| self.plane().is_none()),
            // A third point in the same flat view would give a plane that faces the camera.
            (None, [first, _]) if !(spot.is_flat && first.sight == spot.sight) => self.spots.push(spot),
            _ => (self.face, self.spots, self.moving, self.press) = (None, vec![spot; 2], Some(1), Some(at)),
        }
        Ok(())
    }

    fn begin_drag(&mut self, cx: &mut Context, press: DVec2) {
        let pixels =
            |index: &usize| cx.view.project(self.spots[*index].point).map_or(f64::MAX, |at| at.distance(press));
        (self.moving, self.press) = ((0..self.spots.len()).min_by(|a, b| pixels(a).total_cmp(&pixels(b))), Some(press));
    }

    fn prepare_finish(&mut self, cx: &mut Context, _: bool) {
        let plane = self.plane().ok_or_else(|| Refusal("Place a second point first.".into()));
        let outcome =
            plane.and_then(|plane| cx.document.preview(|edit| clip(edit, &self.ids, plane, self.kept == Kept::Both)));
        (self.made, self.refusal) = (outcome.clone().unwrap_or_default(), outcome.err());
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        let is_loose = |id: &EntityId| !cx.selection().covers(cx.level(), *id);
        let pieces = Vec::from_iter(self.made.iter().copied().filter(is_loose));
        if !pieces.is_empty() {
            cx.select_result(Vec::from_iter(cx.selection().ids().chain(pieces)));
        }
        Ok(())
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        let knob = |(corner, spot): (usize, &Spot)| {
            Some((
                Handle::Point { corner, is_chosen: true },
                Figure::Knob { at: cx.view.project(spot.point)?, facing: true },
            ))
        };
        Some(self.spots.iter().enumerate().filter_map(knob).collect())
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        overlay.hides_elements = true;
        let Some(plane) = self.plane() else { return };
        let (mut fills, mut lines) = (Vec::new(), Vec::new());
        for triangle @ [a, b, c] in &self.triangles {
            let above = plane.flipped().below(triangle, |point| point, DVec3::lerp);
            lines.extend(<[_; 2]>::try_from(Vec::from_iter(
                above.iter().copied().filter(|point| plane.height(*point) == 0.0),
            )));
            let goes = self.kept != Kept::Both && above.iter().any(|point| plane.height(*point) > 0.0);
            if goes && (b - a).cross(c - a).dot(cx.view.sight_line(*a)) < 0.0 {
                add_fill(&cx.view, &above, &mut fills);
            }
        }
        // Above what it names, which it would hide where that is small.
        let top = fills.iter().map(|at| at.y).fold(f64::MAX, f64::min) - 14.0;
        let middle =
            (!fills.is_empty()).then(|| (fills.iter().sum::<DVec2>() / fills.len() as f64).with_y(top.max(14.0)));
        overlay.labels.extend(middle.map(|at| Mark::Label { at, text: "Goes".into(), tone: Tone::Axis(0) }));
        overlay.marks.push(Mark::Triangles { corners: fills, opacity: 0.6, tone: Tone::Axis(0) });
        add_lines(
            &cx.view,
            &Vec::from_iter(self.spots.windows(2).map(|pair| [pair[0].point, pair[1].point])),
            1.0,
            Tone::Accent,
            &mut overlay.marks,
        );
        add_lines(&cx.view, &lines, 2.0, Tone::Accent, &mut overlay.marks);
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}
