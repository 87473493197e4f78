use blockyard_editor::actions::Action;
use blockyard_editor::{
    Editor, Modifiers, Outline, Prompt, Row, RowDrop, RowKey, Slot, Source, Wiring, drop_selection_at, set_property,
};
use blockyard_level::EntityId;
use blockyard_level::property::{Path, Value};
use egui::{
    Align2, Context, Id, Key, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::assets::views::AssetViews;
use crate::keyboard::Keyboard;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{GAP, RADIUS, ROW, SMALL};
use crate::widgets::{Button, Field, FieldEnd, Fields, note, paint_line, run};
use crate::{icons, keys, menus, properties, theme};

const INDENT: f32 = 14.0;
const ICON_WIDTH: f32 = 20.0;

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Outliner",
    toggle: Some(Action::of_panel("layout.outliner", "Outliner")),
    dock: Dock::TopLeft,
    new: || Box::new(Outliner::default()),
};

#[derive(Default)]
struct Outliner {
    outline: Outline,
    query: String,
    levels_opened: u64,
    renaming: Option<EntityId>,
    /// The row that the latest click landed on, which a double-click renames.
    clicked: Option<EntityId>,
    /// Rows are being dragged, and would land here.
    dragging: Option<Option<RowDrop>>,
    /// How far the list is scrolled, in pixels.
    offset: f32,
    scroll_to: Option<usize>,
}

impl Panel for Outliner {
    fn show(&mut self, ui: &mut Ui, Pass { editor, fields, .. }: &mut Pass) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.clicked = None;
        }

        egui::Frame::NONE.inner_margin(SMALL).show(ui, |ui| {
            if std::mem::replace(&mut self.levels_opened, editor.levels_opened()) != editor.levels_opened() {
                (self.query, self.scroll_to) = (String::new(), Some(0));
            }
            self.search_field(ui, fields);
            let world = Button::new("World Settings").icon(icons::GLOBE).row("");
            if ui.add(if editor.is_world_selected() { world.on(true) } else { world }).clicked() {
                run(editor, "world.select");
            }
            let area = ui.available_rect_before_wrap();
            let list = ui.interact(area, Self::list_id(), Sense::click());
            list.widget_info(|| WidgetInfo::labeled(Role::Tree, true, "Entities"));
            if list.clicked() && !ui.input(|input| input.modifiers.any() || input.key_pressed(Key::Enter)) {
                let outcome = editor.select(&[]);
                editor.report(outcome);
            }
            if list.has_focus() {
                self.navigate(ui, editor, area);
            }
            self.scroll_to = self.outline.refresh(editor, &self.query).or(self.scroll_to);
            if self.outline.row_count() == 0 {
                let text = if self.query.trim().is_empty() {
                    "Nothing here yet. Press B and drag on the ground."
                } else {
                    "Nothing matches."
                };
                egui::Frame::NONE.inner_margin(GAP).show(ui, |ui| note(ui, text));
            }
            self.rows(ui, editor, fields, area);
        });
    }

    fn title(&self, editor: &Editor) -> Option<&'static str> {
        editor.is_playing().then_some("Runtime")
    }

    fn answer(&mut self, ctx: &Context, editor: &Editor, _: &mut AssetViews, prompt: Prompt) -> bool {
        match (prompt, editor.selection().primary()) {
            (Prompt::Action("edit.rename"), Some(primary)) => self.rename(ctx, editor, primary),
            (Prompt::Action("layout.search"), _) => ctx.memory_mut(|memory| memory.request_focus(Self::search_id())),
            _ => return false,
        }
        true
    }

    fn double_click(&mut self, ctx: &Context, editor: &Editor) -> bool {
        self.clicked.take().map(|id| self.rename(ctx, editor, id)).is_some()
    }

    fn keyboard(&self, focused: Option<Id>) -> Option<Keyboard> {
        match self.dragging {
            Some(_) => Some(Keyboard::Overlay),
            None => (focused == Some(Self::list_id()))
                .then_some(Keyboard::Panel(|key, held| row_key(key, held, 1).is_some())),
        }
    }
}

