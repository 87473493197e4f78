//! The draw tool: a drag gives the footprint, and then the pointer gives the height.

use std::f64::consts::FRAC_PI_4;

use blockyard_geometry::{Body, Bounds, Ray, Role};
use blockyard_level::property::{Path, Value};
use blockyard_level::{Component, EntityId, Outcome, Paint, Pose, Refusal, ShapeKind, Side, refuse};
use glam::{DVec2, DVec3};

use crate::commands::create::{create_solid, paint_for};
use crate::commands::scope::{BUILDING_PHASES, require_building_phase};
use crate::commands::window;
use crate::context::ToolId;
use crate::document::openings::deepen_through;
use crate::gestures::typed::Typed;
use crate::input::DRIFT_PIXELS;
use crate::interaction::action::Action;
use crate::interaction::action::tool;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::tools::draft::{Draft, THINNEST};
use crate::tools::habits::{BLOCK_TOOL, remember};
use crate::tools::picking::selecting_click;
use crate::viewport::drawing_plane::{DrawingPlane, drawing_plane_at};
use crate::viewport::marks::spot_mark;
use crate::viewport::picking::{cast, surface};
use crate::viewport::sight::select_made;
use crate::viewport::snapping::{grid_step, naming_height, snapped, snapped_height};
use crate::viewport::target::Target;
use crate::viewport::track::{LineTrack, PlaneTrack};
use crate::{Context, Cursor, Gesture, Handle, Key, Mark, Modifiers, OnPress, Overlay, Prompt, Tone};

pub(crate) const BLOCK: Action = tool("tool.draw", "Draw Block", &DrawTool::Shape(ShapeKind::Block))
    .keys(&["B"])
    .about("Drag a footprint on any surface, then set the height.")
    .requires(require_building_phase);
pub(crate) const ROOM: Action = tool("tool.room", "Draw Room", &DrawTool::Shape(ShapeKind::Room))
    .keys(&["R"])
    .about("Four walls, a floor and a ceiling. Start on top of a wall for an upper storey.")
    .requires(require_building_phase);
pub(crate) const RAMP: Action = tool("tool.ramp", "Draw Ramp", &DrawTool::Shape(ShapeKind::Ramp))
    .keys(&["G"])
    .about("It rises the way that you drag.")
    .requires(require_building_phase);
pub(crate) const STAIRS: Action = tool("tool.stairs", "Draw Stairs", &DrawTool::Shape(ShapeKind::Stairs))
    .keys(&["S"])
    .about("They rise the way that you drag, up to the floor above.")
    .requires(require_building_phase);
pub(crate) const CYLINDER: Action = tool("tool.cylinder", "Draw Cylinder", &DrawTool::Shape(ShapeKind::Cylinder))
    .keys(&["C"])
    .about("It stands on the surface that you draw on.")
    .requires(require_building_phase);
pub(crate) const ARCH: Action = tool("tool.arch", "Draw Arch", &DrawTool::Shape(ShapeKind::Arch))
    .keys(&["A"])
    .about("It spans the long side of the footprint.")
    .requires(require_building_phase);

pub(crate) const AREA: Action = tool("tool.area", "Draw Area", &DrawTool::Region(Component::Area))
    .about("Name a place. It is neither drawn in the game nor in the way.")
    .requires(require_building_phase);

pub(crate) const TRIGGER: Action = tool("tool.trigger", "Draw Trigger", &DrawTool::Region(Component::Trigger))
    .about("An unseen box that reports the player entering and leaving.")
    .requires(require_building_phase);

macro_rules! shape {
    ($id:literal, $label:literal, $kind:ident) => {
        tool($id, $label, &DrawTool::Shape(ShapeKind::$kind)).requires(require_building_phase)
    };
}

pub(crate) const SPIRAL: Action =
    shape!("tool.spiral", "Draw Spiral", Spiral).about("Stairs that turn, up to the floor above.");
pub(crate) const SPHERE: Action = shape!("tool.sphere", "Draw Sphere", Sphere);
pub(crate) const DOME: Action = shape!("tool.dome", "Draw Dome", Dome);
pub(crate) const CONE: Action = shape!("tool.cone", "Draw Cone", Cone);
pub(crate) const TUBE: Action = shape!("tool.tube", "Draw Tube", Tube);

enum DrawTool {
    Shape(ShapeKind),
    /// A block with a component that makes it neither drawn nor in the way.
    Region(Component),
}

