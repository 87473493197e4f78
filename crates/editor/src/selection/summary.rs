//! What the members of the selection have in common.

use std::rc::Rc;

use blockyard_geometry::modeling::{ElementKind, Picked};
use blockyard_geometry::{Bounds, Slice, View};
use blockyard_level::property::Path;
use blockyard_level::{Entity, Outcome, refuse};

use crate::selection::elements::{Part, poly_of};
use crate::selection::occlusion::Occlusion;
use crate::selection::state::{Answers, Selector};
use crate::{Document, SharedValue};

impl Selector {
    pub(crate) fn answers(&self, document: &Document) -> std::cell::RefMut<'_, Answers> {
        let revisions = (document.level().revision_beyond_poses(), self.selection_revision);
        let mut answers = self.answers.borrow_mut();
        if answers.revisions != revisions {
            *answers = Answers { revisions, ..Answers::default() };
        }
        if std::mem::replace(&mut answers.level_revision, document.level().revision()) != document.level().revision() {
            (answers.bounds, answers.members, answers.parts, answers.occlusions) = Default::default();
            answers.shared.retain(|(path, _)| !path.property.is_of_pose());
        }
        answers
    }

    pub(crate) fn selection_bounds(&self, document: &Document) -> Option<Bounds> {
        let origins = || Bounds::around(self.selection.ids().map(|id| document.level().world_pose(id).translation));
        let measure = || document.scene().measure(document.level(), self.selection.ids(), |_, _| true).or_else(origins);
        *self.answers(document).bounds.get_or_insert_with(measure)
    }

    /// The polys whose elements are being edited, or the one that has the selected face.
    pub(crate) fn parts(&self, document: &Document) -> Rc<[Part]> {
        let (level, selection) = (document.level(), &self.selection);
        let of_face = || {
            let (id, face) = selection.only().zip(selection.face()?.id.own_index())?;
            let poly = poly_of(level, id).filter(|poly| face < poly.faces().count())?.clone();
            Some(Part { id, pose: level.world_pose(id), poly, picked: Picked::new(ElementKind::Face, [face]) })
        };
        let find = || match selection.elements() {
            Some(elements) => selection.ids().filter_map(|id| elements.part(level, id)).collect(),
            None => of_face().into_iter().collect(),
        };
        self.answers(document).parts.get_or_insert_with(find).clone()
    }

    pub(crate) fn occlusion(&self, document: &Document, seen_by: (View, Option<Slice>, bool)) -> Rc<Occlusion> {
        const MOST_VIEWS: usize = 4;
        let (parts, mut answers) = (self.parts(document), self.answers(document));
        answers.occlusions.iter().find(|known| known.seen_by == seen_by).cloned().unwrap_or_else(|| {
            answers.occlusions.truncate(MOST_VIEWS - 1);
            answers.occlusions.insert(0, Occlusion::new(&parts, seen_by).into());
            answers.occlusions[0].clone()
        })
    }

    /// A transform has no scale, so only imported meshes and the elements of polys can be scaled.
    pub(crate) fn require_scalable(&self, document: &Document) -> Outcome {
        let check = || {
            if self.selection.has_elements() {
                return Ok(());
            }
            let members = || document.level().subtrees(self.selection.ids());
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
        self.answers(document).scalable.get_or_insert_with(check).clone()
    }

    /// `None` unless every member has the property.
    pub(crate) fn shared_value(&self, document: &Document, path: Path<Entity>) -> Option<SharedValue> {
        let mut answers = self.answers(document);
        if let Some((_, known)) = answers.shared.iter().find(|(known, _)| *known == path) {
            return known.clone();
        }
        let Answers { members, common, .. } = &mut *answers;
        let members = members
            .get_or_insert_with(|| self.selection.ids().filter_map(|id| document.level().get(id).cloned()).collect());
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
}
