//! The ways from one patch to another: across a side that they share, or through the air.

use blockyard_level::EntityId;
use glam::{DVec2, DVec3, IVec2};

use crate::walkable::grid::{Grid, SIDES, TILE, tile_of};
use crate::walkable::leaps::Leaper;
use crate::walkable::tile::{Patch, Space, Tile};

/// Cells between the places along an edge that are leapt from.
const SPACING: i32 = 4;

/// A patch, by the place of its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node {
    pub(crate) tile: u32,
    pub(crate) patch: u16,
}

/// How a part of a route is covered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Walk,
    Crouch,
    /// Across a platform, which must be at this stop.
    Board(EntityId, DVec3),
    Drop,
    Jump,
    RunningJump,
    Climb,
    Ride(EntityId),
    /// With where to head until it acts.
    Teleport(DVec3),
    Launch(DVec3),
}

#[derive(Clone, Copy)]
pub(crate) struct Portal {
    pub(crate) to: Node,
    pub(crate) ends: [DVec2; 2],
}

/// A way that is no walk, and takes the same time at any pace.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) to: Node,
    pub(crate) ends: [DVec3; 2],
    pub(crate) way: Way,
    pub(crate) seconds: f64,
}

/// Of one patch.
#[derive(Default)]
pub(crate) struct Edges {
    pub(crate) portals: Vec<Portal>,
    pub(crate) links: Vec<Link>,
}

/// A tile and the eight around it, which is as far as a leap goes.
pub(crate) struct Surroundings<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) key: IVec2,
    pub(crate) tiles: [Option<(u32, &'a Tile)>; 9],
}

impl Surroundings<'_> {
    fn tile_at(&self, cell: IVec2) -> Option<(u32, &Tile)> {
        let offset = tile_of(cell) - self.key + 1;
        self.tiles[(offset.y * 3 + offset.x) as usize]
    }

    /// The lowest space in a cell whose ceiling is over this layer.
    pub(crate) fn space_at(&self, cell: IVec2, layer: i32) -> Space {
        self.tile_at(cell).and_then(|(_, tile)| tile.spaces(cell).find(|it| it.ceiling > layer)).unwrap_or(Space::VOID)
    }

    /// Where one can stand in a cell.
    pub(crate) fn floors(&self, cell: IVec2) -> impl Iterator<Item = (Node, i32)> {
        let of_tile = move |(place, tile)| {
            Tile::spaces(tile, cell).filter_map(move |it| Some((Node { tile: place, patch: it.patch()? }, it.floor)))
        };
        self.tile_at(cell).into_iter().flat_map(of_tile)
    }

    fn step_to(&self, cell: IVec2, from: i32) -> Option<Node> {
        self.floors(cell).find(|(_, floor)| (floor - from).abs() <= self.grid.climb).map(|(node, _)| node)
    }

    pub(crate) fn edges(&self, tile: &Tile, patch: u16) -> Edges {
        const { assert!(Leaper::FARTHEST + 3 < TILE) };
        let (Patch { first, last, ground }, mut edges) = (tile.patches[usize::from(patch)], Edges::default());
        let mut leaper = Leaper::new(self);
        for out in SIDES {
            let (along, start) = (out.perp().abs(), IVec2::select(out.cmpgt(IVec2::ZERO), last, first));
            let cells = (0..=(last - first).dot(along)).map(|place| start + along * place);
            let side = Vec::from_iter(cells.map(|cell| (cell, self.step_to(cell + out, tile.floor(patch, cell)))));
            for run in side.chunk_by(|a, b| a.1 == b.1) {
                if let Some(to) = run[0].1 {
                    let ends = [(run[0].0, -along), (run[run.len() - 1].0, along)];
                    let ends = ends.map(|(cell, beyond)| self.grid.middle(cell) + self.grid.middle(out + beyond) / 2.0);
                    edges.portals.push(Portal { to, ends });
                } else if !ground.is_low {
                    let is_spaced = |cell: &IVec2| cell.dot(along) % SPACING == 0;
                    let mut cells = Vec::from_iter(run.iter().map(|it| it.0).filter(is_spaced));
                    cells.extend((cells.is_empty() && run.len() > 1).then(|| run[run.len() / 2].0));
                    cells
                        .into_iter()
                        .for_each(|cell| leaper.leap(cell, tile.floor(patch, cell), out, 0.0, &mut edges.links));
                }
            }
            let slant = out + out.perp();
            let corner = IVec2::select(slant.cmpgt(IVec2::ZERO), last, first);
            let floor = tile.floor(patch, corner);
            let is_spaced = corner.x % SPACING == 0 || (last - first).min_element() >= SPACING;
            if is_spaced
                && !ground.is_low
                && [out, out.perp()].iter().all(|side| self.step_to(corner + side, floor).is_none())
            {
                leaper.leap(corner, floor, slant, 0.0, &mut edges.links);
            }
        }
        edges
    }
}
