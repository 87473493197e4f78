//! A solid as a few convex brushes that fill it exactly.
//!
//! It is split by planes through its notches until each cell is convex, and cells that are convex together are joined
//! again. Both sides of a split have the very same plane, so nothing can gape or overlap.

mod brush;
mod facets;
mod half_space;
mod splitter;

use blockyard_level::{Outcome, Progress, refuse};

pub use self::brush::{Brush, BrushSide};
use self::brush::{brush_of, joined};
use self::facets::{Cell, cells_of};
pub use self::half_space::{HalfSpace, face_polygon};
use self::splitter::best_splitter;
use crate::{Bounds, Mesh, Triangle};

/// Corners of facets that are compared with planes, for one solid.
const MOST_WORK: usize = 1_000_000_000;

/// Faces that differ in `look` stay on different sides. A convex part is split too if it has more than `most_sides`.
pub async fn brushes_of<Look: PartialEq>(
    mesh: &Mesh,
    look: impl Fn(&Triangle) -> Look,
    most_sides: usize,
    progress: &Progress,
) -> Outcome<Vec<Brush>> {
    let Some(bounds) = Bounds::around(mesh.positions.iter().copied()) else { return Ok(Vec::new()) };
    let is_alike = |one: usize, other: usize| look(&mesh.triangles[one]) == look(&mesh.triangles[other]);
    let (mut pending, mut brushes, mut work, mut paused_at) = (cells_of(mesh, is_alike), Vec::new(), 0, 0);
    while let Some(cell) = pending.pop() {
        match best_splitter(&cell, most_sides, &mut work) {
            Some(splitter) => pending.extend(cell.split(splitter).into_iter().filter(Cell::is_occupied)),
            None => brushes.extend(brush_of(&cell, bounds)),
        }
        if work > MOST_WORK {
            refuse!("it is too intricate to make brushes of");
        }
        if work - paused_at > 100_000 {
            paused_at = work;
            progress.advance(0.0).await;
        }
    }
    Ok(joined(brushes, is_alike, most_sides, progress).await)
}
