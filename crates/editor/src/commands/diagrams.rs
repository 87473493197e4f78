//! Making machines, flows and scenarios, and what is in them.

use std::sync::Arc;

use blockyard_level::limits::WIDEST_DIAGRAM;
use blockyard_level::{
    Component, Components, Entity, EntityId, FlowLink, Fragment, FragmentKind, Level, Lifeline, Message, Outcome, Pose,
    PrefabId, State, Transaction, Transition, Verb, WireAction, WireEvent, refuse,
};
use glam::DVec2;

use crate::commands::admission::editable_roots;
use crate::commands::adopt::adopt;
use crate::commands::component::entities_with;
use crate::commands::names::free_name;
use crate::commands::states::GRID;
use crate::diagram::sheet::CARD;
use crate::interaction::action::{Action, action};
use crate::{Context, OwnAsset, Prompt};

pub(crate) const MACHINE: Action = action("create.machine", "Machine", |cx| create(cx, Component::Machine))
    .about("States and the transitions between them, such as an alarm with phases.");
pub(crate) const FLOW: Action = action("create.flow", "Flow", |cx| create(cx, Component::Flow))
    .about("Objectives, each of which begins when those before it are done.");
pub(crate) const SCENARIO: Action = action("create.scenario", "Scenario", |cx| create(cx, Component::Scenario))
    .about("A playthrough that is checked after each edit. Record makes one by playing.");
pub(crate) const SHOW: Action =
    action("logic.show", "Show Diagram", |cx| {
        cx.prompt(if diagram_at_hand(cx).is_some_and(Entity::is_timed) { Prompt::Timeline } else { Prompt::Diagram })
    })
    .requires(|cx| {
        if diagram_at_hand(cx).is_some() { Ok(()) } else { refuse!("Select a machine, a flow or a scenario first.") }
    })
    .in_play();
pub(crate) const ADD: Action =
    action("logic.add", "Add State or Objective", |cx| add_node(cx, None)).requires(|cx| shown_graph(cx).map(drop));
pub(crate) const ADD_INNER: Action = action("logic.add_inner", "Add Inner State", add_inner_state)
    .requires(|cx| only(cx, Component::State).map(drop))
    .in_context_menu();
pub(crate) const CONNECT: Action =
    action("logic.connect", "Connect", |cx| selected_pair(cx).and_then(|ends| join(cx, ends)))
        .about("Make a transition, a link or a message from the first that was selected to the second.")
        .requires(|cx| selected_pair(cx).map(drop))
        .in_context_menu();
pub(crate) const REPLY: Action = action("logic.reply", "Add Reply", add_reply)
    .requires(|cx| only(cx, Component::Message).map(drop))
    .in_context_menu();

/// An entity that is nothing but what `set` gives it.
pub(crate) fn part(name: &str, parent: Option<EntityId>, set: impl FnOnce(&mut Components)) -> Entity {
    let mut entity = Entity { name: name.into(), parent, ..Entity::empty() };
    entity.edit_components(set);
    entity
}

pub(crate) fn name_for_diagram(cx: &Context, stem: &str) -> String {
    free_name(stem, cx.scene().diagrams().filter_map(|id| Some(&*cx.level().get(id)?.name)))
}

fn only(cx: &Context, role: Component) -> Outcome<&Entity> {
    match cx.selection().only().and_then(|id| cx.level().get(id)).filter(|it| it.diagram_role() == Some(role)) {
        Some(entity) => Ok(entity),
        None => refuse!("Select one {} first.", role.key()),
    }
}

/// The one that holds the primary, or else the one that the Logic panel shows.
pub(crate) fn diagram_at_hand(cx: &Context) -> Option<&Entity> {
    let own = cx.selection().primary().and_then(|id| cx.level().diagram_of(id));
    let shown = cx.board.shown.filter(|shown| own.is_none_or(|own| cx.level().is_within(own, *shown)));
    Some(&**cx.level().get(shown.or(own)?)?).filter(|it| it.is_diagram())
}

fn shown_graph(cx: &Context) -> Outcome<&Entity> {
    match diagram_at_hand(cx).filter(|it| it.components().scenario.is_none() && !it.is_timed()) {
        Some(diagram) => Ok(diagram),
        None => refuse!("Select a machine or a flow first."),
    }
}

fn shown_scenario(cx: &Context) -> Outcome<EntityId> {
    match diagram_at_hand(cx).filter(|it| it.components().scenario.is_some()) {
        Some(diagram) => Ok(diagram.id),
        None => refuse!("Select a scenario first."),
    }
}

