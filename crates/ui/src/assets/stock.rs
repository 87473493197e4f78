//! The inspector's page for a mesh or a prefab.

use blockyard_editor::{Editor, Stock};
use egui::{Id, RichText, Ui};

use super::{AssetPanels, Item};
use crate::theme::{self, GAP};
use crate::widgets::{Button, Field, Fields, act, count, heading, labelled_row, note};
use crate::{HostCommand, icons};

impl AssetPanels {
    /// An asset's picture and kind, and a button that closes its page.
    pub(super) fn title(&mut self, ui: &mut Ui, editor: &Editor, item: Item, kind: &str, detail: String) {
        ui.horizontal(|ui| {
            self.thumbnail(ui.ctx(), editor, item)
                .into_iter()
                .for_each(|picture| _ = ui.image((picture, egui::Vec2::splat(48.0))));
            ui.add_space(GAP / 2.0);
            ui.label(RichText::new(kind).font(theme::bold(13.0)));
            ui.label(RichText::new(detail).size(12.0).weak());
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.add(Button::new(&format!("Close the {}", kind.to_lowercase())).icon(icons::X).text("")).clicked()
                {
                    self.inspected = None;
                }
            });
        });
    }

    pub(super) fn stock_page(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        item: Item,
        commands: &mut Vec<HostCommand>,
    ) {
        let (name, level) = (self.name_of(editor, item).unwrap_or_default().to_owned(), editor.level());
        let is_in_library = matches!(item, Item::Shelved(index) if !self.shelf[index].is_starter);
        let (kind, detail) = match item {
            Item::Own(Stock::Mesh(index)) => {
                ("Mesh", count(level.settings().meshes[index].model.mesh.triangle_count(), "triangle", "triangles"))
            }
            Item::Own(Stock::Prefab(id)) => ("Prefab", count(level.instances_of(id).count(), "instance", "instances")),
            _ => ("Prefab", if is_in_library { "In your library" } else { "From the starter set" }.into()),
        };
        self.title(ui, editor, item, kind, detail);
        labelled_row(ui, "Name", |ui| {
            let Item::Own(stock) = item else { return drop(ui.add(egui::Label::new(&name).truncate())) };
            let id = Id::unique(("asset name", stock, editor.levels_opened()));
            let field = Field::text(id, "Name", &name, ui.available_width());
            field.edit(ui, fields, editor, move |editor, new| editor.rename_stock(stock, new));
        });
        heading(ui, "Tools");
        let is_clicked = |ui: &mut Ui, label: &str, icon| {
            ui.add(Button::new(label).icon(icon).filled().width(ui.available_width())).clicked()
        };
        if is_clicked(ui, &format!("Place {kind}"), icons::PLUS)
            && let Some(level) = self.level_of(editor, item)
        {
            act(editor, |editor| editor.place_in_view(level));
        }
        if let Item::Own(Stock::Prefab(id)) = item
            && is_clicked(ui, "Save to Library", icons::LIBRARY)
        {
            act(editor, |editor| editor.keep_in_library(id));
        }
        if let Item::Own(stock) = item
            && is_clicked(ui, if kind == "Mesh" { "Remove from Assets" } else { "Delete Prefab" }, icons::TRASH_2)
        {
            act(editor, |editor| editor.delete_stock(stock));
        }
        if is_in_library && is_clicked(ui, "Remove from Library", icons::TRASH_2) {
            commands.push(HostCommand::ForgetPrefab(name));
        }
        if let Item::Shelved(_) = item {
            note(ui, "Placing it gives this level a copy of its own.");
        }
    }
}
