//! An entity's properties: its own, and those of its shape and its components.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use glam::DVec3;

use crate::limits::{MAX_DISTANCE, MAX_SIDE, MIN_SIDE};
use crate::property::definition::XYZ;
use crate::property::{Kind, Property, Section, Subject, Unit};
use crate::{
    Component, Components, Entity, MaterialId, Model, Pose, ReferenceImage, Shape, ShapeKind, Side, Terrain, Tier,
    format_size,
};

/// Every shape has one, under its own key.
const SIZE: &str = "size";

type Own = Property<Entity>;

static PROPERTIES: LazyLock<Vec<Own>> = LazyLock::new(|| {
    let of_components = Components::properties(
        |entity: &Entity| entity.components.as_deref(),
        |entity, new| entity.components = new.shared(),
    );
    let presence = Component::all().filter(|it| *it != Component::Class).map(|it| {
        let set = move |entity: &mut Entity, on| entity.edit_components(|components| components.set(it, on));
        Own::switch((it.key(), it.label()), move |entity| entity.components().has(it), set).shown_in(Section::Presence)
    });
    [common(), of_solids(), of_other_forms(), presence.collect(), of_components].into_iter().flatten().collect()
});

impl Subject for Entity {
    fn properties() -> &'static [Own] {
        &PROPERTIES
    }

    /// Those of components come last, and most entities have none.
    fn likely_properties(&self) -> &'static [Own] {
        static FIRST_OF_COMPONENTS: LazyLock<usize> =
            LazyLock::new(|| PROPERTIES.iter().take_while(|it| it.section != Section::Presence).count());
        if self.components.is_some() { &PROPERTIES } else { &PROPERTIES[..*FIRST_OF_COMPONENTS] }
    }

    fn may_refer(&self) -> bool {
        self.components.is_some()
    }

    /// Each record that is stored is asked for its references.
    fn reference_properties() -> impl Iterator<Item = &'static Own> {
        static FOUND: LazyLock<Vec<&Own>> =
            LazyLock::new(|| PROPERTIES.iter().filter(|it| matches!(it.kind, Kind::Reference { .. })).collect());
        FOUND.iter().copied()
    }

    fn label(&self) -> String {
        self.label()
    }

    fn path_of(&self, property: &Own) -> String {
        match self.solid.as_ref().filter(|_| property.path == SIZE) {
            Some(solid) => format!("{}.{SIZE}", solid.shape.kind().key()),
            None => property.path.into(),
        }
    }

    fn registered(path: &str) -> &str {
        match path.split_once('.') {
            Some((shape, SIZE)) if ShapeKind::ALL.iter().any(|kind| kind.key() == shape) => SIZE,
            _ => path,
        }
    }
}

impl Own {
    /// Whether moving or turning an entity can change it.
    pub fn is_of_pose(&self) -> bool {
        matches!(self.path, "translation" | "rotation" | "rotation_degrees")
    }
}

fn common() -> Vec<Own> {
    vec![
        Own::read_only(("id", "Id"), "an entity keeps its id for good", |it| Some(it.id.0 as f64)),
        Own::read_only(("parent", "Parent"), "it changes only through Reparent", |it| Some(it.parent?.0 as f64)),
        Own::text(("name", "Name"), |it| &it.name, |it, name| it.name = name)
            .shown_in(Section::Identity)
            .despite_lock(),
        Own::choice(
            ("group.kind", "Kind"),
            &[("group", "Group"), ("building", "Building"), ("storey", "Storey"), ("zone", "Zone")],
            |it| Some(it.group.filter(|_| it.prefab.is_none())?.tier.map_or(0, |tier| tier as usize + 1)),
            |it, choice| it.group.get_or_insert_default().tier = choice.checked_sub(1).map(|tier| Tier::ALL[tier]),
        )
        .shown_in(Section::Identity),
        Own::switch(
            ("group.exported", "Exported"),
            |it| it.group.filter(|_| it.prefab.is_none()).map(|group| !group.omitted),
            |it, on| it.group.get_or_insert_default().omitted = !on,
        )
        .shown_in(Section::Game),
        Own::text(("class", "Class"), |it| it.class().unwrap_or_default(), |it, class| it.set_class(class.trim())),
        Own::switch(("hidden", "Hidden"), |it| it.hidden, |it, on| it.hidden = on).despite_lock(),
        Own::switch(("locked", "Locked"), |it| it.locked, |it, on| it.locked = on).despite_lock(),
        Own::numbers(
            ("translation", "Position"),
            (XYZ, Unit::Metres),
            // A child can be across the world from its parent. The world position is checked apart.
            |it, _| symmetric(if it.parent.is_some() { 2.0 * MAX_DISTANCE } else { MAX_DISTANCE }),
            |it| (!it.is_placeless()).then(|| it.pose.translation.to_array()),
            |it, translation| {
                it.pose.translation = translation.into();
                Ok(())
            },
        )
        .shown_in(Section::Transform),
        Own::numbers(
            ("rotation", "Rotation"),
            (&["X", "Y", "Z", "W"], Unit::None),
            |_, _| symmetric(f64::MAX),
            |it| (!it.is_placeless()).then(|| it.pose.rotation.to_array()),
            |it, parts| Pose::unit_rotation(parts).map(|rotation| it.pose.rotation = rotation),
        ),
        Own::numbers(
            ("rotation_degrees", "Rotation"),
            (XYZ, Unit::Degrees),
            |_, _| symmetric(3600.0),
            |it| (!it.is_placeless()).then(|| it.pose.degrees().to_array()),
            |it, degrees| {
                it.pose = it.pose.with_degrees(degrees.into());
                Ok(())
            },
        )
        .shown_in(Section::Transform)
        .derived(),
        Own::number(
            ("material", "Material"),
            Unit::Count,
            |_| MaterialId::NUMBERS,
            |it| {
                let whole = it.solid.as_ref().map(|it| it.paint.whole).or(it.model.as_ref().map(|it| it.paint));
                whole.or(it.terrain.as_ref().map(|it| it.paint)).map(MaterialId::to_number)
            },
            |it, id| it.paint_mut().into_iter().for_each(|paint| *paint = MaterialId::from_number(id)),
        ),
        Own::switch(
            ("rendered", "Rendered"),
            |it| it.solid.as_ref().map(|it| it.rendered).or(it.model.as_ref().map(|it| it.rendered)),
            |it, on| {
                it.solid.iter_mut().for_each(|solid| solid.rendered = on);
                it.model.iter_mut().for_each(|model| model.rendered = on);
            },
        )
        .shown_in(Section::Game),
        Own::switch(
            ("collides", "Collides"),
            |it| it.solid.as_ref().map(|it| it.collides).or(it.model.as_ref().map(|it| it.collides)),
            |it, on| {
                it.solid.iter_mut().for_each(|solid| solid.collides = on);
                it.model.iter_mut().for_each(|model| model.collides = on);
            },
        )
        .shown_in(Section::Game),
    ]
}