impl Outliner {
    fn list_id() -> Id {
        Id::unique("outliner")
    }

    fn search_id() -> Id {
        Id::unique("outliner search")
    }

    fn rename_id() -> Id {
        Id::unique("outliner rename")
    }

    fn rename(&mut self, ctx: &egui::Context, editor: &Editor, id: EntityId) {
        if self.outline.index_of(editor.level(), id).is_none() {
            self.query.clear();
        }
        (self.renaming, self.scroll_to) = (Some(id), self.outline.index_of(editor.level(), id));
        ctx.memory_mut(|memory| memory.request_focus(Self::rename_id()));
    }

    fn search_field(&mut self, ui: &mut Ui, fields: &mut Fields) {
        let field = Field::text(Self::search_id(), "Search", &self.query, ui.available_width());
        let output = Field { hint: "Search", ..field }.show(ui, fields);
        self.query = output.typed.unwrap_or(std::mem::take(&mut self.query));
        match output.end {
            Some(FieldEnd::Escaped) => self.query.clear(),
            Some(FieldEnd::Entered(_)) => ui.memory_mut(|memory| memory.request_focus(Self::list_id())),
            _ => {}
        }
    }

    fn navigate(&mut self, ui: &Ui, editor: &mut Editor, area: Rect) {
        let filter = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, escape: true, tab: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(Self::list_id(), filter));
        let page = (area.height() / ROW) as isize;
        for event in ui.input(|input| input.events.clone()) {
            let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            if let Some(key) = row_key(key, modifiers, page) {
                let outcome = self.outline.press(editor, key, keys::modifiers(modifiers));
                editor.report(outcome);
            }
        }
    }

    fn rows(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, area: Rect) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|at| area.x_range().contains(at.x));
        let mut scroll = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .scroll_source(egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR);
        if let Some(offset) = self.wanted_offset(area, pointer) {
            scroll = scroll.vertical_scroll_offset(offset);
            ui.request_repaint();
        }
        if let Some(target) = &mut self.dragging {
            *target = pointer.filter(|at| area.contains(*at)).map(|_| RowDrop::Inside(None));
        }
        let mut renamed = false;
        editor.with_gesture(|wiring: &mut Wiring, _| wiring.row = None);
        let output = scroll.show_rows(ui, ROW, self.outline.row_count(), |ui, indexes| {
            for index in indexes {
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
                if let Some(row) = self
                    .outline
                    .row(editor.level(), index)
                    .filter(|_| area.contains(rect.center()) || self.renaming.is_some())
                {
                    renamed |= self.row(ui, editor, fields, row, rect);
                }
            }
        });
        if editor.gesture_as::<Wiring>().is_some_and(|it| it.row.is_some())
            && ui.input(|input| input.pointer.any_released() && !input.key_pressed(Key::Escape))
        {
            let outcome = editor.finish_gesture();
            editor.report(outcome);
        }
        self.offset = output.state.clamped_offset().y;
        self.renaming = self.renaming.filter(|_| renamed || ui.memory(|memory| memory.has_focus(Self::rename_id())));

        if ui.input(|input| input.key_pressed(Key::Escape) || !input.focused) {
            self.dragging = None;
        }
        if let Some(Some(drop)) = self.dragging.take_if(|_| ui.input(|input| !input.pointer.any_down())) {
            let outcome = drop_selection_at(editor, drop);
            editor.report(outcome);
        }
    }

    /// Brings a row into view, or creeps along while rows are dragged near an end of the list.
    fn wanted_offset(&mut self, area: Rect, pointer: Option<egui::Pos2>) -> Option<f32> {
        let wanted = match (self.scroll_to.take(), pointer.filter(|_| self.dragging.is_some())) {
            (Some(index), _) => self.offset.max((index + 1) as f32 * ROW - area.height()).min(index as f32 * ROW),
            (None, Some(at)) => self.offset + (at.y - area.y_range().shrink(GAP).clamp(at.y)).clamp(-ROW, ROW),
            (None, None) => return None,
        };
        let wanted = wanted.min(self.outline.row_count() as f32 * ROW - area.height()).max(0.0);
        (wanted != self.offset).then_some(wanted)
    }

    /// Says whether the row is being renamed.
    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, row: Row, rect: Rect) -> bool {
        let Some(entity) = editor.level().get(row.id).cloned() else { return false };
        let (palette, label, id) = (theme::palette(ui), editor.level().title_of(&entity), Self::list_id().with(row.id));
        let (selected, primary) = (editor.selection().contains(row.id), editor.selection().primary() == Some(row.id));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, selected, &label));
        let hovered = response.contains_pointer() && self.dragging.is_none();
        match () {
            () if selected => _ = ui.painter().rect_filled(rect.shrink2(vec2(0.0, 0.5)), RADIUS, palette.chosen),
            () if editor.selection().covers(editor.level(), row.id) => {
                _ = ui.painter().rect_filled(rect, 0, palette.chosen.gamma_multiply(0.4))
            }
            () if hovered => _ = ui.painter().rect_filled(rect, RADIUS, palette.control),
            () => {}
        }
        if primary {
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, SMALL)), 1, palette.accent);
        }

        let mut rest = rect.with_min_x(rect.left() + (row.depth as f32 * INDENT).min(rect.width() / 2.0));
        let mut cell = |from_right: bool| {
            let (left, right) = rest.split_left_right_at_x(if from_right {
                rest.right() - ICON_WIDTH
            } else {
                rest.left() + ICON_WIDTH
            });
            rest = if from_right { left } else { right };
            if from_right { right } else { left }
        };
        let (fold_cell, icon_cell) = (cell(false), cell(false));
        if let Some(expanded) = row.expanded {
            let (glyph, verb) =
                if expanded { (icons::CHEVRON_DOWN, "Collapse") } else { (icons::CHEVRON_RIGHT, "Expand") };
            if toggle(ui, fold_cell, id.with("fold"), Some(glyph), format!("{verb} {label}")) {
                self.outline.set_expanded(editor.level(), row.id, !expanded);
            }
        }
        if editor.selection().only() == Some(row.id) && entity.is_source() && !editor.is_read_only() {
            wire_handle(ui, editor, cell(true), row.id);
        }
        for (path, on, glyphs, verbs) in [
            ("hidden", entity.hidden, [icons::EYE, icons::EYE_OFF], ["Hide", "Show"]),
            ("locked", entity.locked, [icons::LOCK_OPEN, icons::LOCK], ["Lock", "Unlock"]),
        ]
        .into_iter()
        .filter(|(_, on, ..)| *on || !entity.is_placeless())
        {
            let glyph = (on || hovered).then_some(glyphs[usize::from(on)]);
            if toggle(ui, cell(true), id.with(path), glyph, format!("{} {label}", verbs[usize::from(on)])) {
                let outcome = Path::parse(path)
                    .and_then(|path| set_property(editor, Slot::Entity(row.id, path), &Value::Switch(!on)));
                editor.report(outcome);
            }
        }

        let is_hidden = editor.level().lineage(row.id).any(|entity| entity.hidden);
        let icon_colour = if selected { palette.accent } else { palette.weak };
        ui.painter().text(
            icon_cell.left_center(),
            Align2::LEFT_CENTER,
            icons::of_entity(&entity),
            theme::icon(14.0),
            icon_colour,
        );
        self.respond(ui, editor, row, &response);
        if editor.gesture_as::<Wiring>().is_some()
            && ui.input(|input| input.pointer.latest_pos()).is_some_and(|at| rect.contains(at))
            && !selected
        {
            editor.with_gesture(|wiring: &mut Wiring, _| wiring.row = Some(row.id));
            ui.painter().rect_stroke(rect, RADIUS, Stroke::new(2.0, palette.accent), StrokeKind::Inside);
        }
        if let Some(path) = Path::parse("name").ok().filter(|_| self.renaming == Some(row.id)) {
            let mut inside = ui.new_child(UiBuilder::new().max_rect(rest.with_max_x(rect.right())));
            return properties::text(
                &mut inside,
                editor,
                fields,
                Self::rename_id(),
                Slot::Entity(row.id, path),
                "New name",
            );
        }
        let font = if primary { theme::bold(13.0) } else { theme::regular(13.0) };
        paint_line(ui, rest, label, font, if is_hidden { palette.weak } else { palette.text });
        false
    }

    fn respond(&mut self, ui: &Ui, editor: &mut Editor, row: Row, response: &Response) {
        let modifiers = keys::modifiers(ui.input(|input| input.modifiers));
        let grabbed = response.drag_started_by(egui::PointerButton::Primary);
        // A drag or a right-click keeps a selection that it lands on.
        if response.clicked() || ((grabbed || response.secondary_clicked()) && !editor.selection().contains(row.id)) {
            let outcome = self.outline.click(editor, row.id, modifiers);
            editor.report(outcome);
            ui.memory_mut(|memory| memory.request_focus(Self::list_id()));
        }
        if response.clicked() {
            self.clicked = Some(row.id).filter(|_| modifiers == Modifiers::NONE);
        }
        if grabbed {
            self.dragging = Some(None);
        }
        response.context_menu(|ui| menus::context_menu(ui, editor));

        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|at| response.rect.contains(*at));
        if let Some((target, at)) = self.dragging.as_mut().zip(pointer) {
            let (rect, stroke) = (response.rect, Stroke::new(2.0, theme::palette(ui).accent));
            let drop = match (at.y - rect.top()) / ROW {
                ..0.3 => RowDrop::Before(row.id),
                0.7.. if row.expanded != Some(true) => RowDrop::After(row.id),
                _ => RowDrop::Inside(Some(row.id)),
            };
            let between = rect.left() + ICON_WIDTH + row.depth as f32 * INDENT..=rect.right();
            match drop {
                _ if editor.selection().contains(row.id) => {}
                RowDrop::Before(_) => _ = ui.painter().hline(between, rect.top() + 1.0, stroke),
                RowDrop::After(_) => _ = ui.painter().hline(between, rect.bottom() - 1.0, stroke),
                RowDrop::Inside(_) => _ = ui.painter().rect_stroke(rect, RADIUS, stroke, StrokeKind::Inside),
            }
            *target = Some(drop);
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
    }
}