/// Runs an edit that adds to `parent`, and selects what it gives.
fn add(
    cx: &mut Context,
    label: &str,
    parent: Option<EntityId>,
    edit: impl FnOnce(&mut Transaction) -> Outcome<EntityId>,
) -> Outcome {
    cx.require_editable(parent)?;
    let id = cx.perform(label, edit)?;
    cx.select_result([id]);
    Ok(())
}

fn create(cx: &mut Context, kind: Component) -> Outcome {
    let root = part(&name_for_diagram(cx, kind.label()), cx.open_group(), |it| it.set(kind, true));
    add(cx, &format!("Create {}", kind.label()), root.parent, |edit| {
        let id = edit.create(root)?;
        let mut node = |name, set: &dyn Fn(&mut Components)| edit.create(part(name, Some(id), set));
        let state = |x: f64| Some(State { at: DVec2::X * x, initial: x == 0.0 });
        let ends = match kind {
            Component::Machine => {
                [node("Idle", &|it| it.state = state(0.0))?, node("Active", &|it| it.state = state(280.0))?]
            }
            Component::Flow => [
                node("First", &|it| it.set(Component::Objective, true))?,
                node("Then", &|it| it.set(Component::Objective, true))?,
            ],
            _ => return node("", &|it| it.set(Component::Lifeline, true)).map(|_| id),
        };
        edit.create(arrow(edit, ends)?).map(|_| id)
    })?;
    cx.prompt(Prompt::Diagram)
}

fn member_name(cx: &Context, diagram: EntityId, role: Component) -> String {
    free_name(role.label(), cx.level().members_of(diagram).map(|it| &*it.name))
}

/// A state goes `at` a place in the sheet, or else to the right of the others.
pub(crate) fn add_node(cx: &mut Context, at: Option<DVec2>) -> Outcome {
    let diagram = shown_graph(cx)?;
    let (id, role) =
        (diagram.id, if diagram.components().machine.is_some() { Component::State } else { Component::Objective });
    let beside = cx
        .board
        .lay_out(cx.level(), id)
        .filter(|it| !it.symbols.is_empty())
        .map(|it| DVec2::new(it.area.max.x + 120.0, it.symbols[0].area.min.y));
    let at = ((at.map(|at| at - CARD / 2.0).or(beside).unwrap_or_default() / GRID).round() * GRID + 0.0)
        .clamp_length_max(WIDEST_DIAGRAM);
    let node = part(&member_name(cx, id, role), Some(id), |it| {
        it.set(role, true);
        it.state.iter_mut().for_each(|it| it.at = at);
    });
    add(cx, &format!("Add {}", role.label()), Some(id), |edit| edit.create(node))?;
    cx.prompt(Prompt::Action("edit.rename"))
}

fn add_inner_state(cx: &mut Context) -> Outcome {
    let (level, outer) = (cx.level(), only(cx, Component::State)?.id);
    let last = level
        .states_in(outer)
        .filter_map(|it| it.components().state)
        .map(|it| it.at)
        .max_by(|a, b| a.x.total_cmp(&b.x));
    let at =
        last.map_or(DVec2::new(20.0, 50.0 + 20.0 * level.wire_rows(outer).count() as f64), |at| at + DVec2::X * 260.0);
    let node = part(&member_name(cx, level.diagram_of(outer).unwrap_or(outer), Component::State), Some(outer), |it| {
        it.state = Some(State { at, initial: last.is_none() })
    });
    add(cx, "Add State", Some(outer), |edit| edit.create(node))?;
    cx.prompt(Prompt::Action("edit.rename"))
}

fn selected_pair(cx: &Context) -> Outcome<[EntityId; 2]> {
    match Vec::from_iter(cx.selection().ids().take(3))[..] {
        [from, to] if cx.level().diagram_of(from).is_some() => arrow(cx.level(), [from, to]).map(|_| [from, to]),
        _ => refuse!("Select two states, objectives or lifelines first."),
    }
}

/// What the player, or an entity, most likely says to another.
fn likeliest_verb(level: &Level, [from, to]: [Option<EntityId>; 2]) -> Verb {
    match [from, to].map(|id| level.get(id?)) {
        [None, None] => Verb::Wait,
        [None, Some(target)] if target.components().reach().is_some() => Verb::Event(WireEvent::Use),
        [None, Some(target)] if target.components().enemy.is_some() => Verb::Action(WireAction::Defeat),
        [None, Some(_)] => Verb::Walk,
        [Some(source), Some(target)] if from != to => {
            let wired = level.subtrees([source.id]).filter_map(|it| it.components().wire).find(|it| it.target == to);
            Verb::Action(wired.map(|it| it.action).or(target.actions().next()).unwrap_or(WireAction::Enable))
        }
        [Some(source), _] => Verb::Event(source.components().events().next().unwrap_or(WireEvent::Start)),
    }
}

