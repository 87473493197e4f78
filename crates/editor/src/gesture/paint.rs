//! A material that is being dragged in from a panel. It previews on whatever is under the pointer.

use blockyard_level::{MaterialId, Outcome, Refusal};
use glam::DVec2;

use super::Activity;
use crate::commands::material::paint;
use crate::{Editor, SelectionMode};

pub(crate) const LABEL: &str = "Apply Material";

#[derive(Clone, Debug)]
pub(crate) struct Painting {
    material: MaterialId,
    /// What letting go would do.
    pub(crate) readout: String,
    pub(super) refusal: Option<Refusal>,
}

impl Painting {
    /// `at` is `None` while the pointer is outside the viewport.
    pub(super) fn update(&mut self, editor: &mut Editor, at: Option<DVec2>) {
        let one_face = editor.pointer.modifiers.shift || editor.preferences.selection_mode == SelectionMode::Face;
        let hit = at.and_then(|at| editor.owner_of(editor.surface(editor.view.ray(at))?));
        self.refusal = editor.require_editable(hit.map(|hit| hit.id)).err();
        let hit = hit.filter(|_| self.refusal.is_none());
        let target = hit.and_then(|hit| Some((editor.level().get(hit.id)?.clone(), one_face.then_some(hit.face))));
        let name = editor.level().materials().get(self.material).map(|material| material.label()).unwrap_or_default();
        self.readout = match &target {
            Some((entity, Some(face))) => format!("{name} on {} of {}", face.label(), entity.label()),
            Some((entity, None)) => format!("{name} on {}", entity.label()),
            None => self.refusal.as_ref().map_or(name, ToString::to_string),
        };
        let outcome = editor
            .document
            .preview(|edit| target.map_or(Ok(()), |(entity, face)| paint(edit, entity.id, face, Some(self.material))));
        editor.report(outcome);
    }
}

impl Editor {
    /// Opens the gesture. It ends with the release of the button, and does nothing if that is not over a solid.
    pub fn begin_material_drag(&mut self, material: MaterialId) -> Outcome {
        self.finish_edit()?;
        self.require_may_edit()?;
        let readout = self.level().materials().require(material)?.label();
        self.activity = Activity::Painting(Painting { material, readout, refusal: None });
        Ok(())
    }
}
