use egui::ecolor::HsvaGamma;
use egui::{Color32, Id, Mesh, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

const WIDTH: f32 = 200.0;

/// A square of shades over a strip of hues. Gives the new colour while either is pressed.
pub(crate) fn colour_picker(ui: &mut Ui, id: Id, present: Color32) -> Option<Color32> {
    // A grey has no hue of its own, so the one last picked is remembered.
    let remembered = ui.data(|data| data.get_temp::<HsvaGamma>(id)).filter(|colour| Color32::from(*colour) == present);
    let colour = remembered.unwrap_or(present.into());
    let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..colour };
    let picked_shade = pad(ui, "Shade", 150.0, vec2(colour.s, 1.0 - colour.v), |at| shade(at).into()).map(shade);
    let pure = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 }.into();
    let picked_hue = pad(ui, "Hue", 16.0, vec2(colour.h, 0.5), pure).map(|at| HsvaGamma { h: at.x, ..colour });
    let picked = picked_shade.or(picked_hue)?;
    ui.data_mut(|data| data.insert_temp(id, picked));
    Some(picked.into())
}

/// An area of colours with a ring at `marked`. Places in it run from zero to one.
fn pad(ui: &mut Ui, label: &str, height: f32, marked: Vec2, colour_at: impl Fn(Vec2) -> Color32) -> Option<Vec2> {
    const CELLS: u32 = 12;
    let (rect, response): (Rect, _) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, label));
    let mut mesh = Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let (at, corner) = (vec2(column as f32, row as f32) / CELLS as f32, row * (CELLS + 1) + column);
        mesh.colored_vertex(rect.lerp_inside(at), colour_at(at));
        if row < CELLS && column < CELLS {
            mesh.add_triangle(corner, corner + 1, corner + CELLS + 1);
            mesh.add_triangle(corner + 1, corner + CELLS + 2, corner + CELLS + 1);
        }
    }
    ui.painter().add(mesh);
    for (radius, ink) in [(6.0, Color32::BLACK), (4.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(marked), radius, Stroke::new(1.5, ink));
    }
    let pointer = response.interact_pointer_pos().filter(|_| response.dragged())?;
    Some(((pointer - rect.min) / rect.size()).clamp(Vec2::ZERO, Vec2::ONE))
}
