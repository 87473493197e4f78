use blockyard_editor::Editor;
use blockyard_level::Outcome;
use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Id, Key, Rect, Sense, Stroke, StrokeKind, TextEdit, Ui, vec2};
use rustc_hash::FxHashMap;

use crate::theme;
use crate::theme::{GAP, RADIUS, ROW};
use crate::widgets::button::act;

/// The text of whichever fields are being typed in.
#[derive(Default)]
pub(crate) struct Fields(FxHashMap<Id, Draft>);

struct Draft {
    text: String,
    /// The click that focused it is still going on, and should leave everything selected.
    fresh: bool,
    shown: bool,
    /// What puts it in the level, while it differs from what is there.
    commit: Option<Commit>,
}

type Commit = Box<dyn Fn(&mut Editor, &str) -> Outcome>;

impl Fields {
    pub(crate) fn any(&self) -> bool {
        !self.0.is_empty()
    }

    /// Whether text that is meant for the level is not in it yet.
    pub(crate) fn has_uncommitted(&self) -> bool {
        self.0.values().any(|draft| draft.commit.is_some())
    }

    /// Ends those fields as a click elsewhere would, but with no pass.
    pub(crate) fn commit(&mut self, ctx: &egui::Context, editor: &mut Editor) {
        for (id, draft) in self.0.extract_if(|_, draft| draft.commit.is_some()) {
            draft.commit.iter().for_each(|commit| act(editor, |editor| commit(editor, &draft.text)));
            ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    /// Forgets fields that are no longer shown, and says whether any is being typed in.
    pub(crate) fn end_pass(&mut self) -> bool {
        self.0.retain(|_, draft| std::mem::take(&mut draft.shown));
        self.any()
    }
}

/// A line of text that shows a value, and holds a draft from focus to blur.
pub(crate) struct Field<'a> {
    pub(crate) id: Id,
    pub(crate) label: &'a str,
    /// What it shows at rest, and what typing starts from.
    pub(crate) resting: String,
    pub(crate) editable: String,
    pub(crate) hint: &'a str,
    pub(crate) width: f32,
    /// A letter or an icon at the left that can be dragged.
    pub(crate) grip: Option<(char, egui::FontId, Color32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FieldEnd {
    Entered(String),
    Blurred(String),
    Escaped,
}

pub(crate) struct FieldOutput {
    pub(crate) began: bool,
    pub(crate) typed: Option<String>,
    pub(crate) end: Option<FieldEnd>,
    pub(crate) focused: bool,
    pub(crate) grip: Option<egui::Response>,
}

impl<'a> Field<'a> {
    pub(crate) fn text(id: Id, label: &'a str, text: &str, width: f32) -> Self {
        Self { id, label, resting: text.into(), editable: text.into(), hint: "", width, grip: None }
    }

    /// For text of the level that has no preview. Gives it once the field is left and `commit` has been run on it.
    pub(crate) fn edit(
        self,
        ui: &mut Ui,
        fields: &mut Fields,
        editor: &mut Editor,
        commit: impl Fn(&mut Editor, &str) -> Outcome + 'static,
    ) -> Option<String> {
        let (id, present) = (self.id, self.editable.clone());
        match (self.show(ui, fields).end, fields.0.get_mut(&id)) {
            (Some(FieldEnd::Entered(text) | FieldEnd::Blurred(text)), _) if text != present => {
                act(editor, |editor| commit(editor, &text));
                return Some(text);
            }
            (_, Some(draft)) => draft.commit = (draft.text != present).then(|| Box::new(commit) as Commit),
            _ => {}
        }
        None
    }

    pub(crate) fn show(self, ui: &mut Ui, fields: &mut Fields) -> FieldOutput {
        const GRIP_WIDTH: f32 = 16.0;
        let palette = theme::palette(ui);
        let (rect, _) = ui.allocate_exact_size(vec2(self.width, ROW), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, palette.control);
        let grip = self.grip.as_ref().map(|(glyph, font, colour)| {
            let area = rect.with_max_x(rect.left() + GRIP_WIDTH);
            ui.painter().text(
                area.center() + vec2(1.0, 0.0),
                egui::Align2::CENTER_CENTER,
                glyph,
                font.clone(),
                *colour,
            );
            let grip = ui.interact(area, self.id.with("grip"), Sense::DRAG);
            grip.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Slider, ui.is_enabled(), format!("Drag {}", self.label))
            });
            grip.on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
        });

        let earlier = fields.0.remove(&self.id);
        let was_focused = earlier.is_some();
        let new_draft = || Draft { text: self.editable.clone(), fresh: true, shown: true, commit: None };
        let mut draft = earlier.or_else(|| ui.memory(|memory| memory.has_focus(self.id)).then(new_draft));
        if let Some(draft) = draft.as_ref().filter(|draft| draft.fresh) {
            select_all(ui, self.id, &draft.text);
        }
        let mut resting = self.resting.clone();
        let inner = Rect::from_min_max(
            rect.min + vec2(if grip.is_some() { GRIP_WIDTH + 1.0 } else { GAP }, 0.0),
            rect.max - vec2(2.0, 0.0),
        );
        let edit = TextEdit::singleline(draft.as_mut().map_or(&mut resting, |draft| &mut draft.text))
            .id(self.id)
            .font(theme::regular(if grip.is_some() { 12.0 } else { 13.0 }))
            .hint_text(self.hint)
            .frame(egui::Frame::NONE)
            .align(egui::Align2::LEFT_CENTER);
        let response = ui.place(inner, edit).accessible_name(self.label);

        let focused = ui.memory(|memory| memory.has_focus(self.id));
        let typed = draft.as_ref().filter(|_| response.changed()).map(|draft| draft.text.clone());
        let began = !was_focused && (focused || draft.is_some());
        let mut end = None;
        if focused {
            let mut draft = draft.unwrap_or_else(new_draft);
            if draft.fresh && typed.is_none() {
                select_all(ui, self.id, &draft.text);
            }
            (draft.fresh, draft.shown) = (draft.fresh && ui.input(|input| input.pointer.any_down()), true);
            fields.0.insert(self.id, draft);
            ui.painter().rect_stroke(rect, RADIUS, Stroke::new(1.0, palette.accent), StrokeKind::Inside);
        } else if let Some(Draft { text, .. }) = draft {
            end = Some(ui.input(|input| match () {
                () if input.key_pressed(Key::Escape) => FieldEnd::Escaped,
                () if input.key_pressed(Key::Enter) => FieldEnd::Entered(text),
                () => FieldEnd::Blurred(text),
            }));
        }
        FieldOutput { began, typed, end, focused, grip }
    }
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
}
