//! What is drawn over the scene, as flat shapes in the viewport's pixels.

mod brush;
mod components;

use blockyard_geometry::{Body, Bounds, View};
use blockyard_level::{Component, format_number};
use glam::{DVec2, DVec3};

use crate::gesture::Activity;
use crate::gesture::marquee::Marquee;
use crate::gesture::ruler::metres;
use crate::handles::{Figure, Handle};
use crate::{Access, Editor, Tool};

/// What a mark means. The theme gives it a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Axis(usize),
    Accent,
    Plain,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line {
        points: Vec<DVec2>,
        width: f64,
        tone: Tone,
        dashed: bool,
    },
    /// A convex polygon.
    Fill {
        points: Vec<DVec2>,
        opacity: f64,
        tone: Tone,
    },
    Dot {
        at: DVec2,
        radius: f64,
        tone: Tone,
        hollow: bool,
    },
    Icon {
        at: DVec2,
        radius: f64,
        component: Component,
        tone: Tone,
    },
    /// Centred on `at`.
    Label {
        at: DVec2,
        text: String,
        tone: Tone,
    },
}

impl Editor {
    pub(crate) fn shows_marks(&self) -> bool {
        !self.is_playing() && self.access() != Access::Viewing
    }

    /// From the back to the front.
    pub fn overlay(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        if !self.shows_marks() {
            return marks;
        }
        self.add_components(&mut marks);
        let mut measured = self.gripped_solid().map(|(_, body)| body);
        let mut held = self.pointer_target().and_then(|target| target.handle);
        let mut readout = None;
        match &self.activity {
            Activity::Idle | Activity::Editing(_) => self.add_tool_marks(&mut marks),
            Activity::Measuring(measuring) => add_ruler(&mut marks, &self.view, measuring.ends),
            Activity::Painting(painting) => (measured, readout) = (None, Some(painting.readout.clone())),
            Activity::Scaling(scaling) => {
                (held, readout) = (Some(Handle::Lever(scaling.axis)), Some(scaling.readout()))
            }
            Activity::Sculpting(_) => self.add_brush(&mut marks),
            Activity::Placing(placing) => {
                (measured, readout) = (None, placing.refusal.as_ref().map(|why| format!("{:.90}", why.0)))
            }
            Activity::Marquee(marquee) => add_marquee(&mut marks, marquee),
            Activity::Drawing(drawing) => {
                measured = drawing.solid.and_then(|id| self.scene().body(id));
                readout = Some(drawing.readout());
            }
            Activity::Modeling(operation) => {
                measured = self.scene().body(operation.id);
                if operation.is_dragged() {
                    held =
                        Some(if operation.opened { Handle::Arrow } else { Handle::Grip(operation.id, operation.face) });
                    readout = Some(operation.readout());
                }
            }
            Activity::Transforming(drag) => {
                (measured, held, readout) = (None, drag.handle, Some(drag.readout()));
                marks.extend(
                    drag.guide().and_then(|(axis, origin, direction)| guide(&self.view, axis, origin, direction)),
                );
                let corner = drag.snapped_corner().and_then(|corner| self.view.project(corner));
                marks.extend(corner.map(|at| Mark::Dot { at, radius: 7.0, tone: Tone::Accent, hollow: true }));
            }
        }
        marks.extend(apart(
            measured.iter().flat_map(|body| (0..3).filter_map(|axis| dimension(&self.view, body, axis))),
        ));
        for (handle, figure) in self.handles() {
            add_handle(&mut marks, handle, figure, held == Some(handle));
        }
        let beside_pointer = self.pointer.at.map(|at| at + DVec2::new(0.0, 36.0));
        marks.extend(readout.zip(beside_pointer).map(|(text, at)| Mark::Label { at, text, tone: Tone::Plain }));
        marks
    }

