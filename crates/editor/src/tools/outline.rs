//! The Outline tool: clicks give the corners of a plan, and then the pointer gives its height.

use blockyard_level::outline::crossing;
use blockyard_level::{EntityId, Outcome, Plan, Pose, Refusal, Room, Shape, Solid, refuse, round_lengths};
use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::commands::create::create_at_origin;
use crate::commands::scope::{BUILDING_PHASES, require_building_phase};
use crate::context::ToolId;
use crate::gestures::typed::Typed;
use crate::input::DRIFT_PIXELS;
use crate::interaction::action::{Action, tool};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::tools::draft::{STOREY, THINNEST};
use crate::tools::draw::add_start_marks;
use crate::tools::habits::{remember, remembered};
use crate::tools::trail::{Footing, Trail};
use crate::viewport::sight::select_made;
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::target::Target;
use crate::viewport::track::LineTrack;
use crate::{Context, Cursor, Gesture, Handle, Key, Mark, Modifiers, OnPress, Overlay};

pub(crate) const OUTLINE: Action = tool("tool.outline", "Draw Outline", &OutlineTool { is_slab: false })
    .keys(&["O"])
    .about("A room of any shape. Click its corners, and then the first again.")
    .requires(require_building_phase);
pub(crate) const SLAB: Action = tool("tool.slab", "Draw Slab", &OutlineTool { is_slab: true })
    .about("A solid floor of any shape. Click its corners, and then the first again.")
    .requires(require_building_phase);

const CROSSES: &str = "The outline would cross itself.";

struct OutlineTool {
    is_slab: bool,
}

impl Tool for OutlineTool {
    fn id(&self) -> ToolId {
        ToolId { name: if self.is_slab { "slab" } else { "outline" }, phases: BUILDING_PHASES }
    }

    fn draws(&self) -> bool {
        true
    }

    fn intent(&self, _: &Context, _: Modifiers, target: Target) -> Intent {
        let is_slab = self.is_slab;
        let start = move |cx: &mut Context| {
            cx.require_editable(cx.open_group())?;
            Ok(Outlining {
                trail: Trail::start(cx, target.at, Footing::OnePlane)?,
                is_slab,
                rising: None,
                solid: None,
                refusal: None,
            })
        };
        Intent::pressing(Act::begin("place the first corner", start).with_cursor(Cursor::Crosshair))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        add_start_marks(cx, at, marks);
    }
}

/// The stage after the outline is closed.
struct Rising {
    track: LineTrack,
    /// Until the pointer has left that place.
    closed_at: Option<DVec2>,
    first: f64,
    height: f64,
    typed: Typed,
}

struct Outlining {
    trail: Trail,
    is_slab: bool,
    rising: Option<Rising>,
    solid: Option<EntityId>,
    refusal: Option<Refusal>,
}

fn crosses_itself(points: &[DVec3], is_closed: bool) -> bool {
    crossing(&Vec::from_iter(points.iter().map(|at| at.xz())), is_closed).is_some()
}

impl Outlining {
    fn would_cross(&self) -> bool {
        if self.trail.is_at_first() {
            crosses_itself(&self.trail.points, true)
        } else {
            crosses_itself(&self.trail.with_next(), false)
        }
    }

    fn close(&mut self, cx: &Context) -> Outcome {
        match &self.trail.points[..] {
            [_] | [_, _] => refuse!("An outline needs at least three corners."),
            points if crosses_itself(points, true) => refuse!("{CROSSES}"),
            _ => {}
        }
        let (frame, at) = (self.trail.frame, cx.pointer_or_centre());
        let usual = cx.in_round_units(if self.is_slab { Room::USUAL.wall } else { STOREY });
        let first = remembered(cx, cx.tool()).height.unwrap_or(usual);
        let track = LineTrack::new(&cx.view, frame.point(self.trail.points[0]), frame.axis(1), at);
        self.rising =
            Some(Rising { track, closed_at: Some(at), first, height: first, typed: Typed::new(cx.lengths()) });
        Ok(())
    }

    fn place(&mut self, cx: &Context) -> Outcome {
        if self.trail.is_at_first() {
            return self.close(cx);
        }
        if self.would_cross() {
            refuse!("{CROSSES}");
        }
        self.trail.place();
        Ok(())
    }

