use std::f64::consts::PI;

use blockyard_level::{Arch, Side};
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::prism::Prism;

pub(super) fn mesh(size: DVec3, Arch { thickness, sides }: Arch) -> Mesh {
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
    Prism { axis: 2, outline, fans: vec![(1..=left_crown).collect(), middle, right] }
        .mesh(size, |_, normal| Side::toward(normal).into())
}
