use blockyard_editor::Editor;
use egui::Ui;

use crate::theme::{ROW, SMALL};
use crate::widgets::Button;

/// Lists the undo entries, newest first. Clicking one steps to just after it.
pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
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
                    .add(Button::new(&label).text(text).on(step == done).row(if step > done { "undone" } else { "" }))
                    .clicked()
                {
                    wanted = Some(step);
                }
            }
        });
    });
    if let Some(step) = wanted {
        let outcome = editor.step_history_to(step);
        editor.report(outcome);
    }
}
