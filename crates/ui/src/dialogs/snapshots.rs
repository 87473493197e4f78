//! Earlier versions of the open level.

use egui::{Align, Id, Layout, RichText, Ui};

use crate::dialogs::library::one_line;
use crate::dialogs::list::list_of;
use crate::theme::{GAP, ROW};
use crate::widgets::{Button, Field, FieldEnd, Fields, confirm_deletion, count, note, row_button};
use crate::{HostCommand, SnapshotCommand, StoredSnapshot, icons, theme};

#[derive(Default)]
pub(crate) struct Snapshots {
    pub(crate) rows: Vec<StoredSnapshot>,
    name: String,
    /// The one whose Delete has been clicked once.
    doomed: Option<String>,
}

impl Snapshots {
    pub(super) fn show(&mut self, ui: &mut Ui, fields: &mut Fields, commands: &mut Vec<HostCommand>) {
        ui.horizontal(|ui| {
            let field =
                Field::text(Id::unique("snapshot name"), "Snapshot name", &self.name, ui.available_width() - 120.0);
            let output = Field { hint: "A name for this version", ..field }.show(ui, fields);
            self.name = output.typed.unwrap_or(std::mem::take(&mut self.name));
            if ui.add(Button::new("Take Snapshot").primary().width(ui.available_width())).clicked()
                || matches!(output.end, Some(FieldEnd::Entered(_)))
            {
                commands.push(HostCommand::TakeSnapshot(std::mem::take(&mut self.name)));
            }
        });
        ui.add_space(GAP);
        list_of(ui, self.rows.len(), ROW).show_rows(ui, ROW, self.rows.len(), |ui, rows| {
            for snapshot in &self.rows[rows] {
                let layout = Layout::right_to_left(Align::Center);
                let command =
                    ui.horizontal(|ui| ui.with_layout(layout, |ui| row(ui, snapshot, &mut self.doomed)).inner).inner;
                commands.extend(command.map(|command| HostCommand::Snapshot(snapshot.id.clone(), command)));
                if matches!(command, Some(SnapshotCommand::Restore | SnapshotCommand::Compare)) {
                    ui.close();
                }
            }
        });
        ui.add_space(GAP);
        note(
            ui,
            "Named snapshots stay until you delete them. The last 20 automatic ones are kept too: on opening, every five minutes of editing, and before a restore. Undo takes back a restore.",
        );
    }
}

fn row(ui: &mut Ui, snapshot: &StoredSnapshot, doomed: &mut Option<String>) -> Option<SnapshotCommand> {
    let (title, mut command) = (one_line(&snapshot.title), None);
    if doomed.as_ref() == Some(&snapshot.id) {
        let answer = confirm_deletion(ui);
        doomed.take_if(|_| answer.is_some());
        command = (answer == Some(true)).then_some(SnapshotCommand::Delete);
    } else {
        if row_button(ui, icons::TRASH_2, "Delete", &title) {
            *doomed = Some(snapshot.id.clone());
        }
        if row_button(ui, icons::ARROW_DOWN_TO_LINE, "Download", &title) {
            command = Some(SnapshotCommand::Download);
        }
        if row_button(ui, icons::DIFF, "Compare with", &title) {
            command = Some(SnapshotCommand::Compare);
        }
        if ui.add(Button::new(&format!("Restore {title}")).text("Restore").filled()).clicked() {
            command = Some(SnapshotCommand::Restore);
        }
    }
    let detail = format!("{} · {} ", snapshot.date, count(snapshot.entities, "entity", "entities"));
    ui.label(RichText::new(detail).size(12.0).weak());
    let font = if snapshot.is_named { theme::bold(13.0) } else { theme::regular(13.0) };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(RichText::new(title).font(font)).truncate())
    });
    command
}
