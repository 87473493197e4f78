//! The class of the selected entities, and a control for each of its fields.

use std::sync::Arc;

use blockyard_editor::{Editor, change_field, give_class, keys_of, parse_number, pick_target_for, target_names};
use blockyard_level::property::Unit;
use blockyard_level::quake::{Keys, key_number, key_numbers};
use blockyard_level::{ClassField, FieldKind, refuse, short_label};
use egui::{Color32, Id, RichText, Ui};

use crate::theme::{RADIUS, ROW, SMALL};
use crate::widgets::{Button, Field, Fields, act, colour_picker, dropdown, note, scrolling_rows};
use crate::{icons, theme};

/// Whether their values agree is judged by this many.
const MOST_COMPARED: usize = 500;

/// The classes of the selected entities, each once, unless one has none.
pub(super) fn class_names(editor: &Editor) -> Option<Vec<String>> {
    let names = editor.selection().ids().take(MOST_COMPARED).map(|id| editor.level().get(id)?.class());
    Some(names.collect::<Option<std::collections::BTreeSet<_>>>()?.into_iter().map(String::from).collect())
}

/// Those that all their classes have.
pub(super) fn shared_fields(editor: &Editor) -> Vec<Arc<ClassField>> {
    let classes = class_names(editor)
        .and_then(|names| names.iter().map(|name| editor.level().classes().get(name)).collect::<Option<Vec<_>>>());
    let Some([first, others @ ..]) = classes.as_deref() else { return Vec::new() };
    let shared = first.fields.iter().filter_map(|field| {
        let all = others
            .iter()
            .map(|class| class.field(&field.key).filter(|it| it.kind == field.kind))
            .collect::<Option<Vec<_>>>()?;
        let options = field.options.iter().filter(|option| all.iter().all(|other| other.options.contains(option)));
        Some(if all.is_empty() {
            field.clone()
        } else {
            ClassField { options: options.cloned().collect(), ..ClassField::clone(field) }.into()
        })
    });
    shared.collect()
}

/// The rows of a list of classes, with those that suit the selection first.
pub(super) fn class_rows(ui: &mut Ui, editor: &mut Editor) {
    let (classes, present) = (editor.level().classes().clone(), class_names(editor).unwrap_or_default());
    let has_brushes = editor
        .selection()
        .primary()
        .and_then(|id| editor.level().get(id))
        .is_some_and(|it| it.solid.is_some() || it.group.is_some());
    let mut all =
        Vec::from_iter(classes.iter().filter(|class| class.name != "worldspawn" && (has_brushes || !class.is_brush)));
    all.sort_by_key(|class| class.is_brush != has_brushes);
    scrolling_rows(ui, &all, |ui, class| {
        if ui.add(Button::new(&class.label()).on(present == [&*class.name]).row("")).clicked() {
            act(editor, |editor| give_class(editor, &class.name));
        }
    });
}

pub(super) fn section(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    let Some(names) = class_names(editor) else { return note(ui, "Only some of the selection has this.") };
    let title = if let [only] = &names[..] { short_label(only).unwrap_or_default() } else { "Mixed".into() };
    row(ui, "Class", "", |ui| {
        dropdown(ui, Button::new("Class").text(&title).filled().row(""), |ui| class_rows(ui, editor))
    });
    match (&names[..], names.first().and_then(|name| editor.level().classes().get(name))) {
        ([_], Some(class)) if !class.help.is_empty() => note(ui, format!("{:.240}", class.help.trim())),
        ([_], None) => note(ui, "Drop the game's FGD file on the editor to get typed fields."),
        _ => {}
    }
    let entities = editor.selection().ids().take(MOST_COMPARED).filter_map(|id| editor.level().get(id));
    let keys = Vec::from_iter(entities.map(|entity| keys_of(editor.level(), entity)));
    for field in shared_fields(editor) {
        let own = keys[0].0.get(&field.key);
        let is_mixed = keys.iter().any(|other| other.0.get(&field.key) != own);
        let control = Control {
            value: own.filter(|_| !is_mixed).cloned(),
            is_mixed,
            id: Id::unique(("field", &field.key, editor.selection_revision())),
            field,
        };
        control.show(ui, editor, fields, &keys);
    }
}

