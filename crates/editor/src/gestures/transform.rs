//! A drag that moves or turns the selection, or a copy of it.

use blockyard_geometry::modeling::ElementKind;
use blockyard_geometry::{Hit, View};
use blockyard_level::property::Unit;
use blockyard_level::{EntityId, Outcome, Pose, Refusal, refuse};
use glam::{DVec2, DVec3};

use crate::commands::admission::{keyed_roots, placed_roots, single_solid};
use crate::commands::duplicate::{Duplication, duplicate, remember_duplication};
use crate::commands::grab::Grab;
use crate::commands::keying::{Moment, key_motion};
use crate::context::ToolId;
use crate::document::openings::{Opening, wall_holding};
use crate::document::seating::Seated;
use crate::gestures::slide::{Freedom, Slide};
use crate::gestures::turn::Turn;
use crate::gestures::typed::Typed;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::viewport::elements::ElementHit;
use crate::viewport::handles::{Handles, gizmo_pose, move_gizmo, rotate_gizmo, turning_pose};
use crate::viewport::marks::segment;
use crate::viewport::placing::selected_openings;
use crate::viewport::snapping::back_onto_grid;
use crate::{Context, Gesture, Handle, Key, Mark, Overlay, Selection, Tone};

#[derive(Debug)]
enum Kind {
    Slide(Box<Slide>),
    Turn(Turn),
}

pub(crate) struct Transform {
    /// An opening that goes along the walls of a plan or a sweep, round their corners too.
    seated: Option<Seated>,
    /// The vertices of polys, which then move in place of the roots.
    grab: Option<Grab>,
    /// Why they have stopped short.
    obstacle: Option<Refusal>,
    /// Each moves once and carries its descendants.
    roots: Vec<EntityId>,
    kind: Kind,
    copy: bool,
    typed: Typed,
    /// The gizmo where it was at the start, and the handle that is held.
    gizmo: Pose,
    handle: Option<Handle>,
    /// The pose and size of a solid that turns about its own middle.
    lone_box: Option<(Pose, DVec3)>,
    /// What the preview shows.
    motion: Pose,
    copies: Selection,
    duplication: Option<Duplication>,
    refusal: Option<Refusal>,
    /// With Key on, the sequence and the time that the motion is written into.
    key: Option<Moment>,
}

impl Gesture for Transform {
    fn label(&self) -> String {
        match (&self.kind, self.copy) {
            _ if self.key.is_some() => "Key",
            (Kind::Slide(_), false) => "Move",
            (Kind::Slide(_), true) => "Move a Copy",
            (Kind::Turn(_), false) => "Rotate",
            (Kind::Turn(_), true) => "Rotate a Copy",
        }
        .into()
    }

