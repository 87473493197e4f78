//! Where the player can stand, in tiles, and the ways between those places.

mod edges;
mod fixtures;
mod grid;
mod leaps;
mod linking;
mod straight;
mod tile;
mod transport;
mod voxels;

use std::cell::OnceCell;
use std::rc::Rc;

use blockyard_geometry::{Body, Bounds, FloorQuad};
use blockyard_level::Progress;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles as _};
use rustc_hash::{FxHashMap, FxHashSet};

use self::edges::Surroundings;
pub use self::edges::Way;
pub(crate) use self::edges::{Edges, Link, Node};
use self::fixtures::Fixtures;
pub(crate) use self::fixtures::{Effect, colliders_at, touches};
pub(crate) use self::grid::at_height;
use self::grid::{Grid, between, tile_of};
pub(crate) use self::straight::nearest_on;
use self::tile::{Contents, Tile};
pub(crate) use self::tile::{Ground, Patch};
use crate::Snapshot;
use crate::snapshot::collides;

/// Along a side of the square that is looked at, in a level that has more tiles than it.
const WIDEST: i32 = 64;

/// A tile with what follows from it.
#[derive(Clone, Default)]
struct Slot {
    tile: Rc<Tile>,
    edges: Rc<[Edges]>,
    /// For drawing, with their patches.
    flats: Rc<OnceCell<Vec<(u16, FloorQuad)>>>,
    /// How many patches the tiles before it have.
    first: usize,
}

pub struct Walkable {
    pub(crate) snapshot: Rc<Snapshot>,
    pub(crate) grid: Grid,
    pub(crate) fixtures: Fixtures,
    /// The first tile that is looked at, and the last.
    covered: [IVec2; 2],
    is_partial: bool,
    places: FxHashMap<IVec2, u32>,
    slots: Vec<Slot>,
    transport: FxHashMap<Node, Vec<Link>>,
    remade: usize,
}

impl Walkable {
    /// It takes from an `earlier` one every tile that the difference does not touch.
    pub async fn new(snapshot: Rc<Snapshot>, earlier: Option<&Self>, progress: &Progress) -> Self {
        let (grid, fixtures) = (Grid::new(snapshot.player()), Fixtures::of(&snapshot));
        let earlier = earlier.filter(|it| it.grid == grid);
        let (places, slots) = earlier.map(|it| (it.places.clone(), it.slots.clone())).unwrap_or_default();
        let (covered, is_partial) = tiles_to_cover(&snapshot, &fixtures, &grid);
        let mut new = Self {
            snapshot,
            grid,
            fixtures,
            covered,
            is_partial,
            places,
            slots,
            transport: FxHashMap::default(),
            remade: 0,
        };
        let (stale, mut relinked) = (new.stale_tiles(earlier), FxHashSet::default());
        for &key in &stale {
            let place = new.places.get(&key).map(|place| *place as usize);
            let contents =
                Some(Contents::of(&new.snapshot, &new.fixtures, &grid, key)).filter(|_| is_within(key, covered));
            if place.map(|place| new.slots[place].tile.hash) != Some(contents.as_ref().map_or(0, Contents::hash)) {
                let tile = if let Some(contents) = contents {
                    Tile::new(&grid, key, contents, progress).await
                } else {
                    Tile::default()
                };
                if place.is_some() || !tile.is_empty() {
                    let place = *new.places.entry(key).or_insert(new.slots.len() as u32) as usize;
                    new.slots.resize_with(new.slots.len().max(place + 1), Slot::default);
                    (new.slots[place], new.remade) = (Slot { tile: tile.into(), ..Slot::default() }, new.remade + 1);
                    relinked.extend(between([key - 1, key + 1]));
                }
            }
            progress.advance(0.8 / stale.len() as f64).await;
        }
        for key in &relinked {
            let Some(place) = new.places.get(key).map(|place| *place as usize) else { continue };
            let (around, tile, mut edges) = (new.surroundings(*key), &new.slots[place].tile, Vec::new());
            for patch in 0..tile.patches.len() as u16 {
                edges.push(around.edges(tile, patch));
                if patch % 16 == 15 {
                    progress.advance(0.0).await;
                }
            }
            new.slots[place].edges = edges.into();
            progress.advance(0.2 / relinked.len() as f64).await;
        }
        new.slots.iter_mut().fold(0, |first, slot| {
            slot.first = first;
            first + slot.tile.patches.len()
        });
        new.transport_links().into_iter().for_each(|(node, link)| new.transport.entry(node).or_default().push(link));
        new
    }

