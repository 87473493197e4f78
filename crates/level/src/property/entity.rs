//! The properties of an entity, but for those of its shape and its components.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::{Kind, Numbers, Property, Section, Subject, Unit, component, shape};
use crate::limits::{MAX_DISTANCE, MAX_SIDE, MIN_SIDE};
use crate::{Entity, Group, Model, Pose, ShapeKind, Tier, round_length};

pub(super) const XYZ: &[&str] = &["X", "Y", "Z"];
/// Every shape has one, under its own key.
const SIZE: &str = "size";

impl Subject for Entity {
    fn properties() -> impl Iterator<Item = &'static Property> {
        PROPERTIES.iter().chain(shape::PROPERTIES).chain(component::PROPERTIES)
    }

    fn label(&self) -> String {
        self.label()
    }

    fn path_of(&self, property: &Property) -> String {
        match self.solid.as_ref().filter(|_| property.path == SIZE) {
            Some(solid) => format!("{}.{SIZE}", solid.shape.kind().key()),
            None => property.path.into(),
        }
    }

    fn registered(path: &str) -> &str {
        match path.split_once('.') {
            Some((shape, SIZE)) if ShapeKind::NAMES.iter().any(|(key, _)| *key == shape) => SIZE,
            _ => path,
        }
    }
}

impl Property {
    /// Whether moving or turning an entity can change it.
    pub fn is_of_pose(&self) -> bool {
        matches!(self.path, "translation" | "rotation" | "rotation_degrees")
    }
}

macro_rules! solid_switch {
    ($field:ident, $label:literal, $section:ident) => {
        Property::new(
            stringify!($field),
            $label,
            Section::$section,
            Kind::Switch {
                get: |entity: &Entity| Some(entity.solid.as_ref()?.$field),
                set: |entity, on| entity.solid.iter_mut().for_each(|solid| solid.$field = on),
            },
        )
    };
}

/// A switch that solids and meshes share.
macro_rules! game_switch {
    ($field:ident, $label:literal) => {
        Property::new(
            stringify!($field),
            $label,
            Section::Game,
            Kind::Switch {
                get: |it: &Entity| it.solid.as_ref().map(|it| it.$field).or(it.model.as_ref().map(|it| it.$field)),
                set: |entity, on| {
                    entity.solid.iter_mut().for_each(|solid| solid.$field = on);
                    entity.model.iter_mut().for_each(|model| model.$field = on);
                },
            },
        )
    };
}

