mod array;
mod class;
mod components;
mod diagram;
mod elements;
mod sequence;
mod wires;
mod world;

use blockyard_editor::actions::Action;
use blockyard_editor::{
    Editor, Operation, OwnAsset, Prompt, Slot, bottom_and_top, closed_part, offered_tools, open_operation,
    set_bottom_or_top,
};
use blockyard_geometry::Collision;
use blockyard_level::property::{Path, Section, Subject as _};
use blockyard_level::{Component, Entity};
use egui::{Context, RichText, Ui};

use crate::assets::item::Item;
use crate::assets::views::AssetViews;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{GAP, LARGE};
use crate::widgets::{Button, Fields, LengthField, action_button, count, heading, labelled_row, note, shared_width};
use crate::{icons, properties, theme};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Inspector",
    toggle: Some(Action::of_panel("layout.inspector", "Inspector")),
    dock: Dock::Right,
    new: || Box::new(Inspector),
};

const LOGIC_TOOLS: [&str; 5] = ["door.sliding", "door.hinged", "mover.lift", "mover.lock", "logic.route"];

struct Inspector;

impl Panel for Inspector {
    fn show(&mut self, ui: &mut Ui, Pass { editor, fields, assets, commands, .. }: &mut Pass) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(GAP).show(ui, |ui| {
                if editor.is_read_only() {
                    note(ui, if editor.is_playing() { "Read-only during Play." } else { "Read-only in this tab." });
                    ui.disable();
                }
                assets.follow_classes(editor);
                match assets.inspected(editor) {
                    Some(item) => assets.page(ui, editor, fields, item, commands),
                    None if editor.is_world_selected() => world::show(ui, editor, fields),
                    None if editor.selection().is_empty() => nothing_selected(ui, editor),
                    None => selection(ui, editor, fields, assets),
                }
            });
        });
    }

    fn answer(&mut self, _: &Context, editor: &Editor, assets: &mut AssetViews, prompt: Prompt) -> bool {
        match prompt {
            Prompt::Material(id) => assets.inspect(editor, Item::Material(id)),
            Prompt::Class(place) => assets.inspect(editor, Item::Class(place)),
            _ => return false,
        }
        true
    }
}

fn nothing_selected(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(LARGE);
    ui.label(RichText::new("Nothing is selected").font(theme::bold(13.0)));
    note(ui, "Click a solid to shape it, or draw one.");
    ui.add_space(GAP);
    buttons(
        ui,
        editor,
        &[
            "tool.draw",
            "tool.room",
            "tool.stairs",
            "tool.ramp",
            "tool.cylinder",
            "tool.arch",
            "tool.outline",
            "tool.path",
            "create.block",
        ],
    );
}