    fn stale_tiles(&self, earlier: Option<&Self>) -> Vec<IVec2> {
        let Some(earlier) = earlier else { return between(self.covered).collect() };
        let mut stale = FxHashSet::default();
        for (one, other) in [(self, earlier), (earlier, self)] {
            let is_kept = |id, body: &Body| {
                other.snapshot.scene.body(id).is_some_and(|it| it.collides_as(body))
                    && one.fixtures.absent.contains(&id) == other.fixtures.absent.contains(&id)
            };
            let bodies = one.snapshot.scene.bodies().filter(|(id, body)| collides(body) && !is_kept(*id, body));
            let kept = FxHashSet::from_iter(other.fixtures.zones.iter().map(|it| it.key()));
            let zones = one
                .fixtures
                .zones
                .iter()
                .filter(|it| !kept.contains(&it.key()))
                .map(|it| it.bounds.grown(2.0 * self.grid.player.radius));
            stale.extend(bodies.map(|(_, body)| body.bounds()).chain(zones).flat_map(|bounds| one.tiles_near(bounds)));
            stale.extend(between(one.covered).filter(|key| !is_within(*key, other.covered)));
        }
        stale.into_iter().collect()
    }

    fn tiles_near(&self, bounds: Bounds) -> impl Iterator<Item = IVec2> + use<> {
        let [first, last] = self.grid.tiles_near(bounds);
        between([first.max(self.covered[0]), last.min(self.covered[1])])
    }

