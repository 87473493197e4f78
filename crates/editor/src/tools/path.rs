//! The Path tools: clicks give the points of a sweep.

use blockyard_level::{EntityId, Outcome, Pose, Profile, Refusal, Shape, Solid, Sweep, round_lengths};
use glam::{DVec2, DVec3};

use crate::commands::create::create_at_origin;
use crate::commands::scope::{BUILDING_PHASES, require_building_phase};
use crate::context::ToolId;
use crate::interaction::action::{Action, tool};
use crate::interaction::gesture::{CANCEL, Hints};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::tools::draft::STOREY;
use crate::tools::draw::add_start_marks;
use crate::tools::habits::{remember, remembered};
use crate::tools::trail::{Footing, Trail};
use crate::viewport::sight::select_made;
use crate::viewport::target::Target;
use crate::{Context, Cursor, Gesture, Handle, Key, Mark, Modifiers, OnPress, Overlay};

macro_rules! path {
    ($id:literal, $label:literal, $profile:ident) => {
        tool($id, $label, &PathTool(Profile::$profile))
            .about("Click its points, and press Enter.")
            .requires(require_building_phase)
    };
}

pub(crate) const WALL: Action = path!("tool.path", "Wall Path", Wall).keys(&["N"]);
pub(crate) const FLOOR: Action = path!("tool.path_floor", "Floor Path", Floor).keys(&["Shift+N"]);
pub(crate) const CORRIDOR: Action = path!("tool.path_corridor", "Corridor Path", Corridor);
pub(crate) const RAILING: Action = path!("tool.path_railing", "Railing Path", Railing);
pub(crate) const PIPE: Action = path!("tool.path_pipe", "Pipe Path", Pipe);
pub(crate) const STAIRS: Action = path!("tool.path_stairs", "Stairs Path", Stairs);

struct PathTool(Profile);

impl Tool for PathTool {
    fn id(&self) -> ToolId {
        ToolId {
            name: ["path", "path_floor", "path_corridor", "path_railing", "path_pipe", "path_stairs"][self.0 as usize],
            phases: BUILDING_PHASES,
        }
    }

    fn draws(&self) -> bool {
        true
    }

    fn intent(&self, _: &Context, _: Modifiers, target: Target) -> Intent {
        let profile = self.0;
        let start = move |cx: &mut Context| {
            cx.require_editable(cx.open_group())?;
            Ok(Pathing {
                trail: Trail::start(cx, target.at, usual_footing(profile))?,
                profile,
                solid: None,
                refusal: None,
            })
        };
        Intent::pressing(Act::begin("place the first point", start).with_cursor(Cursor::Crosshair))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        add_start_marks(cx, at, marks);
    }
}

fn usual_footing(profile: Profile) -> Footing {
    if matches!(profile, Profile::Wall | Profile::Corridor) { Footing::Level } else { Footing::Surfaces }
}

struct Pathing {
    trail: Trail,
    profile: Profile,
    solid: Option<EntityId>,
    refusal: Option<Refusal>,
}

impl Pathing {
    fn preview(&mut self, cx: &mut Context, points: &[DVec3]) {
        let (origin, last) = (self.trail.origin_for(cx, points), remembered(cx, cx.tool()));
        let mut usual = Sweep::new(Vec::from_iter(points.iter().map(|at| round_lengths(at - origin))), self.profile);
        // Level stairs would be a slab under the floor.
        if self.profile == Profile::Stairs && points.len() > 1 && points.iter().all(|at| at.y == origin.y) {
            let length: f64 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
            usual.set_rise(((length * 2.0).ceil() / 4.0).min(cx.in_round_units(STOREY)));
        }
        let [width, height] = [(last.thickness, usual.width), (last.height, usual.height)]
            .map(|(own, usual)| own.unwrap_or(cx.in_round_units(usual)));
        // A floor that climbs, or is up in the air, is walked at the points that were clicked. A level one lies on what is there.
        let hangs = self.profile == Profile::Floor
            && (points.iter().any(|at| at.y != origin.y)
                || self.trail.footing == Footing::Level
                || (cx.elevation.height != 0.0
                    && self.trail.frame.point(origin).y == cx.elevation.height
                    && cx.slice.is_none()));
        let (parent, pose) =
            (cx.open_group(), self.trail.frame * Pose::at(origin - DVec3::Y * height * f64::from(hangs)));
        let outcome = cx.document.preview(|edit| match points {
            [_] => Ok(None),
            _ => create_at_origin(
                edit,
                parent,
                pose,
                Solid {
                    paint: self.trail.paint.clone(),
                    ..Solid::new(DVec3::ONE, Shape::Sweep(Sweep { width, height, ..usual }))
                },
            )
            .map(Some),
        });
        (self.refusal, self.solid) = (outcome.as_ref().err().cloned(), outcome.ok().flatten());
    }
}

impl Gesture for Pathing {
    fn label(&self) -> String {
        format!("Draw {}", self.profile.label())
    }

    fn hints(&self) -> Hints {
        vec![
            ("Click", "place a point"),
            ("Enter", "finish"),
            ("L", if self.trail.footing == Footing::Level { "follow surfaces" } else { "keep level" }),
            ("0–9", "type the length"),
            ("Backspace", "take one back"),
            ("Ctrl", "15° steps"),
            CANCEL,
        ]
    }

    fn holds_pointer(&self) -> bool {
        false
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        // The preview would be in the pointer's way.
        _ = cx.document.preview(|_| Ok(()));
        at.into_iter().for_each(|at| self.trail.aim(cx, at));
        self.preview(cx, &self.trail.with_next());
    }

    fn ends_with_enter(&self) -> bool {
        self.trail.typed.is_empty()
    }

    fn take_key(&mut self, cx: &mut Context, key: Key, repeat: bool) -> bool {
        if key == Key::Char('L') && self.trail.typed.is_empty() {
            let is_level = (self.trail.footing == Footing::Level) == repeat;
            self.trail.footing = if is_level { Footing::Level } else { Footing::Surfaces };
            return true;
        }
        if key != Key::Enter {
            return self.trail.take_key(key);
        }
        match self.trail.typed.refusal() {
            Some(refusal) => cx.complain(refusal),
            None => self.trail.place(),
        }
        true
    }

    fn outlasts_interruption(&mut self, _: &mut Context) -> bool {
        true
    }

    /// The point at the pointer was never placed, unless it closes a loop.
    fn prepare_finish(&mut self, cx: &mut Context, is_by_press: bool) {
        let points = if is_by_press { self.trail.with_next() } else { self.trail.points.clone() };
        self.preview(cx, &points);
        self.refusal =
            self.refusal.take().or((points.len() < 2).then(|| Refusal("A path needs at least two points.".into())));
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn outlasts_refusal(&self) -> bool {
        true
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        self.solid.into_iter().for_each(|id| remember(cx, cx.tool(), id));
        select_made(cx, self.solid);
        Ok(())
    }

    fn on_press(&self, _: Option<Handle>, _: Modifiers) -> OnPress {
        if self.trail.is_at_first() || (self.trail.is_at_last() && self.trail.points.len() > 1) {
            OnPress::Finishes
        } else {
            OnPress::Acts("place a point")
        }
    }

    fn take_press(&mut self, _: &mut Context) -> Outcome {
        self.trail.place();
        Ok(())
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        self.trail.add_marks(cx, overlay, self.refusal.is_some());
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}
