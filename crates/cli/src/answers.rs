//! What `route` and `check` print.

use std::rc::Rc;

use blockyard_analysis::{End, Problem, Route, Snapshot, Walkable, check_scenario, find_problems};
use blockyard_geometry::Scene;
use blockyard_level::{Level, Outcome, Task, refuse};
use glam::DVec3;
use serde_json::json;

pub(crate) fn walkable(level: Level, scene: Scene) -> Outcome<Walkable> {
    Task::new(async move |progress| Ok(Walkable::new(Rc::new(Snapshot { level, scene }), None, &progress).await))
        .finish()
}

/// By an id, by `x,y,z`, or by a name in any case.
pub(crate) fn end_named(level: &Level, text: &str) -> Outcome<End> {
    let numbers = text
        .split(',')
        .map(|part| part.trim().parse::<f64>().ok().filter(|it| it.abs() < 1e9))
        .collect::<Option<Vec<_>>>();
    if let Some(&[x, y, z]) = numbers.as_deref() {
        return Ok(End::Point(DVec3::new(x, y, z)));
    }
    if let Some(entity) = text.trim().parse().ok().and_then(|id| level.get(blockyard_level::EntityId(id))) {
        return Ok(End::Entity(entity.id));
    }
    let named = |fold: fn(&str) -> String| {
        let is_named = |it: &&std::sync::Arc<blockyard_level::Entity>| {
            [&it.name, &level.name_of(Some(it.id))].iter().any(|name| fold(name.trim()) == fold(text.trim()))
        };
        Vec::from_iter(level.walk().filter(is_named).map(|it| it.id))
    };
    match Some(named(str::to_owned)).filter(|found| !found.is_empty()).unwrap_or_else(|| named(str::to_lowercase))[..] {
        [] => refuse!("\"{text:.80}\" is not the id or the name of an entity, or a point such as 0,0,5."),
        [id] => Ok(End::Entity(id)),
        [one, other, ..] => {
            refuse!("Several entities are named \"{text:.80}\", such as {one} and {other}. Give an id.")
        }
    }
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

pub(crate) fn describe_route(route: &Route, as_json: bool) -> Outcome<String> {
    if route.missed.is_some() {
        let [x, y, z] = route.points.last().copied().unwrap_or_default().to_array().map(rounded);
        refuse!("There is no way. The nearest that can be reached is {x},{y},{z}, after {} m.", rounded(route.metres));
    }
    let ([metres, walk_seconds, run_seconds], points) = route.figures();
    Ok(match as_json {
        true => json!({ "metres": metres, "walk_seconds": walk_seconds, "run_seconds": run_seconds, "points": points })
            .to_string(),
        false => format!("length   {metres} m\nwalking  {walk_seconds} s\nrunning  {run_seconds} s"),
    })
}

/// Those that are not ignored.
pub(crate) fn problems(walkable: Walkable) -> Outcome<Vec<Problem>> {
    let find = async move |progress| {
        let mut all = Vec::new();
        for scenario in walkable.snapshot().scenarios() {
            all.extend(check_scenario(&walkable, scenario, false, &progress).await.problem);
        }
        Ok([all, find_problems(&walkable, &progress).await].concat())
    };
    let all = Task::new(find).finish()?;
    Ok(all.into_iter().filter(|it| !it.is_ignored).collect())
}

pub(crate) fn describe_problems(problems: &[Problem], as_json: bool) -> String {
    let errors = problems.iter().filter(|it| it.is_error).count();
    let severity = |problem: &Problem| if problem.is_error { "error" } else { "warning" };
    if as_json {
        let point = |point: DVec3| point.to_array().map(rounded);
        let rows = problems.iter().map(|it| {
            let line = Vec::from_iter(it.line.iter().copied().map(point));
            json!({ "severity": severity(it), "kind": it.kind.key(), "entity": it.entity.0, "message": it.text, "at": point(it.bounds.centre()), "line": line })
        });
        return json!({ "errors": errors, "warnings": problems.len() - errors, "problems": Vec::from_iter(rows) })
            .to_string();
    }
    let rows = problems
        .iter()
        .map(|it| format!("{}: {} (id {})\n", severity(it), it.text.replace(char::is_control, " "), it.entity));
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    format!("{}{}, {}", String::from_iter(rows), count(errors, "error"), count(problems.len() - errors, "warning"))
}
