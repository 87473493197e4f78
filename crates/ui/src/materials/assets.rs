//! The Assets panel: a tile for each material, to drag into the viewport or click to edit.

use blockyard_editor::Editor;
use blockyard_level::MaterialId;
use egui::{Color32, Id, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::MaterialPanels;
use crate::theme::{self, GAP, RADIUS, SMALL};
use crate::widgets::{Field, FieldEnd, Fields, WHOLE_TEXTURE, action_button, note, shared_width};

const TILE: Vec2 = vec2(52.0, 66.0);
const BALL: f32 = 42.0;
const SIDE_WIDTH: f32 = 96.0;

impl MaterialPanels {
    /// Says whether a material was clicked, which the inspector should then show.
    pub(crate) fn assets(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) -> bool {
        let inside = ui.max_rect().shrink(GAP - 2.0);
        let (side, rest) = inside.split_left_right_at_x(inside.left() + SIDE_WIDTH);
        ui.scope_builder(egui::UiBuilder::new().max_rect(side), |ui| self.controls(ui, editor, fields));
        let rest = egui::UiBuilder::new().max_rect(rest.with_min_x(rest.left() + GAP));
        let clicked = ui.scope_builder(rest, |ui| self.tiles(ui, editor)).inner;
        clicked.inspect(|id| self.inspect(editor, *id)).is_some()
    }

    fn controls(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
        let field = Field::text(Id::unique("assets search"), "Search assets", &self.query, ui.available_width());
        let output = Field { hint: "Search", ..field }.show(ui, fields);
        self.query = output.typed.unwrap_or(std::mem::take(&mut self.query));
        if output.end == Some(FieldEnd::Escaped) {
            self.query.clear();
        }
        ui.horizontal(|ui| {
            let width = shared_width(ui, 2);
            for id in ["material.new", "material.from_image"] {
                action_button(ui, editor, id, |button| button.filled().text("").width(width));
            }
        });
    }

    fn tiles(&mut self, ui: &mut Ui, editor: &mut Editor) -> Option<MaterialId> {
        let query = self.query.trim().to_lowercase();
        let found =
            editor.level().materials().iter().filter(|(_, material)| material.name.to_lowercase().contains(&query));
        let mut found: Vec<_> = found.map(|(id, _)| id).collect();
        found.sort_by_key(|id| id.built_in().is_some());
        if found.is_empty() {
            note(ui, "No material matches.");
        }
        // A scroll bar that shows at rest tells of the rows below.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let (columns, mut clicked) = ((((ui.available_width() - GAP) / TILE.x) as usize).max(1), None);
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let source = egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR;
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).scroll_source(source);
        scroll.show_rows(ui, TILE.y, found.len().div_ceil(columns), |ui, rows| {
            for row in found.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    clicked =
                        row.iter().copied().filter(|id| self.tile(ui, editor, *id)).fold(clicked, |_, id| Some(id))
                });
            }
        });
        clicked
    }

    fn tile(&mut self, ui: &mut Ui, editor: &mut Editor, id: MaterialId) -> bool {
        let Some(material) = editor.level().materials().get(id) else { return false };
        let (palette, name, ball) = (theme::palette(ui), material.label(), self.thumbnails.of(ui.ctx(), id, material));
        let (rect, _) = ui.allocate_exact_size(TILE, Sense::hover());
        let response = ui.interact(rect, Id::unique(("material tile", id)), Sense::click_and_drag());
        let is_open = self.inspected(editor) == Some(id);
        let is_in_view = ui.clip_rect().contains(rect.center());
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, is_in_view, is_open, &name));
        if is_open || response.hovered() || response.has_focus() {
            let outline = if response.has_focus() && !is_open { Stroke::new(1.5, palette.text) } else { Stroke::NONE };
            ui.painter().rect(
                rect.shrink(1.0),
                RADIUS,
                if is_open { palette.chosen } else { palette.control },
                outline,
                StrokeKind::Inside,
            );
        }
        let around = |centre| Rect::from_center_size(centre, Vec2::splat(BALL));
        ui.painter().image(
            ball,
            around(rect.center_top() + vec2(0.0, SMALL + BALL / 2.0)),
            WHOLE_TEXTURE,
            Color32::WHITE,
        );
        let mut job = egui::text::LayoutJob::simple_singleline(name.clone(), theme::regular(11.5), palette.text);
        job.wrap = egui::text::TextWrapping::truncate_at_width(TILE.x);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            rect.center_bottom() - vec2(galley.size().x / 2.0, galley.size().y + SMALL),
            galley,
            palette.text,
        );

        if response.drag_started_by(egui::PointerButton::Primary) {
            let outcome = editor.begin_material_drag(id);
            editor.report(outcome);
        }
        if let Some(at) = ui.ctx().pointer_latest_pos().filter(|_| editor.dragged_material() == Some(id)) {
            let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
            painter.image(ball, around(at + vec2(22.0, 4.0)).shrink(GAP), WHOLE_TEXTURE, Color32::WHITE);
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        let tip = |ui: &mut Ui| {
            ui.label(egui::RichText::new(&name).font(theme::bold(13.0)));
            ui.label("Drag it onto a solid, with Shift for one face. Click to edit it.");
        };
        // With the focus here, Delete does not reach the selection that the inspector no longer shows.
        if response.clicked() {
            response.request_focus();
        }
        response.on_hover_ui(tip).clicked()
    }
}
