use blockyard_editor::{Mark, Tone};
use blockyard_level::Colour;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};
use glam::DVec2;

use crate::placement::Placement;
use crate::theme;
use crate::theme::{DARK, SCENE_ACCENT, SCENE_AXES};

/// Keeps marks readable over a light surface.
const SHADE: Color32 = Color32::from_black_alpha(110);

pub(super) fn paint(painter: &Painter, marks: Vec<Mark>, placement: Placement) {
    let place = |points: Vec<DVec2>| points.into_iter().map(|point| placement.to_window(point)).collect::<Vec<Pos2>>();
    for mark in marks {
        match mark {
            Mark::Line { points, width, tone, dashed: true } => {
                painter.extend(Shape::dashed_line(&place(points), Stroke::new(width as f32, colour(tone)), 6.0, 4.0));
            }
            Mark::Line { points, width, tone, dashed: false } => {
                let points = place(points);
                painter.line(points.clone(), Stroke::new(width as f32 + 1.5, SHADE));
                painter.line(points, Stroke::new(width as f32, colour(tone)));
            }
            Mark::Fill { points, opacity, tone } => {
                painter.add(Shape::convex_polygon(
                    place(points),
                    colour(tone).gamma_multiply(opacity as f32),
                    Stroke::NONE,
                ));
            }
            Mark::Triangles { corners, opacity, tone } => {
                let (mut mesh, fill) = (egui::Mesh::default(), colour(tone).gamma_multiply(opacity as f32));
                mesh.indices.extend(0..corners.len() as u32);
                corners.into_iter().for_each(|corner| mesh.colored_vertex(placement.to_window(corner), fill));
                painter.add(mesh);
            }
            Mark::Dot { at, radius, tone, hollow } => {
                let (at, radius) = (placement.to_window(at), radius as f32);
                painter.circle_filled(at, radius + 2.0, SHADE);
                match hollow {
                    true => painter.circle_stroke(at, radius - 0.5, Stroke::new(1.5, colour(tone))),
                    false => painter.circle(at, radius - 0.75, colour(tone), Stroke::new(1.5, Color32::WHITE)),
                };
            }
            Mark::Icon { at, radius, component, tone } => {
                let (at, (plate, ink)) = (placement.to_window(at), plate_and_ink(tone));
                painter.circle(
                    at,
                    radius as f32,
                    plate.gamma_multiply(0.92),
                    Stroke::new(1.0, Color32::from_white_alpha(110)),
                );
                painter.text(
                    at,
                    egui::Align2::CENTER_CENTER,
                    crate::icons::of_component(component),
                    theme::icon(radius as f32 * 1.25),
                    ink,
                );
            }
            Mark::Sign { at, text, size } => {
                let galley = painter.layout(text, theme::bold(size as f32), DARK.text, size as f32 * 16.0);
                let plate = egui::Align2::CENTER_BOTTOM
                    .anchor_size(placement.to_window(at) - vec2(0.0, 14.0), galley.size() + vec2(14.0, 8.0));
                painter.rect_filled(plate, theme::RADIUS, DARK.bar.gamma_multiply(0.8));
                painter.galley(plate.center() - galley.size() / 2.0, galley, DARK.text);
            }
            Mark::Label { at, text, tone } => {
                let (fill, ink) = plate_and_ink(tone);
                let galley = painter.layout_no_wrap(text, theme::bold(12.0), ink);
                let plate = egui::Rect::from_center_size(placement.to_window(at), galley.size() + vec2(12.0, 6.0));
                painter.rect_filled(plate, theme::RADIUS, fill.gamma_multiply(0.9));
                painter.galley(plate.center() - galley.size() / 2.0, galley, ink);
            }
        }
    }
}

fn colour(tone: Tone) -> Color32 {
    match tone {
        Tone::Axis(axis) => SCENE_AXES[axis],
        Tone::Accent => SCENE_ACCENT,
        Tone::Plain => Color32::WHITE,
        // Lightened, so that dark text can be read on it.
        Tone::Tint(Colour([red, green, blue])) => {
            Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.3)
        }
    }
}

fn plate_and_ink(tone: Tone) -> (Color32, Color32) {
    match tone {
        Tone::Axis(axis) => (DARK.bar, DARK.axes[axis]),
        Tone::Plain => (DARK.bar, DARK.text),
        Tone::Tint(Colour(parts)) if parts.iter().all(|part| *part < 140) => (DARK.bar, DARK.text),
        Tone::Accent | Tone::Tint(_) => (colour(tone), DARK.on_accent),
    }
}
