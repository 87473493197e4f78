//! Array: the selection becomes the original of a row, a ring or a string of copies, whose numbers stay editable.

use blockyard_level::property::Unit;
use blockyard_level::{
    Array, Entity, EntityId, Group, Outcome, Pose, Prefab, PrefabId, Refusal, Shape, Transaction, refuse, round_lengths,
};
use glam::{DVec2, DVec3};

use crate::commands::admission::{editable_roots, require_selection};
use crate::commands::prefab::NewPrefab;
use crate::document::seating::WallRun;
use crate::gestures::typed::Typed;
use crate::input::DRIFT_PIXELS;
use crate::interaction::action::{Action, begins};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::viewport::sight::select_made;
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::track::PlaneTrack;
use crate::{Context, Cursor, Gesture, Handle, Key, Modifiers, OnPress, Overlay};

pub(crate) const ARRAY: Action = begins("edit.array", "Array", |cx| Ok(Box::new(Arraying::new(cx)?)))
    .keys(&["Shift+A"])
    .about("Repeat it in a row, around the pivot, or along a sweep that is selected last.")
    .requires(require_selection)
    .in_context_menu();

const USUAL_COUNT: u32 = 5;

#[derive(PartialEq)]
enum Layout {
    Row,
    Ring,
    Path,
}

struct Arraying {
    original: NewPrefab,
    layout: Layout,
    /// The way that the wall runs, if the original is a door or a window.
    wall: Option<DVec3>,
    /// Of the array, in the world.
    origin: DVec3,
    array: Array,
    /// Where the pointer was first seen, until it leaves there.
    resting: Option<Option<DVec2>>,
    typed: Typed,
    shown: Option<Array>,
    made: Option<EntityId>,
    refusal: Option<Refusal>,
}

impl Arraying {
    fn new(cx: &Context) -> Outcome<Self> {
        let (level, mut roots) = (cx.level(), editable_roots(cx)?);
        let sweep = cx.selection().primary().filter(|id| roots.len() > 1 && roots.contains(id)).and_then(|id| {
            match &level.get(id)?.solid.as_ref()?.shape {
                Shape::Sweep(sweep) => Some((id, sweep.line())),
                _ => None,
            }
        });
        roots.retain(|id| sweep.as_ref().is_none_or(|(sweep, _)| id != sweep));
        let Some(bounds) = cx.scene().measure(level, roots.iter().copied(), |_, _| true) else {
            refuse!("There is nothing in that to repeat.")
        };
        let origin =
            cx.pivot.filter(|_| sweep.is_none()).unwrap_or(round_lengths(bounds.centre().with_y(bounds.min.y)));
        let mut array = Array::in_a_row(USUAL_COUNT, DVec3::ZERO);
        let run = roots.first().and_then(|id| WallRun::from(level, level.get(*id)?));
        let layout = match sweep {
            Some((id, line)) => {
                let mut path =
                    Vec::from_iter(line.iter().map(|it| round_lengths(level.world_pose(id).point(it.at) - origin)));
                // They start from the end that the original is at.
                if path[0].length() > path[path.len() - 1].length() {
                    path.reverse();
                }
                array.path = path.into();
                Layout::Path
            }
            None if cx.pivot.is_some() => Layout::Ring,
            None => match &run {
                Some(run) if !run.curve.is_empty() => {
                    array.path = run.curve.iter().map(|at| round_lengths(at - origin)).collect();
                    Layout::Path
                }
                _ => {
                    let along = run.as_ref().map_or(DVec3::X, |run| run.along);
                    array.step = round_lengths(
                        along
                            * snapped(run.as_ref().map_or(bounds.size().x, |run| run.width) + 1.0, Some(cx.grid()))
                                .max(cx.grid()),
                    );
                    Layout::Row
                }
            },
        };
        let (original, typed) = (NewPrefab::of(cx, roots)?, Typed::new(Unit::Count.into()));
        Ok(Self {
            original,
            layout,
            wall: run.map(|run| run.along),
            origin,
            array,
            resting: Some(None),
            typed,
            shown: None,
            made: None,
            refusal: None,
        })
    }

    fn make(&self, edit: &mut Transaction) -> Outcome<EntityId> {
        let first = self.original.as_instance(edit)?;
        let Entity { parent, prefab, .. } = **edit.require(first)?;
        let name =
            format!("{} array", prefab.and_then(|id| edit.prefabs().get(id)).map_or(String::new(), Prefab::label));
        let id =
            edit.create(Entity { name: name.clone(), parent, group: Some(Group::default()), ..Entity::empty() })?;
        edit.reparent(&[id], parent, Some(first))?;
        edit.set_world_pose(id, Pose::at(self.origin))?;
        edit.reparent(&[first], Some(id), None)?;
        edit.make_array(id, name, self.array.clone()).map(|()| id)
    }

