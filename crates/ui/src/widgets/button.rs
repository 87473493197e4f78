use blockyard_editor::actions::Action;
use blockyard_editor::{Editor, actions};
use egui::{Align2, Color32, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::theme::{GAP, RADIUS, ROW, SMALL};
use crate::widgets::paint::paint_line;
use crate::{icons, keys, theme};

const ICON_SIZE: f32 = 15.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Look {
    /// No fill until it is hovered.
    #[default]
    Quiet,
    Filled,
    Primary,
}

/// An icon and a label, with a detail at the far end when it is a row of a list.
#[derive(Clone, Default)]
pub(crate) struct Button<'a> {
    label: &'a str,
    /// What is drawn, where that is not the label.
    text: Option<&'a str>,
    icon: Option<char>,
    detail: Option<String>,
    look: Look,
    on: Option<bool>,
    width: Option<f32>,
    height: Option<f32>,
    opens_list: bool,
    is_small: bool,
    /// A small picture in the icon's place.
    picture: Option<egui::TextureId>,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self { label, ..Self::default() }
    }

    pub(crate) fn icon(self, icon: char) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Shows other text than the label, or with an empty one only the icon.
    pub(crate) fn text(self, text: &'a str) -> Self {
        Self { text: Some(text), ..self }
    }

    pub(crate) fn filled(self) -> Self {
        Self { look: Look::Filled, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { look: Look::Primary, ..self }
    }

    pub(crate) fn small(self) -> Self {
        Self { is_small: true, height: Some(ROW - 6.0), ..self }
    }

    pub(crate) fn on(self, on: bool) -> Self {
        Self { on: Some(on), ..self }
    }

    pub(crate) fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub(crate) fn height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    pub(super) fn opens_list(self) -> Self {
        Self { opens_list: true, ..self }
    }

    pub(crate) fn picture(self, picture: Option<egui::TextureId>) -> Self {
        Self { picture, icon: Some(' '), ..self }
    }

    /// Makes it a row as wide as its list.
    pub(crate) fn row(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }
}

impl egui::Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (palette, text, is_on) = (theme::palette(ui), self.text.unwrap_or(self.label), self.on == Some(true));
        let size = if self.is_small { 11.5 } else { 13.0 };
        let font = if self.look == Look::Primary { theme::bold(size) } else { theme::regular(size) };
        let text_width = ui.painter().layout_no_wrap(text.into(), font.clone(), palette.text).size().x.ceil();
        let icon_width = self.icon.map_or(0.0, |_| ICON_SIZE + if text.is_empty() { 0.0 } else { GAP - 2.0 });
        let padding = if text.is_empty() { SMALL } else { GAP };
        let natural =
            (icon_width + text_width + 2.0 * padding + if self.opens_list { ICON_SIZE } else { 0.0 }).max(ROW);
        let width = self.width.unwrap_or(if self.detail.is_some() { ui.available_width() } else { natural });

        let (rect, response) = ui.allocate_exact_size(vec2(width, self.height.unwrap_or(ROW)), Sense::click());
        response.widget_info(|| match self.on {
            Some(on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), on, self.label),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label),
        });
        let (fill, colour) = match self.look {
            Look::Primary if response.hovered() => (palette.accent.lerp_to_gamma(palette.text, 0.2), palette.on_accent),
            Look::Primary => (palette.accent, palette.on_accent),
            _ if is_on => (palette.chosen, palette.accent),
            _ if response.hovered() => (palette.hover, palette.text),
            Look::Filled => (palette.control, palette.text),
            Look::Quiet => (Color32::TRANSPARENT, palette.text),
        };
        let outline = match () {
            () if response.has_focus() => Stroke::new(1.5, palette.text),
            () if is_on => Stroke::new(1.0, palette.accent.gamma_multiply(0.6)),
            () => Stroke::NONE,
        };
        ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);

        let is_centred = self.detail.is_none() && !self.opens_list && (self.icon.is_none() || text.is_empty());
        let inset = if is_centred { ((width - icon_width - text_width) / 2.0).max(2.0) } else { padding };
        let mut inner = rect.with_min_x(rect.left() + inset).with_max_x(rect.right() - 1.0);
        if let Some(icon) = self.icon {
            ui.painter().text(inner.left_center(), Align2::LEFT_CENTER, icon, theme::icon(ICON_SIZE), colour);
        }
        if let Some(picture) = self.picture {
            let place = egui::Rect::from_center_size(
                inner.left_center() + vec2(ICON_SIZE / 2.0, 0.0),
                egui::Vec2::splat(ICON_SIZE + 3.0),
            );
            ui.painter().image(picture, place, super::WHOLE_TEXTURE, Color32::WHITE);
        }
        if self.opens_list {
            let end = rect.right_center() - vec2(SMALL + 1.0, 0.0);
            inner.max.x = ui
                .painter()
                .text(end, Align2::RIGHT_CENTER, icons::CHEVRON_DOWN, theme::icon(12.0), palette.weak)
                .left();
        } else if let Some(detail) = self.detail {
            let end = rect.right_center() - vec2(GAP, 0.0);
            inner.max.x =
                ui.painter().text(end, Align2::RIGHT_CENTER, detail, theme::regular(12.0), palette.weak).left() - SMALL;
        }
        paint_line(ui, inner.with_min_x(inner.left() + icon_width), text.into(), font, colour);
        response
    }
}