static PROPERTIES: &[Property] = &[
    Property::new(
        "id",
        "Id",
        Section::Elsewhere,
        Kind::ReadOnly { reason: "an entity keeps its id for good", get: |entity| Some(entity.id.0 as f64) },
    ),
    Property::new(
        "parent",
        "Parent",
        Section::Elsewhere,
        Kind::ReadOnly { reason: "it changes only through Reparent", get: |entity| Some(entity.parent?.0 as f64) },
    ),
    Property::<Entity>::new(
        "name",
        "Name",
        Section::Identity,
        Kind::Text { get: |entity| Some(&entity.name), set: |entity, name| entity.name = name },
    )
    .despite_lock(),
    Property::new(
        "group.kind",
        "Kind",
        Section::Identity,
        Kind::Choice {
            options: &[("group", "Group"), ("building", "Building"), ("storey", "Storey"), ("zone", "Zone")],
            get: |entity| {
                Some(entity.group.filter(|_| entity.prefab.is_none())?.tier.map_or(0, |tier| tier as usize + 1))
            },
            set: |entity, choice| {
                entity.group =
                    Some(Group { tier: choice.checked_sub(1).map(|tier| Tier::ALL[tier]), ..Group::default() })
            },
        },
    ),
    Property::<Entity>::new(
        "hidden",
        "Hidden",
        Section::Elsewhere,
        Kind::Switch { get: |entity| Some(entity.hidden), set: |entity, on| entity.hidden = on },
    )
    .despite_lock(),
    Property::<Entity>::new(
        "locked",
        "Locked",
        Section::Elsewhere,
        Kind::Switch { get: |entity| Some(entity.locked), set: |entity, on| entity.locked = on },
    )
    .despite_lock(),
    Property::new(
        "translation",
        "Position",
        Section::Transform,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Metres,
            // A child can be across the world from its parent. The world position is checked apart.
            range: |entity, _| symmetric(if entity.parent.is_some() { 2.0 * MAX_DISTANCE } else { MAX_DISTANCE }),
            get: |entity| Some(Numbers::of(entity.pose.translation.as_ref())),
            set: |entity, numbers| {
                entity.pose.translation = DVec3::from_slice(numbers);
                Ok(())
            },
        },
    ),
    Property::new(
        "rotation",
        "Rotation",
        Section::Elsewhere,
        Kind::Numbers {
            parts: &["X", "Y", "Z", "W"],
            unit: Unit::None,
            range: |_, _| symmetric(f64::MAX),
            get: |entity| Some(Numbers::of(&entity.pose.rotation.to_array())),
            set: |entity, numbers| {
                entity.pose.rotation = Pose::unit_rotation(std::array::from_fn(|part| numbers[part]))?;
                Ok(())
            },
        },
    ),
    Property::<Entity>::new(
        "rotation_degrees",
        "Rotation",
        Section::Transform,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Degrees,
            range: |_, _| symmetric(3600.0),
            get: |entity| Some(Numbers::of(entity.pose.degrees().as_ref())),
            set: |entity, numbers| {
                entity.pose = entity.pose.with_degrees(DVec3::from_slice(numbers));
                Ok(())
            },
        },
    )
    .derived(),
    Property::new(
        "mesh.scale",
        "Scale",
        Section::Transform,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::None,
            range: |_, _| symmetric(Model::SCALES[1]),
            get: |entity| Some(Numbers::of(entity.model.as_ref()?.scale.as_ref())),
            set: |entity, numbers| {
                entity.model.iter_mut().for_each(|model| model.scale = DVec3::from_slice(numbers));
                Ok(())
            },
        },
    ),
    Property::new(
        "material",
        "Material",
        Section::Elsewhere,
        Kind::Number {
            unit: Unit::Count,
            // Zero stands for none.
            range: |_| 0.0..=crate::limits::MAX_MATERIAL_ID.into(),
            get: |entity| {
                let whole = entity.solid.as_ref().map(|it| it.paint.whole).or(entity.model.as_ref().map(|it| it.paint));
                Some(whole.or(entity.terrain.as_ref().map(|it| it.paint))?.map_or(0.0, |id| id.get().into()))
            },
            set: |entity, id| entity.paint_mut().into_iter().for_each(|paint| *paint = material(id)),
        },
    ),
    Property::new(
        "face_materials",
        "Face Materials",
        Section::Elsewhere,
        Kind::Numbers {
            parts: shape::FACES,
            unit: Unit::Count,
            range: |_, _| 0.0..=crate::limits::MAX_MATERIAL_ID.into(),
            get: |entity| {
                Some(Numbers::of(&entity.solid.as_ref()?.paint.faces.map(|id| id.map_or(0.0, |id| id.get().into()))))
            },
            set: |entity, ids| {
                entity
                    .solid
                    .iter_mut()
                    .for_each(|solid| solid.paint.faces = std::array::from_fn(|face| material(ids[face])));
                Ok(())
            },
        },
    ),
    solid_switch!(cutter, "Cutter", Cutting),
    solid_switch!(cuttable, "Can be cut", Cutting),
    solid_switch!(headroom, "Headroom", Elsewhere),
    game_switch!(rendered, "Rendered"),
    game_switch!(collides, "Collides"),
    Property::new(
        "terrain.size",
        "Size",
        Section::Shape,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Metres,
            range: |_, _| 1.0..=MAX_SIDE,
            get: |entity| Some(Numbers::of(entity.terrain.as_ref()?.size.as_ref())),
            set: |entity, numbers| {
                entity.terrain.iter_mut().for_each(|terrain| terrain.size = DVec3::from_slice(numbers));
                Ok(())
            },
        },
    ),
    Property::new(
        "terrain.samples",
        "Samples",
        Section::Shape,
        Kind::Numbers {
            parts: &["X", "Z"],
            unit: Unit::Count,
            range: |_, _| 2.0..=crate::limits::MAX_TERRAIN_SAMPLES as f64,
            get: |entity| Some(Numbers::of(&entity.terrain.as_ref()?.heights.samples().map(|count| count as f64))),
            set: |entity, counts| {
                let samples = [counts[0] as usize, counts[1] as usize];
                entity
                    .terrain
                    .iter_mut()
                    .try_for_each(|it| it.heights.resampled(samples).map(|heights| it.heights = heights))
            },
        },
    ),
    Property::new(
        "reference.size",
        "Size",
        Section::Image,
        Kind::Numbers {
            parts: &["X", "Z"],
            unit: Unit::Metres,
            range: |_, _| MIN_SIDE..=MAX_SIDE,
            get: |entity| Some(Numbers::of(entity.reference.as_ref()?.size.as_ref())),
            set: |entity, numbers| {
                if let Some(reference) = &mut entity.reference {
                    let (old, new) = (reference.size, glam::DVec2::from_slice(numbers));
                    // Changing one side alone keeps the picture's proportions.
                    reference.size = match (new.x == old.x, new.y == old.y) {
                        (false, true) => new.with_y(round_length(old.y * new.x / old.x)),
                        (true, false) => new.with_x(round_length(old.x * new.y / old.y)),
                        _ => new,
                    };
                }
                Ok(())
            },
        },
    ),
    Property::new(
        "reference.opacity",
        "Opacity",
        Section::Image,
        Kind::Number {
            unit: Unit::None,
            range: |_| 0.05..=1.0,
            get: |entity| Some(entity.reference.as_ref()?.opacity),
            set: |entity, opacity| entity.reference.iter_mut().for_each(|reference| reference.opacity = opacity),
        },
    ),
];

fn material(id: f64) -> Option<crate::MaterialId> {
    crate::MaterialId::new(id as u64).ok()
}

fn symmetric(limit: f64) -> RangeInclusive<f64> {
    -limit..=limit
}
