//! The solids that wait to be cut, and the counts that limit cutting.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use blockyard_level::{EntityId, IdMap, Refusal, Task};

use crate::Body;
use crate::form::Form;

#[derive(Clone, Debug, Default)]
pub(super) struct Cutting {
    /// The solids whose meshes are out of date.
    pub(super) waiting: BTreeSet<EntityId>,
    /// How many have left `waiting` since it was last empty.
    pub(super) done: usize,
    pub(super) running: Running,
    pub(super) overlaps: IdMap<u32>,
    pub(super) all_overlaps: u64,
    pub(super) triangles: u64,
    pub(super) made: u64,
    pub(super) refused: BTreeMap<EntityId, Refusal>,
}

/// The solid that is being cut. A copy of the scene begins it again.
#[derive(Default)]
pub(super) struct Running(pub(super) Option<(EntityId, Task<Form>)>);

impl Clone for Running {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl fmt::Debug for Running {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map(|(id, _)| id).fmt(out)
    }
}

impl Cutting {
    pub(super) fn count_triangles(&mut self, before: Option<&Body>, after: Option<&Body>) {
        let [before, after] = [before, after].map(|body| triangles_of(body.and_then(|body| body.form.as_deref())));
        self.triangles = self.triangles + after - before;
    }

    pub(super) fn count_overlaps(&mut self, id: EntityId, count: usize) {
        let before = if count > 0 { self.overlaps.insert(id, count as u32) } else { self.overlaps.remove(&id) };
        self.all_overlaps = self.all_overlaps + count as u64 - u64::from(before.unwrap_or(0));
    }
}

pub(super) fn triangles_of(form: Option<&Form>) -> u64 {
    form.and_then(Form::cut_mesh).map_or(0, |mesh| mesh.triangles.len() as u64)
}