/// A game's labels are longer than the editor's own.
fn row<T>(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let size = egui::vec2((ui.available_width() * 0.4).floor(), ROW);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_width(size.x);
            let label = ui.add(
                egui::Label::new(RichText::new(label).size(12.0).weak()).truncate().show_tooltip_when_elided(false),
            );
            if !help.is_empty() {
                label.on_hover_text(help);
            }
        });
        contents(ui)
    });
    row.inner
}

struct Control {
    field: Arc<ClassField>,
    id: Id,
    /// `None` where it is not set, or differs.
    value: Option<String>,
    is_mixed: bool,
}

impl Control {
    fn set(&self, editor: &mut Editor, text: Option<String>) {
        act(editor, |editor| change_field(editor, &self.field.key, |_| text.clone()));
    }

    fn shown(&self) -> &str {
        self.value.as_deref().unwrap_or(&self.field.default)
    }

    fn show(&self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, keys: &[Keys]) {
        let (field, title) = (&self.field, self.field.title());
        let help = format!("{title} ({:.80})\n{:.600}", field.key, field.help);
        match field.kind {
            FieldKind::Flags => self.flags(ui, editor, keys),
            FieldKind::Switch => {
                let mut on = !matches!(self.shown(), "" | "0");
                if ui
                    .add(egui::Checkbox::new(&mut on, &title).indeterminate(self.is_mixed))
                    .on_hover_text(help.trim())
                    .clicked()
                {
                    self.set(editor, Some(u8::from(on || self.is_mixed).to_string()));
                }
            }
            kind => row(ui, &title, help.trim(), |ui| {
                ui.spacing_mut().item_spacing.x = SMALL;
                match kind {
                    FieldKind::Choices => return self.choices(ui, editor),
                    FieldKind::Colour | FieldKind::UnitColour => self.colour(ui, editor),
                    _ => {}
                }
                let buttons = if kind == FieldKind::Target { 2.0 * (ROW + SMALL) } else { 0.0 };
                self.text(ui, editor, fields, ui.available_width() - buttons);
                if kind == FieldKind::Target {
                    self.targets(ui, editor);
                }
            }),
        }
    }

    /// An empty one takes the key out.
    fn text(&self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, width: f32) {
        let (field, title) = (self.field.clone(), self.field.title());
        let hint = if self.is_mixed { "Mixed" } else { &self.field.default };
        Field { hint, ..Field::text(self.id, &title, self.value.as_deref().unwrap_or_default(), width) }.edit(
            ui,
            fields,
            editor,
            move |editor, text| {
                let text = match field.kind {
                    _ if text.is_empty() => None,
                    // Games' files call many things whole numbers that may have a fraction, or be three.
                    FieldKind::Integer | FieldKind::Number
                        if text.split_whitespace().all(|word| word.parse::<f64>().is_ok_and(f64::is_finite)) =>
                    {
                        Some(text.trim().into())
                    }
                    FieldKind::Integer | FieldKind::Number => match parse_number(text, Unit::None) {
                        Ok(number) => Some(key_number(number)),
                        Err(_) => refuse!("{} takes a number.", field.title()),
                    },
                    _ => Some(text.to_owned()),
                };
                change_field(editor, &field.key, |_| text.clone())
            },
        );
    }

    fn choices(&self, ui: &mut Ui, editor: &mut Editor) {
        let label =
            self.field.options.iter().find(|(value, _)| value == self.shown()).map_or(self.shown(), |(_, label)| label);
        let text = if self.is_mixed { "Mixed".into() } else { short_label(label).unwrap_or("Not set".into()) };
        dropdown(ui, Button::new(&self.field.title()).text(&text).filled().row(""), |ui| {
            let options = Vec::from_iter([None].into_iter().chain(self.field.options.iter().map(Some)));
            scrolling_rows(ui, &options, |ui, option| {
                let (value, label) = (
                    option.map(|it| it.0.clone()),
                    option.map_or(Some("Not set".into()), |it| short_label(&it.1).or(short_label(&it.0))),
                );
                if ui
                    .add(Button::new(&label.unwrap_or_default()).on(!self.is_mixed && value == self.value).row(""))
                    .clicked()
                {
                    self.set(editor, value);
                }
            });
        });
    }

