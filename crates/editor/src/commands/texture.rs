//! Aligning the textures of the selected faces, and locking them to their solids.

use blockyard_geometry::{Body, Hit};
use blockyard_level::{Alignment, Entity, Face, Outcome, refuse, round_length};
use glam::{DVec2, DVec3};

use crate::commands::admission::require_selection;
use crate::commands::looks::{FaceGeometry, Looks, change_faces, face_geometry, require_faces, selected_faces};
use crate::commands::nudge;
use crate::interaction::action::{Action, action};
use crate::{Context, Selection};

pub(crate) const ALIGN_LABEL: &str = "Align Texture";
/// Degrees.
pub(crate) const TURN_STEP: f64 = 15.0;

const fn on_faces(id: &'static str, label: &'static str, run: fn(&mut Context) -> Outcome) -> Action {
    action(id, label, run).requires(require_faces)
}

pub(crate) const FIT: Action =
    on_faces("texture.fit", "Fit Texture", fit).about("Cover the face with exactly one tile.");
pub(crate) const RESET: Action = on_faces("texture.reset", "Reset Alignment", reset);
pub(crate) const LEFT: Action = on_faces("texture.left", "Slide Texture Left", |cx| slide(cx, DVec3::NEG_X)).repeats();
pub(crate) const RIGHT: Action = on_faces("texture.right", "Slide Texture Right", |cx| slide(cx, DVec3::X)).repeats();
pub(crate) const UP: Action = on_faces("texture.up", "Slide Texture Up", |cx| slide(cx, DVec3::Y)).repeats();
pub(crate) const DOWN: Action = on_faces("texture.down", "Slide Texture Down", |cx| slide(cx, DVec3::NEG_Y)).repeats();
pub(crate) const TURN_LEFT: Action =
    on_faces("texture.turn_left", "Turn Texture Left", |cx| twist(cx, TURN_STEP, 1.0)).repeats();
pub(crate) const TURN_RIGHT: Action =
    on_faces("texture.turn_right", "Turn Texture Right", |cx| twist(cx, -TURN_STEP, 1.0)).repeats();
pub(crate) const LARGER: Action = on_faces("texture.larger", "Double Texture Size", |cx| twist(cx, 0.0, 2.0));
pub(crate) const SMALLER: Action = on_faces("texture.smaller", "Halve Texture Size", |cx| twist(cx, 0.0, 0.5));
pub(crate) const LOCK: Action = action("texture.lock", "Texture Lock", toggle_lock)
    .about("Keep the pictures in place on the selected solids as they move, turn or are mirrored.")
    .requires(require_selection)
    .on_when(is_locked);

/// Which side of a face was last clicked.
pub(crate) struct Facing(pub(crate) DVec3);

/// What a key that nudges does in the Texture tool.
pub(crate) fn in_place_of(action: &Action, shift: bool) -> Option<&'static Action> {
    let [page_up, page_down] = if shift { [&LARGER, &SMALLER] } else { [&TURN_LEFT, &TURN_RIGHT] };
    let pairs = [
        (&nudge::LEFT, &LEFT),
        (&nudge::RIGHT, &RIGHT),
        (&nudge::FORWARD, &UP),
        (&nudge::BACK, &DOWN),
        (&nudge::UP, page_up),
        (&nudge::DOWN, page_down),
    ];
    pairs.into_iter().find(|(own, _)| own.id == action.id).map(|(_, other)| other)
}

/// Changes each alignment, given its face's geometry.
fn align(cx: &mut Context, label: &str, change: impl Fn(&Body, Face, &FaceGeometry, &mut Alignment)) -> Outcome {
    const MOST_FACES: usize = 2000;
    if selected_faces(cx).len() > MOST_FACES {
        refuse!("That takes at most 2,000 faces at once.");
    }
    let facing = cx.note::<Facing>().map(|it| it.0);
    change_faces(cx, label, |body, face, look| {
        face_geometry(body, face.id, facing)
            .into_iter()
            .for_each(|geometry| change(body, face, &geometry, &mut look.alignment))
    })
}

