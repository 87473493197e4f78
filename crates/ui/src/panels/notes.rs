//! The level's notes, with their replies.

use blockyard_editor::actions::{Action, Listing};
use blockyard_editor::{Editor, go_to_note, reply_to_note, set_note_done};
use blockyard_level::{EntityId, Note};
use egui::{Id, RichText, Ui};

use crate::dialogs::one_line;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{GAP, SMALL};
use crate::widgets::{Button, Field, Fields, act, action_button, count, note, paragraph_button};
use crate::{icons, theme};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Notes",
    toggle: Some(Action::of_panel("layout.notes", "Notes").listed_in(Listing::Play)),
    dock: Dock::Aside,
    new: || Box::new(Notes { shows_done: false, most: PAGE }),
};

const PAGE: usize = 30;

struct Notes {
    shows_done: bool,
    most: usize,
}

impl Panel for Notes {
    fn show(&mut self, ui: &mut Ui, Pass { editor, fields, .. }: &mut Pass) {
        let entities = editor.scene().remarks().filter_map(|id| editor.level().get(id).cloned());
        let all = Vec::from_iter(entities.filter(|it| it.components().note.is_some()));
        let notes = || all.iter().filter_map(|it| Some((it.id, it.components().note.as_ref()?)));
        let done = notes().filter(|(_, note)| note.done).count();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(GAP).show(ui, |ui| {
                ui.horizontal(|ui| {
                    action_button(ui, editor, "tool.note", |button| button.text("New Note").filled());
                    if done > 0 {
                        self.shows_done ^=
                            ui.add(Button::new(&format!("Show {done} Done")).on(self.shows_done)).clicked();
                    }
                });
                if all.is_empty() {
                    note(
                        ui,
                        "Whoever opens your link can leave notes too, and send them back as a link for you to open.",
                    );
                }
                let mut shown = notes().filter(|(_, note)| self.shows_done || !note.done);
                shown.by_ref().take(self.most).for_each(|(id, note)| thread(ui, editor, fields, id, note));
                if shown.next().is_some() && ui.add(Button::new("Show More").filled()).clicked() {
                    self.most += PAGE;
                }
            });
        });
    }
}

fn author(ui: &mut Ui, name: &str) {
    let name = if name.trim().is_empty() { "No name".into() } else { one_line(name) };
    ui.add(egui::Label::new(RichText::new(name).font(theme::bold(12.0))).truncate());
}

fn thread(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, id: EntityId, own: &Note) {
    let is_selected = editor.selection().only() == Some(id);
    ui.separator();
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let label = format!("Done: {:.40}", own.text);
            if ui
                .add_enabled(
                    !editor.is_read_only(),
                    Button::new(&label)
                        .text(if own.done { "Done" } else { "Mark Done" })
                        .icon(icons::CHECK)
                        .small()
                        .on(own.done),
                )
                .clicked()
            {
                act(editor, |editor| set_note_done(editor, id, !own.done));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add_space(SMALL);
                author(ui, &own.author);
            });
        })
    });
    if paragraph_button(ui, if own.text.is_empty() { "No text" } else { &own.text }, is_selected).clicked() {
        act(editor, |editor| go_to_note(editor, id));
    }
    ui.indent(id.0, |ui| match own.replies.len() {
        _ if is_selected => {
            for reply in &own.replies {
                author(ui, &reply.author);
                ui.add(egui::Label::new(RichText::new(&reply.text).size(12.0)).wrap());
            }
            let field =
                Field::text(Id::unique(("reply", id, editor.levels_opened())), "Reply", "", ui.available_width());
            ui.add_enabled_ui(!editor.is_read_only(), |ui| {
                Field { hint: "Reply", ..field }
                    .edit(ui, fields, editor, move |editor, text| reply_to_note(editor, id, text))
            });
        }
        0 => {}
        replies => note(ui, count(replies, "reply", "replies")),
    });
}