fn selection(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, assets: &mut AssetViews) {
    title(ui, editor);
    if let Some(reason) = closed_part(editor) {
        note(ui, reason.0);
        buttons(ui, editor, &["prefab.edit", "prefab.unlink"]);
        ui.add_space(GAP);
        ui.disable();
    }
    if let Some(entity) = editor.selection().only().and_then(|id| editor.level().get(id)).cloned()
        && let Some(wire) = entity.as_wire()
    {
        wires::page(ui, editor, fields, &entity, wire);
        heading(ui, "Tools");
        buttons(ui, editor, &offered_tools(editor));
        return wires::lists(ui, editor);
    }
    if let Some(entity) =
        editor.selection().primary().and_then(|id| editor.level().get(id)).filter(|it| it.is_placeless()).cloned()
        && let Some(role) = entity.diagram_role()
    {
        if entity.is_timed() {
            sequence::page(ui, editor, fields, &entity, role);
        } else {
            section(ui, editor, fields, Section::Identity, None);
            diagram::page(ui, editor, fields, &entity, role);
        }
        wires::lists(ui, editor);
        heading(ui, "Tools");
        return buttons(ui, editor, &offered_tools(editor));
    }

    if editor.tool() == "texture" && editor.selection().elements().is_none() {
        assets.of_selection(ui, editor);
        return elements::alignment(ui, editor, fields);
    }
    if editor.selection().elements().is_some() {
        elements::selection(ui, editor, fields);
        heading(ui, "Tools");
        buttons(ui, editor, &offered_tools(editor));
        assets.of_selection(ui, editor);
        return elements::alignment(ui, editor, fields);
    }
    section(ui, editor, fields, Section::Identity, None);
    prefab_row(ui, editor, assets);
    // What a thing does in Play matters more than where it is.
    let (logic, tools): (Vec<_>, Vec<_>) = offered_tools(editor).into_iter().partition(|id| LOGIC_TOOLS.contains(id));
    buttons(ui, editor, &logic);
    wires::lists(ui, editor);
    components::sections(ui, editor, fields, true);
    // The operation's preview is computed from these numbers, so they cannot be typed over meanwhile.
    ui.add_enabled_ui(editor.gesture_as().and_then(Operation::state).is_none(), |ui| {
        section(ui, editor, fields, Section::Transform, Some("Transform"));
        if let Some(model) = editor.selection().only().and_then(|id| editor.level().get(id)?.model.as_ref()) {
            let size = editor.lengths().size(model.extent().1.map(|side| editor.lengths().rounded(side)));
            labelled_row(ui, "Size", |ui| ui.add(egui::Label::new(RichText::new(size).size(12.0)).truncate()));
        }
        heights(ui, editor, fields);
        section(ui, editor, fields, Section::Shape, Some("Parameters"));
        section(ui, editor, fields, Section::Image, Some("Image"));
    });
    array::section(ui, editor, fields);
    components::sections(ui, editor, fields, false);
    if shares_any(editor, Section::Cutting) {
        elements::selection(ui, editor, fields);
    }
    if closed_part(editor).is_none() {
        heading(ui, "Tools");
        buttons(ui, editor, &tools);
    }
    components::adder(ui, editor);
    features(ui, editor);
    assets.of_selection(ui, editor);
    elements::alignment(ui, editor, fields);
    // These are never cut, drawn or in the way, whatever their switches say.
    if [Component::Area, Component::Trigger].into_iter().any(|it| components::presence(editor, it).0) {
        return;
    }
    switches(ui, editor, fields, Section::Cutting, "Cutting");
    switches(ui, editor, fields, Section::Game, "In the game");
    if let Some(shape) = collision(editor) {
        labelled_row(ui, "Collision", |ui| ui.add(egui::Label::new(RichText::new(shape).size(12.0)).truncate()));
    }
}

fn heights(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    let Some([bottom, top]) = bottom_and_top(editor) else { return };
    labelled_row(ui, "Bottom", |ui| {
        let width = shared_width(ui, 3);
        let field = |label, metres| LengthField { label, metres, hint: "Mixed", width };
        field("Bottom", bottom).edit(ui, fields, editor, |cx, height| set_bottom_or_top(cx, false, height));
        ui.allocate_ui_with_layout(
            egui::vec2(width, theme::ROW),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                ui.set_min_width(width);
                ui.label(RichText::new("Top").size(12.0).weak());
            },
        );
        field("Top", top).edit(ui, fields, editor, |cx, height| set_bottom_or_top(cx, true, height));
    });
}

/// Names the prefab of an instance, and leads to its page.
fn prefab_row(ui: &mut Ui, editor: &Editor, assets: &mut AssetViews) {
    let id = editor.selection().only().and_then(|id| editor.level().get(id)?.prefab);
    let Some((id, name)) = id.and_then(|id| Some((id, editor.level().prefabs().get(id)?.label()))) else { return };
    let label = format!("Prefab {name}");
    if labelled_row(ui, "Prefab", |ui| ui.add(Button::new(&label).text(&name).icon(icons::COMPONENT).filled().row("")))
        .clicked()
    {
        assets.inspect(editor, Item::Own(OwnAsset::Prefab(id)));
    }
}

fn collision(editor: &Editor) -> Option<String> {
    let id = editor.selection().only()?;
    if let Some(model) = &editor.level().get(id)?.model {
        return Some(if model.collides {
            count(model.mesh.triangle_count(), "triangle", "triangles")
        } else {
            "None".into()
        });
    }
    let solid = editor.level().get(id)?.solid.as_ref()?;
    Some(match solid.as_block() {
        _ if editor.scene().body(id)?.collision() == Collision::None => "None".into(),
        _ if editor.scene().body(id)?.is_cut() => "Its cut shape".into(),
        Some(_) => format!("Box, {}", editor.lengths().size(solid.size)),
        None => "Its shape".into(),
    })
}

