use blockyard_level::{Look, MaterialId, Paint, Poly, Solid};

use crate::face_of;
use crate::modeling::elements::Element;

/// A poly, with what each of its faces shows.
#[derive(Clone, Debug)]
pub struct Painted {
    pub poly: Poly,
    pub looks: Vec<Look>,
    pub(super) whole: Option<MaterialId>,
}

/// The result of an edit, and the elements of it to go on with.
pub type Edited = (Painted, Vec<Element>);

impl Painted {
    pub fn new(poly: &Poly, paint: &Paint) -> Self {
        let looks = (0..poly.faces().count()).map(|face| paint.look(Some(face_of(poly, face)))).collect();
        Self { poly: poly.clone(), looks, whole: paint.whole }
    }

    pub fn put_in(self, solid: &mut Solid) {
        solid.set_poly(self.poly, Paint::of_looks(self.whole, &self.looks));
    }

    /// Of a face that comes from no other.
    pub fn plain_look(&self) -> Look {
        Look { material: self.whole, ..Look::default() }
    }
}
