//! The built-in Mannequin: jointed blocks at the player's height, for judging scale and cover.

use blockyard_level::{
    Block, Components, Entity, Group, Joint, Level, MaterialId, Outcome, Paint, Pose, Shape, Solid, round_length,
    round_lengths,
};
use glam::{DQuat, DVec3};

use crate::interaction::action::{Action, action};
use crate::viewport::placing::{facing_away, spot_in_view};
use crate::{Context, rename_level};

pub(crate) const MANNEQUIN: Action = action("create.mannequin", "Mannequin", create_mannequin)
    .about("A figure of the player's height. Click a joint to pose it.");

/// The height of the figure that the parts are measured on.
const HEIGHT: f64 = 1.8;
const YELLOW: u64 = 6;

/// A name, the part that it hangs from, a centre, a size and the height of its pivot, which is above or below that centre.
type Part = (&'static str, Option<usize>, [f64; 3], [f64; 3], Option<f64>);

const TRUNK: [Part; 4] = [
    ("Hips", None, [0.0, 0.98, 0.0], [0.34, 0.2, 0.2], Some(0.98)),
    ("Chest", Some(0), [0.0, 1.3, 0.0], [0.38, 0.44, 0.22], Some(1.08)),
    ("Head", Some(1), [0.0, 1.675, 0.0], [0.19, 0.25, 0.22], Some(1.53)),
    ("Visor", Some(2), [0.0, 1.7, -0.11], [0.15, 0.06, 0.04], None),
];
/// The right side. Parents past the trunk are counted on from its end.
const LIMBS: [Part; 6] = [
    ("upper arm", Some(1), [0.25, 1.34, 0.0], [0.1, 0.32, 0.11], Some(1.46)),
    ("forearm", Some(4), [0.25, 1.0, 0.0], [0.09, 0.36, 0.09], Some(1.18)),
    ("thigh", Some(0), [0.095, 0.69, 0.0], [0.15, 0.42, 0.17], Some(0.9)),
    ("shin", Some(6), [0.095, 0.28, 0.0], [0.12, 0.4, 0.13], Some(0.48)),
    ("foot", Some(7), [0.095, 0.04, -0.05], [0.11, 0.08, 0.26], Some(0.08)),
    ("hand", Some(5), [0.25, 0.76, 0.0], [0.05, 0.12, 0.09], None),
];

/// It stands on the surface in view, facing the viewer.
pub(crate) fn create_mannequin(cx: &mut Context) -> Outcome {
    let (parent, scale) = (cx.open_group(), cx.level().world().player.height / HEIGHT);
    cx.require_editable(parent)?;
    let rotation = facing_away(cx) * DQuat::from_rotation_y(std::f64::consts::PI);
    let stance = Pose { translation: spot_in_view(cx, DVec3::new(0.5, HEIGHT, 0.5) * scale), rotation };
    let paint = Paint::new(Some(MaterialId::new(YELLOW)?), []);
    let figure = cx.perform("Create Mannequin", |edit| {
        let figure =
            edit.create(Entity { name: "Mannequin".into(), parent, group: Some(Group::default()), ..Entity::empty() })?;
        edit.set_world_pose(figure, stance)?;
        let mut made = Vec::new();
        for (side, mirror, parts) in [("", 1.0, &TRUNK[..]), ("Left ", -1.0, &LIMBS[..]), ("Right ", 1.0, &LIMBS[..])] {
            made.truncate(TRUNK.len());
            for &(name, hangs_from, centre, size, pivot) in parts {
                let size = round_lengths(DVec3::from(size) * scale);
                let shape = Shape::Block(Block { bevel: round_length(size.min_element() * 0.2), ..Block::default() });
                let solid = Solid { paint: paint.clone(), cuttable: false, collides: false, ..Solid::new(size, shape) };
                let joint = pivot.map(|pivot| Joint { pivot: round_lengths(DVec3::Y * (pivot - centre[1]) * scale) });
                let (parent, components) = (
                    Some(hangs_from.map_or(figure, |part| made[part])),
                    Components { joint, ..Components::default() }.shared(),
                );
                let id = edit.create(Entity {
                    name: format!("{side}{name}"),
                    parent,
                    solid: Some(solid),
                    components,
                    ..Entity::empty()
                })?;
                edit.set_world_pose(id, stance * Pose::at(DVec3::from(centre) * DVec3::new(mirror, 1.0, 1.0) * scale))?;
                made.push(id);
            }
        }
        Ok(figure)
    })?;
    cx.select_result([figure]);
    Ok(())
}

/// A level of one, to be placed. It is no prefab, so that each copy has a pose of its own.
pub fn mannequin() -> Level {
    let workshop = &mut Context::default();
    _ = create_mannequin(workshop).and_then(|()| rename_level(workshop, "Mannequin"));
    workshop.level().clone()
}