    /// The pointer stands on the next copy.
    fn step_to(&self, cx: &Context, at: DVec2) -> Option<DVec3> {
        if let Some(along) = self.wall {
            let normal = cx.view.flat_axis().map_or(along.cross(DVec3::Y), |axis| DVec3::AXES[axis]);
            let offset =
                PlaneTrack::new(&cx.view, self.origin, normal, cx.view.project(self.origin)?).offset(&cx.view, at)?;
            return Some(round_lengths(along * snapped(offset.dot(along), grid_step(cx))))
                .filter(|step| *step != DVec3::ZERO);
        }
        let normal = DVec3::AXES[cx.view.flat_axis().unwrap_or(1)];
        let offset =
            PlaneTrack::new(&cx.view, self.origin, normal, cx.view.project(self.origin)?).offset(&cx.view, at)?;
        let drift = DRIFT_PIXELS / 2.0 * cx.view.pixel_at(self.origin);
        let is_stray = |part: f64| grid_step(cx).is_some() && part.abs() < drift.max(offset.length() / 8.0);
        Some(offset.map(|part| if is_stray(part) { 0.0 } else { snapped(part, grid_step(cx)) }))
            .filter(|step| *step != DVec3::ZERO)
    }
}

impl Gesture for Arraying {
    fn label(&self) -> String {
        "Array".into()
    }

    fn hints(&self) -> Hints {
        let row = [("Move", "place the next copy"), NO_SNAP].into_iter().filter(|_| self.layout == Layout::Row);
        [("0–9", "type the count"), ("Click", "finish")].into_iter().chain(row).chain([CANCEL]).collect()
    }

    fn holds_pointer(&self) -> bool {
        false
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        if let Some(at) = at.filter(|_| self.layout == Layout::Row) {
            self.resting = self
                .resting
                .map(|first| first.or(Some(at)))
                .filter(|first| first.is_some_and(|it| it.distance(at) <= DRIFT_PIXELS));
            self.array.step = self.step_to(cx, at).filter(|_| self.resting.is_none()).unwrap_or(self.array.step);
        }
        self.array.count = self.typed.value().map_or(USUAL_COUNT, |count| count.round() as u32);
        self.array.turn = if self.layout == Layout::Ring { 360.0 / f64::from(self.array.count.max(1)) } else { 0.0 };
        if self.shown.replace(self.array.clone()).as_ref() != Some(&self.array) {
            let outcome = cx.document.preview(|edit| self.make(edit));
            (self.made, self.refusal) = (outcome.as_ref().ok().copied().or(self.made), outcome.err());
        }
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, _: bool) -> bool {
        self.typed.take(key)
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn outlasts_refusal(&self) -> bool {
        self.made.is_some()
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        cx.pivot.take_if(|_| self.layout == Layout::Ring);
        select_made(cx, self.made);
        Ok(())
    }

    fn on_press(&self, _: Option<Handle>, _: Modifiers) -> OnPress {
        OnPress::Finishes
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        let apart = match self.layout {
            Layout::Row => cx.lengths().text(cx.lengths().rounded(self.array.step.length())),
            Layout::Ring => format!("{:.1}°", self.array.turn),
            Layout::Path => cx.lengths().text(cx.lengths().rounded(self.array.spacing_on_path())),
        };
        let text = self
            .refusal
            .as_ref()
            .map_or(format!("{} copies, {apart} apart", self.array.count), |why| format!("{:.110}", why.0));
        (overlay.measured, overlay.readout) = (None, Some(text));
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}

/// The numbers of the one selected array.
pub fn selected_array(cx: &Context) -> Option<(PrefabId, &Array)> {
    let id = cx.level().get(cx.selection().only()?)?.prefab?;
    Some((id, cx.level().prefabs().get(id)?.array()?))
}

/// A ring that was whole stays so when its count changes.
pub fn edit_array(cx: &mut Context, change: impl FnOnce(&mut Array)) -> Outcome {
    let roots = editable_roots(cx)?;
    let Some((id, old)) = selected_array(cx) else { refuse!("Select one array first.") };
    let (mut new, prefab) = (old.clone(), cx.level().prefabs().require(id)?);
    change(&mut new);
    if new.count != old.count && (old.turn.abs() * f64::from(old.count) - 360.0).abs() < 1e-3 {
        new.turn = (360.0 / f64::from(new.count.max(1))).copysign(old.turn);
    }
    let (name, is_shared) = (prefab.name.clone(), cx.level().instances_of(id).nth(1).is_some());
    let prefab = Prefab::of_array(name.clone(), &prefab.parts()[0], new.clone())
        .or_else(|cause| refuse!("That cannot be done: {cause}."))?;
    cx.perform("Edit Array", |edit| match roots[..] {
        // A duplicate gets numbers of its own.
        [own] if is_shared => {
            edit.unlink(own)?;
            Vec::from_iter(edit.children(Some(own)).iter().skip(1)).into_iter().for_each(|copy| edit.delete(copy));
            edit.make_array(own, name, new)
        }
        _ => {
            edit.edit_settings(|settings| settings.prefabs.set(id, prefab));
            Ok(())
        }
    })
}
