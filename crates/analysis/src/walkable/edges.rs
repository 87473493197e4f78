//! The ways from one patch to another: across a side that they share, or through the air.

use blockyard_level::EntityId;
use glam::{DVec2, DVec3, IVec2};

use crate::walkable::grid::{Grid, tile_of};
use crate::walkable::tile::{Space, Tile};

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

    pub(super) fn step_to(&self, cell: IVec2, from: i32) -> Option<Node> {
        self.floors(cell).find(|(_, floor)| (floor - from).abs() <= self.grid.climb).map(|(node, _)| node)
    }
}