    /// Each entity keeps its other flags.
    fn flags(&self, ui: &mut Ui, editor: &mut Editor, keys: &[Keys]) {
        let number = |text: Option<&str>| text.and_then(|it| it.trim().parse::<f64>().ok()).map_or(0, |it| it as i64);
        for (flag, label) in
            self.field.options.iter().map(|(flag, label)| (number(Some(flag)), label)).filter(|(flag, _)| *flag != 0)
        {
            let set = keys.iter().filter(|keys| number(Some(keys.get(&self.field.key))) & flag != 0).count();
            let (mut on, label) = (set == keys.len(), short_label(label).unwrap_or_else(|| flag.to_string()));
            let is_mixed = !on && set > 0;
            if ui.add(egui::Checkbox::new(&mut on, label).indeterminate(is_mixed)).clicked() {
                let changed =
                    |old: Option<&str>| Some(if on { number(old) | flag } else { number(old) & !flag }.to_string());
                act(editor, |editor| change_field(editor, &self.field.key, changed));
            }
        }
    }

    /// A drag in the picker is one edit, made when it ends.
    fn colour(&self, ui: &mut Ui, editor: &mut Editor) {
        let parts = Keys([(String::new(), self.shown().into())].into()).numbers("");
        let is_of_bytes = self.field.kind == FieldKind::Colour || parts.iter().any(|part| *part > 4.0);
        let most = if is_of_bytes { 255.0 } else { 1.0 };
        let [red, green, blue] =
            parts.first_chunk::<3>().map_or([255; 3], |parts| parts.map(|part| (part / most * 255.0).round() as u8));
        let pending = ui.data(|data| data.get_temp::<Color32>(self.id));
        let colour = pending.unwrap_or(Color32::from_rgb(red, green, blue));
        let well = ui.add(Button::new(&format!("Pick {}", self.field.title())).text("").width(ROW));
        ui.painter().rect(
            well.rect.shrink(2.0),
            RADIUS,
            colour,
            egui::Stroke::new(1.0, theme::palette(ui).line),
            egui::StrokeKind::Inside,
        );
        egui::Popup::menu(&well).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            if let Some(new) = colour_picker(ui, self.id.with("picker"), colour) {
                ui.data_mut(|data| data.insert_temp(self.id, new));
                ui.request_repaint();
            }
        });
        if let Some(new) = pending.filter(|_| !ui.input(|input| input.pointer.any_down())) {
            ui.data_mut(|data| data.remove::<Color32>(self.id));
            // Half-Life has the brightness after the colour.
            let rest = String::from_iter(parts.iter().skip(3).map(|it| format!(" {}", key_number(*it))));
            self.set(
                editor,
                Some(key_numbers([new.r(), new.g(), new.b()].map(|part| f64::from(part) / 255.0 * most)) + &rest),
            );
        }
    }

    fn targets(&self, ui: &mut Ui, editor: &mut Editor) {
        let (pick, list) = (format!("Pick {}", self.field.title()), format!("Names for {}", self.field.title()));
        if ui
            .add(Button::new(&pick).text("").icon(icons::MOUSE_POINTER_2).filled().width(ROW))
            .on_hover_text("Click the entity in the viewport.")
            .clicked()
        {
            act(editor, |editor| pick_target_for(editor, &self.field.key));
        }
        egui::Popup::menu(&ui.add(Button::new(&list).text("").icon(icons::CHEVRON_DOWN).filled().width(ROW))).show(
            |ui| {
                ui.set_width(190.0);
                let names = target_names(editor);
                let options = Vec::from_iter([None].into_iter().chain(names.iter().map(Some)));
                scrolling_rows(ui, &options, |ui, name| {
                    let label = name.and_then(|name| short_label(name)).unwrap_or("None".into());
                    if ui.add(Button::new(&label).on(!self.is_mixed && name == self.value.as_ref()).row("")).clicked() {
                        self.set(editor, name.cloned());
                    }
                });
            },
        );
    }
}
