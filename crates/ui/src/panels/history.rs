use blockyard_editor::actions::Action;
use blockyard_editor::step_history_to;
use egui::Ui;

use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{ROW, SMALL};
use crate::widgets::Button;

pub(super) const PANEL: PanelKind = PanelKind {
    name: "History",
    toggle: Some(Action::of_panel("layout.history", "History")),
    dock: Dock::BottomLeft,
    new: || Box::new(HistoryPanel),
};

/// Lists the undo entries, newest first. Clicking one steps to just after it.
struct HistoryPanel;

impl Panel for HistoryPanel {
    fn show(&mut self, ui: &mut Ui, Pass { editor, .. }: &mut Pass) {
        let (entries, done) = (editor.history().labels().len(), editor.history().done());
        let mut wanted = None;
        egui::Frame::NONE.inner_margin(SMALL).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, entries + 1, |ui, rows| {
                for step in rows.map(|row| entries - row) {
                    let text =
                        step.checked_sub(1).and_then(|index| editor.history().labels().nth(index)).unwrap_or("Start");
                    let label = format!("Step {step}: {text}");
                    if ui
                        .add(Button::new(&label).text(text).on(step == done).row(if step > done {
                            "undone"
                        } else {
                            ""
                        }))
                        .clicked()
                    {
                        wanted = Some(step);
                    }
                }
            });
        });
        if let Some(step) = wanted {
            let outcome = step_history_to(editor, step);
            editor.report(outcome);
        }
    }
}