/// A row of text that wraps.
pub(crate) fn paragraph_button(ui: &mut Ui, text: &str, is_selected: bool) -> Response {
    let button = egui::Button::new((RichText::new(text).size(12.0), egui::Atom::grow())).wrap().selected(is_selected);
    ui.add(button.min_size(vec2(ui.available_width(), ROW)))
}

/// An icon that does `verb` to the row called `object`. Says whether it was clicked.
pub(crate) fn row_button(ui: &mut Ui, icon: char, verb: &str, object: &str) -> bool {
    ui.add(Button::new(&format!("{verb} {object}")).icon(icon).text("")).on_hover_text(verb).clicked()
}

/// Asks about a deletion, in a row that is laid out from the right. Cancel takes the place of the button that
/// was clicked, so that a double-click deletes nothing.
pub(crate) fn confirm_deletion(ui: &mut Ui) -> Option<bool> {
    let answers = [(false, Button::new("Cancel").filled()), (true, Button::new("Yes, Delete Forever").primary())];
    answers.map(|(answer, button)| ui.add(button).clicked().then_some(answer)).into_iter().flatten().next()
}

/// Runs a command for a control, once any focused field is committed, and shows a refusal.
pub(crate) fn act(editor: &mut Editor, command: impl FnOnce(&mut Editor) -> blockyard_level::Outcome) {
    let outcome = editor.finish_field().and_then(|()| command(editor));
    editor.report(outcome);
}

pub(crate) fn run(editor: &mut Editor, id: &str) {
    act(editor, |editor| editor.run(id));
}

/// The button of an action in the table, with its icon, state and tooltip.
pub(crate) fn action_button(ui: &mut Ui, editor: &mut Editor, id: &str, style: impl FnOnce(Button) -> Button) {
    let Ok(action) = actions::find(id) else { return };
    let button = Button { icon: icons::of_action(id), on: action.is_on(editor), ..Button::new(action.label) };
    action_control(ui, editor, action, style(button), true);
}

/// Adds `widget` as the control of `action`. While it is disabled, its tooltip says why.
pub(crate) fn action_control(
    ui: &mut Ui,
    editor: &mut Editor,
    action: &Action,
    widget: impl egui::Widget,
    tooltip: bool,
) -> Response {
    let refusal = action.availability(editor).err();
    let describe = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(action.label).font(theme::bold(13.0)));
            ui.weak(keys::shortcut(ui.ctx(), editor, action));
        });
        let detail = refusal.as_ref().map_or(action.about, |refusal| &refusal.0);
        if !detail.is_empty() {
            ui.label(detail);
        }
    };
    let mut response = ui.add_enabled(refusal.is_none(), widget).on_disabled_hover_ui(describe);
    if tooltip {
        response = response.on_hover_ui(describe);
    }
    if response.clicked() {
        run(editor, action.id);
    }
    response
}
