use blockyard_geometry::{Body, Bounds, Patch, Role, View};
use blockyard_level::{EntityId, Outcome};
use glam::{DVec2, DVec3};

use crate::Editor;
use crate::selection::Combine;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marquee {
    pub(crate) from: DVec2,
    pub(crate) to: DVec2,
    /// From the modifiers at the press.
    pub(crate) combine: Combine,
}

impl Marquee {
    /// Dragged right to left, it takes what it touches. The other way, only what it encloses.
    pub(crate) fn is_crossing(&self) -> bool {
        self.to.x < self.from.x
    }

    fn takes(&self, view: &View, corners: [DVec3; 8]) -> bool {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        if !self.is_crossing() {
            return corners
                .iter()
                .all(|corner| view.project(*corner).is_some_and(|at| at.cmpge(low).all() && at.cmple(high).all()));
        }
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to);
        let points = edges.filter_map(|(from, to)| view.project_segment(corners[from], corners[to])).flatten();
        let (min, max) =
            points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
        min.cmple(high).all() && max.cmpge(low).all()
    }
}

impl Editor {
    pub(super) fn select_in(&mut self, marquee: Marquee) -> Outcome {
        let mut taken = self.selectables();
        taken.retain(|id| match self.scene().body(*id) {
            Some(body @ Body { role: Role::Ground(terrain), .. }) => {
                let origin = body.origin();
                Patch::tiles(terrain)
                    .any(|tile| marquee.takes(&self.view, tile.bounds(terrain).corners().map(|it| origin.point(it))))
            }
            _ => self.marquee_box(*id).is_some_and(|corners| marquee.takes(&self.view, corners)),
        });
        let held_now = Combine::from(self.pointer.modifiers);
        let combine = if held_now == Combine::Replace { marquee.combine } else { held_now };
        self.propose_selection(self.selection.combined(&taken, combine))
    }

    /// A closed group counts as one box around what it shows.
    fn marquee_box(&self, id: EntityId) -> Option<[DVec3; 8]> {
        if self.level().get(id)?.group.is_none() {
            return Some(self.scene().body(id)?.corners());
        }
        let shown = self
            .level()
            .subtrees([id])
            .filter_map(|part| self.scene().body(part.id).filter(|body| self.is_shown(part.id, body)));
        Some(shown.map(|body| body.bounds()).reduce(Bounds::union)?.corners())
    }
}
