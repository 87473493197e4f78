//! The axis widget, which shows the way the camera faces and switches to the orthographic views.

use blockyard_editor::{Editor, actions};
use blockyard_geometry::View;
use blockyard_level::Side;
use egui::{Align2, Color32, Id, Rect, Role, Sense, Stroke, Vec2, WidgetInfo, vec2};

use crate::theme;
use crate::theme::{DARK, GAP, SCENE_AXES};
use crate::widgets::{Button, action_control, run};

const RADIUS: f32 = 38.0;
const KNOB: f32 = 8.5;
/// The action that looks from each side, in the order of [`Side::ALL`].
const VIEWS: [&str; 6] = ["view.side", "view.left", "view.top", "view.bottom", "view.front", "view.back"];

pub(super) fn show(ctx: &egui::Context, editor: &mut Editor, view: &View, viewport: Rect) {
    let corner = viewport.right_top() + vec2(-GAP - 2.0 * RADIUS, GAP);
    crate::widgets::area(Id::unique("axes"), Align2::LEFT_TOP, corner).show(ctx, |ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS), Sense::hover());
        ui.painter().circle_filled(rect.center(), RADIUS, Color32::from_black_alpha(70));
        let into_view = view.rotation().conjugate();
        let mut sides = Side::ALL.map(|face| (face, (into_view * face.normal()).as_vec3()));
        sides.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
        for (face, direction) in sides {
            let Ok(action) = actions::find(VIEWS[face.index()]) else { continue };
            let (at, colour) =
                (rect.center() + vec2(direction.x, -direction.y) * (RADIUS - KNOB - 3.0), SCENE_AXES[face.axis()]);
            let response =
                ui.interact(Rect::from_center_size(at, Vec2::splat(2.0 * KNOB)), Id::unique(action.id), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, action.label));
            let growth = if response.hovered() { 1.5 } else { 0.0 };
            if face.sign() > 0.0 {
                ui.painter().line_segment([rect.center(), at], Stroke::new(2.0, colour));
                ui.painter().circle_filled(at, KNOB + growth, colour);
                ui.painter().text(at, Align2::CENTER_CENTER, &face.label()[1..], theme::bold(11.0), DARK.on_accent);
            } else {
                ui.painter().circle(at, KNOB - 3.0 + growth, DARK.bar.gamma_multiply(0.6), Stroke::new(1.5, colour));
            }
            if response.on_hover_text(action.label).clicked() {
                run(editor, action.id);
            }
        }
        if let Some(action) = actions::find("view.perspective").ok().filter(|_| view.viewpoint().orthographic) {
            action_control(
                ui,
                editor,
                action,
                Button::new(action.label).text("Back to 3D").filled().width(2.0 * RADIUS),
                true,
            );
        }
    });
}
