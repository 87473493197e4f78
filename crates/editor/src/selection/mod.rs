//! The selected entities, the face or the elements within them, the scope that they are picked in, and the viewer's tiers.

pub(crate) mod elements;
pub(crate) mod following;
pub(crate) mod occlusion;
pub(crate) mod scope;
pub(crate) mod set;
pub(crate) mod state;
pub(crate) mod summary;
pub(crate) mod tiers;
