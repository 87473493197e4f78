//! A brush class that is being dragged from a panel onto a solid.

use blockyard_level::{EntityId, Outcome};
use glam::DVec2;

use crate::interaction::gesture::{CANCEL, Hints};
use crate::viewport::picking::{owner_of, surface};
use crate::{Context, Gesture, Overlay, Selection, Source, give_class};

pub struct Classing {
    class: String,
    target: Option<EntityId>,
}

impl Classing {
    pub fn new(class: &str) -> Self {
        Self { class: class.into(), target: None }
    }
}

impl Gesture for Classing {
    fn label(&self) -> String {
        "Set Class".into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "put the class on it"), CANCEL]
    }

    fn source(&self) -> Source {
        Source::Panel
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        self.target =
            at.and_then(|at| owner_of(cx, surface(cx, cx.view.ray(at))?)).map(|hit| cx.selectable_for(hit.id));
    }

    /// A drop on a part of the selection is for all of it.
    fn finish(&mut self, cx: &mut Context) -> Outcome {
        let Some(target) = self.target else { return Ok(()) };
        if !cx.selection().covers(cx.level(), target) {
            cx.propose_selection(Selection::of([target]))?;
        }
        give_class(cx, &self.class)
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        let target = self.target.and_then(|id| cx.level().get(id));
        overlay.readout = target.map(|it| format!("{:.40} on {}", self.class, it.label()));
    }

    fn outlined(&self) -> Option<EntityId> {
        self.target
    }
}
