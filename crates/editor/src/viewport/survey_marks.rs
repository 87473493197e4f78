//! Routes, the eye, sightlines and leaks, drawn over the scene.

use crate::viewport::marks::WRONG;
use blockyard_analysis::{End, Route};
use blockyard_level::{Colour, Component};
use blockyard_play::EYES;
use glam::{DVec2, DVec3};

use crate::commands::asking::{describe_route, kept_routes, place_of};
use crate::survey::Study;
use crate::viewport::marks::{add_path, segment};
use crate::{Context, Mark, Overlay, Tone};

const KEPT: Tone = Tone::Tint(Colour([30, 200, 170]));

fn dot(cx: &Context, point: DVec3, tone: Tone) -> Option<Mark> {
    cx.view.project(point).map(|at| Mark::Dot { at, radius: 5.5, tone, hollow: false })
}

fn add_route(cx: &Context, route: &Route, name: Option<String>, tone: Tone, overlay: &mut Overlay) {
    add_path(&mut overlay.marks, &cx.view, &route.points, 3.0, tone);
    let Some(&end) = route.points.last().filter(|_| route.points.len() > 1 || route.missed.is_some()) else { return };
    if let Some(missed) = route.missed {
        overlay.marks.extend(segment(&cx.view, end, missed).map(|points| Mark::Line {
            points,
            width: 2.0,
            tone: WRONG,
            dashed: true,
        }));
        overlay.marks.extend(dot(cx, end, WRONG));
    }
    let text = name.map_or(String::new(), |name| format!("{name:.24}: ")) + &describe_route(cx, route);
    let tone = if route.missed.is_some() { WRONG } else { tone };
    overlay.labels.extend(cx.view.project(end).map(|at| Mark::Label { at: at - DVec2::Y * 26.0, text, tone }));
}

pub(crate) fn add_survey(cx: &Context, overlay: &mut Overlay) {
    let survey = &cx.survey;
    for (id, _) in kept_routes(cx) {
        let tone = if cx.selection().covers(cx.level(), id) { Tone::Accent } else { KEPT };
        survey
            .route(Some(id))
            .into_iter()
            .flatten()
            .for_each(|it| add_route(cx, it, Some(cx.level().name_of(Some(id))), tone, overlay));
    }
    survey.route(None).into_iter().flatten().for_each(|route| add_route(cx, route, None, Tone::Accent, overlay));
    let places = |ends: &[End]| Vec::from_iter(ends.iter().filter_map(|end| place_of(cx, *end)));
    overlay.marks.extend(places(&survey.stops).into_iter().filter_map(|place| dot(cx, place, Tone::Accent)));
    if let Study::Sight { from, is_crouched } = survey.study
        && let Some(feet) = place_of(cx, from)
    {
        let player = cx.level().world().player;
        let eye = feet + DVec3::Y * EYES * if is_crouched { player.crouched_height } else { player.height };
        add_path(&mut overlay.marks, &cx.view, &[feet, eye], 2.0, Tone::Plain);
        overlay.marks.extend(dot(cx, feet, Tone::Accent));
        overlay.marks.extend(cx.view.project(eye).map(|at| Mark::Icon {
            at,
            radius: 10.0,
            component: Component::Camera,
            tone: Tone::Accent,
        }));
    }
    for (place, ends @ [from, to]) in survey.sightlines().iter().flat_map(|it| &it.lines).enumerate() {
        let (tone, lengths) = (if place == 0 { WRONG } else { Tone::Accent }, cx.lengths());
        add_path(&mut overlay.marks, &cx.view, ends, 2.5, tone);
        overlay.marks.extend(ends.iter().filter_map(|end| dot(cx, *end, tone)));
        let text = lengths.text((from.distance(*to) / lengths.scale).round() * lengths.scale);
        overlay.labels.extend(cx.view.project(from.lerp(*to, 0.5 - 0.06 * place as f64)).map(|at| Mark::Label {
            at,
            text,
            tone,
        }));
    }
    let runs = crate::commands::scenarios::broken_runs(cx)
        .filter(|it| survey.wants_problems || cx.selection().covers(cx.level(), it.entity));
    for problem in survey.problems().into_iter().flat_map(|all| all.iter()).chain(runs).filter(|it| !it.is_ignored) {
        add_path(&mut overlay.marks, &cx.view, &problem.line, 3.0, WRONG);
        let gap = problem.eye.and_then(|_| cx.view.project(problem.bounds.centre()));
        overlay.marks.extend(gap.map(|at| Mark::Dot { at, radius: 12.0, tone: WRONG, hollow: true }));
    }
}
