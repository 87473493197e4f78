//! Recast's part: from the triangles near a tile to the floors in each cell, and those that are clear of all edges.

use blockyard_geometry::Bounds;
use blockyard_level::Progress;
use glam::{DVec3, IVec2, Vec3};
use rerecast::{Aabb3d, AreaType, Heightfield, HeightfieldBuilder};

use crate::walkable::grid::{Grid, REACH, TILE, between, footprint};

/// Cells along a side of a tile with its border.
const SIDE: i32 = TILE + 2 * REACH;
/// Layers from a tile's lowest floor to its highest. Recast counts the floors of a cell in a byte.
const TALLEST: i32 = 60_000;
/// Layers within which two tops are one floor.
const FLUSH: u16 = 2;
pub(crate) const OPEN_SKY: u16 = u16::MAX;

/// The greater wins where two are flush.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Footing {
    Steep,
    Firm,
    Platform,
}

/// The air between a floor and a ceiling, in layers over the tile's base. With nothing under it, its floor is zero.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub(crate) floor: u16,
    pub(crate) ceiling: u16,
    pub(crate) footing: Footing,
    /// Recast has found standing room all around it.
    is_clear: bool,
}

pub(crate) struct Voxels {
    pub(crate) base: i32,
    starts: Vec<usize>,
    gaps: Vec<Gap>,
}

fn place(cell: IVec2) -> usize {
    ((cell.y + REACH) * SIDE + cell.x + REACH) as usize
}

impl Voxels {
    /// `None` where there are no triangles.
    pub(crate) async fn of(
        grid: &Grid,
        tile: IVec2,
        mut triangles: Vec<([DVec3; 3], Footing)>,
        progress: &Progress,
    ) -> Option<Self> {
        let heights = |least: Footing| Bounds::around(triangles.iter().filter(|it| it.1 >= least).flat_map(|it| it.0));
        let (all, floors) = (heights(Footing::Steep)?, heights(Footing::Firm));
        let lowest = floors.filter(|_| all.size().y > f64::from(TALLEST) * grid.layer).unwrap_or(all).min.y;
        let base = (lowest / grid.layer).floor() as i32 - 2;
        let aabb = Aabb3d { min: Vec3::ZERO, max: Vec3::new(SIDE as f32, TALLEST as f32, SIDE as f32) };
        let mut field = HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 }.build().ok()?;
        let (scale, corner) = (DVec3::new(grid.cell, grid.layer, grid.cell), (tile * TILE - REACH).as_dvec2() - 0.5);
        // No corner lies on the border of a cell, so that rounding cannot put it in both.
        let in_cells = |point: DVec3| {
            (((point / scale - DVec3::new(corner.x, base.into(), corner.y)) * 64.0).round() + 0.5) / 64.0
        };
        // A floor that came after a wall would make the wall's top one too.
        triangles.sort_by_key(|(_, footing)| *footing == Footing::Steep);
        for some in triangles.chunks(32) {
            for (corners, footing) in some {
                field
                    .rasterize_triangle(corners.map(|it| in_cells(it).as_vec3a()), AreaType(*footing as u8), FLUSH)
                    .ok()?;
            }
            progress.advance(0.0).await;
        }
        field.filter_low_hanging_walkable_obstacles(grid.climb as u16);
        let mut voxels = Self::gaps_of(&field, base, grid);
        progress.advance(0.0).await;
        voxels.mark_clear(field, grid);
        Some(voxels)
    }

    fn gaps_of(field: &Heightfield, base: i32, grid: &Grid) -> Self {
        let (mut starts, mut gaps) = (vec![0], Vec::new());
        for first in &field.spans {
            let mut gap = Gap { floor: 0, ceiling: OPEN_SKY, footing: Footing::Steep, is_clear: false };
            for span in std::iter::successors(first.map(|key| field.span(key)), |it| Some(field.span(it.next?))) {
                if gap.floor == 0 || i32::from(span.min) - i32::from(gap.floor) >= grid.crouched {
                    gaps.push(Gap { ceiling: span.min, ..gap });
                }
                (gap.floor, gap.footing) =
                    (span.max, [Footing::Steep, Footing::Firm, Footing::Platform][usize::from(span.area.0)]);
            }
            gaps.push(gap);
            starts.push(gaps.len());
        }
        Self { base, starts, gaps }
    }

    fn mark_clear(&mut self, mut field: Heightfield, grid: &Grid) {
        field.filter_walkable_low_height_spans(grid.standing as u16);
        // It refuses more than 62 floors in a cell. Then each is looked at as one near an edge is.
        let Ok(mut compact) = field.into_compact(grid.standing as u16, grid.climb as u16) else { return };
        compact.erode_walkable_area(REACH as u16);
        for place in between([IVec2::ZERO, IVec2::splat(TILE - 1)]).map(place) {
            for span in compact.cells[place].index_range().filter(|span| compact.areas[*span].is_walkable()) {
                let gaps = self.gaps[self.starts[place]..self.starts[place + 1]].iter_mut();
                gaps.filter(|gap| gap.floor == compact.spans[span].y).for_each(|gap| gap.is_clear = true);
            }
        }
    }

    /// From the lowest up. The cell counts from the tile's first.
    pub(crate) fn gaps(&self, cell: IVec2) -> &[Gap] {
        &self.gaps[self.starts[place(cell)]..self.starts[place(cell) + 1]]
    }

    /// Layers of room for a body that stands in a gap. Recast keeps clear of drops too, where the player can stand on the very edge.
    pub(crate) fn headroom(&self, grid: &Grid, cell: IVec2, gap: Gap) -> i32 {
        if gap.is_clear {
            return grid.standing;
        }
        let own = i32::from(gap.floor);
        let (mut floor, mut firm, mut ceiling) = (own, own, i32::from(gap.ceiling));
        for offset in footprint() {
            let beside = self.gaps(cell + offset).iter().find(|it| i32::from(it.ceiling) >= own + grid.crouched);
            let Some(beside) = beside.filter(|it| i32::from(it.floor) <= own + grid.climb) else { return 0 };
            (floor, ceiling) = (floor.max(beside.floor.into()), ceiling.min(beside.ceiling.into()));
            firm = if beside.footing == Footing::Steep { firm } else { firm.max(beside.floor.into()) };
        }
        // The body rests on the highest that is under it.
        if floor > firm + i32::from(FLUSH) { 0 } else { ceiling - floor }
    }
}