/// The transition, the link or the message that two things would be joined by.
fn arrow(level: &Level, ends: [EntityId; 2]) -> Outcome<Entity> {
    let ([tail, tip], [from, to]) = ([level.require(ends[0])?, level.require(ends[1])?], ends.map(Some));
    let parent = if tail.is_step() { tail.parent } else { level.diagram_of(tail.id) };
    Ok(match [tail, tip].map(|it| it.diagram_role()) {
        [Some(Component::State), Some(Component::State)] => {
            part("", parent, |it| it.transition = Some(Transition { from, to, ..Transition::default() }))
        }
        [Some(Component::Lifeline), Some(Component::Lifeline)] => {
            let verb = likeliest_verb(level, [from, to].map(|it| level.actor_of(it)));
            part("", parent, |it| it.message = Some(Message { from, to, verb, ..Message::default() }))
        }
        _ if tail.is_step() && tip.is_step() => {
            part("", parent, |it| it.link = Some(FlowLink { from, to, condition: None }))
        }
        _ => refuse!("{} cannot lead to {}.", level.title_of(tail), level.title_of(tip)),
    })
}

pub(crate) fn join(cx: &mut Context, ends: [EntityId; 2]) -> Outcome {
    let new = arrow(cx.level(), ends)?;
    if new.components().link.is_some() && cx.level().links_of(new.parent).any(|(_, own, _)| own == ends) {
        refuse!("Those are linked already.");
    }
    add(cx, &format!("Add {}", new.kind()), new.parent, |edit| edit.create(new))
}

/// Points one end of an arrow elsewhere.
pub(crate) fn reconnect(cx: &mut Context, id: EntityId, end: usize, node: EntityId) -> Outcome {
    cx.require_editable([id])?;
    let own = cx.level().require(id)?;
    let wanted = own.ends().map(|mut ends| {
        ends[end] = Some(node);
        ends
    });
    if cx.level().links_of(own.parent).any(|(other, ends, _)| other != id && Some(ends.map(Some)) == wanted) {
        refuse!("Those are linked already.");
    }
    cx.perform("Reconnect", |edit| {
        edit.edit(id, |entity| {
            entity.edit_components(|it| {
                let all = [
                    it.transition.as_mut().map(|it| [&mut it.from, &mut it.to]),
                    it.link.as_mut().map(|it| [&mut it.from, &mut it.to]),
                    it.message.as_mut().map(|it| [&mut it.from, &mut it.to]),
                ];
                all.into_iter().flatten().for_each(|ends| *ends[end] = Some(node));
            });
            Ok(())
        })
    })
}

/// That of an entity, or with `None` the player's. It is made if the scenario has none.
pub(crate) fn lifeline_of(edit: &mut Transaction, scenario: EntityId, entity: Option<EntityId>) -> Outcome<EntityId> {
    let (own, lifeline) = (
        edit.members_of(scenario).find(|it| it.components().lifeline == Some(Lifeline { entity })).map(|it| it.id),
        Some(Lifeline { entity }),
    );
    own.map_or_else(|| edit.create(part("", Some(scenario), |it| it.lifeline = lifeline)), Ok)
}

/// In a selected fragment, after a selected message, or else last.
fn put_row(edit: &mut Transaction, scenario: EntityId, primary: Option<EntityId>, row: Entity) -> Outcome<EntityId> {
    let near = primary.and_then(|id| edit.get(id)).filter(|it| it.is_row() && edit.is_within(it.id, scenario)).cloned();
    let is_alt = |it: &&Arc<Entity>| it.components().fragment.is_some_and(|it| it.kind == FragmentKind::Alt);
    let near = near
        .as_ref()
        .filter(is_alt)
        .and_then(|it| edit.get(edit.children(Some(it.id)).iter().next_back()?))
        .cloned()
        .or(near);
    let after = near.as_ref().filter(|it| it.components().message.is_some());
    let parent = after.map_or(near.as_ref().map(|it| it.id), |it| it.parent).or(Some(scenario));
    let before = after.and_then(|it| edit.children(parent).get(edit.children(parent).rank(it) + 1));
    let id = edit.create(Entity { parent, ..row })?;
    edit.reparent(&[id], parent, before).map(|()| id)
}

