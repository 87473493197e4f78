//! What is drawn over the scene, as flat shapes in the viewport's pixels.

use blockyard_geometry::{Body, View};
use blockyard_level::{Colour, Component, EntityId};
use glam::{DVec2, DVec3};

use crate::viewport::handles::Handles;
use crate::{Context, Figure, GhostPart, Handle};

/// What a mark means. The theme gives it a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Axis(usize),
    Accent,
    Plain,
    /// Of an area or a team.
    Tint(Colour),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line {
        points: Vec<DVec2>,
        width: f64,
        tone: Tone,
        dashed: bool,
    },
    /// Every three corners are one. They have no soft edges, and so no seams.
    Triangles {
        corners: Vec<DVec2>,
        opacity: f64,
        tone: Tone,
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
    /// The text of a Label, `size` pixels tall, which stands over `at`.
    Sign {
        at: DVec2,
        text: String,
        size: f64,
    },
    /// Centred on `at`.
    Label {
        at: DVec2,
        text: String,
        tone: Tone,
    },
}

/// What a gesture shows over the scene.
#[derive(Default)]
pub struct Overlay {
    pub(crate) marks: Vec<Mark>,
    /// Each is moved clear of the grips and of the others.
    pub(crate) labels: Vec<Mark>,
    /// Labels that are left out where they would be in the way.
    pub(crate) captions: Vec<Mark>,
    /// The solid whose dimensions are shown.
    pub(crate) measured: Option<EntityId>,
    /// The selected elements of polys are not shown, because they would mislead.
    pub(crate) hides_elements: bool,
    /// The handle that is drawn larger.
    pub(crate) held: Option<Handle>,
    /// Beside the pointer.
    pub(crate) readout: Option<String>,
}

impl Overlay {
    pub(crate) fn into_marks(self, cx: &Context, handles: Handles) -> Vec<Mark> {
        let (mut marks, measured) = (self.marks, self.measured.and_then(|id| cx.scene().body(id)));
        let knobs =
            handles.iter().map(|(_, figure)| figure).filter(|it| matches!(it, Figure::Knob { .. })).map(Figure::spot);
        let mut taken = Taken(knobs.map(|at| (at, DVec2::splat(8.0))).collect());
        let fixed =
            marks.iter().filter_map(|it| if let Mark::Label { at, text, .. } = it { Some((at, text)) } else { None });
        taken.0.extend(fixed.take(MOST_CAPTIONS).map(|(at, text)| (*at, half_size_of_label(text))));
        let dimensions = measured.iter().flat_map(|body| (0..3).filter_map(|axis| dimension(cx, body, axis)));
        marks.extend(dimensions.chain(self.labels).filter_map(|label| taken.place(label, true)));
        marks.extend(self.captions.into_iter().filter_map(|label| taken.place(label, false)).take(MOST_CAPTIONS));
        for (handle, figure) in handles {
            add_handle(&mut marks, handle, figure, self.held == Some(handle));
        }
        let beside_pointer = cx.pointer.at.map(|at| at + DVec2::new(0.0, 36.0));
        marks.extend(self.readout.zip(beside_pointer).map(|(text, at)| {
            let half = half_size_of_label(&text);
            Mark::Label { at: at.min(cx.view.size() - half).max(half), text, tone: Tone::Plain }
        }));
        marks
    }
}

/// Where a tool would begin.
pub(crate) fn spot_mark(view: &View, point: DVec3) -> Option<Mark> {
    view.project(point).map(|at| Mark::Dot { at, radius: 4.5, tone: Tone::Accent, hollow: false })
}