    /// Shows where the tool would act if the button went down.
    fn add_tool_marks(&self, marks: &mut Vec<Mark>) {
        self.measurement().into_iter().for_each(|ends| add_ruler(marks, &self.view, ends));
        let Some(at) = self.pointer.at.filter(|_| self.navigation.drag.is_none()) else { return };
        let point = match self.tool {
            Tool::Draw(_) => self.canvas_at(at).map(|canvas| canvas.snapped_point(self.grid_step())),
            Tool::Sculpt => return self.add_brush(marks),
            Tool::Ruler => self.ruler_point(at),
            Tool::Pierce(kind) => {
                let plan = self.plan_opening(kind, at);
                return plan.into_iter().for_each(|plan| add_ghost(marks, &self.view, plan.pose, plan.size));
            }
            Tool::Select | Tool::Move | Tool::Rotate | Tool::Scale => None,
        };
        let at = point.and_then(|point| self.view.project(point));
        marks.extend(at.map(|at| Mark::Dot { at, radius: 4.5, tone: Tone::Accent, hollow: false }));
    }
}

/// An opening that is not there yet: its front filled, and the rest of it in thin lines.
fn add_ghost(marks: &mut Vec<Mark>, view: &View, pose: blockyard_level::Pose, size: DVec3) {
    let corners = Bounds::centred(DVec3::ZERO, size).corners().map(|corner| pose.point(corner));
    let front: Option<Vec<_>> = [4, 5, 7, 6].into_iter().map(|corner| view.project(corners[corner])).collect();
    marks.extend(front.map(|points| Mark::Fill { points, opacity: 0.3, tone: Tone::Accent }));
    for (from, to) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to) {
        let width = if from >= 4 { 2.0 } else { 0.75 };
        marks.extend(segment(view, corners[from], corners[to]).map(|points| Mark::Line {
            points,
            width,
            tone: Tone::Accent,
            dashed: false,
        }));
    }
}

/// The length, and for a slanting line its parts along the axes.
fn add_ruler(marks: &mut Vec<Mark>, view: &View, [from, to]: [DVec3; 2]) {
    let bends = [from, from.with_x(to.x), to.with_y(from.y), to];
    let is_slanting = (to - from).abs().max_element() < 0.999 * from.distance(to);
    let legs = bends.windows(2).zip([0, 2, 1]).filter(|(ends, _)| is_slanting && ends[0].distance(ends[1]) > 5e-4);
    let legs = legs.map(|(ends, axis)| ([ends[0], ends[1]], Tone::Axis(axis)));
    let mut labels = Vec::new();
    for ([from, to], tone) in legs.chain([([from, to], Tone::Plain)]) {
        let (is_whole, Some(points)) = (tone == Tone::Plain, segment(view, from, to)) else { continue };
        let at = view.project(from.midpoint(to)).filter(|_| is_whole || points[0].distance(points[1]) > 70.0);
        labels.extend(at.map(|at| Mark::Label {
            at: at - DVec2::Y * 16.0 * f64::from(is_whole),
            text: metres(from.distance(to)),
            tone,
        }));
        marks.push(if is_whole {
            Mark::Line { points, width: 2.0, tone: Tone::Accent, dashed: false }
        } else {
            Mark::Line { points, width: 1.5, tone, dashed: true }
        });
    }
    let ends = [from, to].into_iter().filter_map(|end| view.project(end));
    marks.extend(ends.map(|at| Mark::Dot { at, radius: 4.5, tone: Tone::Accent, hollow: false }).chain(labels));
}

