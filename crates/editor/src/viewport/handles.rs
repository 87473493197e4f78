//! Gizmos, grips and the operation arrow. They are laid out on the screen once, for drawing and for presses alike.

use std::f64::consts::TAU;

use blockyard_geometry::View;
use blockyard_level::{EntityId, Pose, Side};
use glam::{DQuat, DVec2, DVec3};

use crate::Context;
use crate::viewport::elements::middle_of_elements;
use crate::viewport::placing::snapped_centre;
use crate::viewport::track::{is_end_on, segment_distance};

/// CSS pixels.
const GIZMO_RADIUS: f64 = 88.0;
const ARROW_LENGTH: f64 = 72.0;
const REACH: f64 = 8.0;
/// A solid that looks smaller than this shows no grips, which would cover it.
const SMALLEST_GRIPPED: f64 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Axis(usize),
    /// The plane across this axis.
    Plane(usize),
    Ring(usize),
    /// Scales along this axis, or along all.
    Lever(Option<usize>),
    Arrow,
    Grip(EntityId, Side),
    /// On the bounds of several things, or of a stretch.
    Bound(Side),
    /// These three are of the selected plan or sweep.
    Point {
        corner: usize,
        is_chosen: bool,
    },
    Middle(usize),
    Lift,
    /// A new wire is dragged from it.
    Wire,
    /// On where a mover goes, or a launcher throws.
    Ghost(GhostPart),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostPart {
    Axis(usize),
    Ring(usize),
}

impl Handle {
    pub(crate) fn is_gizmo(self) -> bool {
        matches!(self, Self::Axis(_) | Self::Plane(_) | Self::Ring(_) | Self::Lever(_))
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Axis(axis) => format!("Move {}", ["X", "Y", "Z"][axis]),
            Self::Plane(axis) => format!("Move {}", ["YZ", "XZ", "XY"][axis]),
            Self::Ring(axis) => format!("Rotate {}", ["X", "Y", "Z"][axis]),
            Self::Lever(axis) => format!("Scale {}", axis.map_or("All", |axis| ["X", "Y", "Z"][axis])),
            Self::Arrow => "Amount arrow".into(),
            Self::Point { corner, .. } => format!("Point {}", corner + 1),
            Self::Middle(side) => format!("Side {}", side + 1),
            Self::Lift => "Height arrow".into(),
            Self::Wire => "Wire handle".into(),
            Self::Ghost(GhostPart::Axis(axis)) => format!("Ghost {}", ["X", "Y", "Z"][axis]),
            Self::Ghost(GhostPart::Ring(_)) => "Ghost ring".into(),
            Self::Grip(_, side) | Self::Bound(side) => format!("Grip {}", side.label().replace('−', "-")),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// From tail to tip.
    Arrow([DVec2; 2]),
    Patch([DVec2; 4]),
    Curve(Vec<DVec2>),
    Knob {
        at: DVec2,
        facing: bool,
    },
}

impl Figure {
    fn distance(&self, to: DVec2) -> f64 {
        match self {
            Self::Arrow([tail, tip]) => segment_distance(*tail, *tip, to),
            Self::Curve(points) => {
                points.windows(2).map(|pair| segment_distance(pair[0], pair[1], to)).fold(f64::MAX, f64::min)
            }
            // Where two grips coincide, the one that faces the camera wins.
            Self::Knob { at, facing } => at.distance(to) + if *facing { 0.0 } else { 2.0 },
            Self::Patch(corners) => {
                let sides = [0, 1, 2, 3]
                    .map(|side| (corners[(side + 1) % 4] - corners[side]).perp_dot(to - corners[side]) > 0.0);
                if sides == [sides[0]; 4] { REACH / 2.0 } else { f64::MAX }
            }
        }
    }

