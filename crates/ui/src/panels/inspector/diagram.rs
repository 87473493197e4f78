//! The page of a machine, a flow, a scenario, or something in one.

use blockyard_editor::{Editor, Slot, describe_verdict, verdicts};
use blockyard_level::property::{Path, Section, Subject as _};
use blockyard_level::{Component, Entity, FragmentKind, Level, Message, Verb};
use egui::Ui;

use super::wires;
use crate::properties;
use crate::widgets::{Button, Fields, note, run, warning};

/// What its two ends can say.
fn verbs_for(level: &Level, message: &Message) -> Vec<Verb> {
    let [from, to] = [message.from, message.to].map(|lifeline| level.get(level.actor_of(lifeline)?));
    let Some(source) = from else { return Verb::DEEDS.into() };
    to.iter()
        .flat_map(|it| it.actions())
        .map(Verb::Action)
        .chain(source.components().events().map(Verb::Event))
        .collect()
}

fn is_idle(level: &Level, entity: &Entity, path: &str) -> bool {
    let (message, kind) = (entity.components().message.as_ref(), entity.components().fragment.map(|it| it.kind));
    let is_deed = message.is_some_and(|it| level.actor_of(it.from).is_none());
    let waits = message.is_some_and(|it| it.verb == Verb::Wait);
    match path {
        "message.seconds" => !waits,
        "message.run" => !is_deed || waits,
        "message.reply" => is_deed,
        "fragment.seconds" => kind != Some(FragmentKind::Within),
        "fragment.times" => kind != Some(FragmentKind::Loop),
        _ if path.starts_with("fragment.if") && kind != Some(FragmentKind::Branch) => true,
        _ => {
            path.ends_with(".if.variable")
                && Path::parse(&path.replace(".variable", ".is")).is_ok_and(|it| it.get(entity).is_none())
        }
    }
}

fn explanation(role: Component, kind: Option<FragmentKind>) -> &'static str {
    match (role, kind) {
        (Component::Transition, _) => {
            "It is taken when a wire fires it, or once its time is up and its condition holds."
        }
        (Component::Objective, _) => "It is done once a wire completes it. Drag a trigger's orange handle onto it.",
        (Component::Message, _) => "One from the player is something to do. Any other must then happen.",
        (_, Some(FragmentKind::Never)) => {
            "What is in it must not happen, until a later row expects it. What the player tries in it must fail."
        }
        (_, Some(FragmentKind::Alt | FragmentKind::Branch)) => "The first branch whose condition holds is played.",
        _ => "",
    }
}

pub(super) fn page(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, entity: &Entity, role: Component) {
    let level = editor.level();
    level
        .words_of(entity)
        .filter(|_| editor.selection().len() == 1)
        .into_iter()
        .for_each(|words| _ = ui.add(egui::Label::new(words).wrap()));
    level.fault_of(entity).into_iter().for_each(|fault| warning(ui, fault));
    for verdict in verdicts(editor)
        .filter(|it| it.scenario == entity.id || it.failure.as_ref().is_some_and(|it| it.row == entity.id))
    {
        if verdict.failure.is_some() {
            warning(ui, describe_verdict(editor, verdict))
        } else {
            note(ui, describe_verdict(editor, verdict))
        }
    }
    let own = Entity::properties()
        .iter()
        .filter(|it| it.section == Section::Component(role.key()) && !is_idle(level, entity, it.path));
    for property in Vec::from_iter(own) {
        match entity
            .components()
            .message
            .as_ref()
            .filter(|_| property.path == "message.do" && editor.selection().len() == 1)
        {
            Some(message) => {
                let options = verbs_for(editor.level(), message).into_iter().map(|it| (it.key(), it.label())).collect();
                wires::choice(ui, editor, (property.label, property.path), message.verb.label(), options)
            }
            None => properties::row(ui, editor, fields, property, Slot::Selection(Path { property, part: None })),
        }
    }
    Some(explanation(role, entity.components().fragment.map(|it| it.kind)))
        .filter(|it| !it.is_empty())
        .into_iter()
        .for_each(|text| note(ui, text));
    if role.is_diagram()
        && ui.add(Button::new("Show Diagram").icon(crate::icons::of_component(role)).filled().row("")).clicked()
    {
        run(editor, "logic.show");
    }
}
