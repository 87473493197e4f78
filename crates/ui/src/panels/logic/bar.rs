//! The row over a diagram: which one it is, and what can be added to it.

use blockyard_editor::{
    Editor, add_prefab_step, add_row, closed_part, describe_verdict, prefabs_with_flows, verdicts, wrap_rows,
};
use blockyard_level::{Component, EntityId, FragmentKind};
use egui::{Align, Layout, RichText, Ui};

use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, act, action_button, dropdown, note, run, scrolling_rows};
use crate::{icons, theme};

const NEW: [&str; 4] = ["play.record", "create.machine", "create.flow", "create.scenario"];
const ARRANGING: [(&str, &str); 8] = [
    ("align.min_x", "Left Sides"),
    ("align.centre_x", "Centres"),
    ("align.max_x", "Right Sides"),
    ("align.max_y", "Tops"),
    ("align.centre_y", "Middles"),
    ("align.min_y", "Bottoms"),
    ("align.space_x", "Space Across"),
    ("align.space_y", "Space Down"),
];

pub(super) fn invitation(ui: &mut Ui, editor: &mut Editor) {
    egui::Frame::NONE.inner_margin(LARGE).show(ui, |ui| {
        ui.label(RichText::new("No diagrams yet").font(theme::bold(13.0)));
        note(ui, "Record a run, and it is checked after each edit. A machine has states, and a flow has objectives.");
        ui.add_space(GAP);
        ui.horizontal_wrapped(|ui| {
            NEW.into_iter().for_each(|id| action_button(ui, editor, id, |button| button.filled()))
        });
    });
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let shown = editor.board.sheet(editor.level()).map(|it| (it.diagram, it.kind));
    egui::Frame::NONE.inner_margin(SMALL).show(ui, |ui| {
        ui.horizontal(|ui| {
            chooser(ui, editor, shown);
            match shown {
                _ if editor.is_playing() => {}
                _ if closed_part(editor).is_some() || editor.edited_instance().is_some() => {
                    action_button(ui, editor, "prefab.edit", |button| button.filled())
                }
                _ => {}
            }
            ui.add_enabled_ui(!editor.is_read_only(), |ui| match shown {
                Some((id, Component::Machine)) => machine_tools(ui, editor, id),
                Some((_, Component::Flow)) => flow_tools(ui, editor),
                Some(_) => scenario_tools(ui, editor),
                None => {}
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui
                    .add(Button::new("Fit Diagram").icon(icons::SCAN).text(""))
                    .on_hover_text("Fit it in the panel (F)")
                    .clicked()
                {
                    editor.fit_diagram();
                }
                if let Some((id, Component::Scenario)) = shown {
                    action_button(ui, editor, "scenario.watch", |button| button.text("Watch"));
                    action_button(ui, editor, "scenario.check", |button| button.text("Check"));
                    verdict(ui, editor, id);
                }
            });
        })
    });
}

fn chooser(ui: &mut Ui, editor: &mut Editor, shown: Option<(EntityId, Component)>) {
    let (name, icon) =
        shown.map_or((String::new(), ' '), |(id, kind)| (editor.level().name_of(Some(id)), icons::of_component(kind)));
    dropdown(ui, Button::new("Diagrams").text(&name).icon(icon).filled().width(150.0), |ui| {
        let all = Vec::from_iter(editor.scene().diagrams());
        scrolling_rows(ui, &all, |ui, id| {
            let Some(entity) = editor.level().get(id).cloned() else { return };
            if ui
                .add(
                    Button::new(&entity.label())
                        .icon(icons::of_entity(&entity))
                        .on(shown.is_some_and(|it| it.0 == id))
                        .row(""),
                )
                .clicked()
            {
                act(editor, |editor| editor.select(&[id]));
            }
        });
        ui.separator();
        NEW.into_iter().for_each(|id| action_button(ui, editor, id, |button| button.row("New")));
    });
}

fn machine_tools(ui: &mut Ui, editor: &mut Editor, machine: EntityId) {
    action_button(ui, editor, "logic.add", |button| button.text("State"));
    action_button(ui, editor, "logic.add_inner", |button| button.text("Inner State"));
    action_button(ui, editor, "logic.connect", |button| button);
    dropdown(ui, Button::new("Line Up"), |ui| {
        for (id, label) in ARRANGING {
            if ui.add(Button::new(label).row("")).clicked() {
                run(editor, id);
            }
        }
    });
    if editor.level().members_of(machine).any(|it| it.hidden) {
        action_button(ui, editor, "edit.show_all", |button| button);
    }
}

fn flow_tools(ui: &mut Ui, editor: &mut Editor) {
    action_button(ui, editor, "logic.add", |button| button.text("Objective"));
    let prefabs = prefabs_with_flows(editor);
    if !prefabs.is_empty() {
        dropdown(ui, Button::new("Add Prefab as a Step").icon(icons::COMPONENT).text("Prefab"), |ui| {
            scrolling_rows(ui, &Vec::from_iter(&prefabs), |ui, (id, name)| {
                if ui.add(Button::new(name).row("")).clicked() {
                    act(editor, |editor| add_prefab_step(editor, *id));
                }
            })
        });
    }
    action_button(ui, editor, "logic.connect", |button| button);
}

fn scenario_tools(ui: &mut Ui, editor: &mut Editor) {
    dropdown(ui, Button::new("Add Row").icon(icons::PLUS).text("Row"), |ui| {
        let subjects = editor.level().walk().filter(|it| {
            it.components.is_some()
                && it.ends().is_none()
                && it.as_wire().is_none()
                && (it.components().has_logic() || !it.is_placeless())
        });
        scrolling_rows(ui, &Vec::from_iter([None].into_iter().chain(subjects.map(|it| Some(it.id)))), |ui, id| {
            let (name, icon) = id
                .and_then(|id| editor.level().get(id))
                .map_or(("Wait".into(), icons::TIMER), |it| (editor.level().title_of(it), icons::of_entity(it)));
            if ui.add(Button::new(&name).icon(icon).row("")).clicked() {
                act(editor, |editor| add_row(editor, id));
            }
        });
    });
    dropdown(ui, Button::new("Add Fragment").icon(icons::BRACKETS).text("Fragment"), |ui| {
        for kind in FragmentKind::ALL {
            if ui.add(Button::new(kind.label()).row("")).clicked() {
                act(editor, |editor| wrap_rows(editor, *kind));
            }
        }
    });
}

fn verdict(ui: &mut Ui, editor: &mut Editor, scenario: EntityId) {
    let Some(verdict) = verdicts(editor).find(|it| it.scenario == scenario) else { return };
    let (text, row) = (describe_verdict(editor, verdict), verdict.failure.as_ref().map(|it| it.row));
    let (short, icon) = if row.is_some() {
        ("Fails".into(), icons::CIRCLE_X)
    } else {
        (format!("Passes in {:.0} s", verdict.seconds), icons::CIRCLE_CHECK)
    };
    if ui.available_width() > 70.0
        && ui
            .add(Button::new(&text).text(&short).icon(icon).width(ui.available_width().min(if row.is_some() {
                70.0
            } else {
                124.0
            })))
            .on_hover_text(&text)
            .clicked()
    {
        act(editor, |editor| editor.select(&[row.unwrap_or(scenario)]));
    }
}
