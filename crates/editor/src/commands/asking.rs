//! Asking about routes, travel time and sight.

use blockyard_analysis::{End, Route, Snapshot};
use blockyard_level::{Component, Components, Entity, EntityId, KeptRoute, Outcome, Pose, Stop, refuse, round_lengths};
use glam::DVec3;

use crate::Context;
use crate::commands::component::entities_with;
use crate::commands::names::free_name;
use crate::commands::scenarios::scenarios;
use crate::context::ToolId;
use crate::interaction::action::{Action, action};
use crate::survey::{Ask, Asked, Study};
use crate::viewport::picking::surface;

macro_rules! study {
    ($id:literal, $label:literal, $study:ident) => {
        action($id, $label, |cx| toggle_study(cx, Study::$study))
            .on_when(|cx| cx.survey.study == Study::$study)
            .any_time()
            .read_only()
    };
}

pub(crate) const TRAVEL_TIME: Action = study!("show.travel_time", "Travel Time", TravelTime)
    .about("Colour the floor by the seconds from the Player Starts, and time each team to each area.");
pub(crate) const WALKABLE: Action = study!("show.walkable", "Walkable Area", Walkable)
    .about("Show where the player can stand, and what is out of reach.");
pub(crate) const SIGHTLINES: Action = study!("show.sightlines", "Longest Sightlines", Sightlines)
    .about("Draw the longest lines of sight, and say which areas see each other.");
pub(crate) const KEEP_ROUTE: Action =
    action("route.keep", "Keep Route", keep_route).about("Leave it in the level. It follows every edit.").requires(
        |cx| if cx.survey.stops.len() < 2 { refuse!("Mark two places with the Route tool first.") } else { Ok(()) },
    );

pub(crate) const ROUTE_TOOL: ToolId = ToolId::in_any_phase("route");
pub(crate) const SIGHT_TOOL: ToolId = ToolId::in_any_phase("sight");
/// Of those that are kept, and of the stops of one.
const MOST_ROUTES: usize = 64;
pub(crate) const MOST_STOPS: usize = 64;

fn toggle_study(cx: &mut Context, study: Study) -> Outcome {
    if study == Study::TravelTime && cx.survey.study != study && starts(cx).is_empty() {
        refuse!("Travel Time counts from Player Starts, and the level has none. Add one from Create, Furnish.");
    }
    set_study(cx, if cx.survey.study == study { Study::None } else { study });
    Ok(())
}

pub fn set_study(cx: &mut Context, study: Study) {
    cx.survey.study = study;
    if cx.tool == SIGHT_TOOL && !matches!(study, Study::Sight { .. }) {
        cx.tool = ToolId::SELECT;
    }
}

pub fn clear_route(cx: &mut Context) {
    cx.survey.stops.clear();
}

/// Those in the selection, or else all.
fn starts(cx: &Context) -> Vec<EntityId> {
    let all = entities_with(cx, Component::PlayerStart.key());
    let selected = Vec::from_iter(all.iter().copied().filter(|id| cx.selection().covers(cx.level(), *id)));
    if selected.is_empty() { all } else { selected }
}

/// At the foot of an entity.
pub(crate) fn place_of(cx: &Context, end: End) -> Option<DVec3> {
    match end {
        End::Point(point) => Some(point),
        End::Entity(id) => {
            let (origin, bounds) =
                (cx.level().world_pose(id).translation, cx.scene().body(cx.level().get(id)?.id).map(|it| it.bounds()));
            let bounds = bounds.unwrap_or_else(|| cx.scene().subtree_bounds(cx.level(), id));
            let low = bounds.centre().with_y(bounds.min.y + (bounds.size().y / 2.0).min(1.0));
            let down = blockyard_geometry::Ray { origin: low, direction: DVec3::NEG_Y };
            let is_solid = cx.scene().body(id).is_some_and(|it| it.is_surface() && it.holds(low));
            Some(if is_solid {
                low.with_y(bounds.max.y)
            } else {
                cx.scene().cast(down, |_, it| it.is_surface()).map_or(origin, |hit| hit.point)
            })
        }
    }
}

/// The kept routes that are shown, each with its stops.
pub(crate) fn kept_routes(cx: &Context) -> impl Iterator<Item = (EntityId, Vec<End>)> {
    let is_shown = |id: &EntityId| {
        cx.level().get(*id).is_some_and(|it| it.components().route.is_some())
            && cx.scene().fixture(*id).is_some_and(|it| !it.hidden)
    };
    cx.scene().remarks().filter(is_shown).take(MOST_ROUTES).map(|id| {
        let stops =
            cx.level().children(Some(id)).iter().filter_map(|id| Some((id, cx.level().get(id)?.components().stop?)));
        let end = |(id, stop): (EntityId, Stop)| {
            stop.target.map_or(End::Point(cx.level().world_pose(id).translation), End::Entity)
        };
        (id, stops.take(MOST_STOPS).map(end).collect())
    })
}

