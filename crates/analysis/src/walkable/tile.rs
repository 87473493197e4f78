//! A square of the walkable area: the air in each of its cells, and its floors as rectangles.

use std::hash::{Hash as _, Hasher as _};

use blockyard_geometry::{Body, Bounds, Collision};
use blockyard_level::{EntityId, Progress};
use glam::{DVec3, IVec2};

use crate::Snapshot;
use crate::snapshot::collides;
use crate::walkable::fixtures::{Effect, Fixtures, Zone};
use crate::walkable::grid::{Grid, TILE, between};
use crate::walkable::voxels::{Footing, Gap, OPEN_SKY, Voxels};

/// Cells along a patch. A search keeps one way into each, so larger ones would make its routes longer.
const LONGEST: i32 = 32;
/// In place of a patch.
const STEEP: u16 = u16::MAX;
const CRAMPED: u16 = u16::MAX - 1;
const FAR: i32 = i32::MAX / 4;

/// A rectangle of cells that can be walked across in any direction.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) first: IVec2,
    pub(crate) last: IVec2,
    pub(crate) ground: Ground,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ground {
    pub(crate) is_low: bool,
    pub(crate) zone: Option<(EntityId, Effect)>,
}

impl Ground {
    pub(crate) const PLAIN: Self = Self { is_low: false, zone: None };
}

/// The air between a floor and a ceiling, in layers.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub(crate) floor: i32,
    pub(crate) ceiling: i32,
    patch: u16,
}

impl Space {
    pub(crate) const VOID: Self = Self { floor: -FAR, ceiling: FAR, patch: STEEP };

    pub(crate) fn patch(self) -> Option<u16> {
        Some(self.patch).filter(|patch| *patch < CRAMPED)
    }

    pub(crate) fn is_firm(self) -> bool {
        self.patch != STEEP
    }
}

#[derive(Default)]
pub(crate) struct Tile {
    /// Of what it was made from.
    pub(crate) hash: u64,
    base: i32,
    /// Of each cell's spaces, which are a floor, a ceiling and a patch. Empty for a tile with nothing in it.
    starts: Vec<u32>,
    spaces: Vec<[u16; 3]>,
    pub(crate) patches: Vec<Patch>,
}

/// What bears on one tile.
pub(crate) struct Contents<'a> {
    triangles: Vec<([DVec3; 3], Footing)>,
    solids: Vec<&'a Body>,
    zones: Vec<&'a Zone>,
}

impl<'a> Contents<'a> {
    pub(crate) fn of(snapshot: &'a Snapshot, fixtures: &'a Fixtures, grid: &Grid, tile: IVec2) -> Self {
        let (region, mut ids, mut triangles) = (grid.region(tile), Vec::new(), Vec::new());
        snapshot.scene.search(
            |bounds| bounds.overlaps(region),
            |id, body| ids.extend((collides(body) && !fixtures.absent.contains(&id)).then_some(id)),
        );
        ids.sort_unstable();
        let bodies = ids.into_iter().filter_map(|id| snapshot.scene.body(id));
        let zones = Vec::from_iter(
            fixtures.zones.iter().filter(|it| it.bounds.grown(2.0 * grid.player.radius).overlaps(region)),
        );
        let flattest = (grid.player.slope + 0.25).to_radians().cos();
        let footing = |zone: &Zone| if zone.is_platform() { Footing::Platform } else { Footing::Firm };
        let movers = zones.iter().filter(|it| it.is_platform() || it.is_solid);
        let movers = movers.flat_map(|zone| zone.bodies.iter().map(|it| (it, footing(zone), zone.is_solid)));
        let all = Vec::from_iter(bodies.map(|it| (it, Footing::Firm, true)).chain(movers));
        for &(body, footing, is_in_way) in &all {
            for corners @ [a, b, c] in body.colliding_triangles(region.intersection(body.bounds().grown(1.0))) {
                let rise = (b - a).cross(c - a).normalize_or_zero().y;
                // A model's triangles may face either way.
                let is_floor = rise >= flattest || (-rise >= flattest && body.collision() == Collision::Triangles);

                triangles.extend(if is_floor {
                    Some((corners, footing))
                } else {
                    is_in_way.then_some((corners, Footing::Steep))
                });
            }
        }
        Self { triangles, solids: all.into_iter().filter(|it| it.2 && it.0.is_solid()).map(|it| it.0).collect(), zones }
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        self.triangles.iter().for_each(|(corners, footing)| {
            (corners.map(|it| it.to_array().map(f64::to_bits)), footing).hash(&mut hasher)
        });
        self.zones.iter().for_each(|zone| zone.key().hash(&mut hasher));
        hasher.finish()
    }

