use blockyard_level::Side;
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::prism::Prism;

pub(super) fn mesh(size: DVec3) -> Mesh {
    let half = DVec2::new(size.y, size.z) / 2.0;
    let outline = vec![-half, half.with_y(-half.y), half.with_x(-half.x)];
    Prism::fanned(0, outline)
        .mesh(size, |_, normal| if normal.y > 0.0 { Side::PosY } else { Side::toward(normal) }.into())
}