/// A line on the screen. An end near the camera would be so far off it as to strain a painter, and is brought in.
pub(crate) fn segment(view: &View, from: DVec3, to: DVec3) -> Option<Vec<DVec2>> {
    let ([from, to], centre) = (view.project_segment(from, to)?, view.size() / 2.0);
    let nearest = from.lerp(to, ((centre - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0));
    Some([from, to].map(|end| nearest + (end - nearest).clamp_length_max(view.size().length())).into())
}

/// A line through some points, less what is behind the camera.
pub(crate) fn add_path(marks: &mut Vec<Mark>, view: &View, points: &[DVec3], width: f64, tone: Tone) {
    let mut lines = Vec::<Vec<DVec2>>::new();
    for ends in points.windows(2).filter_map(|pair| segment(view, pair[0], pair[1])) {
        match lines.last_mut().filter(|line| line[line.len() - 1].distance(ends[0]) < 1.0) {
            Some(line) => line.extend(Some(ends[1]).filter(|end| end.distance(line[line.len() - 1]) >= 1.0)),
            None => lines.push(ends),
        }
    }
    marks.extend(lines.into_iter().map(|points| Mark::Line { points, width, tone, dashed: false }));
}

fn add_handle(marks: &mut Vec<Mark>, handle: Handle, figure: Figure, held: bool) {
    let tone = match handle {
        Handle::Axis(axis) | Handle::Plane(axis) | Handle::Ring(axis) | Handle::Lever(Some(axis)) => Tone::Axis(axis),
        Handle::Grip(_, face) | Handle::Bound(face) => Tone::Axis(face.axis()),
        Handle::Arrow | Handle::Lever(None) | Handle::Point { is_chosen: true, .. } => Tone::Accent,
        Handle::Point { .. } => Tone::Axis(2),
        Handle::Middle(_) => Tone::Plain,
        Handle::Lift => Tone::Axis(1),
        Handle::Wire => Tone::Accent,
        Handle::Ghost(GhostPart::Axis(axis) | GhostPart::Ring(axis)) => Tone::Axis(axis),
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
        Figure::Knob { at, .. } if handle == Handle::Wire => {
            marks.push(Mark::Icon { at, radius: if held { 12.5 } else { 10.0 }, component: Component::Wire, tone })
        }
        Figure::Knob { at, facing } => {
            marks.push(Mark::Dot { at, radius: if facing { 5.5 } else { 4.0 } * growth, tone, hollow: !facing });
        }
    }
}

const MOST_CAPTIONS: usize = 24;

/// Rectangles on the screen, each as its middle and half its size.
struct Taken(Vec<(DVec2, DVec2)>);

impl Taken {
    /// Takes the room for a label. If it `moves`, it goes down until it is clear, or up if that is much nearer.
    fn place(&mut self, mut label: Mark, moves: bool) -> Option<Mark> {
        let Mark::Label { at, text, .. } = &mut label else { return Some(label) };
        let half = half_size_of_label(text);
        let [below, above] = [1.0, -1.0].map(|way| {
            let mut at = *at;
            while let Some((other, reach)) =
                self.0.iter().find(|(other, reach)| (at - other).abs().cmplt(half + reach).all())
            {
                at.y = other.y + way * (reach.y + half.y + 1.0);
            }
            at
        });
        *at = Some(if below.y - at.y > 2.0 * (at.y - above.y) && above.y > half.y { above } else { below })
            .filter(|clear| moves || clear == at)?;
        self.0.push((*at, half));
        Some(label)
    }
}

/// The length of one side, just outside the edge along it that lies lowest, or for an upright one furthest right.
fn dimension(cx: &Context, body: &Body, axis: usize) -> Option<Mark> {
    const SHORTEST: f64 = 4.0;
    let (view, corners) = (&cx.view, body.corners());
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
        // A length on the finest grid is worth all its digits.
        text: cx.lengths().text(
            Some(body.size[axis])
                .filter(|it| (it * 32.0).fract() == 0.0)
                .unwrap_or(cx.lengths().rounded(body.size[axis])),
        ),
        tone: Tone::Axis(axis),
    })
}

pub(crate) fn half_size_of_label(text: &str) -> DVec2 {
    DVec2::new(3.6 * text.chars().count() as f64 + 7.0, 10.5)
}

/// The edges of a box that do not point at an orthographic camera, each once.
pub(crate) fn box_edges(view: &View, corners: [DVec3; 8]) -> Vec<Vec<DVec2>> {
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to);
    let mut edges = Vec::<Vec<DVec2>>::new();
    for edge in pairs.filter_map(|(from, to)| segment(view, corners[from], corners[to])) {
        let is_known = edges.iter().any(|known| known[0].distance(edge[0]) + known[1].distance(edge[1]) < 0.5);
        edges.extend((!is_known && edge[0].distance(edge[1]) > 0.5).then_some(edge));
    }
    edges
}

pub(crate) fn add_pivot(cx: &Context, marks: &mut Vec<Mark>) {
    let Some(at) = cx.pivot.and_then(|pivot| cx.view.project(pivot)) else { return };
    let arm = |way: DVec2| Mark::Line {
        points: vec![at - way * 12.0, at + way * 12.0],
        width: 1.5,
        tone: Tone::Plain,
        dashed: false,
    };
    marks.extend([arm(DVec2::X), arm(DVec2::Y), Mark::Dot { at, radius: 6.5, tone: Tone::Accent, hollow: true }]);
}

pub(crate) const WRONG: Tone = Tone::Tint(Colour([255, 40, 50]));
