//! What the panels show of the selection.

use std::cell::RefCell;
use std::sync::Arc;

use blockyard_geometry::Bounds;
use blockyard_level::property::{Path, Value};
use blockyard_level::{Entity, Face, Outcome, format_number, format_size, refuse};
use glam::DVec3;

use crate::gesture::snapped;
use crate::{Editor, OperationKind};

/// A property that every member of the selection has.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedValue {
    /// The primary's.
    pub value: Value,
    pub mixed: bool,
}

/// A row of a block's Features list.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub name: String,
    pub amount: String,
    /// The operation that clicking the row reopens. The size row has none.
    pub reopens: Option<(OperationKind, Option<Face>)>,
}

/// Answers that take a walk over the selection, kept until it or the level changes.
#[derive(Default)]
pub(crate) struct SelectionCache(RefCell<Answers>);

#[derive(Default)]
struct Answers {
    /// Of the level beyond its poses, and of the selection.
    revisions: (u64, u64),
    level_revision: u64,
    members: Option<Vec<Arc<Entity>>>,
    /// Whether every member has a property.
    common: Vec<(&'static str, bool)>,
    bounds: Option<Option<Bounds>>,
    scalable: Option<Outcome>,
    shared: Vec<(Path, Option<SharedValue>)>,
}

impl Editor {
    fn answers(&self) -> std::cell::RefMut<'_, Answers> {
        let revisions = (self.level().revision_beyond_poses(), self.selection_revision);
        let mut answers = self.selection_cache.0.borrow_mut();
        if answers.revisions != revisions {
            *answers = Answers { revisions, ..Answers::default() };
        }
        if std::mem::replace(&mut answers.level_revision, self.level().revision()) != self.level().revision() {
            (answers.bounds, answers.members) = (None, None);
            answers.shared.retain(|(path, _)| !path.property.is_of_pose());
        }
        answers
    }

    pub fn selection_bounds(&self) -> Option<Bounds> {
        let each = || self.selection.ids().map(|id| self.scene().subtree_bounds(self.level(), id));
        *self.answers().bounds.get_or_insert_with(|| each().reduce(Bounds::union))
    }

    /// A transform has no scale, so only imported meshes can be scaled.
    pub(crate) fn require_scalable(&self) -> Outcome {
        let check = || {
            let members = || self.level().subtrees(self.selection.ids());
            if let Some(solid) = members().find(|entity| entity.solid.is_some()) {
                refuse!(
                    "{} is a solid, sized in metres. Drag a face grip, or type a size in the inspector.",
                    solid.label()
                );
            }
            if let Some(instance) = members().find(|entity| entity.prefab.is_some()) {
                refuse!(
                    "{} is an instance of a prefab. Scale its meshes in Edit Prefab, or Unlink it.",
                    instance.label()
                );
            }
            if !self.selection.is_empty() && !members().any(|entity| entity.model.is_some()) {
                refuse!("Only imported meshes can be scaled.");
            }
            Ok(())
        };
        self.answers().scalable.get_or_insert_with(check).clone()
    }

    /// What several objects turn about.
    pub(crate) fn snapped_centre(&self) -> Option<DVec3> {
        Some(self.selection_bounds()?.centre().map(|part| snapped(part, Some(self.preferences.grid))))
    }

    /// `None` unless every member has the property.
    pub fn shared_value(&self, path: Path) -> Option<SharedValue> {
        let mut answers = self.answers();
        if let Some((_, known)) = answers.shared.iter().find(|(known, _)| *known == path) {
            return known.clone();
        }
        let Answers { members, common, .. } = &mut *answers;
        let members = members
            .get_or_insert_with(|| self.selection.ids().filter_map(|id| self.level().get(id).cloned()).collect());
        let shared = members.last().and_then(|primary| path.get(primary)).and_then(|value| {
            let known = common.iter().find(|(known, _)| *known == path.property.path).map(|(_, all)| *all);
            let all_have = known.unwrap_or_else(|| {
                let one_part = Path { part: Some(0), ..path };
                let all = members.iter().all(|member| one_part.get(member).is_some());
                common.push((path.property.path, all));
                all
            });
            let mixed = || members.iter().any(|member| path.get(member).as_ref() != Some(&value));
            all_have.then(mixed).map(|mixed| SharedValue { value, mixed })
        });
        answers.shared.push((path, shared.clone()));
        shared
    }

    /// Why the primary cannot be changed, if it is a part of a prefab that is not being edited.
    pub fn closed_part(&self) -> Option<blockyard_level::Refusal> {
        self.require_no_closed_parts(self.selection.primary()).err()
    }

    /// The single selected solid's size, and each bevel or inset that is not zero.
    pub fn features(&self) -> Vec<Feature> {
        let Some(solid) = self.selection.only().and_then(|id| self.level().get(id)?.solid.as_ref()) else {
            return Vec::new();
        };
        let detail = |name: String, amount: f64, kind, face| {
            (amount > 0.0).then(|| Feature {
                name,
                amount: format!("{} m", format_number(amount)),
                reopens: Some((kind, face)),
            })
        };
        let block = solid.as_block().copied().unwrap_or_default();
        let insets = Face::ALL.map(|face| {
            detail(format!("Inset {}", face.label()), block.insets[face.index()], OperationKind::Inset, Some(face))
        });
        let size = Feature { name: "Size".into(), amount: format_size(solid.size), reopens: None };
        [Some(size), detail("Bevel".into(), block.bevel, OperationKind::Bevel, None)]
            .into_iter()
            .chain(insets)
            .flatten()
            .collect()
    }
}
