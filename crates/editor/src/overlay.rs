//! What is drawn over the scene, as flat shapes in the viewport's pixels.

use blockyard_geometry::{Body, View};
use blockyard_level::format_number;
use glam::{DVec2, DVec3};

use crate::gesture::Activity;
use crate::gesture::marquee::Marquee;
use crate::handles::{Figure, Handle};
use crate::{Editor, Tool};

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
    /// Centred on `at`.
    Label {
        at: DVec2,
        text: String,
        tone: Tone,
    },
}

impl Editor {
    /// From the back to the front.
    pub fn overlay(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut measured = self.gripped_solid().map(|(_, body)| body);
        let mut held = self.pointer_target().and_then(|target| target.handle);
        let mut readout = None;
        match &self.activity {
            Activity::Idle | Activity::Editing(_) => marks.extend(self.draw_cursor()),
            Activity::Marquee(marquee) => add_marquee(&mut marks, marquee),
            Activity::Drawing(drawing) => {
                measured = drawing.block.and_then(|id| self.scene().body(id));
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
        marks.extend(measured.iter().flat_map(|body| (0..3).filter_map(|axis| dimension(&self.view, body, axis))));
        for (handle, figure) in self.handles() {
            add_handle(&mut marks, handle, figure, held == Some(handle));
        }
        let beside_pointer = self.pointer.at.map(|at| at + DVec2::new(0.0, 36.0));
        marks.extend(readout.zip(beside_pointer).map(|(text, at)| Mark::Label { at, text, tone: Tone::Plain }));
        marks
    }

    /// The grid point that a new block would start from.
    fn draw_cursor(&self) -> Option<Mark> {
        let canvas =
            self.canvas_at(self.pointer.at.filter(|_| self.tool == Tool::Draw && self.navigation.drag.is_none())?)?;
        let at = self.view.project(canvas.frame.point(canvas.snap(canvas.point, self.grid_step())))?;
        Some(Mark::Dot { at, radius: 4.5, tone: Tone::Accent, hollow: false })
    }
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
        Handle::Axis(axis) | Handle::Plane(axis) | Handle::Ring(axis) => Tone::Axis(axis),
        Handle::Grip(_, face) => Tone::Axis(face.axis()),
        Handle::Arrow => Tone::Accent,
    };
    let growth = if held { 1.5 } else { 1.0 };
    let line = |points, width| Mark::Line { points, width: width * growth, tone, dashed: false };
    match figure {
        Figure::Arrow([tail, tip]) => {
            let back = (tail - tip).normalize_or(DVec2::Y) * 15.0 * growth;
            let head = vec![tip, tip + back + back.perp() * 0.42, tip + back - back.perp() * 0.42];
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
    let [from, to] = view.project_segment(origin - reach, origin + reach)?;
    // An end at the near plane is far off the screen, which is hard on a painter's precision.
    let centre = view.project(origin)?;
    let points = [from, to].map(|end| centre + (end - centre).clamp_length_max(view.size().length()));
    Some(Mark::Line { points: points.into(), width: 1.0, tone: Tone::Axis(axis), dashed: false })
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
