//! Materials, prefabs and meshes in the panels: their tiles in Assets, and their pages in the inspector.

mod material;
mod panel;
mod picker;
mod picture;
mod stock;
mod thumbnails;

use std::rc::Rc;

use blockyard_editor::{Editor, Stock};
use blockyard_level::{Level, MaterialId};
use egui::Ui;

pub(crate) use self::thumbnails::Thumbnails;
use crate::widgets::Fields;
use crate::{HostCommand, ShelvedPrefab};

/// Drawing a larger prefab would stall the panel.
const MOST_PICTURED_PARTS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Material(MaterialId),
    Own(Stock),
    /// By its place on the shelf.
    Shelved(usize),
}

#[derive(Default)]
pub(crate) struct AssetPanels {
    pub(crate) thumbnails: Thumbnails,
    /// The personal library and the starter set.
    shelf: Vec<ShelvedPrefab>,
    list: panel::List,
    /// What the inspector shows in place of the selection, and the level and selection that it was opened over.
    inspected: Option<(Item, (u64, u64, bool))>,
}

fn occasion(editor: &Editor) -> (u64, u64, bool) {
    (editor.levels_opened(), editor.selection_revision(), editor.is_world_selected())
}

impl AssetPanels {
    pub(crate) fn set_shelf(&mut self, shelf: Vec<ShelvedPrefab>) {
        self.inspected.take_if(|(item, _)| matches!(item, Item::Shelved(_)));
        self.thumbnails.forget_pictures(|item| matches!(item, Item::Shelved(_)));
        self.shelf = shelf;
    }

    pub(crate) fn inspect(&mut self, editor: &Editor, item: Item) {
        self.inspected = Some((item, occasion(editor)));
        self.list.show_kind_of(item);
    }

    /// It gives way as soon as something else is selected.
    pub(crate) fn inspected(&self, editor: &Editor) -> Option<Item> {
        let (item, _) = self.inspected.filter(|(_, opened)| *opened == occasion(editor))?;
        self.name_of(editor, item).map(|_| item)
    }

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
            _ => self.stock_page(ui, editor, fields, item, commands),
        }
    }

    fn name_of<'a>(&'a self, editor: &'a Editor, item: Item) -> Option<&'a str> {
        match item {
            Item::Material(id) => editor.level().materials().get(id).map(|material| &*material.name),
            Item::Own(stock) => stock.name(editor.level()),
            Item::Shelved(index) => self.shelf.get(index).map(|it| &*it.level.settings().name),
        }
    }

    /// A level of one copy of a mesh or a prefab.
    fn level_of(&self, editor: &Editor, item: Item) -> Option<Rc<Level>> {
        match item {
            Item::Material(_) => None,
            Item::Own(stock) => stock.as_level(editor.level()).ok().map(Rc::new),
            Item::Shelved(index) => self.shelf.get(index).map(|it| it.level.clone()),
        }
    }

    fn thumbnail(&mut self, ctx: &egui::Context, editor: &Editor, item: Item) -> Option<egui::TextureId> {
        if let Item::Material(id) = item {
            return Some(self.thumbnails.of(ctx, id, editor.level().materials().get(id)?));
        }
        self.thumbnails.follow(editor);
        self.thumbnails.picture(item).or_else(|| {
            if let Item::Own(Stock::Prefab(id)) = item
                && editor.level().prefabs().size_of(id).ok()? > MOST_PICTURED_PARTS
            {
                return None;
            }
            let level = self.level_of(editor, item)?;
            Some(self.thumbnails.add_picture(ctx, item, &level))
        })
    }
}
