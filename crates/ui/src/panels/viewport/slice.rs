//! The slice's slider, which floats over the scene while the slice is on.

use blockyard_editor::{Editor, move_slice};
use blockyard_geometry::{Bounds, Slice};
use egui::{Align2, Context, Id, Rect, Role, Slider, Ui, WidgetInfo, vec2};

use crate::theme::{GAP, SMALL};
use crate::widgets::{Fields, LengthField, action_button, area, card};

const WIDTH: f32 = 58.0;

pub(super) fn slice_bar(ctx: &Context, editor: &mut Editor, fields: &mut Fields, slice: Option<Slice>, viewport: Rect) {
    let Some(Slice { side, mut place }) = slice.filter(|_| editor.gesture().is_none() || editor.is_typing()) else {
        return;
    };
    let Bounds { min, max } = editor.scene().bounds().unwrap_or(Bounds::point(glam::DVec3::ZERO));
    let (range, label) =
        (min[side.axis()]..=max[side.axis()], if side.axis() == 1 { "Slice height" } else { "Slice depth" });
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().slider_width = 130.0;
        action_button(ui, editor, "view.slice_up", |button| button.text("").width(WIDTH));
        let slider = |ui: &mut Ui| {
            ui.add_space((WIDTH - ui.spacing().interact_size.y) / 2.0);
            let slider =
                Slider::new(&mut place, range).vertical().show_value(false).clamping(egui::SliderClamping::Edits);
            let slider = ui.add(slider.smart_aim(false));
            slider.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Slice slider"));
            if slider.changed() {
                let step = editor.grid() / 4.0;
                let outcome = move_slice(editor, side.axis(), (place / step).round() * step);
                editor.report(outcome);
            }
        };
        // In a low view it would cover the axes.
        if viewport.height() > 420.0 {
            ui.horizontal(slider);
        }
        action_button(ui, editor, "view.slice_down", |button| button.text("").width(WIDTH));
        LengthField { label, metres: slice.map(|it| it.place), hint: "", width: WIDTH }.edit(
            ui,
            fields,
            editor,
            move |cx, place| move_slice(cx, side.axis(), place),
        );
    };
    area(Id::unique("slice bar"), Align2::RIGHT_BOTTOM, viewport.right_bottom() - vec2(GAP, GAP))
        .show(ctx, |ui| card(ui, SMALL, contents));
}