    /// A point that is sure to be on it.
    pub(crate) fn spot(&self) -> DVec2 {
        match self {
            Self::Arrow([tail, tip]) => tail.lerp(*tip, 0.8),
            Self::Patch(corners) => corners.iter().sum::<DVec2>() / 4.0,
            Self::Curve(points) => points[points.len() * 2 / 5],
            Self::Knob { at, .. } => *at,
        }
    }
}

/// Where the gizmo stands, and its axes.
pub(crate) fn gizmo_pose(cx: &Context) -> Option<Pose> {
    let primary =
        cx.level().get(cx.selection().primary()?).filter(|it| cx.selection().len() > 1 || !it.is_placeless())?;
    let authored = cx.level().world_pose(primary.id);
    let posed = cx.timeline.posing.get(primary.id).map(|it| it.pose);
    let own = posed.unwrap_or(authored);
    let is_one_object = cx.selection().len() == 1 && primary.group.is_none();
    Some(Pose {
        translation: if let Some(middle) = middle_of_elements(cx) {
            middle
        } else if is_one_object {
            own.point(primary.components().joint.unwrap_or_default().pivot)
        } else {
            snapped_centre(cx).map(|centre| posed.map_or(centre, |own| (own * authored.inverse()).point(centre)))?
        },
        rotation: if cx.preferences.local_axes {
            own.rotation
        } else {
            cx.elevation.work_plane.unwrap_or_default().rotation
        },
    })
}

/// As [`gizmo_pose`], on the pivot if one has been placed.
pub(crate) fn turning_pose(cx: &Context) -> Option<Pose> {
    gizmo_pose(cx).map(|pose| Pose { translation: cx.pivot.unwrap_or(pose.translation), ..pose })
}

pub(crate) type Handles = Vec<(Handle, Figure)>;

pub(crate) fn handle_at(handles: Handles, at: DVec2) -> Option<Handle> {
    let distances = handles
        .into_iter()
        .map(|(handle, figure)| (handle, figure.distance(at) - if handle == Handle::Wire { 5.0 } else { 0.0 }));
    distances.filter(|(_, distance)| *distance <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
}

pub(crate) fn rotate_gizmo(view: &View, pose: Pose) -> Handles {
    (0..3).filter_map(|axis| Some((Handle::Ring(axis), ring(view, pose, axis)?))).collect()
}

pub(crate) fn move_gizmo(view: &View, pose: Pose) -> Handles {
    let (origin, sight) = (pose.translation, view.sight_line(pose.translation));
    let reach = |offset: DVec3| view.project(origin + offset * GIZMO_RADIUS * view.pixel_at(origin));
    let plane = |axis: usize| {
        let [u, v] = [1, 2].map(|turn| pose.axis((axis + turn) % 3));
        let [a, b, c, d] = [(0.28, 0.28), (0.54, 0.28), (0.54, 0.54), (0.28, 0.54)].map(|(x, y)| reach(u * x + v * y));
        let is_open = sight.dot(pose.axis(axis)).abs() > 0.2;
        is_open.then_some((Handle::Plane(axis), Figure::Patch([a?, b?, c?, d?])))
    };
    let arrow = |axis: usize| {
        let figure = Figure::Arrow([reach(pose.axis(axis) * 0.16)?, reach(pose.axis(axis))?]);
        (!is_end_on(view, origin, pose.axis(axis))).then_some((Handle::Axis(axis), figure))
    };
    (0..3).filter_map(plane).chain((0..3).filter_map(arrow)).collect()
}

pub(crate) fn scale_gizmo(view: &View, pose: Pose) -> Handles {
    let levers = move_gizmo(view, pose).into_iter().filter_map(|(handle, figure)| match handle {
        Handle::Axis(axis) => Some((Handle::Lever(Some(axis)), figure)),
        _ => None,
    });
    levers
        .chain(view.project(pose.translation).map(|at| (Handle::Lever(None), Figure::Knob { at, facing: true })))
        .collect()
}

/// The half of a ring that faces the camera, or all of one that is seen face on.
fn ring(view: &View, pose: Pose, axis: usize) -> Option<Figure> {
    const SEGMENTS: u32 = 48;
    let (origin, normal, toward_camera) = (pose.translation, pose.axis(axis), -view.sight_line(pose.translation));
    let nearest = toward_camera.reject_from_normalized(normal).normalize_or(pose.axis((axis + 1) % 3));
    let sweep = if toward_camera.dot(normal).abs() > 0.9 { TAU } else { TAU * 0.56 };
    let points = (0..=SEGMENTS).map(|step| {
        let turn = DQuat::from_axis_angle(normal, sweep * (f64::from(step) / f64::from(SEGMENTS) - 0.5));
        view.project(origin + turn * nearest * GIZMO_RADIUS * view.pixel_at(origin))
    });
    points.collect::<Option<_>>().map(Figure::Curve)
}

pub(crate) fn operation_arrow(view: &View, origin: DVec3, normal: DVec3) -> Option<Figure> {
    let tail = view.project(origin)?;
    let along = view.project(origin + normal * view.pixel_at(origin))? - tail;
    let direction = if is_end_on(view, origin, normal) { DVec2::NEG_Y } else { along.normalize_or(DVec2::NEG_Y) };
    Some(Figure::Arrow([tail, tail + direction * ARROW_LENGTH]))
}

/// One on each side of a box whose centre is at `pose`.
pub(crate) fn grips(view: &View, pose: Pose, size: DVec3, handle: impl Fn(Side) -> Handle) -> Handles {
    if size.max_element() < SMALLEST_GRIPPED * view.pixel_at(pose.translation) {
        return Vec::new();
    }
    let grip = |side: Side| {
        let (centre, normal) = (pose.point(side.normal() * size / 2.0), pose.rotation * side.normal());
        let figure = Figure::Knob { at: view.project(centre)?, facing: view.sight_line(centre).dot(normal) < 1e-6 };
        // In a plan or elevation, the middle of a solid is for moving it.
        let is_in_the_way = view.viewpoint().orthographic && is_end_on(view, centre, normal);
        (!is_in_the_way).then_some((handle(side), figure))
    };
    Side::ALL.into_iter().filter_map(grip).collect()
}
