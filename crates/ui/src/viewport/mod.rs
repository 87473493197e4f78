//! The viewport panel: the rendered scene, and what is drawn and floats over it.

mod axes;
mod brush;
mod floating;
pub(crate) mod input;
mod marks;
mod play;

use blockyard_editor::{Cursor, Editor, Input};
use egui::{CursorIcon, Id, Pos2, Rect, Sense, Ui};
use glam::DVec2;

pub(crate) use self::play::TouchControls;
use crate::widgets::Fields;

/// Where the viewport is in this pass.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) rect: Rect,
    /// Whether the pointer is on it, and not on something over it.
    pub(crate) hovered: bool,
    pub(crate) layer: egui::LayerId,
}

impl Placement {
    pub(crate) fn to_view(self, at: Pos2) -> DVec2 {
        DVec2::new((at.x - self.rect.left()).into(), (at.y - self.rect.top()).into())
    }

    pub(crate) fn to_window(self, at: DVec2) -> Pos2 {
        self.rect.min + egui::vec2(at.x as f32, at.y as f32)
    }
}

pub(crate) fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    fields: &mut Fields,
    touch: &mut TouchControls,
    picture: fn(Rect) -> egui::Shape,
) -> Placement {
    // On whole device pixels, the texture is shown without blurring.
    let rect = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), ui.pixels_per_point());
    let response = ui.interact(rect, Id::unique("viewport"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
    let is_drop_target = editor.is_dragging_asset() && response.contains_pointer();
    let hovered = response.hovered() || response.is_pointer_button_down_on() || is_drop_target;
    let placement = Placement { rect, hovered, layer: ui.layer_id() };
    editor.handle(Input::Resized(placement.to_view(rect.max)));
    ui.painter().add(picture(rect));
    if editor.is_playing() {
        if touch.in_use {
            touch.show(ui, editor, rect);
        }
        if editor.is_paused() {
            play::pause_card(ui.ctx(), rect);
        }
        // The first finger also comes as a pointer, which must not look around a second time.
        return Placement { hovered: hovered && !touch.in_use, ..placement };
    }
    axes::show(ui.ctx(), editor, rect);
    floating::breadcrumb(ui.ctx(), editor, rect);
    brush::brush_bar(ui.ctx(), editor, rect);
    floating::amount_bar(ui.ctx(), editor, fields, rect);
    floating::scale_bar(ui.ctx(), editor, fields, rect);
    placement
}

/// Paints gizmos and sets the cursor. It comes after this pass's input, so that they match the scene.
pub(crate) fn finish(ctx: &egui::Context, editor: &Editor, placement: Placement) {
    marks::paint(&ctx.layer_painter(placement.layer).with_clip_rect(placement.rect), editor.overlay(), placement);
    if placement.hovered {
        ctx.set_cursor_icon(match editor.cursor() {
            Cursor::Arrow => CursorIcon::Default,
            Cursor::Crosshair => CursorIcon::Crosshair,
            Cursor::Move => CursorIcon::Move,
            Cursor::Grab => CursorIcon::Grab,
            Cursor::Grabbing => CursorIcon::Grabbing,
        });
    }
}
