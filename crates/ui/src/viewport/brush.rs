//! The brush's settings, which float over the scene while Sculpt is in hand.

use blockyard_editor::{Brush, Editor, Preferences, Tool};
use egui::{Align2, Context, Id, Rect, Slider, Ui, vec2};

use super::floating::{area, card};
use crate::theme::{GAP, LARGE};
use crate::widgets::action_button;

pub(super) fn brush_bar(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    if editor.tool() != Tool::Sculpt {
        return;
    }
    let is_narrow = viewport.width() < 760.0;
    let contents = |ui: &mut Ui| {
        for id in ["brush.raise", "brush.lower", "brush.smooth", "brush.flatten"] {
            action_button(ui, editor, id, |button| if is_narrow { button.text("") } else { button });
        }
        let mut brush = editor.preferences().brush;
        ui.spacing_mut().slider_width = 72.0;
        for (label, slider) in [
            ("Radius", Slider::new(&mut brush.radius, Brush::RADII).logarithmic(true).suffix(" m")),
            ("Strength", Slider::new(&mut brush.strength, Brush::STRENGTHS)),
        ] {
            ui.add_space(GAP);
            let label = ui.weak(label);
            ui.add(slider.max_decimals(2).trailing_fill(true)).labelled_by(label.id);
        }
        if brush != editor.preferences().brush {
            editor.set_preferences(Preferences { brush, ..editor.preferences().clone() });
        }
    };
    let place = viewport.center_bottom() - vec2(0.0, LARGE);
    area(Id::unique("brush bar"), Align2::CENTER_BOTTOM, place)
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(contents)));
}
