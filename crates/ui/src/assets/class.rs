//! The inspector's page for an entity class, where it is placed and where its fields are made.

use std::sync::Arc;

use blockyard_editor::{Editor, edit_class, give_class, place_in_view, remove_class};
use blockyard_level::{Class, ClassField, Colour, FieldKind, Outcome};
use egui::{Id, Ui};

use crate::assets::item::Item;
use crate::assets::views::AssetViews;
use crate::icons;
use crate::theme::{ROW, SMALL};
use crate::widgets::{Button, Field, Fields, LengthField, act, dropdown, heading, labelled_row, note, shared_width};

/// What the page's controls edit.
struct Page<'a> {
    editor: &'a mut Editor,
    fields: &'a mut Fields,
    class: Class,
}

impl AssetViews {
    pub(super) fn class_page(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, place: usize) {
        let Some(class) = editor.level().classes().iter().nth(place).cloned() else { return };
        self.title(ui, editor, Item::Class(place), "Class", if class.is_brush { "For solids" } else { "Point" }.into());
        let (before, mut page) = (editor.level().classes().clone(), Page { editor, fields, class });
        page.text(ui, ("Name", "Class name"), |it| it.name.clone(), |it, name| it.name = name.trim().into());
        page.text(ui, ("Help", "Class help"), |it| it.help.clone(), |it, help| it.help = help.into());
        if page.class.help.len() > 30 {
            note(ui, format!("{:.600}", page.class.help.trim()));
        }
        let is_clicked = |ui: &mut Ui, label: &str, icon| {
            ui.add(Button::new(label).icon(icon).filled().width(ui.available_width())).clicked()
        };
        if !page.class.is_brush
            && is_clicked(ui, "Place Entity", icons::PLUS)
            && let Some(level) = self.level_of(page.editor, Item::Class(place))
        {
            act(page.editor, |editor| place_in_view(editor, level));
        }
        if (page.class.is_brush || !page.editor.selection().is_empty())
            && is_clicked(ui, "Put on Selection", icons::TAG)
        {
            act(page.editor, |editor| give_class(editor, &page.class.name));
        }
        page.look(ui);
        heading(ui, "Fields");
        (0..page.class.fields.len()).for_each(|index| page.field(ui, index));
        if is_clicked(ui, "Add Field", icons::PLUS) {
            page.change(|class| {
                let key = (1..)
                    .map(|count| format!("field{count}"))
                    .find(|key| class.field(key).is_none())
                    .unwrap_or_default();
                class.fields.push(ClassField { key, ..ClassField::default() }.into());
            });
        }
        if before.get_own(&page.class.name).is_some() && is_clicked(ui, "Delete Class", icons::TRASH_2) {
            act(page.editor, |editor| remove_class(editor, &page.class.name));
            self.inspected = None;
        }
    }

    /// Classes go by their places, which a new name or an edit to a built-in one changes.
    pub(crate) fn follow_classes(&mut self, editor: &Editor) {
        let (old, new) =
            (std::mem::replace(&mut self.classes, editor.level().classes().clone()), editor.level().classes());
        if let Some((Item::Class(place), _)) = self.inspected.as_mut().filter(|_| old != *new) {
            let name = old.iter().nth(*place).map(|class| &*class.name);
            let renamed = || new.iter().position(|class| old.get(&class.name).is_none());
            *place = new.iter().position(|class| Some(&*class.name) == name).or_else(renamed).unwrap_or(usize::MAX);
        }
    }
}