    fn surroundings(&self, key: IVec2) -> Surroundings<'_> {
        let tiles = std::array::from_fn(|place| {
            let place = *self.places.get(&(key + IVec2::new(place as i32 % 3, place as i32 / 3) - 1))?;
            Some((place, &*self.slots[place as usize].tile))
        });
        Surroundings { grid: &self.grid, key, tiles }
    }

    pub fn snapshot(&self) -> &Rc<Snapshot> {
        &self.snapshot
    }

    /// How many tiles it did not take from the earlier one.
    pub fn tiles_remade(&self) -> usize {
        self.remade
    }

    /// A sentence, if the level is too large for all of it to be looked at.
    pub fn shortfall(&self) -> Option<String> {
        let side = f64::from(WIDEST * grid::TILE) * self.grid.cell;
        self.is_partial
            .then(|| format!("The level is very large, so only a square of {side:.0} m around its start is looked at."))
    }

    pub(crate) fn covers(&self, point: DVec3) -> bool {
        !self.is_partial || is_within(tile_of(self.grid.cell_at(point.xz())), self.covered)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.slots.last().map_or(0, |slot| slot.first + slot.tile.patches.len())
    }

    /// Below [`Self::node_count`].
    pub(crate) fn number(&self, node: Node) -> usize {
        self.slots[node.tile as usize].first + usize::from(node.patch)
    }

    fn nodes_in(&self, tile: u32) -> impl Iterator<Item = Node> + use<> {
        (0..self.slots[tile as usize].tile.patches.len() as u16).map(move |patch| Node { tile, patch })
    }

    /// Those that are in `bounds`, or over or under it.
    pub(crate) fn nodes_near(&self, bounds: Bounds) -> impl Iterator<Item = Node> {
        let [first, last] = [bounds.min, bounds.max].map(|corner| self.grid.cell_at(corner.xz()));
        let all = self.tiles_near(bounds).filter_map(|key| self.places.get(&key)).flat_map(|tile| self.nodes_in(*tile));
        all.filter(move |node| self.patch(*node).first.cmple(last).all() && self.patch(*node).last.cmpge(first).all())
    }

    pub(crate) fn patch(&self, node: Node) -> &Patch {
        &self.slots[node.tile as usize].tile.patches[usize::from(node.patch)]
    }

    pub(crate) fn edges(&self, node: Node) -> &Edges {
        &self.slots[node.tile as usize].edges[usize::from(node.patch)]
    }

    pub(crate) fn transport_from(&self, node: Node) -> &[Link] {
        self.transport.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Whether anything gets the player further than running would.
    pub(crate) fn has_shortcuts(&self) -> bool {
        self.transport
            .values()
            .flatten()
            .any(|it| it.ends[0].xz().distance(it.ends[1].xz()) > it.seconds * self.grid.player.walk_speed)
    }

    pub(crate) fn middle(&self, node: Node) -> DVec2 {
        self.grid.middle(self.patch(node).first + self.patch(node).last) / 2.0
    }

    /// Square metres.
    pub(crate) fn area(&self, node: Node) -> f64 {
        self.grid.middle(self.patch(node).last - self.patch(node).first + 1).element_product()
    }

    /// The place on a patch that is nearest to `at`, no further out than the middles of its cells.
    pub(crate) fn point_in(&self, node: Node, at: DVec2) -> DVec3 {
        let at = at.clamp(self.grid.middle(self.patch(node).first), self.grid.middle(self.patch(node).last));
        at_height(at, self.grid.height(self.slots[node.tile as usize].tile.floor(node.patch, self.grid.cell_at(at))))
    }

    /// The floor at `at` that is a step or less from a height.
    pub(crate) fn step_to(&self, at: DVec2, height: f64) -> Option<(Ground, f64)> {
        let (cell, from) = (self.grid.cell_at(at), self.grid.layer_at(height));
        let tile = &self.slots[*self.places.get(&tile_of(cell))? as usize].tile;
        let space = tile.spaces(cell).find(|it| (it.floor - from).abs() <= self.grid.climb)?;
        Some((tile.patches[usize::from(space.patch()?)].ground, self.grid.height(space.floor)))
    }

    /// Where to stand for a point: on the floor under it, or else within `reach` of that.
    pub(crate) fn nearest(&self, point: DVec3, reach: f64) -> Option<(Node, DVec3)> {
        let cost = |spot: DVec3| spot.xz().distance(point.xz()) + (spot.y - point.y).max((point.y - spot.y) / 8.0);
        let spots =
            self.nodes_near(Bounds::point(point).grown(reach)).map(|node| (node, self.point_in(node, point.xz())));
        spots.filter(|(_, spot)| spot.y <= point.y + reach).min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)))
    }

    /// Where someone who is let go at a point comes to stand.
    pub(crate) fn landing_under(&self, point: DVec3) -> Option<(Node, DVec3)> {
        self.nearest(self.snapshot.floor_under(point).map_or(point, |(_, floor)| floor), 3.0 * self.grid.player.radius)
    }

    /// The floor as quads of a metre or less, a tile at a time.
    pub(crate) fn flats(&self) -> impl Iterator<Item = impl Iterator<Item = (Node, FloorQuad)>> {
        self.slots.iter().zip(0..).map(|(Slot { tile, flats, .. }, place)| {
            let quad = |patch, [first, last]: [IVec2; 2]| {
                let floors =
                    [first, first.with_x(last.x), first.with_y(last.y), last].map(|cell| tile.floor(patch, cell));
                let corner = at_height(self.grid.middle(first) - self.grid.cell / 2.0, self.grid.height(floors[0]));
                let heights = floors.map(|floor| (f64::from(floor - floors[0]) * self.grid.layer) as f32);
                (patch, FloorQuad { corner, size: self.grid.middle(last - first + 1), heights, ..FloorQuad::default() })
            };
            let patches = 0..tile.patches.len() as u16;
            let all = flats.get_or_init(|| {
                patches.flat_map(|patch| tile.flats(patch).into_iter().map(move |it| quad(patch, it))).collect()
            });
            all.iter().map(move |&(patch, quad)| (Node { tile: place, patch }, quad))
        })
    }
}

fn is_within(key: IVec2, [first, last]: [IVec2; 2]) -> bool {
    key.cmpge(first).all() && key.cmple(last).all()
}

/// And whether that leaves some of the level out.
fn tiles_to_cover(snapshot: &Snapshot, fixtures: &Fixtures, grid: &Grid) -> ([IVec2; 2], bool) {
    let colliders = snapshot.scene.bodies().filter(|(_, body)| collides(body)).map(|(_, body)| body.bounds());
    let Some(bounds) = colliders.reduce(Bounds::union) else { return ([IVec2::ZERO; 2], false) };
    // A platform may leave the bounds that it is drawn in.
    let [first, last] = grid.tiles_near(fixtures.zones.iter().map(|it| it.bounds).fold(bounds, Bounds::union));
    if (last - first + 1).as_dvec2().element_product() <= f64::from(WIDEST * WIDEST) {
        return ([first, last], false);
    }
    let centre = snapshot.starts().first().map_or(bounds.centre(), |id| snapshot.level.world_pose(*id).translation);
    let middle = tile_of(grid.cell_at(centre.xz())).clamp(first, last);
    ([(middle - WIDEST / 2).max(first), (middle + WIDEST / 2 - 1).min(last)], true)
}
