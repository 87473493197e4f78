//! The cells that the level is divided into, which follow from the player's size.

use blockyard_geometry::Bounds;
use blockyard_level::Player;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles as _};

/// Cells along a side of a tile.
pub(crate) const TILE: i32 = 64;
/// Cells that the body reaches past the one that it stands in.
pub(crate) const REACH: i32 = 2;
/// Layers from the sole to the crown. Recast holds a clearance in a byte.
const LAYERS: f64 = 240.0;
pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The cells that the body covers, from the one that it stands in.
pub(crate) fn footprint() -> impl Iterator<Item = IVec2> {
    let square = (-REACH..=REACH).flat_map(|z| (-REACH..=REACH).map(move |x| IVec2::new(x, z)));
    square.filter(|offset| offset.abs().min_element() < REACH)
}

/// A cell's middle is at a whole multiple of its side, so that walls on the editor's grid spoil only one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Grid {
    pub(crate) player: Player,
    /// Metres. Five cells are just wider than the player.
    pub(crate) cell: f64,
    pub(crate) layer: f64,
    /// These three are in layers.
    pub(crate) standing: i32,
    pub(crate) crouched: i32,
    pub(crate) climb: i32,
}

impl Grid {
    pub(crate) fn new(player: Player) -> Self {
        let (cell, layer) = (player.radius / 2.4, player.height / LAYERS);
        // A floor is rounded up, and a ceiling down.
        let [standing, crouched] = [player.height, player.crouched_height].map(|it| (it / layer).round() as i32 - 2);
        let climb = (player.step / layer).round().max(cell * player.slope.to_radians().tan().min(2.0) / layer + 1.0);
        Self { player, cell, layer, standing, crouched, climb: climb.min(LAYERS) as i32 }
    }

    pub(crate) fn cell_at(&self, at: DVec2) -> IVec2 {
        (at / self.cell).round().clamp(DVec2::splat(-5e8), DVec2::splat(5e8)).as_ivec2()
    }

    pub(crate) fn middle(&self, cell: IVec2) -> DVec2 {
        cell.as_dvec2() * self.cell
    }

    pub(crate) fn height(&self, floor: i32) -> f64 {
        (f64::from(floor) - 0.5) * self.layer
    }

    pub(crate) fn layer_at(&self, height: f64) -> i32 {
        (height / self.layer + 0.5).round() as i32
    }

    pub(crate) fn point(&self, cell: IVec2, floor: i32) -> DVec3 {
        at_height(self.middle(cell), self.height(floor))
    }

    /// The first and the last tile that something in `bounds` bears on.
    pub(crate) fn tiles_near(&self, bounds: Bounds) -> [IVec2; 2] {
        [self.cell_at(bounds.min.xz()) - REACH - 1, self.cell_at(bounds.max.xz()) + REACH + 1].map(tile_of)
    }

    /// All that bears on a tile.
    pub(crate) fn region(&self, tile: IVec2) -> Bounds {
        let [min, max] = [tile * TILE - REACH - 1, (tile + 1) * TILE + REACH].map(|cell| self.middle(cell));
        Bounds { min: at_height(min, -1e7), max: at_height(max, 1e7) }
    }
}

pub(crate) fn tile_of(cell: IVec2) -> IVec2 {
    cell >> TILE.ilog2()
}

pub(crate) fn at_height(at: DVec2, height: f64) -> DVec3 {
    DVec3::new(at.x, height, at.y)
}

/// Row by row, with both ends.
pub(crate) fn between([first, last]: [IVec2; 2]) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}
