//! An imported mesh in the scene. Places here are in its body's frame, about the centre of its box.

use std::fmt;
use std::sync::{Arc, OnceLock, Weak};

use blockyard_level::{AssetHash, Model};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::Bounds;
use crate::triangle_tree::TriangleTree;

#[derive(Clone)]
pub struct Prop {
    pub model: Model,
    /// Built when it is first needed, and shared by all copies of the mesh.
    tree: Arc<OnceLock<TriangleTree>>,
}

/// The trees of the meshes that are in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trees(FxHashMap<AssetHash, Weak<OnceLock<TriangleTree>>>);

impl Trees {
    pub(crate) fn prop(&mut self, model: &Model) -> Prop {
        let known = self.0.entry(model.mesh.hash()).or_default();
        let tree = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&tree);
        Prop { model: model.clone(), tree }
    }
}

impl PartialEq for Prop {
    fn eq(&self, other: &Self) -> bool {
        self.model == other.model
    }
}

impl fmt::Debug for Prop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.model.fmt(out)
    }
}

impl Prop {
    /// Visits the triangles in boxes that pass `wanted`, with whether each is two-sided.
    pub(crate) fn search(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut([DVec3; 3], bool)) {
        let (Model { mesh, scale, .. }, (centre, _)) = (&self.model, self.model.extent());
        let is_mirrored = self.model.is_mirrored();
        self.tree.get_or_init(|| TriangleTree::new(mesh)).search(
            mesh,
            |bounds| wanted(Bounds::centred(bounds.centre() * scale - centre, bounds.size() * scale.abs()).grown(1e-9)),
            |points, two_sided| {
                let [a, b, c] = points.map(|point| point * scale - centre);
                visit(if is_mirrored { [a, c, b] } else { [a, b, c] }, two_sided);
            },
        );
    }
}
