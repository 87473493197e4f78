use blockyard_level::{Outcome, Poly, Refusal};
use glam::DVec3;

use crate::record::shapes::record::{SizelessRecord, sizeless_record};

sizeless_record!(
/// A closed mesh of polygons, which neither crosses nor touches itself.
PolyRecord, "a poly, as an object with vertices and faces", {
    /// Metres from the entity's origin.
    vertices: Vec<[f64; 3]>,
    /// Up to 100,000. Each lists its vertices by their places from 0, anticlockwise seen from outside.
    faces: Vec<Vec<u32>>,
});

impl SizelessRecord for PolyRecord {
    type Shape = Poly;

    fn of(poly: &Poly, log: Vec<String>) -> Self {
        let face = |index| poly.faces().of(index).iter().map(|vertex| *vertex as u32).collect();
        let vertices = poly.vertices().iter().map(DVec3::to_array).collect();
        Self { vertices, faces: (0..poly.faces().count()).map(face).collect(), log }
    }

    fn shape(&self) -> Outcome<Poly> {
        let vertices = Vec::from_iter(self.vertices.iter().copied().map(DVec3::from));
        let faces = self.faces.iter().map(|face| face.iter().map(|vertex| *vertex as usize).collect()).collect();
        Poly::new(&vertices, faces).map_err(|flaw| Refusal(flaw.to_string()))
    }
}
