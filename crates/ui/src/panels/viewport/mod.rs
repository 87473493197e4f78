//! The viewport panel: the rendered scene, and what is drawn and floats over it.

mod answers;
mod axes;
mod brush;
mod clock;
mod floating;
mod journal;
mod marks;
mod mesh;
mod options;
mod panes;
mod playing;
mod slice;

use blockyard_editor::{Cursor, Editor, Input};
use egui::{CursorIcon, Id, Rect, Sense, Ui};

use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::placement::Placement;
use crate::touch::TouchControls;
use crate::widgets::Fields;

pub(crate) const PANEL: PanelKind =
    PanelKind { name: "Viewport", toggle: None, dock: Dock::Centre, new: || Box::new(Viewport) };

struct Viewport;

impl Panel for Viewport {
    fn show(&mut self, ui: &mut Ui, pass: &mut Pass) {
        pass.outcome.viewport = Some(show(ui, pass.editor, pass.fields, pass.touch, pass.host.viewport));
        if let Some(placement) = pass.outcome.viewport.filter(|_| !pass.editor.is_playing()) {
            answers::show(ui.ctx(), pass.editor, placement.rect, pass.commands);
        }
    }
}

fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    fields: &mut Fields,
    touch: &mut TouchControls,
    picture: fn(usize, Rect) -> egui::Shape,
) -> Placement {
    // On whole device pixels, the texture is shown without blurring.
    let rect = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), ui.pixels_per_point());
    let response = ui.interact(rect, Id::unique("viewport"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
    let is_drop_target = editor.is_dragging_in() && response.contains_pointer();
    let hovered = response.hovered() || response.is_pointer_button_down_on() || is_drop_target;
    let placement = Placement { rect, hovered, layer: ui.layer_id() };
    editor.handle(Input::Resized(placement.to_view(rect.max)));
    let all = editor.panes();
    for (index, pane) in all.iter().enumerate() {
        ui.painter().add(picture(index, placement.rect_of(pane)));
    }
    if editor.is_playing() {
        if touch.in_use {
            touch.show(ui, editor, rect);
        }
        playing::show(ui, editor, fields, rect, touch.in_use);
        floating::area_name(ui.ctx(), editor, rect);
        // The first finger also comes as a pointer, which must not look around a second time.
        return Placement { hovered: hovered && !touch.in_use, ..placement };
    }
    if editor.is_as_played() {
        return placement;
    }
    let used = all[editor.used_pane()];
    axes::show(ui.ctx(), editor, &used.view, placement.rect_of(&used));
    panes::captions(ui, editor, &all, placement);
    slice::slice_bar(ui.ctx(), editor, fields, used.slice, placement.rect_of(&used));
    floating::keep_bar(ui.ctx(), editor, rect);
    let below = floating::breadcrumb(ui.ctx(), editor, rect);
    brush::brush_bar(ui.ctx(), editor, rect);
    floating::amount_bar(ui.ctx(), editor, fields, rect);
    options::draw_bar(ui.ctx(), editor, fields, rect.with_min_y(below));
    floating::scale_bar(ui.ctx(), editor, fields, rect);
    mesh::modes_bar(ui.ctx(), editor, rect);
    mesh::clip_bar(ui.ctx(), editor, rect);
    placement
}

/// Paints gizmos and sets the cursor. It comes after this pass's input, so that they match the scene.
pub(crate) fn finish(ctx: &egui::Context, editor: &mut Editor, placement: Placement) {
    for (pane, marks) in editor.panes().iter().zip(editor.overlays()) {
        let rect = placement.rect_of(pane);
        marks::paint(&ctx.layer_painter(placement.layer).with_clip_rect(rect), marks, Placement { rect, ..placement });
    }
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
