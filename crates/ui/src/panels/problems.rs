//! What is probably a mistake in the level.

use crate::assets::views::AssetViews;
use blockyard_editor::actions::{Action, Listing};
use blockyard_editor::{
    Editor, Problem, Prompt, broken_runs, go_to_problem, ignore_problem, is_surveying, mend_label, mend_problem,
};
use egui::{RichText, Ui};

use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{GAP, SMALL};
use crate::widgets::{Button, act, count, note, paragraph_button};
use crate::{icons, theme};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Problems",
    toggle: Some(
        Action::of_panel("layout.problems", "Problems")
            .about("List what is probably a mistake.")
            .listed_in(Listing::Play),
    ),
    dock: Dock::Aside,
    new: || Box::new(Problems { shows_ignored: false, most: PAGE }),
};

const PAGE: usize = 30;

struct Problems {
    shows_ignored: bool,
    most: usize,
}

impl Panel for Problems {
    fn answer(&mut self, _: &egui::Context, _: &Editor, _: &mut AssetViews, prompt: Prompt) -> bool {
        prompt == Prompt::Problems
    }

    fn show(&mut self, ui: &mut Ui, Pass { editor, outcome, .. }: &mut Pass) {
        (outcome.shows_problems, editor.survey.wants_problems) = (true, true);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(GAP).show(ui, |ui| {
                let Some(all) = editor.survey.problems().cloned() else { return note(ui, "Looking…") };
                let mut all = Vec::from_iter(broken_runs(editor).chain(&*all).cloned());
                all.sort_by_key(|it| it.is_ignored);
                let is_current = !is_surveying(editor) && !editor.has_preview();
                summary(ui, &all, is_current);
                editor.survey.shortfall().into_iter().for_each(|it| note(ui, it));
                let ignored = all.iter().filter(|it| it.is_ignored).count();
                let shown = &all[..all.len() - if self.shows_ignored { 0 } else { ignored }];
                shown.iter().take(self.most).for_each(|problem| row(ui, editor, problem, is_current));
                if shown.len() > self.most && ui.add(Button::new("Show More").filled()).clicked() {
                    self.most += PAGE;
                }
                if ignored > 0 {
                    ui.add_space(GAP);
                    self.shows_ignored ^=
                        ui.add(Button::new(&format!("Show {ignored} Ignored")).on(self.shows_ignored)).clicked();
                }
            });
        });
    }
}

fn summary(ui: &mut Ui, all: &[Problem], is_current: bool) {
    let [errors, warnings] =
        [true, false].map(|is_error| all.iter().filter(|it| it.is_error == is_error && !it.is_ignored).count());
    let text = match errors + warnings {
        0 => "No problems".into(),
        _ => format!("{}, {}", count(errors, "error", "errors"), count(warnings, "warning", "warnings")),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(text).font(theme::bold(13.0)));
        if !is_current {
            note(ui, "Looking…");
        }
    });
}

fn row(ui: &mut Ui, editor: &mut Editor, problem: &Problem, is_current: bool) {
    let (palette, is_selected) = (theme::palette(ui), editor.selection().only() == Some(problem.entity));
    let (icon, colour, severity) = match problem.is_error {
        _ if problem.is_ignored => (icons::EYE_OFF, palette.weak, "Ignored"),
        true => (icons::CIRCLE_X, palette.warning, "Error"),
        false => (icons::TRIANGLE_ALERT, palette.accent, "Warning"),
    };
    ui.separator();
    ui.horizontal(|ui| {
        ui.add_space(SMALL);
        ui.label(RichText::new(icon).font(theme::icon(13.0)).color(colour)).on_hover_text(severity);
        ui.label(RichText::new(problem.kind.label()).font(theme::bold(12.0)));
    });
    if paragraph_button(ui, &problem.text, is_selected).clicked() {
        act(editor, |editor| go_to_problem(editor, problem));
    }
    // A mend is worked out for the level as it was.
    ui.add_enabled_ui(is_current && !editor.is_read_only(), |ui| {
        ui.horizontal(|ui| {
            if let Some(label) = problem.mend.map(mend_label)
                && ui.add(Button::new(&format!("{label}: {}", problem.text)).text(label).small().filled()).clicked()
            {
                act(editor, |editor| mend_problem(editor, problem));
            }
            let label = if problem.is_ignored { "Report Again" } else { "Ignore" };
            if ui.add(Button::new(&format!("{label}: {}", problem.text)).text(label).small().filled()).clicked() {
                act(editor, |editor| ignore_problem(editor, problem, !problem.is_ignored));
            }
        })
    });
}
