//! The card in the viewport's corner, with a part for each question that is being asked.

use blockyard_editor::{
    Editor, Seen, Study, Travel, Walkable, clear_route, clear_trail, describe_route, last_run, set_study, travel_table,
    travel_table_text,
};
use egui::{Align2, Color32, Context, Id, Rect, RichText, Sense, Ui, vec2};

use super::clock::clock;
use crate::theme::{GAP, ROW, SMALL};
use crate::widgets::{Button, action_button, area, card, note, paint_line, scrolling_rows_of, warning};
use crate::{HostCommand, NARROW, icons, theme};

const WIDTH: f32 = 264.0;
const LINE: f32 = 20.0;

pub(super) fn show(ctx: &Context, editor: &mut Editor, viewport: Rect, commands: &mut Vec<HostCommand>) {
    let (study, has_route) = (editor.survey.study(), editor.tool() == "route" || !editor.survey.stops().is_empty());
    let is_placing_eye = editor.tool() == "sight" && !matches!(study, Study::Sight { .. });
    let run = last_run(editor).map(|it| it.seconds).filter(|_| viewport.width() >= NARROW / 2.0 + 60.0);
    if study == Study::None && !has_route && !is_placing_eye && run.is_none() {
        return;
    }
    // The viewer's tour has the corner.
    let lift = if editor.access() == blockyard_editor::Access::Viewing { 52.0 } else { 0.0 };
    let contents = |ui: &mut Ui| {
        ui.set_width(if study == Study::None && !has_route && !is_placing_eye { 150.0 } else { WIDTH });
        ui.spacing_mut().item_spacing.y = SMALL / 2.0;
        if run.is_some_and(|seconds| title(ui, "Trail", &format!("Last run {}", clock(seconds, false)))) {
            clear_trail(editor);
        }
        if has_route {
            route(ui, editor);
        }
        match study {
            _ if is_placing_eye => note(ui, "Press on the floor where the eye is, or on an entity."),
            Study::None => {}
            _ => study_part(ui, editor, study, commands),
        }
        if let Some(share) = editor.survey.progress() {
            note(ui, format!("Finding the walkable area: {:.0}%", share * 100.0));
        }
        editor
            .survey
            .shortfall()
            .filter(|_| has_route || study != Study::None)
            .into_iter()
            .for_each(|it| warning(ui, it));
    };
    area(Id::unique("answers"), Align2::LEFT_BOTTOM, viewport.left_bottom() + vec2(GAP, -GAP - lift))
        .show(ctx, |ui| card(ui, 6.0, contents));
}

/// Says whether it was closed.
fn title(ui: &mut Ui, what: &str, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(text).font(theme::bold(13.0)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(Button::new(&format!("Close {what}")).icon(icons::X).text("")).clicked()
        })
    });
    row.inner.inner
}

fn route(ui: &mut Ui, editor: &mut Editor) {
    if title(ui, "Route", "Route") {
        clear_route(editor);
        if editor.tool() == "route" {
            crate::widgets::run(editor, "tool.select");
        }
    }
    match (editor.survey.stops().len(), editor.survey.route(None)) {
        (_, Some(Err(refusal))) => warning(ui, &refusal.0),
        (0, _) => note(ui, "Click where it starts: a floor or an entity."),
        (1, _) => note(ui, "Click where it ends."),
        (_, None) => {}
        (_, Some(Ok(route))) => {
            ui.label(describe_route(editor, route));
            let is_shut = |id: &&_| {
                editor
                    .level()
                    .get(**id)
                    .and_then(|it| it.components().mover)
                    .is_none_or(|it| it.locked || it.opens == blockyard_level::Opens::Wire)
            };
            let shut =
                Vec::from_iter(route.doors.iter().filter(is_shut).take(3).map(|id| editor.level().name_of(Some(*id))));
            if !shut.is_empty() {
                note(ui, format!("With {} open.", shut.join(" and ")));
            }
            action_button(ui, editor, "route.keep", |button| button.filled());
        }
    }
}

fn study_part(ui: &mut Ui, editor: &mut Editor, study: Study, commands: &mut Vec<HostCommand>) {
    let name = match study {
        Study::TravelTime => "Travel Time",
        Study::Sight { .. } => "Sight",
        Study::Sightlines => "Longest Sightlines",
        Study::Walkable | Study::None => "Walkable Area",
    };
    if title(ui, name, name) {
        return set_study(editor, Study::None);
    }
    match study {
        Study::TravelTime => travel(ui, editor, commands),
        Study::Sight { from, is_crouched } => {
            legend(ui, &Seen::LEGEND);
            ui.horizontal(|ui| {
                ui.weak("Eye");
                for (label, wanted) in [("Standing", false), ("Crouched", true)] {
                    if ui.add(Button::new(label).filled().on(is_crouched == wanted)).clicked() {
                        set_study(editor, Study::Sight { from, is_crouched: wanted });
                    }
                }
            });
        }
        Study::Sightlines => sightlines(ui, editor),
        Study::Walkable | Study::None => legend(ui, &Walkable::LEGEND),
    }
}

