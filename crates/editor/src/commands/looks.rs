//! The materials and alignments of the selected faces of polys.

use blockyard_geometry::face_of;
use blockyard_geometry::modeling::ElementKind;
use blockyard_level::{Look, Outcome};

use crate::Context;
use crate::commands::edit_mesh::{painted, picked_parts};
use crate::commands::elements::require_picked;

/// Empty unless faces of polys are selected.
pub fn selected_looks(cx: &Context) -> Vec<Look> {
    let mut looks = Vec::new();
    for part in cx.parts().iter().filter(|part| part.picked.kind == ElementKind::Face) {
        let paint = cx.scene().body(part.id).map(|body| &body.paint);
        looks.extend(
            paint
                .into_iter()
                .flat_map(|paint| part.picked.places.iter().map(|it| paint.look(Some(face_of(&part.poly, *it))))),
        );
    }
    looks
}

pub fn change_looks(cx: &mut Context, label: &str, change: impl Fn(&mut Look)) -> Outcome {
    require_picked(cx, Some(ElementKind::Face))?;
    let parts = picked_parts(cx)?;
    cx.perform(label, |edit| {
        parts.iter().try_for_each(|part| {
            let mut whole = painted(edit, part.id)?;
            part.picked.places.iter().for_each(|face| change(&mut whole.looks[*face]));
            edit.edit_solid(part.id, |solid| whole.put_in(solid))
        })
    })
}
