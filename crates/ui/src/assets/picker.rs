//! The inspector's rows for the materials of the selection.

use blockyard_editor::{Editor, SharedValue, change_looks, paint_selection, selected_looks};
use blockyard_level::property::{Path, Value};
use blockyard_level::{Face, MaterialId};
use egui::Ui;

use crate::assets::item::Item;
use crate::assets::views::AssetViews;
use crate::icons;
use crate::theme::{ROW, SMALL};
use crate::widgets::{Button, act, dropdown, heading, labelled_row, scrolling_rows};

#[derive(Clone, Copy)]
enum Covers {
    All,
    Face(Face),
    /// The selected faces of polys.
    Elements,
}

fn is_mesh(editor: &Editor) -> bool {
    Path::parse("mesh.scale").is_ok_and(|path| editor.shared_value(path).is_some())
}

impl AssetViews {
    pub(crate) fn of_selection(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let shared = |path, part| editor.shared_value(Path { part, ..Path::parse(path).ok()? });
        let Some(whole) = shared("material", None) else { return };
        let solid = editor.selection().only().and_then(|id| editor.level().get(id)?.solid.as_ref());
        let face = editor.selection().face().zip(solid).map(|(face, solid)| {
            let id = solid.paint.of_face(face.id).map_or(0, MaterialId::get);
            (face, SharedValue { value: Value::Number(id.into()), mixed: false })
        });
        let label = if shared("face_materials", None).is_some() { "Solid" } else { "All over" };
        heading(ui, "Material");
        labelled_row(ui, label, |ui| self.picker(ui, editor, Covers::All, whole));
        let looks = if editor.selection().elements().is_some() { selected_looks(editor) } else { Vec::new() };
        if let Some(first) = looks.first().map(|look| look.material) {
            let own = SharedValue {
                value: Value::Number(first.map_or(0, MaterialId::get).into()),
                mixed: looks.iter().any(|it| it.material != first),
            };
            labelled_row(ui, if looks.len() == 1 { "Face" } else { "Faces" }, |ui| {
                self.picker(ui, editor, Covers::Elements, own)
            });
        } else if let Some((face, own)) = face {
            labelled_row(ui, &format!("Face {}", face.id.label()), |ui| {
                self.picker(ui, editor, Covers::Face(face), own)
            });
        }
    }

    fn picker(&mut self, ui: &mut Ui, editor: &mut Editor, covers: Covers, shared: SharedValue) {
        let present = match shared.value {
            Value::Number(id) if !shared.mixed => MaterialId::new(id as u64).ok(),
            _ => None,
        };
        let (label, none) = match covers {
            Covers::Face(_) | Covers::Elements => ("Face material", "As the solid"),
            Covers::All if is_mesh(editor) => ("Mesh material", "Its own"),
            Covers::All => ("Solid material", "None"),
        };
        let materials = editor.level().materials().clone();
        let describe =
            |panels: &mut Self, ui: &Ui, id: Option<MaterialId>| match id.zip(id.and_then(|id| materials.get(id))) {
                Some((id, material)) => (material.label(), Some(panels.thumbnails.of(ui.ctx(), id, material))),
                None => (none.to_owned(), None),
            };
        let (name, ball) = describe(self, ui, present);
        let width = ui.available_width() - ROW - SMALL;
        let button = Button::new(label).text(if shared.mixed { "Mixed" } else { &name }).filled().width(width);
        dropdown(ui, if ball.is_some() { button.picture(ball) } else { button }, |ui| {
            let mut options: Vec<_> = [None].into_iter().chain(materials.iter().map(|(id, _)| Some(id))).collect();
            // The level's own come first, as in the Assets panel.
            options[1..].sort_by_key(|id| id.and_then(MaterialId::built_in).is_some());
            scrolling_rows(ui, &options, |ui, id| {
                let (name, ball) = describe(self, ui, id);
                if ui.add(Button::new(&name).picture(ball).on(id == present && !shared.mixed).row("")).clicked() {
                    act(editor, |editor| match covers {
                        Covers::All => paint_selection(editor, None, id),
                        Covers::Face(face) => paint_selection(editor, Some(face), id),
                        Covers::Elements => change_looks(editor, "Apply Material", |look| look.material = id),
                    });
                }
            });
        });
        if let Some(id) = present
            && ui
                .add(Button::new("Edit the material").icon(icons::PALETTE).text(""))
                .on_hover_text("Edit the material")
                .clicked()
        {
            self.inspect(editor, Item::Material(id));
        }
    }
}