/// A line on the screen. An end near the camera would be so far off it as to strain a painter, and is brought in.
fn segment(view: &View, from: DVec3, to: DVec3) -> Option<Vec<DVec2>> {
    let ([from, to], centre) = (view.project_segment(from, to)?, view.size() / 2.0);
    let nearest = from.lerp(to, ((centre - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0));
    Some([from, to].map(|end| nearest + (end - nearest).clamp_length_max(view.size().length())).into())
}

fn add_marquee(marks: &mut Vec<Mark>, marquee: &Marquee) {
    let Marquee { from, to, .. } = *marquee;
    let corners = vec![from, DVec2::new(to.x, from.y), to, DVec2::new(from.x, to.y)];
    marks.push(Mark::Fill { points: corners.clone(), opacity: 0.12, tone: Tone::Accent });
    marks.push(Mark::Line {
        points: [corners, vec![from]].concat(),
        width: 1.5,
        tone: Tone::Accent,
        dashed: marquee.is_crossing(),
    });
}

fn add_handle(marks: &mut Vec<Mark>, handle: Handle, figure: Figure, held: bool) {
    let tone = match handle {
        Handle::Axis(axis) | Handle::Plane(axis) | Handle::Ring(axis) | Handle::Lever(Some(axis)) => Tone::Axis(axis),
        Handle::Grip(_, face) => Tone::Axis(face.axis()),
        Handle::Arrow | Handle::Lever(None) => Tone::Accent,
    };
    let growth = if held { 1.5 } else { 1.0 };
    let line = |points, width| Mark::Line { points, width: width * growth, tone, dashed: false };
    match figure {
        Figure::Arrow([tail, tip]) => {
            let back = (tail - tip).normalize_or(DVec2::Y) * 15.0 * growth;
            let side = back.perp() * 0.42;
            let head = match handle {
                Handle::Lever(_) => vec![tip + side, tip + side + back * 0.84, tip - side + back * 0.84, tip - side],
                _ => vec![tip, tip + back + side, tip + back - side],
            };
            marks.extend([line(vec![tail, tip + back * 0.8], 3.0), Mark::Fill { points: head, opacity: 1.0, tone }]);
        }
        Figure::Patch(corners) => marks.extend([
            Mark::Fill { points: corners.into(), opacity: if held { 0.8 } else { 0.45 }, tone },
            line([&corners[..], &corners[..1]].concat(), 1.2),
        ]),
        Figure::Curve(points) => marks.push(line(points, 3.0)),
        Figure::Knob { at, facing } => {
            marks.push(Mark::Dot { at, radius: if facing { 5.5 } else { 4.0 } * growth, tone, hollow: !facing });
        }
    }
}

fn guide(view: &View, axis: usize, origin: DVec3, direction: DVec3) -> Option<Mark> {
    let reach = direction * view.pixel_at(origin) * view.size().length() * 4.0;
    Some(Mark::Line {
        points: segment(view, origin - reach, origin + reach)?,
        width: 1.0,
        tone: Tone::Axis(axis),
        dashed: false,
    })
}

/// Moves each label down until it is clear of those before it.
fn apart(labels: impl Iterator<Item = Mark>) -> impl Iterator<Item = Mark> {
    const SIZE: DVec2 = DVec2::new(60.0, 22.0);
    let mut taken: Vec<DVec2> = Vec::new();
    labels.map(move |mut label| {
        if let Mark::Label { at, .. } = &mut label {
            while let Some(other) = taken.iter().find(|other| (*at - **other).abs().cmplt(SIZE).all()) {
                at.y = other.y + SIZE.y + 1.0;
            }
            taken.push(*at);
        }
        label
    })
}

/// The length of one side, just outside the edge along it that lies lowest, or for an upright one furthest right.
fn dimension(view: &View, body: &Body, axis: usize) -> Option<Mark> {
    const SHORTEST: f64 = 4.0;
    let corners = body.corners();
    let edges = (0..8).filter(|corner| corner >> axis & 1 == 0).filter_map(|corner| {
        let ends = [corners[corner], corners[corner | 1 << axis]];
        let [from, to] = view.project_segment(ends[0], ends[1])?;
        Some((view.project(ends[0].midpoint(ends[1]))?, to - from))
    });
    let edges: Vec<_> = edges.filter(|(_, span)| span.length() >= SHORTEST).collect();
    let span: DVec2 = edges.iter().map(|(_, span)| *span).sum();
    let is_upright = span.y.abs() > span.x.abs() * 2.0;
    let outward = span.perp().normalize_or(DVec2::Y);
    let outward = outward * if is_upright { outward.x } else { outward.y }.signum();
    let middle =
        edges.into_iter().map(|(middle, _)| middle).max_by(|a, b| a.dot(outward).total_cmp(&b.dot(outward)))?;
    let is_too_small = body.size.max_element() < 24.0 * view.pixel_at(body.pose.translation);
    (!is_too_small).then(|| Mark::Label {
        at: middle + outward * DVec2::new(34.0, 22.0),
        text: format!("{} m", format_number(body.size[axis])),
        tone: Tone::Axis(axis),
    })
}
