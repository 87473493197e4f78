use blockyard_level::{Convex, Outcome};
use glam::DVec3;

use crate::record::shapes::record::{ShapeRecord, shape_record};

shape_record!(
    /// The convex hull of some points.
    ConvexRecord, "a convex solid, as an object with a size and points", {
    /// From 4 to 1,024, in any units. Their bounds are stretched to fill the box.
    points: Vec<[f64; 3]>,
});

impl ShapeRecord for ConvexRecord {
    type Shape = Convex;

    fn of(convex: &Convex, size: [f64; 3], log: Vec<String>) -> Self {
        Self { size, points: convex.points().iter().map(DVec3::to_array).collect(), log }
    }

    fn shape(&self) -> Outcome<Convex> {
        Convex::new(self.points.iter().copied().map(DVec3::from).collect())
    }
}