fn legend(ui: &mut Ui, rows: &[([u8; 4], &str)]) {
    ui.horizontal(|ui| {
        for ([red, green, blue, _], text) in rows {
            let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
            ui.painter().rect_filled(rect, 2, Color32::from_rgb(*red, *green, *blue));
            ui.label(RichText::new(*text).size(12.0));
        }
    });
}

fn sightlines(ui: &mut Ui, editor: &Editor) {
    let Some(found) = editor.survey.sightlines() else { return note(ui, "Looking…") };
    if found.areas.is_empty() {
        return note(ui, "Areas that see each other are listed here. None do.");
    }
    note(ui, "Areas that see each other");
    scrolling_rows_of(ui, &found.areas, LINE, 8, |ui, pair| {
        ui.add(egui::Label::new(pair.map(|id| editor.level().name_of(Some(id))).join(" – ")).truncate());
    });
}

fn travel(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<HostCommand>) {
    let Some(travel) = editor.survey.travel() else { return note(ui, "Looking…") };
    let (memory, last) = (Id::unique("travel at a run"), format!("{:.0} s walking", travel.longest));
    let runs = ui.data(|data| data.get_temp(memory)).unwrap_or(false);
    ui.horizontal(|ui| {
        ui.label(RichText::new("0").size(12.0));
        let (bar, mut mesh) =
            (ui.allocate_exact_size(vec2(WIDTH - 100.0, 8.0), Sense::hover()).0, egui::Mesh::default());
        for ([red, green, blue], place) in Travel::COLOURS.into_iter().zip(0..) {
            let x = bar.left() + bar.width() * place as f32 / (Travel::COLOURS.len() - 1) as f32;
            [bar.top(), bar.bottom()]
                .into_iter()
                .for_each(|y| mesh.colored_vertex(egui::pos2(x, y), Color32::from_rgb(red, green, blue)));
            mesh.indices
                .extend([0, 1, 2, 1, 2, 3].into_iter().filter(|_| place > 0).map(|corner| 2 * place - 2 + corner));
        }
        ui.painter().add(mesh);
        ui.label(RichText::new(last).size(12.0));
    });
    if travel.teams.len() > 1 {
        note(ui, "The white line is where the teams meet.");
    }
    let table = travel_table(editor, runs);
    let [headings, _, ..] = &table[..] else { return note(ui, "Draw named areas, and they are timed here.") };
    table_row(ui, headings, true);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        scrolling_rows_of(ui, &Vec::from_iter(&table[1..]), LINE, 8, |ui, cells| table_row(ui, cells, false));
    });
    ui.horizontal(|ui| {
        for (label, wanted) in [("Walk", false), ("Run", true)] {
            if ui.add(Button::new(label).filled().on(runs == wanted)).clicked() {
                ui.data_mut(|data| data.insert_temp(memory, wanted));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui
                .add(Button::new("Copy Table").icon(icons::COPY).filled())
                .on_hover_text("To paste into a spreadsheet.")
                .clicked()
            {
                commands.push(HostCommand::CopyText(
                    travel_table_text(editor, runs),
                    "Copied the table. Paste it into a spreadsheet.",
                ));
            }
        });
    });
}

fn table_row(ui: &mut Ui, cells: &[String], is_heading: bool) {
    let (palette, (rect, response)) =
        (theme::palette(ui), ui.allocate_exact_size(vec2(WIDTH - GAP, LINE), Sense::hover()));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Row, true, cells.join(" | ")));
    let width = (160.0 / (cells.len() - 1).max(1) as f32).min(2.5 * ROW);
    let first = rect.right() - width * (cells.len() - 1) as f32;
    for (place, text) in cells.iter().enumerate() {
        let left = if place == 0 { rect.left() } else { first + width * (place - 1) as f32 };
        let cell = rect.with_min_x(left).with_max_x(first + width * place as f32 - SMALL);
        paint_line(
            ui,
            cell,
            text.clone(),
            if is_heading { theme::bold(12.0) } else { theme::regular(12.0) },
            if is_heading && place == 0 { palette.weak } else { palette.text },
        );
    }
}