    fn hints(&self) -> Hints {
        match self.kind {
            Kind::Slide(_) => vec![
                ("X Y Z", "keep to an axis"),
                ("0–9", "type the distance"),
                ("V", "snap to a corner"),
                NO_SNAP,
                CANCEL,
            ],
            Kind::Turn(_) => vec![("0–9", "type the angle"), NO_SNAP, CANCEL],
        }
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some(at) = at else { return };
        let motion = match &mut self.kind {
            Kind::Slide(slide) => slide.motion(cx, at, &self.typed, self.copy.then_some(&self.copies)),
            Kind::Turn(turn) => {
                let motion = turn.motion(cx, at, &self.typed);
                let shift = self.lone_box.map(|it| back_onto_grid(it, motion.rotation, cx.grid()));
                Pose::at(shift.unwrap_or_default()) * motion
            }
        };
        (self.refusal, self.obstacle) = (None, None);
        let turned = if let Kind::Turn(turn) = &self.kind { turn.axis * turn.degrees } else { DVec3::ZERO };
        if motion == self.motion && (self.key.is_none() || turned == DVec3::ZERO) {
            return;
        }
        let selection = cx.selection().clone();
        let outcome = cx.document.preview(|edit| match () {
            () if motion == Pose::IDENTITY && (self.key.is_none() || turned == DVec3::ZERO) => Ok(None),
            () if let Some(grab) = &self.grab => grab.apply(edit, |point| motion.point(point), false).map(|()| None),
            () if let Some(key) = self.key => {
                self.roots.iter().try_for_each(|root| key_motion(edit, key, *root, (motion, turned))).map(|()| None)
            }
            () if self.copy => duplicate(edit, &selection, &self.roots, motion).map(Some),
            () => {
                self.roots.iter().try_for_each(|root| edit.shift(*root, motion))?;
                self.seated.iter().try_for_each(|it| it.settle(edit)).map(|()| None)
            }
        });
        match outcome {
            Ok(made) => {
                let (copies, duplication) = made.unzip();
                (self.motion, self.copies, self.duplication) = (motion, copies.unwrap_or_default(), duplication);
            }
            Err(refusal) => {
                (self.obstacle, self.refusal) =
                    (self.grab.as_ref().map(|_| refusal.clone()), self.typed.value().map(|_| refusal));
                if self.typed.is_empty() && matches!(self.kind, Kind::Slide(_)) {
                    self.motion = self
                        .grab
                        .as_ref()
                        .and_then(|grab| grab.approach(cx, motion.translation))
                        .map_or(self.motion, Pose::at);
                }
            }
        }
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, cx: &mut Context, key: Key, repeat: bool) -> bool {
        match (key, &mut self.kind) {
            (Key::Char('X'..='Z'), _) if repeat => {}
            (Key::Char(letter @ 'X'..='Z'), Kind::Slide(slide)) => {
                slide.toggle_axis(&cx.view, letter as usize - 'X' as usize)
            }
            _ => return self.typed.take(key),
        }
        true
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn prepare_finish(&mut self, cx: &mut Context, _: bool) {
        if let Some(grab) = self.grab.as_ref().filter(|_| self.refusal.is_none() && self.motion != Pose::IDENTITY) {
            self.refusal = cx.document.preview(|edit| grab.apply(edit, |point| self.motion.point(point), true)).err();
        }
    }

    fn prepare_release(&mut self, cx: &mut Context) {
        self.prepare_finish(cx, false);
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        if let Some(duplication) = self.duplication {
            remember_duplication(cx, duplication);
            cx.select_result(self.copies.ids());
        }
        Ok(())
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        let pose = Pose { translation: self.motion.point(self.gizmo.translation), ..self.gizmo };
        Some(match (&self.kind, self.handle) {
            (_, None) => Handles::new(),
            (Kind::Slide(_), _) => move_gizmo(&cx.view, pose),
            (Kind::Turn(_), _) => rotate_gizmo(&cx.view, pose),
        })
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        (overlay.measured, overlay.held) = (None, self.handle);
        overlay.readout = Some(match &self.kind {
            _ if self.obstacle.is_some() => self.typed.readout_unless(0.0, self.obstacle.as_ref()),
            Kind::Turn(turn) => turn.readout(&self.typed),
            Kind::Slide(slide) => {
                overlay.marks.extend(
                    slide.guide().and_then(|(axis, origin, direction)| guide_line(&cx.view, axis, origin, direction)),
                );
                let corner = slide.snapped_to.and_then(|corner| cx.view.project(corner));
                overlay.marks.extend(corner.map(|at| Mark::Dot { at, radius: 7.0, tone: Tone::Accent, hollow: true }));
                slide.readout(cx, &self.typed)
            }
        });
    }
}

pub(crate) fn start_gizmo_drag(cx: &Context, handle: Handle, copy: bool, press: DVec2) -> Outcome<Transform> {
    // The rings of a joint, which Select shows, stay on that joint.
    let pose =
        if matches!(handle, Handle::Ring(_)) && cx.tool != ToolId::SELECT { turning_pose(cx) } else { gizmo_pose(cx) };
    let Some((gizmo, primary)) = pose.zip(cx.selection().primary()) else { refuse!("Select something first.") };
    let slide = |freedom| {
        let grabbed = cx.view.unproject(press, cx.view.depth(gizmo.translation));
        Kind::Slide(Slide::new(&cx.view, gizmo, freedom, press, corner_near(cx, primary, grabbed)).into())
    };
    let kind = match handle {
        Handle::Axis(axis) => slide(Freedom::Along(axis)),
        Handle::Plane(axis) => slide(Freedom::Across(axis)),
        Handle::Ring(axis) => Kind::Turn(Turn::on_ring(&cx.view, gizmo.translation, gizmo.axis(axis), press)),
        _ => {
            refuse!("That handle does not move anything.")
        }
    };
    start_transform(cx, kind, gizmo, Some(handle), copy)
}

/// Drags the selection along the ground, or in a front or side view along the screen. An opening slides in its wall.
pub(crate) fn start_slide(cx: &Context, hit: Hit, press: DVec2) -> Outcome<Transform> {
    let (forward, is_flat) = (cx.view.forward().abs(), cx.view.viewpoint().orthographic);
    let corner = corner_near(cx, hit.id, hit.point);
    let own = cx
        .selection()
        .only()
        .and_then(|id| cx.level().get(id))
        .filter(|_| cx.view.flat_axis().is_none_or(|axis| axis == 1));
    let seated = own.and_then(|it| {
        Some(Seated::new(
            it.id,
            wall_holding(cx.level(), it)
                .filter(|host| host.solid.as_ref().is_some_and(|it| it.as_poly().is_none()))?
                .id,
            &Opening::of(cx.level(), it).filter(|it| it.stretch.is_some())?,
        ))
    });
    let slide = match selected_openings(cx).filter(|_| seated.is_none()) {
        Some((wall_pose, openings)) => {
            let opening = openings[0];
            let (through, up) = (opening.side.axis(), opening.up.axis());
            let is_edge_on = cx.view.sight_line(hit.point).dot(wall_pose.axis(through)).abs() < 0.1;
            let keeps_height = through != up && (openings.iter().any(Opening::is_door) || is_edge_on);
            let freedom = if keeps_height { Freedom::Along(3 - through - up) } else { Freedom::Across(through) };
            let mut slide = Slide::new(&cx.view, Pose { translation: hit.point, ..wall_pose }, freedom, press, corner);
            slide.leeway = Opening::shared_leeway(&openings);
            const MOST_KEPT_APART: usize = 16;
            let stays = |id| !cx.selection().covers(cx.level(), id);
            let moved = cx.selection().ids().take(MOST_KEPT_APART);
            slide.taken = moved.flat_map(|id| Opening::taken_offsets(cx.level(), id, stays)).collect();
            slide
        }
        None => {
            let normal = if is_flat { forward.max_position() } else { 1 };
            let frame =
                Pose { translation: hit.point, ..cx.elevation.work_plane.filter(|_| !is_flat).unwrap_or_default() };
            Slide::new(&cx.view, frame, Freedom::Across(normal), press, corner)
        }
    };
    Ok(Transform {
        seated,
        ..start_transform(cx, Kind::Slide(slide.into()), gizmo_pose(cx).unwrap_or_default(), None, false)?
    })
}

/// A face goes along its normal, and a vertex or an edge as a solid would.
pub(crate) fn start_element_drag(
    cx: &Context,
    ElementHit { element, hit }: ElementHit,
    press: DVec2,
) -> Outcome<Transform> {
    let (flat_axis, side) = (cx.view.flat_axis(), blockyard_level::Side::toward(hit.normal));
    let (rotation, freedom) = match element.kind() {
        ElementKind::Face if flat_axis.is_none() => {
            (glam::DQuat::from_rotation_arc(side.normal(), hit.normal), Freedom::Along(side.axis()))
        }
        _ => (glam::DQuat::IDENTITY, Freedom::Across(flat_axis.unwrap_or(1))),
    };
    let mut slide = Slide::new(&cx.view, Pose { translation: hit.point, rotation }, freedom, press, hit.point);
    slide.leaps = element.kind() == ElementKind::Vertex;
    start_transform(cx, Kind::Slide(slide.into()), gizmo_pose(cx).unwrap_or_default(), None, false)
}

pub(crate) fn start_spin(cx: &Context, press: DVec2) -> Outcome<Transform> {
    let gizmo = turning_pose(cx).unwrap_or_default();
    start_transform(cx, Kind::Turn(Turn::about_vertical(gizmo.translation, press)), gizmo, None, false)
}

fn start_transform(
    cx: &Context,
    mut kind: Kind,
    gizmo: Pose,
    handle: Option<Handle>,
    copy: bool,
) -> Outcome<Transform> {
    let grab = Grab::of_selection(cx)?;
    let key = cx.timeline.key(cx.level()).filter(|_| grab.is_none() && !copy);
    let lone =
        single_solid(cx).ok().and_then(|id| cx.scene().body(id)).filter(|_| cx.preferences.snap && grab.is_none());
    if let (Some(grab), Kind::Slide(slide)) = (&grab, &mut kind) {
        (slide.corner, slide.neighbours) = grab.vertex_near(slide.grabbed()).unwrap_or_default();
    }
    Ok(Transform {
        grab,
        obstacle: None,
        seated: None,
        lone_box: lone.filter(|it| it.pose.translation == gizmo.translation).map(|it| (it.pose, it.size)),
        roots: if key.is_some() { keyed_roots(cx) } else { placed_roots(cx) }?,
        typed: Typed::new(if matches!(kind, Kind::Turn(_)) { Unit::Degrees.into() } else { cx.lengths() }),
        kind,
        copy,
        gizmo,
        handle,
        motion: Pose::IDENTITY,
        copies: Selection::default(),
        duplication: None,
        refusal: None,
        key,
    })
}

fn corner_near(cx: &Context, id: EntityId, point: DVec3) -> DVec3 {
    let corners = cx.document.corners_under(id);
    corners.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}

fn guide_line(view: &View, axis: usize, origin: DVec3, direction: DVec3) -> Option<Mark> {
    let reach = direction * view.pixel_at(origin) * view.size().length() * 4.0;
    Some(Mark::Line {
        points: segment(view, origin - reach, origin + reach)?,
        width: 1.0,
        tone: Tone::Axis(axis),
        dashed: false,
    })
}
