use blockyard_geometry::{Body, Bounds, Overlap, Patch, Role, View};
use blockyard_level::{Entity, EntityId, Outcome};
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
        match self.overlap_of(view, corners) {
            Overlap::Outside => false,
            Overlap::Partly => self.is_crossing(),
            Overlap::Inside => true,
        }
    }

    /// Of the rectangle on the screen around a box, clipped at the near plane.
    fn overlap_of(&self, view: &View, corners: [DVec3; 8]) -> Overlap {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let widen = |(min, max): (DVec2, DVec2), at: DVec2| (min.min(at), max.max(at));
        let nothing = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let in_front = corners.iter().try_fold(nothing, |around, corner| Some(widen(around, view.project(*corner)?)));
        let (min, max) = in_front.unwrap_or_else(|| {
            let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to);
            edges
                .filter_map(|(from, to)| view.project_segment(corners[from], corners[to]))
                .flatten()
                .fold(nothing, widen)
        });
        match () {
            () if in_front.is_some() && min.cmpge(low).all() && max.cmple(high).all() => Overlap::Inside,
            () if min.cmple(high).all() && max.cmpge(low).all() => Overlap::Partly,
            () => Overlap::Outside,
        }
    }
}

impl Editor {
    /// Selects what a marquee between two places in the viewport would.
    pub fn select_between(&mut self, from: DVec2, to: DVec2) -> Outcome {
        self.require_not_playing()?;
        self.leave_gesture();
        self.take_in(Marquee { from, to, combine: Combine::Replace })
    }

    pub(super) fn select_in(&mut self, marquee: Marquee) -> Outcome {
        let held_now = Combine::from(self.pointer.modifiers);
        let combine = if held_now == Combine::Replace { marquee.combine } else { held_now };
        self.take_in(Marquee { combine, ..marquee })
    }

    fn take_in(&mut self, marquee: Marquee) -> Outcome {
        self.propose_selection(self.selection.combined(&self.taken_by(marquee), marquee.combine))
    }

    /// In the order of their ids, in which they are also read from memory in a row.
    fn taken_by(&self, marquee: Marquee) -> Vec<EntityId> {
        let (level, mut taken) = (self.level(), Vec::new());
        self.scene().sweep(
            |bounds| marquee.overlap_of(&self.view, bounds.corners()),
            |id, overlap| {
                if overlap == Overlap::Inside || self.marquee_takes_body(marquee, id) {
                    taken.push(id);
                }
            },
        );
        radsort::sort_by_key(&mut taken, |id| id.0);
        let takes_free = self.takes_every_free_body();
        taken.retain(|id| {
            (takes_free && !self.scene().is_restricted(*id))
                || level.get(*id).is_some_and(|entity| !self.catches_clicks(entity) && self.is_selectable(entity))
        });
        // A group's box can be touched where none of its members is, so the index cannot find them.
        let groups = level.groups().filter_map(|id| level.get(id)).filter(|group| {
            self.catches_clicks(group)
                && self.is_selectable(group)
                && self.shown_bounds(group).is_some_and(|bounds| marquee.takes(&self.view, bounds.corners()))
        });
        taken.extend(groups.map(|group| group.id));
        taken.sort();
        taken
    }

    fn marquee_takes_body(&self, marquee: Marquee, id: EntityId) -> bool {
        self.scene().body(id).is_some_and(|body| match body {
            Body { role: Role::Ground(terrain), .. } if marquee.is_crossing() => Patch::tiles(terrain).any(|tile| {
                marquee.takes(&self.view, tile.bounds(terrain).corners().map(|it| body.origin().point(it)))
            }),
            _ => marquee.takes(&self.view, body.corners()),
        })
    }

    /// A closed group counts as one box around what it shows.
    fn shown_bounds(&self, group: &Entity) -> Option<Bounds> {
        let parts = self.level().subtrees([group.id]);
        let shown = parts.filter_map(|part| self.scene().body(part.id).filter(|body| self.is_shown(part.id, body)));
        shown.map(Body::bounds).reduce(Bounds::union)
    }
}
