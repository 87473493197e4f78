use std::rc::Rc;

use blockyard_editor::{Editor, OwnAsset, class_as_level};
use blockyard_level::{Class, Classes, Entity, EntityId, Level, Material, Settings, Solid};
use egui::{RichText, Ui};

use crate::assets::item::Item;
use crate::assets::thumbnails::Thumbnails;
use crate::theme::GAP;
use crate::widgets::Button;
use crate::{LibraryPrefab, icons, theme};

/// Drawing a larger prefab would stall the panel.
const MOST_PICTURED_PARTS: usize = 5000;

#[derive(Default)]
pub(crate) struct AssetViews {
    pub(crate) thumbnails: Thumbnails,
    /// The personal library and the starter set.
    pub(crate) library: Vec<LibraryPrefab>,

    /// What the inspector shows in place of the selection, and the level and selection that it was opened over.
    pub(super) inspected: Option<(Item, [u64; 3])>,
    /// Until the Assets panel has turned to its tab.
    pub(crate) newly_inspected: Option<Item>,
    /// Those that the inspected class has its place among.
    pub(super) classes: Classes,
}

fn occasion(editor: &Editor) -> [u64; 3] {
    [editor.levels_opened(), editor.selection_revision(), editor.times_chosen()]
}

impl AssetViews {
    pub(crate) fn set_prefab_library(&mut self, library: Vec<LibraryPrefab>) {
        self.inspected.take_if(|(item, _)| matches!(item, Item::InLibrary(_)));
        self.thumbnails.forget_pictures(|item| matches!(item, Item::InLibrary(_)));
        self.library = library;
    }

    pub(crate) fn inspect(&mut self, editor: &Editor, item: Item) {
        self.inspected = Some((item, occasion(editor)));
        self.newly_inspected = Some(item);
        self.classes = editor.level().classes().clone();
    }

    /// It gives way as soon as something is chosen, in the scene or the outliner.
    pub(crate) fn inspected(&self, editor: &Editor) -> Option<Item> {
        let (item, _) = self.inspected.filter(|(_, opened)| *opened == occasion(editor))?;
        self.name_of(editor, item).map(|_| item)
    }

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

    pub(crate) fn name_of<'a>(&'a self, editor: &'a Editor, item: Item) -> Option<&'a str> {
        match item {
            Item::Material(id) => editor.level().materials().get(id).map(|material| &*material.name),
            Item::Own(asset) => asset.name(editor.level()),
            Item::Class(place) => editor.level().classes().iter().nth(place).map(|class| &*class.name),
            Item::InLibrary(index) => self.library.get(index).map(|it| &*it.level.settings().name),
        }
    }

    /// A level of one copy of a mesh or a prefab.
    pub(crate) fn level_of(&self, editor: &Editor, item: Item) -> Option<Rc<Level>> {
        match item {
            Item::Material(_) => None,
            Item::Class(place) => {
                class_as_level(editor.level(), editor.level().classes().iter().nth(place).filter(|it| !it.is_brush)?)
                    .ok()
                    .map(Rc::new)
            }
            Item::Own(asset) => asset.as_level(editor.level()).ok().map(Rc::new),
            Item::InLibrary(index) => self.library.get(index).map(|it| it.level.clone()),
        }
    }

    pub(crate) fn thumbnail(&mut self, ctx: &egui::Context, editor: &Editor, item: Item) -> Option<egui::TextureId> {
        if let Item::Material(id) = item {
            return Some(self.thumbnails.of(ctx, id, editor.level().materials().get(id)?));
        }
        self.thumbnails.follow(editor);
        self.thumbnails.picture(item).or_else(|| {
            if let Item::Own(OwnAsset::Prefab(id)) = item
                && editor.level().prefabs().size_of(id).ok()? > MOST_PICTURED_PARTS
            {
                return None;
            }
            let level = if let Item::Class(place) = item {
                likeness(editor.level().classes().iter().nth(place)?)?.into()
            } else {
                self.level_of(editor, item)?
            };
            Some(self.thumbnails.add_picture(ctx, item, &level))
        })
    }
}

/// A level of one block in a class's size and colour.
fn likeness(class: &Class) -> Option<Level> {
    let usual = if class.is_brush { glam::DVec3::new(1.0, 0.8, 0.2) } else { glam::DVec3::ONE };
    let size = class
        .bounds
        .filter(|_| !class.is_brush)
        .map_or(usual, |[low, high]| (high - low).max(glam::DVec3::splat(0.05)));
    let (mut settings, mut solid) = (Settings::default(), Solid::block(size));
    solid.paint.whole =
        class.colour.and_then(|colour| settings.materials.add(Material { colour, ..Material::default() }).ok());
    Level::from_records(settings, vec![Entity { id: EntityId(1), solid: Some(solid), ..Entity::empty() }]).ok()
}