/// A section of nothing but switches, side by side.
fn switches(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, which: Section, title: &str) {
    if shares_any(editor, which) {
        heading(ui, title);
        ui.horizontal(|ui| {
            let size = egui::vec2(shared_width(ui, 2), theme::ROW);
            let is_shared = |property| editor.shared_value(Path { property, part: None }).is_some();
            let shown = Vec::from_iter(Entity::properties().iter().filter(|it| it.section == which && is_shared(*it)));
            for property in shown {
                ui.allocate_ui(size, |ui| {
                    ui.set_min_width(size.x);
                    properties::row(ui, editor, fields, property, Slot::Selection(Path { property, part: None }));
                });
            }
        });
    }
}

fn title(ui: &mut Ui, editor: &Editor) {
    let selection = editor.selection();
    let Some(primary) = selection.primary().and_then(|id| editor.level().get(id)) else { return };
    let (title, detail) = match (selection.len(), selection.face()) {
        (1, _) if let Some(elements) = selection.elements() => {
            (primary.kind().into(), format!("{} · id {}", elements.summary(), primary.id))
        }
        (1, Some(face)) => (primary.kind().into(), format!("Face {} · id {}", face.id.label(), primary.id)),
        (1, None) => (primary.kind().into(), format!("id {}", primary.id)),
        (many, _) => {
            (count(many, "object", "objects"), selection.elements().map(|it| it.summary()).unwrap_or_default())
        }
    };
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(LARGE), egui::Sense::hover());
        let accent = theme::palette(ui).accent;
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            icons::of_entity(primary),
            theme::icon(15.0),
            accent,
        );
        ui.label(RichText::new(title).font(theme::bold(13.0)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label(RichText::new(detail).size(12.0).weak())
        });
    });
}

fn shares_any(editor: &Editor, section: Section) -> bool {
    Entity::properties()
        .iter()
        .any(|property| property.section == section && editor.shared_value(Path { property, part: None }).is_some())
}

fn section(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, section: Section, title: Option<&str>) {
    if let Some(title) = title.filter(|_| shares_any(editor, section)) {
        heading(ui, title);
    }
    for property in Entity::properties().iter().filter(|property| property.section == section) {
        properties::row(ui, editor, fields, property, Slot::Selection(Path { property, part: None }));
    }
}

fn buttons(ui: &mut Ui, editor: &mut Editor, ids: &[&str]) {
    let columns = if ids.len() == 3
        && !ids
            .iter()
            .any(|id| ["stairs.", "logic.", "scenario.", "timeline.", "export."].iter().any(|it| id.starts_with(it)))
    {
        3
    } else {
        2
    };
    for row in ids.chunks(columns) {
        ui.horizontal(|ui| {
            let width = shared_width(ui, columns);
            row.iter().for_each(|id| {
                action_button(ui, editor, id, |button| {
                    match *id {
                        "transform.reset" => button.text("Reset"),
                        "timeline.split" => button.text("Split"),
                        "timeline.play" => button.text("Preview"),
                        "export.video" => button.text("Video"),
                        "logic.add_inner" => button.text("Inner State"),
                        "door.sliding" => button.text("Sliding Door"),
                        "door.hinged" => button.text("Hinged Door"),
                        _ => button,
                    }
                    .filled()
                    .width(width)
                })
            });
        });
    }
}

fn features(ui: &mut Ui, editor: &mut Editor) {
    let features = blockyard_editor::features(editor);
    if features.is_empty() {
        return;
    }
    heading(ui, "Features");
    for feature in features {
        let label = format!("{} feature", feature.name);
        if !ui.add(Button::new(&label).text(&feature.name).row(feature.amount)).clicked() {
            continue;
        }
        let outcome = editor.finish_field().and_then(|()| match feature.reopens {
            Some((kind, face)) => editor.begin(|cx| open_operation(cx, kind, face)),
            None => Path::parse("size.x")
                .map(|path| ui.memory_mut(|memory| memory.request_focus(properties::field_id(Slot::Selection(path))))),
        });
        editor.report(outcome);
    }
    let log = editor.selection().only().and_then(|id| Some(&editor.level().get(id)?.solid.as_ref()?.log));
    if let Some(log) = log.filter(|log| !log.is_empty()) {
        egui::CollapsingHeader::new(RichText::new("Edit log").size(12.0).weak()).show(ui, |ui| {
            log.iter().rev().for_each(|line| _ = ui.add(egui::Label::new(RichText::new(line).size(12.0)).truncate()));
        });
    }
}