    fn preview(&mut self, cx: &mut Context, height: f64) {
        let origin = self.trail.origin_for(cx, &self.trail.points);
        let mut plan =
            Plan::slab(Vec::from_iter(self.trail.points.iter().map(|at| round_lengths(at - origin).xz())), height);
        if !self.is_slab {
            plan.wall = remembered(cx, cx.tool()).thickness.unwrap_or(cx.in_round_units(Room::USUAL.wall));
        }
        let (parent, pose) = (cx.open_group(), self.trail.frame * Pose::at(origin));
        let solid = Solid { paint: self.trail.paint.clone(), ..Solid::new(DVec3::ONE, Shape::Plan(plan)) };
        let outcome = cx.document.preview(|edit| create_at_origin(edit, parent, pose, solid));
        (self.solid, self.refusal) = (outcome.as_ref().ok().copied().or(self.solid), outcome.err());
    }
}

impl Gesture for Outlining {
    fn label(&self) -> String {
        "Draw Plan".into()
    }

    fn hints(&self) -> Hints {
        match self.rising {
            Some(_) => {
                vec![("Move", "set the height"), ("Click", "finish"), ("0–9", "type the height"), NO_SNAP, CANCEL]
            }
            None => vec![
                ("Click", "place a corner"),
                ("Enter", "close it"),
                ("0–9", "type the length"),
                ("Backspace", "take one back"),
                ("Ctrl", "15° steps"),
                CANCEL,
            ],
        }
    }

    fn holds_pointer(&self) -> bool {
        false
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some(rising) = &mut self.rising else { return at.into_iter().for_each(|at| self.trail.aim(cx, at)) };
        if let Some(at) = at {
            rising.closed_at.take_if(|closed| closed.distance(at) > DRIFT_PIXELS);
            let least = if self.is_slab { grid_step(cx).unwrap_or(THINNEST) } else { rising.first.min(1.0) };
            let pulled = rising.track.distance(&cx.view, at).filter(|_| rising.closed_at.is_none());
            rising.height = pulled.map_or(rising.height, |it| snapped(rising.first + it, grid_step(cx)).max(least));
        }
        let height = rising.typed.value().unwrap_or(rising.height);
        self.preview(cx, height);
    }

    fn ends_with_enter(&self) -> bool {
        self.rising.is_some()
    }

    fn take_key(&mut self, cx: &mut Context, key: Key, repeat: bool) -> bool {
        let outcome = match (&mut self.rising, key) {
            (Some(rising), _) => return rising.typed.take(key),
            (None, Key::Enter) if repeat => Ok(()),
            (None, Key::Enter) if self.trail.typed.is_empty() => self.close(cx),
            (None, Key::Enter) => self.trail.typed.refusal().map_or_else(|| self.place(cx), Err),
            (None, _) => return self.trail.take_key(key),
        };
        cx.report(outcome);
        true
    }

    fn outlasts_interruption(&mut self, _: &mut Context) -> bool {
        true
    }

    fn refusal(&self) -> Option<Refusal> {
        self.rising.as_ref()?.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn outlasts_refusal(&self) -> bool {
        self.solid.is_some()
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        self.solid.into_iter().for_each(|id| remember(cx, cx.tool(), id));
        select_made(cx, self.solid);
        Ok(())
    }

    fn on_press(&self, _: Option<Handle>, _: Modifiers) -> OnPress {
        match self.rising {
            Some(_) => OnPress::Finishes,
            None => OnPress::Acts(if self.trail.is_at_first() { "close it" } else { "place a corner" }),
        }
    }

    fn take_press(&mut self, cx: &mut Context) -> Outcome {
        self.place(cx)
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        match &self.rising {
            None => self.trail.add_marks(cx, overlay, self.would_cross()),
            Some(rising) => {
                let text = self
                    .refusal
                    .as_ref()
                    .map_or(format!("Height {}", rising.typed.readout(rising.height)), |why| format!("{:.110}", why.0));
                (overlay.measured, overlay.readout) = (self.solid, Some(text));
            }
        }
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }

    fn outlined(&self) -> Option<EntityId> {
        self.solid
    }
}
