//! The meshes of one solid: as its numbers give it, as its cutters leave it, and as the editor shows it.

use std::sync::Arc;

use blockyard_level::{Room, Shape, Solid};
use glam::DVec3;

use crate::cut::{Cut, subtract};
use crate::shapes::room;
use crate::{Mesh, Triangle, solid_mesh};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Form {
    pub(crate) uncut: Arc<Mesh>,
    /// The size and parameters of a room that has a ceiling.
    pub(crate) roofed: Option<(DVec3, Room)>,
    pub(crate) cuts: Vec<Cut>,
    /// `None` while the cutters take nothing.
    pub(crate) cut: Option<Arc<Mesh>>,
    /// A room with its ceiling apart, so that it can be looked into from above.
    pub(crate) cutaway: Option<Arc<Mesh>>,
}

impl Form {
    pub(crate) fn of(solid: &Solid) -> Self {
        let roofed = match solid.shape {
            Shape::Room(room) if room.ceiling => Some((solid.size, room)),
            _ => None,
        };
        let cutaway = roofed.map(|(size, room)| Arc::new(cutaway(size, room, &[])));
        Self { uncut: Arc::new(solid_mesh(solid)), roofed, cuts: Vec::new(), cut: None, cutaway }
    }

    /// Whether `cuts` take away what its own do, so that its meshes would stay as they are.
    pub(crate) fn is_cut_like(&self, cuts: &[Cut]) -> bool {
        self.cuts.len() == cuts.len() && self.cuts.iter().zip(cuts).all(|(own, other)| own.has_effect_of(other))
    }

    pub(crate) fn cut_by(&self, cuts: Vec<Cut>) -> Self {
        let cut = if cuts.is_empty() { None } else { subtract(&self.uncut, &cuts).map(Arc::new) };
        let biting = if cut.is_some() { &cuts[..] } else { &[] };
        let cutaway = self.roofed.map(|(size, room)| Arc::new(cutaway(size, room, biting)));
        Self { uncut: self.uncut.clone(), roofed: self.roofed, cuts, cut, cutaway }
    }
}

fn cutaway(size: DVec3, room: Room, cuts: &[Cut]) -> Mesh {
    let cut = |mesh: Mesh| if cuts.is_empty() { mesh } else { subtract(&mesh, cuts).unwrap_or(mesh) };
    let mut walls = cut(room::mesh(size, Room { ceiling: false, ..room }).with_creases());
    let ceiling = cut(room::ceiling(size, room));
    let first = walls.positions.len() as u32;
    for triangle in &ceiling.triangles {
        let is_bare = triangle.face.is_none() && triangle.cutter.is_none();
        let is_lid = is_bare && ceiling.normal(triangle).y > 0.5;
        if is_lid || !is_bare {
            walls.triangles.push(Triangle {
                corners: triangle.corners.map(|corner| corner + first),
                is_lid,
                face: triangle.face.or(is_lid.then_some(blockyard_level::Face::PosY)),
                ..*triangle
            });
        }
    }
    walls.positions.extend(ceiling.positions);
    walls
}