    /// `None` where nobody can stand.
    fn ground(&self, grid: &Grid, (cell, gap): (IVec2, Gap), headroom: i32, base: i32) -> Option<Ground> {
        let (feet, is_low) = (grid.point(cell, base + i32::from(gap.floor)), headroom < grid.standing);
        let has_player = |zone: &&&Zone| match zone.is_platform() {
            true => gap.footing == Footing::Platform && zone.bounds.grown(grid.cell).overlaps(Bounds::point(feet)),
            false => zone.is_touched(feet, [grid.player.radius + grid.cell / 2.0, grid.player.height]),
        };
        let zone = self.zones.iter().find(has_player).map(|it| (it.id, it.effect));
        (headroom >= grid.crouched).then_some(Ground { is_low, zone })
    }
}

fn place(cell: IVec2) -> usize {
    ((cell.y & (TILE - 1)) * TILE + (cell.x & (TILE - 1))) as usize
}

impl Tile {
    pub(crate) async fn new(grid: &Grid, key: IVec2, mut contents: Contents<'_>, progress: &Progress) -> Self {
        let (mut tile, corner) = (Self { hash: contents.hash(), ..Self::default() }, key * TILE);
        let Some(voxels) = Voxels::of(grid, key, std::mem::take(&mut contents.triangles), progress).await else {
            return tile;
        };
        let (cells, mut grounds) = (between([IVec2::ZERO, IVec2::splat(TILE - 1)]), Vec::new());
        (tile.base, tile.starts) = (voxels.base, vec![0]);
        progress.advance(0.0).await;
        for cell in cells.clone() {
            for &gap in voxels.gaps(cell) {
                let is_firm = gap.footing != Footing::Steep;
                tile.spaces.push([gap.floor, gap.ceiling, if is_firm { CRAMPED } else { STEEP }]);
                grounds.push(
                    is_firm
                        .then(|| {
                            contents.ground(grid, (corner + cell, gap), voxels.headroom(grid, cell, gap), voxels.base)
                        })
                        .flatten(),
                );
            }
            tile.starts.push(tile.spaces.len() as u32);
        }
        progress.advance(0.0).await;
        for cell in cells {
            for space in tile.range(cell) {
                let Some(ground) = grounds[space] else { continue };
                let (last, spaces) = tile.grow(grid, cell, space, &grounds);
                // Recast sees only surfaces, and so takes the inside of a solid for a room.
                let inside =
                    grid.point(corner + cell, tile.base + i32::from(tile.spaces[space][0]) + grid.crouched / 2);
                let is_buried = contents.solids.iter().any(|body| body.holds(inside));
                let patch = tile.patches.len().min(CRAMPED.into()) as u16;
                for space in spaces {
                    (grounds[space], tile.spaces[space][2]) = (None, if is_buried { CRAMPED } else { patch });
                }
                tile.patches.extend((!is_buried && patch < CRAMPED).then_some(Patch {
                    first: corner + cell,
                    last: corner + last,
                    ground,
                }));
            }
        }
        tile
    }

