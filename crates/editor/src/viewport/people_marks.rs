//! The others in a live level: their cameras, pointers, selections, drags and avatars.

use blockyard_geometry::{Bounds, View};
use blockyard_level::{Pose, Viewpoint};
use glam::{DVec2, DVec3};

use crate::company::{MOST_SHOWN, near};
use crate::viewport::marks::{add_path, box_edges, half_size_of_label};
use crate::{Context, Mark, Person, Tone};

/// `is_seen` says whether nothing hides a point.
pub(crate) fn add_people(cx: &Context, view: &View, is_seen: impl Fn(DVec3) -> bool, marks: &mut Vec<Mark>) {
    for person in cx.company.people() {
        let (presence, tone) = (&person.presence, Tone::Tint(person.colour));
        let is_followed = cx.company.followed() == Some(person);
        if let Some(feet) = presence.feet.and_then(near) {
            add_avatar(cx, (view, person), feet, &is_seen, marks);
            continue;
        }
        if cx.is_playing() {
            continue;
        }
        let selected = presence.selected().take_while(|_| presence.boxes.is_empty());
        let held =
            cx.level().subtrees(selected).take(4 * MOST_SHOWN).filter_map(|it| cx.scene().body(it.id)).take(MOST_SHOWN);
        let boxes = Vec::from_iter(held.map(|body| (body.pose, body.size)).chain(presence.dragged()));
        boxes.iter().for_each(|(pose, size)| add_box(view, (*pose, *size), (tone, !presence.boxes.is_empty()), marks));
        if let Some(top) = boxes
            .first()
            .filter(|_| presence.is_modeling)
            .and_then(|(pose, size)| view.project(pose.point(size * DVec3::Y / 2.0)))
        {
            marks.push(Mark::Label { at: top - DVec2::Y * 48.0, text: format!("{} is editing", person.name), tone });
        }
        if let Some(viewpoint) = presence.viewpoint().filter(|it| !is_followed && !it.orthographic) {
            add_camera((view, person), viewpoint, marks);
        }
        if let Some(at) = presence.pointer.and_then(near).and_then(|point| view.project(point)) {
            let points = [[0.0, 0.0], [12.0, 11.0], [0.0, 16.0]].map(|corner| at + DVec2::from(corner)).into();
            let beside = at + DVec2::new(8.0, 14.0) + half_size_of_label(&person.name);
            marks.extend([
                Mark::Fill { points, opacity: 1.0, tone },
                Mark::Label { at: beside, text: person.name.clone(), tone },
            ]);
        }
    }
}

fn add_box(view: &View, (pose, size): (Pose, DVec3), (tone, dashed): (Tone, bool), marks: &mut Vec<Mark>) {
    let corners = Bounds::centred(DVec3::ZERO, size).corners().map(|corner| pose.point(corner));
    marks.extend(box_edges(view, corners).into_iter().map(|points| Mark::Line { points, width: 2.0, tone, dashed }));
}

/// A small pyramid, as large on the screen from near and from far.
fn add_camera((view, person): (&View, &Person), viewpoint: Viewpoint, marks: &mut Vec<Mark>) {
    let (eye, tone) = (viewpoint.eye, Tone::Tint(person.colour));
    let Some(at) =
        view.project(eye).filter(|_| view.viewpoint().orthographic || eye.distance(view.viewpoint().eye) > 0.5)
    else {
        return;
    };
    let corner =
        |[x, y]: [f64; 2]| eye + viewpoint.rotation() * DVec3::new(14.0 * x, 9.0 * y, -24.0) * view.pixel_at(eye);
    let [a, b, c, d] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner);
    [&[a, b, c, d, a, eye, b][..], &[c, eye, d]]
        .into_iter()
        .for_each(|points| add_path(marks, view, points, 1.5, tone));
    marks.push(Mark::Label { at: at - DVec2::Y * 30.0, text: person.name.clone(), tone });
}

/// The name shows through walls, and the figure does not.
fn add_avatar(
    cx: &Context,
    (view, person): (&View, &Person),
    feet: DVec3,
    is_seen: impl Fn(DVec3) -> bool,
    marks: &mut Vec<Mark>,
) {
    let (height, tone) = (cx.level().world().player.height, Tone::Tint(person.colour));
    let (up, right) = (DVec3::Y * height, view.rotation() * DVec3::X * height);
    if view.viewpoint().eye.distance(feet + up * 0.9) < 0.5 {
        return;
    }
    let on_screen = |[x, y]: [f64; 2]| view.project(feet + right * x + up * y);
    let body = [[-0.08, 0.0], [0.08, 0.0], [0.15, 0.74], [0.1, 0.82], [-0.1, 0.82], [-0.15, 0.74]];
    if let Some((points, at)) = body
        .into_iter()
        .map(on_screen)
        .collect::<Option<_>>()
        .zip(on_screen([0.0, 0.92]))
        .filter(|_| is_seen(feet + up * 0.6))
    {
        marks.extend([
            Mark::Fill { points, opacity: 0.9, tone },
            Mark::Dot { at, radius: 0.08 * height / view.pixel_at(feet + up), tone, hollow: false },
        ]);
    }
    marks.extend(on_screen([0.0, 1.0]).map(|top| Mark::Label {
        at: top - DVec2::Y * 16.0,
        text: person.name.clone(),
        tone,
    }));
}
