//! What tells the views of a split viewport apart.

use blockyard_editor::{Editor, Pane};
use blockyard_geometry::Shading;
use blockyard_level::Side;
use egui::{Align2, Id, Stroke, StrokeKind, Ui, vec2};

use crate::placement::Placement;
use crate::theme::{GAP, SCENE_ACCENT};
use crate::widgets::{Button, action_button, area, dropdown};

const CHOICES: [&str; 6] = ["view.perspective", "view.top", "view.front", "view.side", "view.wireframe", "view.xray"];

fn name_of(pane: &Pane) -> String {
    let side = Side::toward(-pane.view.forward());
    let way = pane
        .view
        .flat_axis()
        .map_or("Perspective", |_| ["Side", "Left", "Top", "Bottom", "Front", "Back"][side.index()]);
    match pane.shading {
        Shading::Solid => way.into(),
        Shading::XRay => format!("{way}, X-ray"),
        Shading::Wireframe => format!("{way}, wireframe"),
    }
}

/// Each view's name, which opens a list of the others. The one that was last used has a frame.
pub(super) fn captions(ui: &Ui, editor: &mut Editor, panes: &[Pane], placement: Placement) {
    for (index, pane) in panes.iter().enumerate().filter(|_| panes.len() > 1) {
        let (rect, label, name) = (placement.rect_of(pane), format!("View {}", index + 1), name_of(pane));
        if index == editor.used_pane() {
            ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, SCENE_ACCENT.gamma_multiply(0.7)), StrokeKind::Inside);
        }
        area(Id::unique(("view", index)), Align2::LEFT_BOTTOM, rect.left_bottom() + vec2(GAP, -GAP)).show(
            ui.ctx(),
            |ui| {
                dropdown(ui, Button::new(&label).text(&name).filled(), |ui| {
                    editor.use_view_at(pane.corner);
                    CHOICES.into_iter().for_each(|id| action_button(ui, editor, id, |button| button.row("")));
                });
            },
        );
    }
}