fn asked(cx: &Context) -> Asked {
    let survey = &cx.survey;
    // Until the second click, the route goes to the pointer.
    let hovered = cx.pointer.at.filter(|_| cx.tool == ROUTE_TOOL && survey.stops.len() == 1 && cx.gesture().is_none());
    let hovered = hovered.and_then(|at| surface(cx, cx.view.ray(at))).map(|hit| End::Point(hit.point));
    let own = (!survey.stops.is_empty()).then(|| (None, Vec::from_iter(survey.stops.iter().copied().chain(hovered))));
    let routes = Vec::from_iter(own.into_iter().chain(kept_routes(cx).map(|(id, ends)| (Some(id), ends))));
    let study = match survey.study {
        Study::None => None,
        Study::Walkable => Some(Ask::Floor),
        Study::TravelTime => Some(Ask::Travel(starts(cx))),
        Study::Sight { from, is_crouched } => place_of(cx, from).map(|feet| Ask::Sight(feet, is_crouched)),
        Study::Sightlines => Some(Ask::Sightlines),
    };
    let checks = (cx.access() != crate::Access::Viewing && scenarios(cx).next().is_some()).then(|| survey.checks());
    let asks = [
        (!routes.is_empty()).then_some(Ask::Routes(routes)),
        study,
        checks,
        survey.wants_problems.then_some(Ask::Problems),
    ];
    Asked {
        stamp: stamp(cx),
        is_previewed: cx.has_preview(),
        asks: asks.into_iter().flatten().filter(|_| !cx.is_playing()).collect(),
    }
}

fn stamp(cx: &Context) -> (u64, u64) {
    (cx.level().revision(), cx.scene().cuts_made())
}

pub(crate) fn is_checked(cx: &Context) -> bool {
    cx.survey.has_answered(stamp(cx), &cx.survey.checks())
}

/// Whether some question waits for its answer.
pub fn is_surveying(cx: &Context) -> bool {
    !cx.is_cutting() && cx.survey.has_work(&asked(cx))
}

/// Begins the work that is due, which the host then does with [`crate::Survey::step`].
pub fn plan_survey(cx: &mut Context) {
    let (asked, document) = (asked(cx), &cx.document);
    cx.survey.plan(&asked, || Snapshot { level: document.level().clone(), scene: document.scene().clone() });
}

/// Says whether routes can be found at once. If not, it asks for what they need.
pub fn prepare_routes(cx: &mut Context) -> bool {
    cx.survey.wants_walkable = cx.survey.walkable_at(stamp(cx)).is_none();
    !cx.survey.wants_walkable
}

/// `None` where there is no way, and before [`prepare_routes`] has said yes.
pub fn route_between(cx: &Context, ends: [DVec3; 2]) -> Option<Route> {
    cx.survey.walkable_at(stamp(cx))?.route(&ends.map(End::Point)).ok().filter(|it| it.missed.is_none())
}

/// Such as "42 m · 8.4 s walking · 5.3 s running".
pub fn describe_route(cx: &Context, route: &Route) -> String {
    let length = cx.lengths().text((route.metres / cx.lengths().scale * 10.0).round() / 10.0 * cx.lengths().scale);
    match route.missed {
        Some(_) => format!("No way. It gets {length} along."),
        None => format!("{length} · {:.1} s walking · {:.1} s running", route.walk_seconds, route.run_seconds),
    }
}

fn keep_route(cx: &mut Context) -> Outcome {
    let stops = Vec::from_iter(cx.survey.stops.iter().filter_map(|end| Some((*end, place_of(cx, *end)?))));
    let (name, parent) =
        (free_name("Route", cx.scene().remarks().filter_map(|id| Some(&*cx.level().get(id)?.name))), cx.open_group());
    cx.require_editable(parent)?;
    let id = cx.perform("Keep Route", |edit| {
        let components = Components { route: Some(KeptRoute), ..Components::default() }.shared();
        let route = edit.create(Entity { name, parent, components, ..Entity::empty() })?;
        edit.set_world_pose(route, Pose::at(round_lengths(stops.first().map_or(DVec3::ZERO, |it| it.1))))?;
        for (end, place) in stops {
            let stop = Some(Stop { target: if let End::Entity(id) = end { Some(id) } else { None } });
            let components = Components { stop, ..Components::default() }.shared();
            let id = edit.create(Entity { parent: Some(route), components, ..Entity::empty() })?;
            edit.set_world_pose(id, Pose::at(round_lengths(place)))?;
        }
        Ok(route)
    })?;
    clear_route(cx);
    cx.tool = ToolId::SELECT;
    // With the route selected, a drag on a stop would move them all.
    let last = cx.level().children(Some(id)).iter().next_back();
    cx.select_result(last);
    Ok(())
}

/// Of Travel Time: a row for each area and a column for each team, under a row of headings.
pub fn travel_table(cx: &Context, runs: bool) -> Vec<Vec<String>> {
    let Some(travel) = cx.survey.travel() else { return Vec::new() };
    let teams = travel.teams.iter().map(|it| if it.name.is_empty() { "Start".into() } else { it.name.clone() });
    let rows = travel.areas.iter().enumerate().map(|(row, id)| {
        let times = travel
            .teams
            .iter()
            .map(|it| it.seconds[row].map_or("No way".into(), |both| format!("{:.1}", both[usize::from(runs)])));
        [cx.level().name_of(Some(*id))].into_iter().chain(times).collect()
    });
    [[if runs { "Seconds running" } else { "Seconds walking" }.into()].into_iter().chain(teams).collect()]
        .into_iter()
        .chain(rows)
        .collect()
}

/// That table with tabs between its cells. A name that a spreadsheet would take for a formula, a number or a date is marked as text.
pub fn travel_table_text(cx: &Context, runs: bool) -> String {
    let as_text = |name: &str| {
        let name = name.replace(|it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}'), " ");
        let is_plain = name.starts_with(char::is_alphabetic) && !["true", "false"].contains(&&*name.to_lowercase());
        if is_plain { name } else { format!("'{name}") }
    };
    let rows = travel_table(cx, runs).into_iter().enumerate().map(|(row, cells)| {
        Vec::from_iter(
            cells.into_iter().enumerate().map(|(column, it)| if row == 0 || column == 0 { as_text(&it) } else { it }),
        )
        .join("\t")
            + "\n"
    });
    rows.collect()
}