    /// The last cell and the spaces of a rectangle from `first`, which grows by a column and by a row in turn.
    fn grow(&self, grid: &Grid, first: IVec2, space: usize, grounds: &[Option<Ground>]) -> (IVec2, Vec<usize>) {
        let is_step =
            |from: usize, to: usize| i32::from(self.spaces[from][0].abs_diff(self.spaces[to][0])) <= grid.climb;
        let (mut last, mut all, mut fronts, mut grows) = (first, vec![space], [vec![space], vec![space]], [true; 2]);
        while grows != [false; 2] {
            for axis in [0, 1] {
                grows[axis] &= last[axis] + 1 < TILE.min(first[axis] + LONGEST);
                let start = first + IVec2::AXES[axis] * (last[axis] + 1 - first[axis]);
                let next = fronts[axis].iter().zip(0..).map(|(from, along)| {
                    let cell = start + IVec2::AXES[1 - axis] * along;
                    self.range(cell).find(|to| grounds[*to] == grounds[space] && is_step(*from, *to))
                });
                match grows[axis].then(|| next.collect::<Option<Vec<_>>>()).flatten() {
                    Some(line) if line.windows(2).all(|pair| is_step(pair[0], pair[1])) => {
                        all.extend(&line);
                        fronts[1 - axis].extend(line.last());
                        (fronts[axis], last[axis]) = (line, last[axis] + 1);
                    }
                    _ => grows[axis] = false,
                }
            }
        }
        (last, all)
    }

    fn range(&self, cell: IVec2) -> std::ops::Range<usize> {
        self.starts.get(place(cell)..place(cell) + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize)
    }

    /// From the lowest up. A tile with nothing in it gives none.
    pub(crate) fn spaces(&self, cell: IVec2) -> impl Iterator<Item = Space> {
        self.spaces[self.range(cell)].iter().map(|&[floor, ceiling, patch]| Space {
            floor: if floor == 0 { -FAR } else { self.base + i32::from(floor) },
            ceiling: if ceiling == OPEN_SKY { FAR } else { self.base + i32::from(ceiling) },
            patch,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// Of the patch's cell that is nearest to `cell`.
    pub(crate) fn floor(&self, patch: u16, cell: IVec2) -> i32 {
        let Patch { first, last, .. } = self.patches[usize::from(patch)];
        self.spaces(cell.clamp(first, last)).find(|it| it.patch == patch).map_or(0, |it| it.floor)
    }

    /// A patch as rectangles of at most eight cells a side, each flat enough to draw as one.
    pub(crate) fn flats(&self, patch: u16) -> Vec<[IVec2; 2]> {
        const BLOCK: i32 = 8;
        const ROUGHEST: f32 = 6.0;
        let Patch { first, last, .. } = self.patches[usize::from(patch)];
        let blocks = between([first, last].map(|it| it.div_euclid(IVec2::splat(BLOCK))));
        let mut pending =
            Vec::from_iter(blocks.map(|it| [(it * BLOCK).max(first), (it * BLOCK + BLOCK - 1).min(last)]));
        let mut flats = Vec::new();
        while let Some([first, last]) = pending.pop() {
            let height = |cell| (self.floor(patch, cell) - self.base) as f32;
            let [a, b, c, d] = [first, first.with_x(last.x), first.with_y(last.y), last].map(height);
            let is_near = |cell: IVec2| {
                let share = (cell - first).as_vec2() / (last - first).max(IVec2::ONE).as_vec2();
                (a + (b - a) * share.x + (c - a) * share.y - height(cell)).abs() <= ROUGHEST
            };
            if (a + d - b - c).abs() <= ROUGHEST && between([first, last]).all(is_near) {
                flats.push([first, last]);
            } else {
                let (axis, mut low, mut high) = ((last - first).max_position(), last, first);
                low[axis] = (first[axis] + last[axis]) >> 1;
                high[axis] = low[axis] + 1;
                pending.extend([[first, low], [high, last]]);
            }
        }
        flats
    }
}
