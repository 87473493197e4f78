//! Shapes that are one outline drawn out along an axis.

use std::f64::consts::{PI, TAU};

use blockyard_level::{Arch, Face};
use glam::{DVec2, DVec3};

use crate::Mesh;

/// Outlines for the axes X, Y and Z are in (Y, Z), (Z, X) and (X, Y), and run counter-clockwise.
struct Prism {
    axis: usize,
    outline: Vec<DVec2>,
    /// The end, as fans of the outline's corners.
    fans: Vec<Vec<u32>>,
}

impl Prism {
    /// One whose whole outline can be seen from its first corner.
    fn fanned(axis: usize, outline: Vec<DVec2>) -> Self {
        Self { axis, fans: vec![(0..outline.len() as u32).collect()], outline }
    }

    /// `face_of` names the side that a strip with some outward normal belongs to.
    fn mesh(self, size: DVec3, face_of: impl Fn(DVec3) -> Face) -> Mesh {
        let (Self { axis, outline, fans }, mut mesh) = (self, Mesh::default());
        let lift = |at: DVec2| DVec3::AXES[(axis + 1) % 3] * at.x + DVec3::AXES[(axis + 2) % 3] * at.y;
        for end in [0.5, -0.5] {
            mesh.positions.extend(outline.iter().map(|at| lift(*at) + DVec3::AXES[axis] * size[axis] * end));
        }
        let count = outline.len() as u32;
        for (this, next) in (0..count).map(|this| (this, (this + 1) % count)) {
            let outward = lift((outline[this as usize] - outline[next as usize]).perp());
            mesh.add_polygon(&[this, this + count, next + count, next], Some(face_of(outward)));
        }
        for fan in fans {
            mesh.add_polygon(&fan, Some(Face::on_axis(axis, true)));
            let behind: Vec<_> = fan[..1].iter().chain(fan[1..].iter().rev()).map(|corner| corner + count).collect();
            mesh.add_polygon(&behind, Some(Face::on_axis(axis, false)));
        }
        mesh
    }
}

pub(super) fn ramp(size: DVec3) -> Mesh {
    let half = DVec2::new(size.y, size.z) / 2.0;
    let outline = vec![-half, half.with_y(-half.y), half.with_x(-half.x)];
    Prism::fanned(0, outline).mesh(size, |normal| if normal.y > 0.0 { Face::PosY } else { Face::toward(normal) })
}

pub(super) fn stairs(size: DVec3, steps: u32) -> Mesh {
    let whole = DVec2::new(size.y, size.z);
    let at = |rises: u32, runs: u32| (DVec2::new(rises.into(), runs.into()) / f64::from(steps) - 0.5) * whole;
    let treads = (0..steps).flat_map(|run| [at(steps - run, run), at(steps - run, run + 1)]);
    Prism::fanned(0, [at(0, 0)].into_iter().chain(treads).chain([at(0, steps)]).collect()).mesh(size, Face::toward)
}

pub(super) fn cylinder(size: DVec3, sides: u32) -> Mesh {
    // A flat side faces +Z, so every count is symmetric about X.
    let round: Vec<_> =
        (0..sides).map(|side| DVec2::from_angle((f64::from(side) + 0.5) / f64::from(sides) * TAU)).collect();
    let (low, high) = round.iter().fold((DVec2::ONE, -DVec2::ONE), |(low, high), at| (low.min(*at), high.max(*at)));
    // Rounding makes the corners that should line up do so exactly.
    let fitted = round.iter().map(|at| (((at - low) / (high - low) - 0.5) * 1e12).round() / 1e12);
    let outline = fitted.map(|at| at * DVec2::new(size.z, size.x)).collect();
    Prism::fanned(1, outline).mesh(size, |normal| Face::toward(normal * size * DVec3::new(1.0, 1.0, 1.001)))
}

pub(super) fn arch(size: DVec3, Arch { thickness, sides, .. }: Arch) -> Mesh {
    let half = size.truncate() / 2.0;
    let inside = half - thickness;
    let rise = inside.x.min(size.y - thickness);
    let on_curve = |side: u32| {
        // With an odd count the crown is a flat side, which is lifted to leave the same thickness.
        let crown = (f64::from(sides / 2) / f64::from(sides) * PI).sin();
        let unit = DVec2::from_angle(f64::from(side.min(sides - side)) / f64::from(sides) * PI);
        let across = if 2 * side == sides { 0.0 } else { unit.x.copysign(f64::from(2 * side) - f64::from(sides)) };
        DVec2::new(across * inside.x, inside.y - rise * (1.0 - unit.y / crown))
    };
    let mut opening: Vec<_> = (0..=sides).map(on_curve).collect();
    if opening[0].y > 1e-6 - half.y {
        opening = [vec![DVec2::new(-inside.x, -half.y)], opening, vec![DVec2::new(inside.x, -half.y)]].concat();
    } else {
        (opening[0].y, opening[sides as usize].y) = (-half.y, -half.y);
    }
    // The outline runs from the top right corner, down the left side, through the opening and back.
    let outline = [vec![half, half.with_x(-half.x), -half], opening, vec![half.with_y(-half.y)]].concat();
    let end = outline.len() as u32;
    let (left_crown, right_crown) = (end.div_ceil(2), (end + 2) / 2);
    let right = [0].into_iter().chain(right_crown..end).collect();
    let middle = [0, 1].into_iter().chain(left_crown..=right_crown).collect();
    Prism { axis: 2, outline, fans: vec![(1..=left_crown).collect(), middle, right] }.mesh(size, Face::toward)
}
