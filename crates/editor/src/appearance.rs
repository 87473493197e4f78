//! How each entity should be drawn, and which have changed since the last frame.

use blockyard_geometry::Body;
use blockyard_level::{Components, EntityId, Face, Pose};
use rustc_hash::FxHashSet;

use crate::Editor;

#[derive(Clone, Debug, PartialEq)]
pub enum Repaint {
    Everything,
    Only(FxHashSet<EntityId>),
}

impl Repaint {
    pub(crate) fn add(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        if let Self::Only(pending) = self {
            pending.extend(ids);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance<'a> {
    pub body: &'a Body,
    /// Its components, with where they are in the world.
    pub fixture: Option<(Pose, &'a Components)>,
    /// Itself or through an ancestor, which a command would carry it along with.
    pub selected: bool,
    pub primary: bool,
    pub selected_face: Option<Face>,
    pub in_open_group: bool,
}

impl Editor {
    /// The entities whose [`Self::appearance`] may have changed since this was last called.
    pub fn take_repaint(&mut self) -> Repaint {
        std::mem::replace(&mut self.document.repaint, Repaint::Only(FxHashSet::default()))
    }

    /// `None` for what is not drawn.
    pub fn appearance(&self, id: EntityId) -> Option<Appearance<'_>> {
        let (level, primary) = (self.level(), self.selection.primary());
        Some(Appearance {
            body: self.scene().body(id).filter(|body| self.is_playing() || self.is_shown(id, body))?,
            fixture: self
                .scene()
                .fixture(id)
                .zip(level.get(id))
                .map(|(place, entity)| (place.pose, entity.components())),
            selected: self.selection.covers(level, id),
            primary: primary.is_some_and(|primary| level.is_within(id, primary)),
            selected_face: self.selection.face().filter(|_| primary == Some(id)),
            in_open_group: self.open_group().is_some_and(|group| level.is_within(id, group)),
        })
    }

    pub(crate) fn repaint_subtrees(&mut self, roots: impl IntoIterator<Item = EntityId>) {
        if self.document.repaint != Repaint::Everything {
            let ids: Vec<_> = self.level().subtrees(roots).map(|entity| entity.id).collect();
            self.document.repaint.add(ids);
        }
    }
}
