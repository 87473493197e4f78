//! The brush's settings, which float over the scene while Sculpt is in hand.

use blockyard_editor::{Brush, Editor, parse_number};
use blockyard_level::property::Unit;
use egui::{Align2, Context, Id, Rect, Role, Slider, Ui, WidgetInfo, vec2};

use crate::theme::{GAP, LARGE};
use crate::widgets::{action_button, area, card};

pub(super) fn brush_bar(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    if editor.tool() != "sculpt" {
        return;
    }
    let is_narrow = viewport.width() < 730.0;
    let contents = |ui: &mut Ui| {
        for id in ["brush.raise", "brush.lower", "brush.smooth", "brush.flatten"] {
            action_button(ui, editor, id, |button| if is_narrow { button.text("") } else { button });
        }
        let (mut brush, lengths) = (editor.preferences().brush, editor.lengths());
        ui.spacing_mut().slider_width = 72.0;
        for (label, unit, slider) in [
            (
                "Radius",
                lengths,
                Slider::new(&mut brush.radius, Brush::RADII)
                    .logarithmic(true)
                    .custom_formatter(|radius, _| lengths.number(lengths.rounded(radius)))
                    .suffix(lengths.suffix),
            ),
            ("Strength", Unit::None.into(), Slider::new(&mut brush.strength, Brush::STRENGTHS)),
        ] {
            ui.add_space(GAP);
            ui.weak(label);

            let slider = slider.custom_parser(move |text| parse_number(text, unit).ok());
            ui.add(slider.max_decimals(2).trailing_fill(true))
                .widget_info(|| WidgetInfo::labeled(Role::Slider, true, label));
        }
        if brush != editor.preferences().brush {
            editor.change_preferences(|it| it.brush = brush);
        }
    };
    let place = viewport.center_bottom() - vec2(0.0, LARGE);
    area(Id::unique("brush bar"), Align2::CENTER_BOTTOM, place)
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(contents)));
}
