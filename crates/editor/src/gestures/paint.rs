//! A material that is being dragged in from a panel. It previews on whatever is under the pointer.

use blockyard_geometry::modeling::ElementKind;
use blockyard_level::{MaterialId, Outcome, Refusal};
use glam::DVec2;

use crate::commands::looks::selected_faces;
use crate::commands::material::{APPLY_LABEL, paint};
use crate::interaction::gesture::{CANCEL, Hints};
use crate::viewport::picking::{owner_of, surface};
use crate::{Context, Gesture, Overlay, SelectionMode, Source};

#[derive(Clone, Debug)]
pub struct Painting {
    material: MaterialId,
    /// What letting go would do.
    readout: String,
    refusal: Option<Refusal>,
}

impl Painting {
    /// It ends with the release of the button, and does nothing if that is not over a solid.
    pub fn new(cx: &Context, material: MaterialId) -> Outcome<Self> {
        Ok(Self { material, readout: cx.level().materials().require(material)?.label(), refusal: None })
    }
}

impl Gesture for Painting {
    fn label(&self) -> String {
        APPLY_LABEL.into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "apply the material"), ("Shift", "one face"), CANCEL]
    }

    fn source(&self) -> Source {
        Source::Panel
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let one_face = cx.pointer.modifiers.shift
            || cx.preferences.selection_mode == SelectionMode::Face
            || cx.selection().elements().is_some_and(|it| it.kind == ElementKind::Face);
        let hit = at.and_then(|at| owner_of(cx, surface(cx, cx.view.ray(at))?));
        self.refusal = cx.require_editable(hit.map(|hit| hit.id)).err();
        let hit = hit.filter(|_| self.refusal.is_none());
        let target = hit.and_then(|hit| Some((cx.level().get(hit.id)?.clone(), one_face.then_some(hit.face))));
        let name = cx.level().materials().get(self.material).map(|material| material.label()).unwrap_or_default();
        self.readout = match &target {
            Some((entity, Some(face))) => format!("{name} on {} of {}", face.id.label(), entity.label()),
            Some((entity, None)) => format!("{name} on {}", entity.label()),
            None => self.refusal.as_ref().map_or(name, ToString::to_string),
        };
        // A drop on one of the selected faces is for them all.
        let mut faces = Vec::from_iter(selected_faces(cx).into_iter().map(|(id, face)| (id, Some(face))));
        let target = target.map(|(entity, face)| (entity.id, face));
        if !target.is_some_and(|it| faces.contains(&it))
            || cx.require_editable(faces.iter().map(|(id, _)| *id)).is_err()
        {
            faces = Vec::from_iter(target);
        }
        let outcome = cx
            .document
            .preview(|edit| faces.into_iter().try_for_each(|(id, face)| paint(edit, id, face, Some(self.material))));
        cx.report(outcome);
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn overlay(&self, _: &Context, overlay: &mut Overlay) {
        (overlay.measured, overlay.readout) = (None, Some(self.readout.clone()));
    }
}