fn fit(cx: &mut Context) -> Outcome {
    let materials = cx.level().materials().clone();
    align(cx, "Fit Texture", |body, face, geometry, alignment| {
        let tile = body.paint.on(Some(face)).and_then(|id| materials.get(id)?.tile_size()).unwrap_or(DVec2::ONE);
        let unit = Alignment { offset: DVec2::ZERO, scale: alignment.scale.signum(), ..*alignment };
        let places = geometry.corners.iter().map(|corner| body.mapping(&unit, geometry.normal).place(*corner));
        let [low, high] = places.fold([DVec2::MAX, DVec2::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let growth = (high - low) / tile;
        (alignment.scale, alignment.offset) =
            ((unit.scale * growth * 1e9).round() / 1e9, (-low / growth).map(round_length));
        alignment.offset = alignment.offset.rem_euclid(tile).map(round_length);
    })
}

fn reset(cx: &mut Context) -> Outcome {
    change_faces(cx, "Reset Alignment", |body, _, look| {
        look.alignment =
            Alignment { scale: DVec2::new(body.grid().mirror.element_product(), 1.0), ..Alignment::default() }
    })
}

/// By a step of the grid, along whichever of the picture's axes looks most like `way` in the view.
fn slide(cx: &mut Context, way: DVec3) -> Outcome {
    let (turn, step) = (cx.view.viewpoint().rotation(), cx.grid());
    align(cx, ALIGN_LABEL, |body, _, geometry, alignment| {
        let axes = body.mapping(alignment, geometry.normal).flat_on(geometry.point, geometry.normal).axes;
        let seen = |axis: DVec3| (turn.conjugate() * axis).truncate().normalize_or_zero().dot(way.truncate());
        let axis = usize::from(seen(axes[1]).abs() > seen(axes[0]).abs());
        alignment.offset[axis] =
            round_length(alignment.offset[axis] - step * seen(axes[axis]).signum() / alignment.scale[axis].abs());
    })
}

fn twist(cx: &mut Context, degrees: f64, growth: f64) -> Outcome {
    align(cx, ALIGN_LABEL, |body, _, geometry, alignment| {
        let middle = geometry.corners.iter().sum::<DVec3>() / geometry.corners.len() as f64;
        *alignment = twisted(body, *alignment, (middle, geometry.normal), degrees, growth);
    })
}

/// Turned anticlockwise as it is seen and grown, about a point of the face that has this normal.
pub(crate) fn twisted(
    body: &Body,
    old: Alignment,
    (point, normal): (DVec3, DVec3),
    degrees: f64,
    growth: f64,
) -> Alignment {
    let [right, down] = body.texture_directions(&old, normal);
    let turn = round_length((old.turn + degrees * down.cross(right).dot(normal).signum()) % 360.0);
    let new = Alignment { turn, scale: (old.scale * growth * 1e9).round() / 1e9, ..old };
    let drift = body.mapping(&new, normal).place(point) - body.mapping(&old, normal).place(point);
    Alignment { offset: (new.offset - drift).map(round_length), ..new }
}

/// Gives the face that was hit the look of the selected one, running on from it, and then selects it.
pub(crate) fn copy_look(cx: &mut Context, hit: Hit) -> Outcome {
    let source = selected_faces(cx).pop().and_then(|(id, face)| {
        let body = cx.scene().body(id)?;
        let (look, geometry) =
            (body.paint.look(Some(face)), face_geometry(body, face.id, cx.note::<Facing>().map(|it| it.0))?);
        Some((
            look.material,
            body.mapping(&look.alignment, geometry.normal)
                .folded((geometry.point, geometry.normal), (hit.point, hit.normal)),
        ))
    });
    let Some((material, mapping)) = source else { refuse!("Click the face to copy from first.") };
    cx.require_editable([hit.id])?;
    let tile = material.and_then(|id| cx.level().materials().get(id)?.tile_size());
    let looks = Looks::of(cx, &[(hit.id, hit.face)], |body, _, look| {
        (look.material, look.alignment) = (material, body.alignment_for(mapping, hit.point, hit.normal));
        look.alignment.offset =
            tile.map_or(look.alignment.offset, |tile| look.alignment.offset.rem_euclid(2.0 * tile).map(round_length));
    });
    cx.perform("Copy Texture", |edit| looks.put(edit))?;
    select_face(cx, hit)
}

/// Also inside a closed group.
pub(crate) fn select_face(cx: &mut Context, hit: Hit) -> Outcome {
    cx.set_note(Facing(hit.normal));
    cx.propose_selection(Selection::one(hit.id, Some(hit.face)))
}

fn selected_solids(cx: &Context) -> impl Iterator<Item = &std::sync::Arc<Entity>> {
    cx.level().subtrees(cx.selection().ids()).filter(|it| it.solid.as_ref().is_some_and(|solid| !solid.cutter))
}

/// It goes by the first few, to be quick.
fn is_locked(cx: &Context) -> bool {
    let first = cx
        .level()
        .subtrees(cx.selection().ids().take(64))
        .take(256)
        .filter_map(|it| it.solid.as_ref().filter(|it| !it.cutter));
    first.map(|solid| solid.paint.lock().is_some()).reduce(|all, it| all && it).unwrap_or(false)
}

fn toggle_lock(cx: &mut Context) -> Outcome {
    let locks = selected_solids(cx)
        .filter_map(|it| Some((it.id, cx.scene().body(it.id)?.grid().about(-it.solid.as_ref()?.centre()))));
    let (locks, is_on) = (Vec::from_iter(locks), !is_locked(cx));
    if locks.is_empty() {
        refuse!("Select some solids first.");
    }
    cx.require_editable(locks.iter().map(|(id, _)| *id))?;
    cx.perform(if is_on { "Lock Textures" } else { "Unlock Textures" }, |edit| {
        locks.into_iter().try_for_each(|(id, lock)| {
            edit.edit_solid(id, |solid| {
                solid.paint = solid.paint.clone().locked(is_on.then(|| solid.paint.lock().unwrap_or(lock)))
            })
        })
    })
}
