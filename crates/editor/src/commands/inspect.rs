//! What the panels show of the selection.

use blockyard_level::{EntityId, Side};

use crate::selection::tiers;
use crate::{Context, OperationKind};

/// A row of a block's Features list.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub name: String,
    pub amount: String,
    /// The operation that clicking the row reopens. The size row has none.
    pub reopens: Option<(OperationKind, Option<Side>)>,
}

/// Why the primary cannot be changed, if it is a part of a prefab that is not being edited.
pub fn closed_part(cx: &Context) -> Option<blockyard_level::Refusal> {
    cx.document.require_no_closed_parts(cx.selection().primary()).err()
}

/// The single selected solid's size, and each bevel or inset that is not zero.
pub fn features(cx: &Context) -> Vec<Feature> {
    let Some(solid) = cx.selection().only().and_then(|id| cx.level().get(id)?.solid.as_ref()) else {
        return Vec::new();
    };
    let detail = |name: String, amount: f64, kind, face| {
        (amount > 0.0).then(|| Feature { name, amount: cx.lengths().text(amount), reopens: Some((kind, face)) })
    };
    let block = solid.as_block().copied().unwrap_or_default();
    let insets = Side::ALL.map(|face| {
        detail(format!("Inset {}", face.label()), block.insets[face.index()], OperationKind::Inset, Some(face))
    });
    let size = Feature { name: "Size".into(), amount: cx.lengths().size(solid.size), reopens: None };
    [Some(size), detail("Bevel".into(), block.bevel, OperationKind::Bevel, None)]
        .into_iter()
        .chain(insets)
        .flatten()
        .collect()
}

/// The selected tier and those around it, outermost first.
pub fn tier_path(cx: &Context) -> Vec<EntityId> {
    tiers::tiers_around(cx.level(), cx.selection().primary())
}

/// What can be chosen inside a tier, or at the top of the level.
pub fn tiers_in(cx: &Context, outer: Option<EntityId>) -> Vec<EntityId> {
    tiers::tiers_in(cx.level(), outer)
}