fn wire_handle(ui: &Ui, editor: &mut Editor, rect: Rect, source: EntityId) {
    let handle = ui
        .interact(rect, Id::unique("outliner wire handle"), Sense::DRAG)
        .on_hover_text("Drag to what it should act on.");
    handle.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Wire from this row"));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icons::CABLE, theme::icon(14.0), theme::palette(ui).accent);
    if handle.drag_started() && !ui.input(|input| input.modifiers.shift) {
        let outcome = editor.begin(|cx| Wiring::new(cx, source, Source::Panel));
        editor.report(outcome);
    }
}

/// What a key does while the list has the keyboard. Any other key is still a shortcut.
fn row_key(key: Key, modifiers: egui::Modifiers, page: isize) -> Option<RowKey> {
    Some(match key {
        _ if modifiers.alt || modifiers.command => return None,
        Key::ArrowUp => RowKey::Step(-1),
        Key::ArrowDown => RowKey::Step(1),
        Key::PageUp => RowKey::Step(-page),
        Key::PageDown => RowKey::Step(page),
        Key::Home => RowKey::Step(isize::MIN),
        Key::End => RowKey::Step(isize::MAX),
        Key::ArrowLeft => RowKey::Fold,
        Key::ArrowRight => RowKey::Unfold,
        _ => return None,
    })
}

fn toggle(ui: &Ui, rect: Rect, id: Id, glyph: Option<char>, label: String) -> bool {
    let (response, palette) = (ui.interact(rect, id, Sense::CLICK), theme::palette(ui));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    if let Some(glyph) = glyph {
        let colour = if response.hovered() { palette.text } else { palette.weak };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, glyph, theme::icon(13.0), colour);
    }
    response.clicked()
}
