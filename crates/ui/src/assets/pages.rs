//! The inspector's page for a mesh or a prefab.

use blockyard_editor::{Editor, OwnAsset, delete_asset, keep_in_library, place_in_view, rename_asset};
use egui::{Id, Ui};

use crate::assets::item::Item;
use crate::assets::views::AssetViews;
use crate::widgets::{Button, Field, Fields, act, count, heading, labelled_row, note};
use crate::{HostCommand, icons};

impl AssetViews {
    pub(crate) fn page(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        item: Item,
        commands: &mut Vec<HostCommand>,
    ) {
        match item {
            Item::Material(id) => self.material_page(ui, editor, fields, id, commands),
            Item::Class(place) => self.class_page(ui, editor, fields, place),
            _ => self.asset_page(ui, editor, fields, item, commands),
        }
    }

    fn asset_page(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        item: Item,
        commands: &mut Vec<HostCommand>,
    ) {
        let (name, level) = (self.name_of(editor, item).unwrap_or_default().to_owned(), editor.level());
        let is_in_library = matches!(item, Item::InLibrary(index) if !self.library[index].is_starter);
        let (kind, detail) = match item {
            Item::Own(OwnAsset::Mesh(index)) => {
                ("Mesh", count(level.settings().meshes[index].model.mesh.triangle_count(), "triangle", "triangles"))
            }
            Item::Own(OwnAsset::Prefab(id)) => {
                ("Prefab", count(level.instances_of(id).count(), "instance", "instances"))
            }
            _ => ("Prefab", if is_in_library { "In your library" } else { "From the starter set" }.into()),
        };
        self.title(ui, editor, item, kind, detail);
        labelled_row(ui, "Name", |ui| {
            let Item::Own(asset) = item else { return drop(ui.add(egui::Label::new(&name).truncate())) };
            let id = Id::unique(("asset name", asset, editor.levels_opened()));
            let field = Field::text(id, "Name", &name, ui.available_width());
            field.edit(ui, fields, editor, move |editor, new| rename_asset(editor, asset, new));
        });
        heading(ui, "Tools");
        let is_clicked = |ui: &mut Ui, label: &str, icon| {
            ui.add(Button::new(label).icon(icon).filled().width(ui.available_width())).clicked()
        };
        if is_clicked(ui, &format!("Place {kind}"), icons::PLUS)
            && let Some(level) = self.level_of(editor, item)
        {
            act(editor, |editor| place_in_view(editor, level));
        }
        if let Item::Own(OwnAsset::Prefab(id)) = item
            && is_clicked(ui, "Save to Library", icons::LIBRARY)
        {
            act(editor, |editor| keep_in_library(editor, id));
        }
        if let Item::Own(asset) = item
            && is_clicked(ui, if kind == "Mesh" { "Remove from Assets" } else { "Delete Prefab" }, icons::TRASH_2)
        {
            act(editor, |editor| delete_asset(editor, asset));
        }
        if is_in_library && is_clicked(ui, "Remove from Library", icons::TRASH_2) {
            commands.push(HostCommand::ForgetPrefab(name));
        }
        if let Item::InLibrary(_) = item {
            note(ui, "Placing it gives this level a copy of its own.");
        }
    }
}
