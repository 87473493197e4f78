//! Drawing the route of an enemy or a mover, a click for each waypoint.

use blockyard_geometry::Role;
use blockyard_level::{Components, Entity, EntityId, Outcome, Pose, Refusal, Transaction, Waypoint, refuse};
use glam::{DVec2, DVec3};

use crate::interaction::action::{Action, begins};
use crate::interaction::gesture::{CANCEL, Hints};
use crate::viewport::spot::spot_at;
use crate::{Context, Cursor, Gesture, Handle, Key, Modifiers, OnPress, Overlay};

pub(crate) const ROUTE: Action = begins("logic.route", "Draw Route", |cx| Ok(Box::new(Routing::new(cx)?)))
    .about("Click the places that it goes to, one after another. End on the first to make a loop.")
    .requires(|cx| traveller(cx).map(drop))
    .in_context_menu();

/// CSS pixels within which a click is on the first or the last waypoint.
const ON_END: f64 = 14.0;

fn traveller(cx: &Context) -> Outcome<&Entity> {
    let only = cx.selection().only().and_then(|id| cx.level().get(id));
    match only.filter(|it| it.components().enemy.is_some() || it.components().mover.is_some_and(|it| !it.fits)) {
        Some(entity) => Ok(entity),
        None => refuse!("Select an enemy or a mover first."),
    }
}

struct Routing {
    id: EntityId,
    /// On the floor. The first is where it stands.
    points: Vec<DVec3>,
    /// From the floor up to the point of it that follows the route.
    lift: DVec3,
    next: Next,
    refusal: Option<Refusal>,
}

/// What a click would do.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Nothing,
    Adds(DVec3),
    Ends,
    Loops,
}

impl Routing {
    fn new(cx: &Context) -> Outcome<Self> {
        let (entity, level) = (traveller(cx)?, cx.level());
        cx.require_editable([entity.id])?;
        let own = entity.components().mover.map_or(entity.feet(level.world()), |it| it.pivot);
        let start = level.world_pose(entity.id).point(own);
        let figure = cx.scene().measure(level, [entity.id], |_, body| body.role != Role::Icon);
        let foot = figure.map_or(start, |bounds| start.with_y(bounds.min.y));
        Ok(Self { id: entity.id, points: vec![foot], lift: start - foot, next: Next::Nothing, refusal: None })
    }

    /// The waypoints go under their traveller, and take the place of any that it had there.
    fn lay(&self, edit: &mut Transaction, points: &[DVec3]) -> Outcome {
        let (old, _) = edit.route_from(edit.require(self.id)?.components().route());
        let own =
            Vec::from_iter(old.into_iter().filter(|id| edit.get(*id).is_some_and(|it| it.parent == Some(self.id))));
        let mut ids = Vec::new();
        for point in points {
            let id = edit.create(Entity { parent: Some(self.id), ..Entity::empty() })?;
            edit.set_world_pose(id, Pose::at(*point + self.lift)).map(|()| ids.push(id))?;
        }
        for (place, id) in ids.iter().enumerate() {
            let next = ids.get(place + 1).or(ids.first().filter(|_| self.next == Next::Loops)).copied();
            let components =
                Components { waypoint: Some(Waypoint { next, wait: 0.0 }), ..Components::default() }.shared();
            edit.edit(*id, |entity| Ok(std::mem::replace(&mut entity.components, components)))?;
        }
        own.into_iter().for_each(|id| edit.delete(id));
        edit.edit(self.id, |entity| {
            entity.edit_components(|it| it.set_route(ids.first().copied()));
            Ok(())
        })
    }

    fn preview(&mut self, cx: &mut Context) {
        let points = Vec::from_iter(self.points.iter().copied().chain(if let Next::Adds(point) = self.next {
            Some(point)
        } else {
            None
        }));
        self.refusal =
            cx.document.preview(|edit| if points.len() > 1 { self.lay(edit, &points) } else { Ok(()) }).err();
    }
}

impl Gesture for Routing {
    fn label(&self) -> String {
        "Draw Route".into()
    }

    fn hints(&self) -> Hints {
        let click = if self.next == Next::Loops { "close the loop" } else { "add a waypoint" };
        vec![("Click", click), ("Enter or double-click", "finish"), ("Backspace", "take one back"), CANCEL]
    }

    fn holds_pointer(&self) -> bool {
        false
    }

    fn outlasts_interruption(&mut self, _: &mut Context) -> bool {
        true
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let is_on = |point: DVec3| {
            [point, point + self.lift]
                .iter()
                .filter_map(|it| cx.view.project(*it))
                .any(|end| at.is_some_and(|at| at.distance(end) < ON_END))
        };
        self.next = match self.points[..] {
            [_, .., last] if is_on(last) => Next::Ends,
            [first, _, _, ..] if is_on(first) => Next::Loops,
            _ => at.and_then(|at| spot_at(cx, at)).map_or(Next::Nothing, Next::Adds),
        };
        self.preview(cx);
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, _: bool) -> bool {
        self.points.truncate((self.points.len() - usize::from(key == Key::Backspace)).max(1));
        key == Key::Backspace
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn on_press(&self, _: Option<Handle>, _: Modifiers) -> OnPress {
        match self.next {
            Next::Nothing => OnPress::Nothing,
            Next::Adds(_) => OnPress::Acts("add a waypoint"),
            Next::Ends | Next::Loops => OnPress::Finishes,
        }
    }

    fn take_press(&mut self, _: &mut Context) -> Outcome {
        self.points.extend(if let Next::Adds(point) = self.next { Some(point) } else { None });
        Ok(())
    }

    fn prepare_finish(&mut self, cx: &mut Context, is_by_press: bool) {
        self.next = if is_by_press { self.next } else { Next::Ends };
        self.preview(cx);
    }

    fn overlay(&self, _: &Context, overlay: &mut Overlay) {
        overlay.measured = None;
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}