/// The likeliest row about an entity, or with `None` a wait.
pub fn add_row(cx: &mut Context, entity: Option<EntityId>) -> Outcome {
    let (scenario, primary) = (shown_scenario(cx)?, cx.selection().primary());
    let is_watched = |id: &EntityId| {
        cx.level().get(*id).is_some_and(|it| {
            it.is_placeless() || (it.components().mover.is_some() && it.components().reach().is_none())
        })
    };
    let actors = if entity.as_ref().is_some_and(is_watched) { [entity, None] } else { [None, entity] };
    add(cx, "Add Row", Some(scenario), |edit| {
        let ends = [lifeline_of(edit, scenario, actors[0])?, lifeline_of(edit, scenario, actors[1])?];
        put_row(edit, scenario, primary, arrow(edit, ends)?)
    })
}

fn add_reply(cx: &mut Context) -> Outcome {
    let (call, scenario) = (only(cx, Component::Message)?, shown_scenario(cx)?);
    let (id, own) = (call.id, call.components().message.clone().unwrap_or_default());
    let Some(actor) = cx.level().actor_of(own.to) else { refuse!("The player does not reply.") };
    let verb = if own.verb == Verb::Action(WireAction::Close) {
        Verb::Event(WireEvent::Closed)
    } else {
        likeliest_verb(cx.level(), [Some(actor), None])
    };
    let reply = part("", None, |it| {
        it.message = Some(Message { from: own.to, to: own.from, verb, reply: Some(id), ..Message::default() })
    });
    add(cx, "Add Reply", Some(id), |edit| put_row(edit, scenario, Some(id), reply))
}

/// Puts the selected rows into a new fragment, in the first one's place. With none selected, it is empty.
pub fn wrap_rows(cx: &mut Context, kind: FragmentKind) -> Outcome {
    let (scenario, level) = (shown_scenario(cx)?, cx.level());
    let has_rows = cx.selection().ids().any(|id| level.get(id).is_some_and(|it| it.is_row()));
    let rows = if has_rows { editable_roots(cx)? } else { Vec::new() };
    let parent = rows.first().and_then(|id| level.get(*id)?.parent).or(Some(scenario));
    if let Some(other) = rows.iter().filter_map(|id| level.get(*id)).find(|it| !it.is_row() || it.parent != parent) {
        refuse!("\"{}\" is no row beside the others. Deselect it first.", level.title_of(other));
    }
    let is_alt = |id: &EntityId| {
        level.get(*id).is_some_and(|it| it.components().fragment.is_some_and(|it| it.kind == FragmentKind::Alt))
    };
    let alt = rows.first().copied().filter(is_alt).filter(|_| kind == FragmentKind::Branch && rows.len() == 1);
    let fragment = |kind, parent| part("", parent, |it| it.fragment = Some(Fragment { kind, ..Fragment::default() }));
    add(cx, "Add Fragment", parent, |edit| {
        if alt.is_some() {
            return edit.create(fragment(kind, alt));
        }
        let id = edit.create(fragment(kind, parent))?;
        edit.reparent(&[id], parent, rows.first().copied())?;
        let inner = if kind == FragmentKind::Alt { edit.create(fragment(FragmentKind::Branch, Some(id)))? } else { id };
        edit.reparent(&rows, Some(inner), None).map(|()| inner)
    })
}

/// Those that could be a step of a flow.
pub fn prefabs_with_flows(cx: &Context) -> Vec<(PrefabId, String)> {
    let all = cx
        .level()
        .prefabs()
        .iter()
        .filter(|(_, prefab)| prefab.parts().iter().any(|it| it.components().flow.is_some()));
    all.map(|(id, prefab)| (id, prefab.label())).collect()
}

pub fn add_prefab_step(cx: &mut Context, prefab: PrefabId) -> Outcome {
    let (flow, instance) = (Some(shown_graph(cx)?.id), OwnAsset::Prefab(prefab).as_level(cx.level())?);
    add(cx, "Add Step", flow, |edit| Ok(adopt(edit, &instance, flow, Pose::IDENTITY)?[0]))
}

/// What a reference of the selection could point at.
pub fn targets_for(cx: &Context, path: &str, needs: Option<&str>) -> Vec<EntityId> {
    let level = cx.level();
    let has = |it: &&Entity, key: &str| it.components().present().any(|own| own.key() == key);
    match (path.split_once('.'), diagram_at_hand(cx).and(cx.selection().primary()).and_then(|id| level.diagram_of(id)))
    {
        (Some((_, "from" | "to" | "reply")), Some(diagram)) => level
            .members_of(diagram)
            .filter(|it| needs.map_or(it.is_step(), |key| has(it, key)))
            .map(|it| it.id)
            .collect(),
        _ => needs.map_or_else(|| level.walk().map(|it| it.id).collect(), |key| entities_with(cx, key)),
    }
}
