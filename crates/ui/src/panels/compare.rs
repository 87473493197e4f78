//! What differs from another version of the level.

use blockyard_editor::actions::Action;
use blockyard_editor::{Difference, Editor, Fate, Prompt, go_to_difference, take_chosen};
use blockyard_level::Colour;
use egui::{Color32, Context, Id, RichText, Ui, vec2};

use crate::assets::views::AssetViews;
use crate::dialogs::one_line;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{GAP, ROW};
use crate::widgets::{Button, Field, Fields, act, action_button, count, note};
use crate::{HostCommand, icons, theme};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Compare",
    toggle: Some(
        Action::of_panel("layout.compare", "Compare").about("See what differs from a snapshot, a file or a link."),
    ),
    dock: Dock::Aside,
    new: || Box::new(Compare),
};

struct Compare;

impl Panel for Compare {
    fn show(&mut self, ui: &mut Ui, Pass { editor, fields, commands, .. }: &mut Pass) {
        egui::Frame::NONE.inner_margin(GAP).show(ui, |ui| match editor.comparison.is_some() {
            true => differences(ui, editor),
            false => sources(ui, editor, fields, commands),
        });
    }

    fn answer(&mut self, _: &Context, _: &Editor, _: &mut AssetViews, prompt: Prompt) -> bool {
        prompt == Prompt::Comparison
    }
}

fn sources(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, commands: &mut Vec<HostCommand>) {
    ui.label(RichText::new("Compare the level with").font(theme::bold(13.0)));
    action_button(ui, editor, "file.snapshots", |button| button.text("A Snapshot…").filled().row(""));
    if ui.add(Button::new("A File…").filled().row("")).clicked() {
        commands.push(HostCommand::Compare(None));
    }
    let field = Field::text(Id::unique("compared link"), "Link to compare with", "", ui.available_width());
    let output = Field { hint: "Or paste a link", ..field }.show(ui, fields);
    // A link is pasted whole, and is too long to be shown.
    let entered = if let Some(crate::widgets::FieldEnd::Entered(text)) = output.end { Some(text) } else { None };
    commands.extend(
        output
            .typed
            .filter(|it| it.contains("#level=") && it.len() > 60)
            .or(entered)
            .map(|link| HostCommand::Compare(Some(link))),
    );
}

fn differences(ui: &mut Ui, editor: &mut Editor) {
    let Some(comparison) = &editor.comparison else { return };
    let (found, name, mut chosen) = (comparison.found(editor), one_line(&comparison.name), comparison.chosen.len());
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            editor.comparison.take_if(|_| {
                ui.add(Button::new("Stop Comparing").icon(icons::X).text("")).on_hover_text("Stop comparing").clicked()
            });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(
                    egui::Label::new(RichText::new(format!("Other version: {name}")).font(theme::bold(13.0)))
                        .truncate(),
                )
            });
        })
    });
    let all = &found.differences;
    if all.is_empty() {
        return note(ui, "Nothing differs.");
    }
    note(
        ui,
        "What was added is only in this level, and what was removed only in the other version. Taking a change copies it from the other.",
    );
    ui.horizontal(|ui| {
        let mut has_all = chosen >= all.len();
        if ui.checkbox(&mut has_all, count(all.len(), "change", "changes")).changed() {
            editor
                .comparison
                .iter_mut()
                .for_each(|it| it.chosen = all.iter().map(|it| it.item).filter(|_| has_all).collect());
            chosen = usize::from(has_all) * all.len();
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let text = if chosen == 0 { "Take".into() } else { format!("Take {chosen}") };
            if ui
                .add_enabled(chosen > 0 && !editor.is_read_only(), Button::new("Take Changes").text(&text).primary())
                .clicked()
            {
                act(editor, |editor| take_chosen(editor));
            }
        });
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, all.len(), |ui, rows| {
        all[rows].iter().for_each(|difference| _ = ui.horizontal(|ui| row(ui, editor, difference)));
    });
}

fn row(ui: &mut Ui, editor: &mut Editor, difference @ &Difference { item, fate, ref name }: &Difference) {
    let Some(comparison) = &mut editor.comparison else { return };
    let mut is_chosen = comparison.chosen.contains(&item);
    if ui.checkbox(&mut is_chosen, "").accessible_name(format!("Take {name}")).changed() {
        _ = if is_chosen { comparison.chosen.insert(item) } else { comparison.chosen.remove(&item) };
    }
    let (Colour([red, green, blue]), (swatch, _)) =
        (Fate::colour(fate), ui.allocate_exact_size(vec2(4.0, 14.0), egui::Sense::hover()));
    ui.painter().rect_filled(swatch, 2, Color32::from_rgb(red, green, blue));
    if ui.add(Button::new(&format!("{}: {name}", fate.label())).text(name).row(fate.label())).clicked() {
        act(editor, |editor| go_to_difference(editor, difference));
    }
}