impl Tool for DrawTool {
    fn id(&self) -> ToolId {
        let name = match self {
            Self::Shape(ShapeKind::Block) => BLOCK_TOOL,
            Self::Shape(kind) => kind.key(),
            Self::Region(component) => component.key(),
        };
        ToolId { name, phases: BUILDING_PHASES }
    }

    fn draws(&self) -> bool {
        true
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        let (kind, region) = match *self {
            Self::Shape(kind) => (kind, None),
            Self::Region(component) => (ShapeKind::Block, Some(component)),
        };
        let drag = Act::begin("draw a footprint", move |cx| start_drawing(cx, kind, region, target.at))
            .with_cursor(Cursor::Crosshair);
        Intent::either(selecting_click(cx, modifiers, target).map(|click| Act { outlines: None, ..click }), Some(drag))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        add_start_marks(cx, at, marks);
    }
}

/// Where drawing would begin.
pub(super) fn add_start_marks(cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
    let Some((at, plane)) = at.and_then(|at| Some((at, drawing_plane_at(cx, at)?))) else { return };
    let point = plane.snapped_point(grid_step(cx));
    marks.extend(spot_mark(&cx.view, point));
    // Nothing else in a plan tells of heights, nor in the air.
    let is_on_elevation = plane.frame == Pose::IDENTITY && plane.face == Side::PosY && point.y == cx.elevation.height;
    if is_on_elevation && (cx.plan_elevation().is_some() || cx.elevation != Default::default()) {
        let text = format!("Elevation {}", cx.lengths().text(point.y));
        marks.push(Mark::Label { at: at + DVec2::new(0.0, 36.0), text, tone: Tone::Plain });
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Footprint(PlaneTrack),
    /// With the view that the line was taken in.
    Height(LineTrack, usize),
}

#[derive(Debug)]
struct Drawing {
    draft: Draft,
    region: Option<Component>,
    paint: Paint,
    stage: Stage,
    /// Where the pointer is on the plane, unsnapped.
    reached: DVec3,
    /// Until the pointer has left that place.
    released_at: Option<DVec2>,
    first_height: f64,
    /// Where the pointer has taken the top, once it has.
    pulled_height: Option<f64>,
    typed: Typed,
    size: DVec3,
    solid: Option<EntityId>,
    refusal: Option<Refusal>,
}

impl Drawing {
    fn height(&self, cx: &Context) -> f64 {
        let (step, is_cover) = (grid_step(cx), self.is_cover());
        let snap =
            |height| if is_cover { snapped_height(cx, height, snapped(height, step)) } else { snapped(height, step) };
        let (pulled, thinnest) = (self.pulled_height.map_or(self.first_height, snap), step.unwrap_or(THINNEST));
        self.typed.value().unwrap_or(if pulled.abs() >= THINNEST { pulled } else { thinnest })
    }

    /// Whether its height is something to the player.
    fn is_cover(&self) -> bool {
        self.draft.kind == ShapeKind::Block && self.region.is_none() && self.draft.plane.normal().y > 0.999_999
    }

    /// A ramp that is aimed at a wall and just misses its edge would shoot to the floor far behind it.
    fn foot_of_wall_near(&self, cx: &Context, at: DVec2) -> Option<DVec3> {
        const FAR_BEHIND: f64 = 1.5;
        let turns =
            (0..8).filter(|_| self.draft.climbs()).map(|eighth| DVec2::from_angle(f64::from(eighth) * FRAC_PI_4));
        let mut around = turns.filter_map(|turn| self.foot_of_wall_under(cx, at + turn * DRIFT_PIXELS / 2.0));
        self.foot_of_wall_under(cx, at).or_else(|| around.find(|foot| foot.distance(self.reached) > FAR_BEHIND))
    }

    /// The pointer is on something that stands on the plane, and means its foot and not the floor behind it.
    /// A ramp or stairs may be aimed anywhere up it, and other shapes only just miss the floor.
    fn foot_of_wall_under(&self, cx: &Context, at: DVec2) -> Option<DVec3> {
        let (plane, ray) = (self.draft.plane, cx.view.ray(at));
        let counts = |id, body: &Body| {
            Some(id) != self.solid && matches!(body.role, Role::Solid { .. }) && cx.is_shown(id, body)
        };
        let hit = cast(cx, ray, counts)
            .filter(|_| plane.face == Side::PosY && cx.plan_elevation().is_none() && !cx.elevation.is_locked)?;
        let (start, body) = (plane.frame.point(plane.point), cx.scene().body(hit.id)?);
        // From outside a room, its roof is in the way although it is not drawn.
        let is_inside = body.bounds().overlaps(Bounds::point(start));
        let hit = body.cast_closed(hit.id, ray).filter(|_| self.draft.climbs() && !is_inside).unwrap_or(hit);
        let point = plane.frame.inverse().point(hit.point);
        let (height, stands) = (point.y - plane.point.y, body.bounds().min.y < start.y + 0.5);
        let is_low = hit.normal.y.abs() < 0.5 && height < DRIFT_PIXELS / 2.0 * cx.view.pixel_at(hit.point) * 1.5;
        (stands && height > 0.01 && (is_low || self.draft.climbs())).then(|| point.with_y(plane.point.y))
    }
}

impl Gesture for Drawing {
    fn label(&self) -> String {
        format!("Draw {}", self.region.map_or(self.draft.kind.label(), Component::label))
    }

    fn hints(&self) -> Hints {
        if self.holds_pointer() {
            let side = self.draft.line.map(|_| ("J", "other side of the line"));
            return [("Release", "go on to the height")].into_iter().chain(side).chain([NO_SNAP, CANCEL]).collect();
        }
        let height = [("Move", "set the height"), ("Click", "finish"), ("0–9", "type the height")];
        height.into_iter().chain(self.draft.can_turn().then_some(("R", "turn"))).chain([NO_SNAP, CANCEL]).collect()
    }

    fn holds_pointer(&self) -> bool {
        matches!(self.stage, Stage::Footprint(_))
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let (plane, step) = (self.draft.plane, grid_step(cx));
        let thinnest = step.unwrap_or(THINNEST);
        match (self.stage, at) {
            (_, None) => {}
            (Stage::Footprint(track), Some(at)) => {
                let offset = track.offset(&cx.view, at);
                self.reached =
                    offset.map_or(self.reached, |offset| plane.point + plane.frame.rotation.conjugate() * offset);
                self.reached = self.foot_of_wall_near(cx, at).filter(|_| step.is_some()).unwrap_or(self.reached);
                let pixel = cx.view.pixel_at(plane.frame.point(self.reached));
                self.draft.span(self.reached, step, DRIFT_PIXELS * 0.6 * pixel);
                if step.is_some() {
                    // On a floor that is seen at a slant, a few pixels are a long way.
                    let end = plane.frame.point(self.draft.footprint[1]);
                    let slant = cx.view.sight_line(end).dot(plane.normal()).abs().max(0.3);
                    self.draft.stop_at_wall(
                        cx,
                        self.solid,
                        (DRIFT_PIXELS / 2.0 * cx.view.pixel_at(end) / slant + thinnest / 2.0).min(1.0),
                    );
                }
                self.first_height = self.draft.first_height(cx, self.solid);
            }
            // In another view than the footprint's, the top is wherever the pointer is along its line.
            (Stage::Height(_, view), Some(at)) if view != cx.views.present => {
                let track = LineTrack::from_origin(&cx.view, plane.frame.point(self.reached), plane.normal());
                self.pulled_height = track.and_then(|track| track.distance(&cx.view, at)).or(self.pulled_height);
            }
            (Stage::Height(track, _), Some(at)) => {
                // The click that takes the offered height is never quite where the button was let go.
                self.released_at.take_if(|released| released.distance(at) > DRIFT_PIXELS);
                // The top of a block goes to the pointer, wherever the view shows it.
                let is_at_pointer =
                    self.draft.kind == ShapeKind::Block && self.region.is_none() && cx.plan_elevation().is_none();
                let pulled = track.distance(&cx.view, at).filter(|_| self.released_at.is_none());
                self.pulled_height =
                    pulled.map(|it| it + if is_at_pointer { 0.0 } else { self.first_height }).or(self.pulled_height);
            }
        }
        let (pose, mut solid) = self.draft.solid(cx, self.height(cx));
        solid.paint = self.paint.clone();
        let (parent, size) = (cx.open_group(), solid.size);
        let cutters = cx.document.cutters_near(Bounds::of_box(pose, size));
        let draw = |edit: &mut blockyard_level::Transaction| {
            let id = create_solid(edit, parent, pose, solid)?;
            if let Some(region) = self.region {
                edit.edit(id, |it| Path::parse(region.key())?.set(it, &Value::Switch(true)))?;
            }
            deepen_through(edit, &cutters, id).map(|()| id)
        };
        match cx.document.preview(draw) {
            Ok(id) => (self.solid, self.size, self.refusal) = (Some(id), size, None),
            Err(refusal) => self.refusal = (self.typed.value().is_some() || self.solid.is_none()).then_some(refusal),
        }
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, _: bool) -> bool {
        let turns = key == Key::Char('R') && self.draft.can_turn();
        self.draft.quarter_turns = (self.draft.quarter_turns + u8::from(turns)) % 4;
        turns || self.typed.take(key)
    }

    fn outlasts_release(&mut self, cx: &mut Context) -> bool {
        let (plane, at) = (self.draft.plane, cx.pointer.at.unwrap_or_default());
        self.stage = Stage::Height(
            LineTrack::new(&cx.view, plane.frame.point(self.reached), plane.normal(), at),
            cx.views.present,
        );
        self.released_at = Some(at);
        true
    }

    fn outlasts_refusal(&self) -> bool {
        self.solid.is_some() && !self.holds_pointer()
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        let Some(id) = self.solid else { return Ok(()) };
        if self.draft.plane.face == Side::PosY && self.height(cx) > 0.0 {
            remember(cx, self.draft.habit(cx), id);
        }
        select_made(cx, [id]);
        // Its name is what an area is for.
        if self.region == Some(Component::Area) { cx.prompt(Prompt::Action(window::RENAME.id)) } else { Ok(()) }
    }

    fn on_press(&self, _: Option<Handle>, _: Modifiers) -> OnPress {
        OnPress::Finishes
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        let is_typed = self.typed.value().is_some() || self.typed.refusal().is_some();
        let typed = is_typed.then(|| format!("Height {}", self.typed.readout(0.0)));
        let text = typed.unwrap_or_else(|| cx.lengths().size(self.size));
        (overlay.measured, overlay.readout) =
            (self.solid, Some(if self.is_cover() { naming_height(cx, text, self.size.y) } else { text }));
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }

    fn outlined(&self) -> Option<EntityId> {
        self.solid
    }
}

/// A shape is not meant for the wall that the pointer caught just above the floor, least of all one that is walked on or in.
fn floor_at_foot(cx: &Context, wall: DrawingPlane, kind: ShapeKind) -> Option<DrawingPlane> {
    const FOOT: f64 = 0.3;
    const LIFT: f64 = 1e-3;
    let point = wall.frame.point(wall.point);
    let is_walked = matches!(kind, ShapeKind::Room | ShapeKind::Ramp | ShapeKind::Stairs);
    let slip = if cx.view.flat_axis().is_some() { 0.0 } else { DRIFT_PIXELS / 2.0 * cx.view.pixel_at(point) };
    let foot = if is_walked { FOOT } else { slip.min(FOOT) };
    let down = Ray { origin: point + wall.normal() * 0.01 + DVec3::Y * LIFT, direction: DVec3::NEG_Y };
    let drop = surface(cx, down).map_or(point.y, |floor| (floor.distance - LIFT).max(0.0));
    let face = Side::toward(wall.frame.rotation.conjugate() * DVec3::Y);
    (wall.normal().y.abs() < 0.5 && (0.0..foot).contains(&drop)).then(|| DrawingPlane {
        face,
        point: wall.point - face.normal() * drop,
        ..wall
    })
}

fn start_drawing(cx: &Context, kind: ShapeKind, region: Option<Component>, press: DVec2) -> Outcome<Drawing> {
    cx.require_editable(cx.open_group())?;
    let Some(plane) = drawing_plane_at(cx, press).map(|plane| floor_at_foot(cx, plane, kind).unwrap_or(plane)) else {
        refuse!("Start the {} on the ground or on a surface.", kind.key());
    };
    Ok(Drawing {
        draft: Draft { kind, plane, footprint: [plane.point; 2], quarter_turns: 0, heading: None, line: None },
        region,
        paint: region.map_or_else(|| paint_for(cx, press), |_| Paint::default()),
        stage: Stage::Footprint(PlaneTrack::new(&cx.view, plane.frame.point(plane.point), plane.normal(), press)),
        reached: plane.point,
        released_at: None,
        first_height: 0.0,
        pulled_height: None,
        typed: Typed::new(cx.lengths()),
        size: DVec3::ZERO,
        solid: None,
        refusal: None,
    })
}
