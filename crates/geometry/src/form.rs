//! The meshes of one solid: as its numbers give it, as its cutters leave it, and as the editor shows it.
//! Equal solids share the first, and equal solids with equal cutters share them all.

use std::cell::Cell;
use std::hash::BuildHasher as _;
use std::sync::Arc;

use blockyard_level::{EntityId, Outcome, Paint, Poly, Pose, Progress, Refusal, Shape, Side, Solid};
use glam::DVec3;
use rustc_hash::FxBuildHasher;

use crate::cut::{Kernel, Operand, OperandKey, Piece};
use crate::interner::Interner;
use crate::shapes::walls_and_ceiling;
use crate::{Bounds, Ceiling, Mesh, Triangle, solid_mesh};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Form {
    pub(crate) uncut: Arc<Uncut>,
    pub(crate) cuts: Vec<Cut>,
    /// `None` while it has no cuts.
    pub(crate) remains: Option<Arc<Remains>>,
}

#[derive(Debug)]
pub(crate) struct Uncut {
    /// Tells it from the others of its [`Forms`]. The next two are for the walls and the ceiling.
    pub(crate) number: u64,
    size: DVec3,
    pub(crate) mesh: Arc<Mesh>,
    /// Its key is only a hash.
    poly: Option<Poly>,
    /// The inside of a room.
    pub(crate) hollow: Option<Bounds>,
    /// The walls and the ceiling of a room that has one.
    apart: Option<[Arc<Mesh>; 2]>,
    /// Those two as one mesh, which can be looked into from above.
    cutaway: Option<Mesh>,
}

/// A cutter, as one solid that it overlaps sees it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub(crate) id: EntityId,
    /// In the solid's frame.
    pub(crate) pose: Pose,
    pub(crate) shape: Arc<Uncut>,
    pub(crate) paint: Paint,
}

/// What cutters leave of a solid.
#[derive(Debug, Default)]
pub(crate) struct Remains {
    /// `None` if they take nothing.
    pub(crate) mesh: Option<Mesh>,
    cutaway: Option<Mesh>,
    /// Why the solid was left whole, as a clause.
    pub(crate) refusal: Option<Refusal>,
    /// Held so that the next edit cuts again only the pieces that it touches.
    _pieces: Vec<Arc<Piece>>,
}

impl PartialEq for Uncut {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (&self.mesh, &self.cutaway) == (&other.mesh, &other.cutaway)
    }
}

impl PartialEq for Remains {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (&self.mesh, &self.cutaway) == (&other.mesh, &other.cutaway)
    }
}

impl Form {
    pub(crate) fn cut_mesh(&self) -> Option<&Mesh> {
        self.remains.as_ref()?.mesh.as_ref()
    }

    pub(crate) fn cutaway(&self) -> Option<&Mesh> {
        self.remains.as_ref().and_then(|remains| remains.cutaway.as_ref()).or(self.uncut.cutaway.as_ref())
    }
}

impl Cut {
    fn operand(&self) -> Operand {
        let Uncut { number, size, ref mesh, .. } = *self.shape;
        Operand { number, size, mesh: mesh.clone(), pose: self.pose }
    }
}

/// Makes forms, and finds those that are already made.
#[derive(Debug, Default)]
pub(crate) struct Forms {
    uncut: Interner<String, Uncut>,
    remains: Interner<(u64, Vec<OperandKey>), Remains>,
    next_number: Cell<u64>,
    pub(crate) kernel: Kernel,
}

impl Forms {
    pub(crate) fn uncut(&self, solid: &Solid) -> Arc<Uncut> {
        let key = match solid.as_poly() {
            Some(poly) => FxBuildHasher.hash_one(poly).to_string(),
            // The text has every parameter of any other shape, exactly.
            None => format!("{:?}{:?}", solid.size, solid.shape),
        };
        self.uncut.get(&key).filter(|known| known.poly.as_ref() == solid.as_poly()).unwrap_or_else(|| {
            let apart = walls_and_ceiling(solid).map(|both| both.map(Arc::new));
            let cutaway = apart.as_ref().map(|[walls, ceiling]| cutaway(Mesh::clone(walls), ceiling));
            let (number, mesh) = (self.next_number.replace(self.next_number.get() + 3), Arc::new(solid_mesh(solid)));
            let hollow =
                if let Shape::Room(room) = solid.shape { Bounds::around(room.inside(solid.size)) } else { None };
            self.uncut.insert(
                key,
                Uncut { number, size: solid.size, mesh, hollow, apart, cutaway, poly: solid.as_poly().cloned() },
            )
        })
    }

    pub(crate) fn known_remains(&self, uncut: &Uncut, cuts: &[Cut]) -> Option<Arc<Remains>> {
        self.remains.get(&key_of(uncut, cuts))
    }

    pub(crate) async fn cut(&self, uncut: &Uncut, cuts: &[Cut], progress: &Progress) -> Arc<Remains> {
        let cutters: Vec<_> = cuts.iter().map(Cut::operand).collect();
        let remains = self.subtract(uncut, &cutters, progress).await;
        let remains = remains.unwrap_or_else(|refusal| Remains { refusal: Some(refusal), ..Remains::default() });
        self.remains.insert(key_of(uncut, cuts), remains)
    }

    async fn subtract(&self, uncut: &Uncut, cutters: &[Operand], progress: &Progress) -> Outcome<Remains> {
        let (mut pieces, share) = (Vec::new(), if uncut.apart.is_some() { 1.0 / 3.0 } else { 1.0 });
        let mut cut = async |offset: u64, mesh: &Arc<Mesh>| {
            let solid =
                Operand { number: uncut.number + offset, size: uncut.size, mesh: mesh.clone(), pose: Pose::IDENTITY };
            self.kernel.subtract(&solid, cutters, &mut pieces, (progress, share)).await
        };
        let mesh = cut(0, &uncut.mesh).await?;
        let cutaway = match uncut.apart.as_ref().filter(|_| mesh.is_some()) {
            Some([walls, ceiling]) => {
                let walls = cut(1, walls).await?.unwrap_or_else(|| Mesh::clone(walls));
                Some(cutaway(walls, cut(2, ceiling).await?.as_ref().unwrap_or(ceiling)))
            }
            None => None,
        };
        Ok(Remains { mesh, cutaway, refusal: None, _pieces: pieces })
    }
}

fn key_of(uncut: &Uncut, cuts: &[Cut]) -> (u64, Vec<OperandKey>) {
    (uncut.number, cuts.iter().map(|cut| OperandKey::new(cut.shape.number, cut.pose)).collect())
}

fn cutaway(mut walls: Mesh, ceiling: &Mesh) -> Mesh {
    let first = walls.positions.len() as u32;
    for triangle in &ceiling.triangles {
        let is_bare = triangle.face.is_none() && triangle.cut.is_none();
        let is_lid = is_bare && ceiling.normal(triangle).y > 0.5;
        if is_lid || !is_bare {
            walls.triangles.push(Triangle {
                corners: triangle.corners.map(|corner| corner + first),
                ceiling: Some(if is_lid { Ceiling::Lid } else { Ceiling::Seen }),
                face: triangle.face.or(is_lid.then_some(Side::PosY.into())),
                ..*triangle
            });
        }
    }
    walls.positions.extend(&ceiling.positions);
    walls
}

#[cfg(test)]
impl Uncut {
    pub(crate) fn with_a_hole(&self) -> Self {
        let mesh = Mesh { triangles: self.mesh.triangles[1..].into(), ..Mesh::clone(&self.mesh) };
        Self { mesh: mesh.into(), apart: None, cutaway: None, poly: None, ..*self }
    }
}