macro_rules! solid_switch {
    ($field:ident, $label:literal) => {
        Own::switch(
            (stringify!($field), $label),
            |it| it.solid.as_ref().map(|solid| solid.$field),
            |it, on| it.solid.iter_mut().for_each(|solid| solid.$field = on),
        )
    };
}

/// Setting a parameter of a shape adds a line to the solid's log.
fn of_solids() -> Vec<Own> {
    static DRAWN: LazyLock<Vec<ShapeKind>> =
        LazyLock::new(|| ShapeKind::ALL.iter().copied().filter(|kind| kind.fitted_to(DVec3::ONE).is_some()).collect());
    static OPTIONS: LazyLock<Vec<(&str, &str)>> =
        LazyLock::new(|| DRAWN.iter().map(|kind| (kind.key(), kind.label())).collect());
    let reshape = |entity: &mut Entity, shape, line| {
        if let Some(solid) = &mut entity.solid {
            solid.reshape(shape);
            solid.note(line);
        }
    };
    // Where the box is no box at all, the fault is the size's. Where the two only clash, it is the parameter's.
    let mut all = Shape::properties(
        |entity: &Entity| {
            entity.solid.as_ref().filter(|solid| solid.has_usable_size()).map(|solid| (&solid.shape, solid.size))
        },
        reshape,
    );
    all.extend([
        Own::choice(
            ("shape", "Shape"),
            &OPTIONS,
            |it| DRAWN.iter().position(|kind| it.solid.as_ref().is_some_and(|solid| solid.shape.kind() == *kind)),
            |it, choice| {
                if let Some((shape, solid)) =
                    it.solid.as_mut().and_then(|solid| Some((DRAWN[choice].fitted_to(solid.size)?, solid)))
                {
                    let centre = solid.centre();
                    solid.reshape(shape);
                    it.pose = (it.pose * Pose::at(centre - solid.centre())).tidied(it.pose);
                    solid.note(format!("Shape {}", DRAWN[choice].label()));
                }
            },
        )
        .shown_in(Section::Identity),
        Own::numbers(
            (SIZE, "Size"),
            (XYZ, Unit::Metres),
            |it, axis| it.solid.as_ref().map_or(MIN_SIDE, |solid| solid.shape.least_size()[axis])..=MAX_SIDE,
            |it| Some(it.solid.as_ref()?.size.to_array()),
            |it, size| {
                if let Some(solid) = &mut it.solid {
                    solid.resize(size.into());
                    solid.note(format!("Size {}", format_size(solid.size)));
                }
                Ok(())
            },
        )
        .shown_in(Section::Transform),
        Own::numbers(
            ("face_materials", "Face Materials"),
            (Side::LABELS, Unit::Count),
            |_, _| MaterialId::NUMBERS,
            |it| it.solid.as_ref().map(|solid| Side::ALL.map(|side| MaterialId::to_number(solid.paint.of_face(side)))),
            |it, ids| {
                if let Some(solid) = &mut it.solid {
                    Side::ALL
                        .into_iter()
                        .zip(ids)
                        .for_each(|(side, id)| solid.paint.set_face(side.into(), MaterialId::from_number(id)));
                }
                Ok(())
            },
        )
        .derived(),
        solid_switch!(cutter, "Cutter").shown_in(Section::Cutting),
        solid_switch!(cuttable, "Can be cut").shown_in(Section::Cutting),
        solid_switch!(headroom, "Headroom"),
        solid_switch!(joined, "Joined"),
    ]);
    all
}

fn of_other_forms() -> Vec<Own> {
    let of_model = Model::properties()
        .map(|it| it.within(|it: &Entity| it.model.as_deref().cloned(), |it, new, _| it.model = Some(new.into())));
    let of_terrain = Terrain::properties()
        .map(|it| it.within(|it: &Entity| it.terrain.as_deref().cloned(), |it, new, _| it.terrain = Some(new.into())));
    let of_image = ReferenceImage::properties().map(|it| {
        it.within(|it: &Entity| it.reference.as_deref().cloned(), |it, new, _| it.reference = Some(new.into()))
    });
    of_model.into_iter().chain(of_terrain).chain(of_image).collect()
}

fn symmetric(limit: f64) -> RangeInclusive<f64> {
    -limit..=limit
}