impl Page<'_> {
    fn change(&mut self, change: impl FnOnce(&mut Class)) {
        act(self.editor, |editor| {
            edit_class(editor, &self.class.name, |class| {
                change(class);
                Ok(())
            })
        });
    }

    fn text(
        &mut self,
        ui: &mut Ui,
        labels: (&str, &str),
        get: impl Fn(&Class) -> String,
        set: impl Fn(&mut Class, &str) + 'static,
    ) {
        self.checked_text(ui, labels, get, move |class, text| {
            set(class, text);
            Ok(())
        });
    }

    /// `title` is the row's, and `label` the field's.
    fn checked_text(
        &mut self,
        ui: &mut Ui,
        (title, label): (&str, &str),
        get: impl Fn(&Class) -> String,
        set: impl Fn(&mut Class, &str) -> Outcome + 'static,
    ) {
        let (name, id) = (self.class.name.clone(), Id::unique(("class", &self.class.name, label)));
        labelled_row(ui, title, |ui| {
            Field::text(id, label, &get(&self.class), ui.available_width()).edit(
                ui,
                self.fields,
                self.editor,
                move |editor, text| edit_class(editor, &name, |class| set(class, text)),
            )
        });
    }

    fn look(&mut self, ui: &mut Ui) {
        heading(ui, "Look");
        let mut is_brush = self.class.is_brush;
        if ui.checkbox(&mut is_brush, "Goes on solids").clicked() {
            self.change(|class| class.is_brush = is_brush);
        }
        let get = |class: &Class| class.colour.map(|it| it.to_string()).unwrap_or_default();
        self.checked_text(ui, ("Colour", "Class colour"), get, |class, text| {
            (!text.is_empty()).then(|| Colour::parse(text)).transpose().map(|colour| class.colour = colour)
        });
        if is_brush {
            return;
        }
        labelled_row(ui, "Size", |ui| {
            let width = shared_width(ui, 3);
            for (axis, label) in ["Class size X", "Class size Y", "Class size Z"].into_iter().enumerate() {
                let (name, metres) = (self.class.name.clone(), self.class.bounds.map(|[low, high]| (high - low)[axis]));
                LengthField { label, metres, hint: "", width }.edit(ui, self.fields, self.editor, move |cx, side| {
                    edit_class(cx, &name, |class| {
                        let [low, high] = class.bounds.get_or_insert([-0.25, 0.25].map(glam::DVec3::splat));
                        // It keeps its foot, and its middle.
                        low[axis] = if axis == 1 { low.y } else { (low[axis] + high[axis] - side) / 2.0 };
                        high[axis] = low[axis] + side;
                        Ok(())
                    })
                });
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, index: usize) {
        type Part = fn(&mut ClassField) -> &mut String;
        let field = self.class.fields[index].clone();
        let header = egui::CollapsingHeader::new(format!("{:.24} · {}", field.title(), field.kind.label())).id_salt((
            "class field",
            &self.class.name,
            index,
        ));
        header.default_open(field.label.is_empty() && field.key.starts_with("field")).show_unindented(ui, |ui| {
            let parts: [(&str, Part); 4] = [
                ("Key", |it| &mut it.key),
                ("Label", |it| &mut it.label),
                ("Default", |it| &mut it.default),
                ("Help", |it| &mut it.help),
            ];
            for (title, part) in parts {
                let set = move |class: &mut Class, text: &str| {
                    class.fields.get_mut(index).into_iter().for_each(|it| *part(Arc::make_mut(it)) = text.into())
                };
                self.text(
                    ui,
                    (title, &format!("{title} of field {}", index + 1)),
                    |_| part(&mut ClassField::clone(&field)).clone(),
                    set,
                );
            }
            labelled_row(ui, "Type", |ui| {
                let remove = format!("Remove field {}", index + 1);
                let size = egui::vec2(ui.available_width() - ROW - 2.0 * SMALL, ROW);
                ui.allocate_ui(size, |ui| {
                    dropdown(
                        ui,
                        Button::new(&format!("Type of field {}", index + 1)).text(field.kind.label()).filled().row(""),
                        |ui| {
                            for kind in FieldKind::ALL.into_iter().filter(|kind| {
                                ui.add(Button::new(kind.label()).on(*kind == field.kind).row("")).clicked()
                            }) {
                                self.change(|class| Arc::make_mut(&mut class.fields[index]).kind = kind);
                            }
                        },
                    )
                });
                if ui.add(Button::new(&remove).icon(icons::TRASH_2).text("")).on_hover_text(&remove).clicked() {
                    self.change(|class| _ = class.fields.remove(index));
                }
            });
            if matches!(field.kind, FieldKind::Choices | FieldKind::Flags) {
                let listed =
                    Vec::from_iter(field.options.iter().map(|(value, label)| format!("{value} = {label}"))).join("; ");
                let set = move |class: &mut Class, text: &str| {
                    class.fields.get_mut(index).into_iter().for_each(|it| set_options(Arc::make_mut(it), text))
                };
                self.text(ui, ("Options", &format!("Options of field {}", index + 1)), |_| listed.clone(), set);
                note(ui, "Such as: Easy; Hard. Or with values: 1 = Easy; 2 = Hard.");
            }
        });
    }
}

/// An option with no value of its own is its label, or as a flag the next bit.
fn set_options(field: &mut ClassField, text: &str) {
    let option = |(index, option): (usize, &str)| match option.split_once('=') {
        Some((value, label)) => (value.trim().into(), label.trim().into()),
        None if field.kind == FieldKind::Flags => ((1_u64 << index.min(52)).to_string(), option.into()),
        None => (option.into(), option.into()),
    };
    field.options = text.split(';').map(str::trim).filter(|it| !it.is_empty()).enumerate().map(option).collect();
}
