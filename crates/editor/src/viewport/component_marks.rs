//! Components over the scene: an icon for each, and for those that are selected what they reach.

use std::f64::consts::TAU;

use blockyard_level::{Component, Entity, EntityId, LightKind, Pose, short_label};
use glam::{DVec2, DVec3};

use crate::viewport::annotations::tone_of;
use crate::viewport::class_marks::{add_class_box, add_target_lines, class_box};
use crate::viewport::icons::{ICON_RADIUS, Icon, PIVOT_RADIUS, icons};
use crate::viewport::logic_marks::add_logic;
use crate::viewport::marks::segment;
use crate::viewport::wire_marks::add_wires;
use crate::{Context, Mark, Overlay, Tone};

/// More selected entities than this show only their icons.
const MOST_DETAILED: usize = 8;
/// Metres to the pixel past which what is not selected has no label.
const COARSEST_CAPTION: f64 = 0.04;

pub(crate) fn add_components(cx: &Context, hovered: Option<EntityId>, overlay: &mut Overlay) {
    add_wires(cx, overlay);
    let Overlay { marks, labels, captions, .. } = overlay;
    let selected = cx.selection().ids().take(if cx.selection().len() <= MOST_DETAILED { MOST_DETAILED } else { 0 });
    for (id, place) in selected.filter_map(|id| Some((id, cx.scene().fixture(id)?))) {
        cx.level().get(id).into_iter().for_each(|entity| add_logic(cx, entity, marks));
        let lines = cx.level().get(id).into_iter().flat_map(|entity| reach_of(entity, place.pose));
        let lines = lines.filter_map(|[from, to]| segment(&cx.view, from, to));
        marks.extend(lines.map(|points| Mark::Line { points, width: 1.0, tone: Tone::Accent, dashed: false }));
    }

    add_target_lines(cx, marks);
    for icon @ Icon { id, component, at, .. } in icons(cx) {
        let (is_selected, growth) = (cx.selection().contains(id), if hovered == Some(id) { 1.25 } else { 1.0 });
        let Some(entity) = cx.level().get(id) else { continue };
        let colour = entity
            .class()
            .and_then(|name| cx.level().classes().get(name)?.colour)
            .filter(|_| component == Component::Class && !is_selected);
        let tone = colour.map_or(tone_of(cx, entity), Tone::Tint);
        class_box(cx, entity).into_iter().for_each(|body| add_class_box(cx, body, tone, marks));
        labels.extend(team_label(cx, icon));
        marks.push(match component {
            Component::Joint => Mark::Dot { at, radius: PIVOT_RADIUS * growth, tone, hollow: !is_selected },
            _ => Mark::Icon { at, radius: ICON_RADIUS * growth, component, tone },
        });
        let rows = entity.components().properties.as_ref().filter(|_| {
            component == Component::Properties || (entity.components().class.is_some() && component != Component::Joint)
        });
        let label = |(row, (key, value)): (usize, (&String, &blockyard_level::GameValue))| {
            let value = value.as_str().map_or_else(|| value.to_string(), |text| format!("{text:.32}"));
            let text = format!("{key:.24} = {value:.32}").replace(char::is_control, " ");
            Mark::Label { at: at + DVec2::Y * (26.0 + 22.0 * row as f64), text, tone: Tone::Plain }
        };
        if hovered == Some(id) || cx.selection().primary() == Some(id) {
            let class = entity.class().filter(|_| component != Component::Joint).and_then(short_label);
            let others = rows.into_iter().flatten().filter(|(key, _)| *key != "classname").take(6);
            let first = usize::from(class.is_some());
            labels.extend(class.map(|text| Mark::Label { at: at + DVec2::Y * 26.0, text, tone: Tone::Plain }));
            labels.extend((first..).zip(others).map(label));
        } else if cx.view.flat_axis().is_none()
            && cx.scene().fixture(id).is_some_and(|place| cx.view.pixel_at(place.pose.translation) < COARSEST_CAPTION)
        {
            let class = entity
                .class()
                .filter(|_| matches!(component, Component::Class | Component::Properties))
                .and_then(short_label);
            let class = class.map(|text| Mark::Label {
                at: at + DVec2::Y * 26.0,
                text: format!("{text:.32}"),
                tone: Tone::Plain,
            });
            captions.extend(
                class.or_else(|| Some(label((0, rows.filter(|_| entity.class().is_none())?.first_key_value()?)))),
            );
        }
    }
    // The nearest come first, and so keep their places.
    captions.reverse();
}

pub(crate) fn team_label(cx: &Context, icon: Icon) -> Option<Mark> {
    let entity = cx.level().get(icon.id).filter(|_| icon.component == Component::PlayerStart)?;
    let team = short_label(&entity.components().player_start.as_ref()?.team)?;
    Some(Mark::Label { at: icon.at - DVec2::Y * 24.0, text: format!("{team:.24}"), tone: tone_of(cx, entity) })
}

/// Lines in the world that show how far an entity's components reach, and which way they face.
fn reach_of(entity: &Entity, pose: Pose) -> Vec<[DVec3; 2]> {
    let (components, mut lines) = (entity.components(), Vec::new());
    let sphere = |radius: f64| (0..3).flat_map(move |axis| circle(DVec3::ZERO, axis, radius));
    match components.light {
        Some(light) if light.kind == LightKind::Spot => {
            let (across, along) = (light.angle.to_radians() / 2.0).sin_cos();
            let rim: Vec<_> = circle(DVec3::NEG_Z * along * light.range, 2, across * light.range).collect();
            lines.extend(rim.iter().step_by(rim.len() / 4).map(|[point, _]| [DVec3::ZERO, *point]));
            lines.extend(rim);
        }
        light => lines.extend(light.into_iter().flat_map(|light| sphere(light.range))),
    }
    lines.extend(components.probe.into_iter().flat_map(|probe| sphere(probe.radius)));
    if let Some(camera) = components.camera {
        let half = DVec2::new(16.0 / 9.0, 1.0) * (camera.field_of_view.to_radians() / 2.0).tan();
        let corners =
            [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|signs| (half * DVec2::from(signs)).extend(-1.0));
        lines.extend(
            (0..4).flat_map(|corner| [[DVec3::ZERO, corners[corner]], [corners[corner], corners[(corner + 1) % 4]]]),
        );
    }
    if components.player_start.is_some() {
        let tip = DVec3::new(0.0, 0.0, -1.25);
        lines.extend([DVec3::ZERO, DVec3::new(0.25, 0.0, -0.9), DVec3::new(-0.25, 0.0, -0.9)].map(|from| [from, tip]));
    }
    lines.into_iter().map(|ends| ends.map(|end| pose.point(end))).collect()
}

/// Around `axis`.
fn circle(centre: DVec3, axis: usize, radius: f64) -> impl Iterator<Item = [DVec3; 2]> {
    const SIDES: u32 = 48;
    let point = move |side: u32| {
        let at = DVec2::from_angle(f64::from(side) / f64::from(SIDES) * TAU) * radius;
        centre + DVec3::AXES[(axis + 1) % 3] * at.x + DVec3::AXES[(axis + 2) % 3] * at.y
    };
    (0..SIDES).map(move |side| [point(side), point(side + 1)])
}
