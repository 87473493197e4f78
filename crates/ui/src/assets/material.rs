//! One material's properties, in the inspector.

use blockyard_editor::{
    Editor, ImagePurpose, Slot, add_material, change_looks, paint_selection, remove_material, selected_looks,
    set_glow_texture, set_texture,
};
use blockyard_level::property::{Path, Section, Subject as _};
use blockyard_level::{Alpha, Image, Material, MaterialId};
use egui::Ui;

use crate::assets::item::Item;
use crate::assets::views::AssetViews;
use crate::widgets::{Button, Fields, act, heading, note, shared_width};
use crate::{HostCommand, icons, properties};

impl AssetViews {
    pub(super) fn material_page(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        id: MaterialId,
        commands: &mut Vec<HostCommand>,
    ) {
        let Some(material) = editor.level().materials().get(id).cloned() else { return };
        let is_shown = |path| path != "cutoff" || material.alpha == Alpha::CutOut;
        let mut section = |ui: &mut Ui, editor: &mut Editor, section: Section| {
            for property in Material::properties().iter().filter(|it| it.section == section && is_shown(it.path)) {
                properties::row(ui, editor, fields, property, Slot::Material(id, Path { property, part: None }));
            }
        };
        self.title(ui, editor, Item::Material(id), "Material", format!("id {id}"));
        section(ui, editor, Section::Identity);
        heading(ui, "Surface");
        section(ui, editor, Section::Surface);
        if material.glow > 0.0 || material.glow_texture.is_some() {
            heading(ui, "Glow");
            section(ui, editor, Section::Glow);
            let [chosen, removed] =
                image_buttons(ui, ["Choose Glow Image…", "Remove Glow Texture"], &material.glow_texture);
            commands.extend(chosen.then_some(HostCommand::PickImage(ImagePurpose::GlowTextureOf(id))));
            if removed {
                act(editor, |editor| set_glow_texture(editor, id, None));
            }
        }
        heading(ui, "Texture");
        let [chosen, removed] = image_buttons(ui, ["Choose Image…", "Remove Texture"], &material.texture);
        commands.extend(chosen.then_some(HostCommand::PickImage(ImagePurpose::TextureOf(id))));
        if removed {
            act(editor, |editor| set_texture(editor, id, None));
        }
        if material.textures().next().is_some() {
            section(ui, editor, Section::Image);
        }
        section(ui, editor, Section::Game);
        heading(ui, "Tools");
        tools(ui, editor, id, material);
    }
}

/// Says which of the two was clicked.
fn image_buttons(ui: &mut Ui, [choose, remove]: [&str; 2], present: &Option<Image>) -> [bool; 2] {
    let buttons = |ui: &mut Ui| {
        let width = shared_width(ui, 2);
        let choose = Button::new(choose).text("Choose…").icon(icons::IMAGE).filled().width(width);
        let remove = Button::new(remove).text("Remove").icon(icons::X).filled().width(width);
        [ui.add(choose).clicked(), present.is_some() && ui.add(remove).clicked()]
    };
    ui.horizontal(buttons).inner
}

fn tools(ui: &mut Ui, editor: &mut Editor, id: MaterialId, material: Material) {
    let apply = Button::new("Apply to Selection").icon(icons::PAINT_BUCKET).filled().width(ui.available_width());
    let refusal = blockyard_editor::require_paintable(editor).err().map(|refusal| refusal.0);
    if ui.add_enabled(refusal.is_none(), apply).on_disabled_hover_text(refusal.unwrap_or_default()).clicked() {
        act(editor, |editor| paint_selection(editor, None, Some(id)));
    }
    if editor.selection().elements().is_some() && !selected_looks(editor).is_empty() {
        if ui
            .add(Button::new("Apply to Faces").icon(icons::PAINT_BUCKET).filled().width(ui.available_width()))
            .clicked()
        {
            act(editor, |editor| change_looks(editor, "Apply Material", |look| look.material = Some(id)));
        }
    } else if let Some(face) = editor.selection().face() {
        let label = format!("Apply to Face {}", face.id.label());
        if ui.add(Button::new(&label).icon(icons::PAINT_BUCKET).filled().width(ui.available_width())).clicked() {
            act(editor, |editor| paint_selection(editor, Some(face), Some(id)));
        }
    }
    ui.horizontal(|ui| {
        let (width, is_as_built) = (shared_width(ui, 2), id.built_in() == Some(&material));
        if ui.add(Button::new("Duplicate Material").text("Duplicate").icon(icons::COPY).filled().width(width)).clicked()
        {
            act(editor, |editor| add_material(editor, material).map(drop));
        }
        let remove = match id.built_in() {
            Some(_) => Button::new("Restore Material").text("Restore").icon(icons::ROTATE_CCW),
            None => Button::new("Delete Material").text("Delete").icon(icons::TRASH_2),
        };
        let remove = ui.add_enabled(!is_as_built, remove.filled().width(width));
        if remove.on_disabled_hover_text("This built-in material has not been changed.").clicked() {
            act(editor, |editor| remove_material(editor, id));
        }
    });
    note(ui, "A change here shows on every solid that has this material.");
}
