use std::sync::Arc;

use crate::components::data::Data as _;
use crate::{
    Asset, ClassName, Component, Components, EntityId, MapSource, MaterialId, Model, Poly, Pose, PrefabId,
    ReferenceImage, Solid, Terrain, short_label,
};

/// The distance between the orders of neighbours, which leaves room to put others between them.
pub const ORDER_GAP: i64 = 1 << 20;

/// What a group can be marked as. Tiers nest in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Building,
    Storey,
    Zone,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Building, Self::Storey, Self::Zone];

    pub fn label(self) -> &'static str {
        ["Building", "Storey", "Zone"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group {
    pub tier: Option<Tier>,
    /// Exports leave it out, with all that it holds.
    pub omitted: bool,
}

/// One thing in a level. What it can do follows from the components it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub id: EntityId,
    /// Empty when the entity has no name of its own.
    pub name: String,
    pub parent: Option<EntityId>,
    /// Sorts siblings. It is part of the record so that undo brings an entity back to its place.
    pub order: i64,
    /// Relative to the parent.
    pub pose: Pose,
    pub hidden: bool,
    pub locked: bool,
    /// The kinds of problem that are not reported for it, or for anything under it.
    pub ignores: crate::Ignores,
    pub solid: Option<Solid>,
    pub group: Option<Group>,
    /// `None` when it has none, and shared by its copies. See [`Self::components`] and [`Self::edit_components`].
    pub components: Option<Arc<Components>>,
    pub reference: Option<Box<ReferenceImage>>,
    pub model: Option<Box<Model>>,
    pub terrain: Option<Box<Terrain>>,
    pub map: Option<Arc<MapSource>>,
    /// Makes a group an instance, whose children are the prefab's parts.
    pub prefab: Option<PrefabId>,
    /// Inside an instance, the id in the prefab of the part that this is.
    pub part: Option<EntityId>,
}

impl Entity {
    /// An entity with no components. [`crate::Transaction::create`] gives it its id and order.
    pub const fn empty() -> Self {
        Self {
            id: EntityId(0),
            name: String::new(),
            parent: None,
            order: 0,
            pose: Pose::IDENTITY,
            hidden: false,
            locked: false,
            ignores: crate::Ignores::NONE,
            solid: None,
            group: None,
            components: None,
            reference: None,
            model: None,
            terrain: None,
            map: None,
            prefab: None,
            part: None,
        }
    }

    pub fn components(&self) -> &Components {
        self.components.as_deref().unwrap_or(Components::NONE)
    }

    pub fn edit_components<T>(&mut self, edit: impl FnOnce(&mut Components) -> T) -> T {
        let mut components = self.components.take().map_or_else(Components::default, Arc::unwrap_or_clone);
        let value = edit(&mut components);
        self.components = components.shared();
        value
    }

    /// Levels from before there were classes have only the property.
    pub fn class(&self) -> Option<&str> {
        let components = self.components.as_deref()?;
        let of_property = || components.properties.as_ref()?.get("classname")?.as_str().filter(|it| !it.is_empty());
        components.class.as_ref().map(|class| &*class.0).or_else(of_property)
    }

    /// An empty one is none. A `classname` among its properties goes with it, and so does a name that was the class's.
    pub fn set_class(&mut self, class: &str) {
        if self.class() == Some(&self.name) {
            self.name = class.into();
        }
        self.edit_components(|it| {
            it.class = (!class.is_empty()).then(|| ClassName(class.into()));
            if let Some(rows) = it.properties.as_mut()
                && rows.remove("classname").is_some()
                && !class.is_empty()
            {
                rows.insert("classname".into(), class.into());
            }
        });
    }

    pub fn tier(&self) -> Option<Tier> {
        self.group?.tier
    }

    /// What it is in Play, if that says more of it than its shape does.
    pub fn logic_kind(&self) -> Option<Component> {
        self.components
            .as_ref()?
            .present()
            .find(|it| it.is_logic() && !matches!(it, Component::Label | Component::Variable | Component::Wire))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self { solid: Some(solid), .. } if solid.cutter => "Cutter",
            _ if self.components().area.is_some() => "Area",
            Self { solid: Some(_), .. } if let Some(logic) = self.logic_kind() => logic.label(),
            Self { solid: Some(Solid { shape: crate::Shape::Sweep(sweep), .. }), .. } => sweep.profile.label(),
            Self { solid: Some(solid), .. } => solid.shape.kind().label(),
            Self { reference: Some(_), .. } => "Reference Image",
            Self { model: Some(_), .. } => "Mesh",
            Self { terrain: Some(_), .. } => "Terrain",
            Self { prefab: Some(_), .. } => "Prefab",
            Self { group: Some(group), .. } => group.tier.map_or("Group", Tier::label),
            _ => self.components().present().next().map_or("Entity", Component::label),
        }
    }

    /// A short name on one line, for lists and messages.
    pub fn label(&self) -> String {
        short_label(&self.name).unwrap_or_else(|| format!("{} {}", self.kind(), self.id.0 % crate::ID_BLOCK))
    }

    pub fn has_assets(&self) -> bool {
        self.reference.is_some() || self.terrain.is_some() || self.model.is_some()
    }

    pub fn assets(&self) -> impl Iterator<Item = Asset> {
        let image = self.reference.iter().map(|reference| Asset::Image(reference.image.clone()));
        let chunks =
            self.terrain.iter().flat_map(|terrain| terrain.heights.chunks()).flatten().cloned().map(Asset::Heights);
        image.chain(self.model.iter().map(|model| Asset::Mesh(model.mesh.clone()))).chain(chunks)
    }

    /// How many it has of a shape, a mesh, terrain, a picture and a prefab. A valid one has at most one.
    pub fn forms(&self) -> usize {
        let forms = [
            self.solid.is_some(),
            self.model.is_some(),
            self.terrain.is_some(),
            self.reference.is_some(),
            self.prefab.is_some(),
        ];
        forms.into_iter().map(usize::from).sum()
    }

    /// Whether it is only a note, a kept route or a scenario, which is about the level and no part of it.
    pub fn is_remark(&self) -> bool {
        let own = self.components();
        (own.note.is_some() || own.route.is_some() || own.stop.is_some() || own.scenario.is_some()) && self.forms() == 0
    }

    /// Whether it is nothing but a group.
    pub fn is_bare_group(&self) -> bool {
        self.group.is_some() && self.forms() == 0 && self.components.is_none()
    }

    /// The material that covers all of it, if it is something that takes one.
    pub fn paint_mut(&mut self) -> Option<&mut Option<MaterialId>> {
        let of_solid = self.solid.as_mut().map(|solid| &mut solid.paint.whole);
        of_solid.or(self.model.as_mut().map(|it| &mut it.paint)).or(self.terrain.as_mut().map(|it| &mut it.paint))
    }

    /// The materials that it uses, with repeats.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        let of_solid = self.solid.iter().flat_map(|solid| solid.paint.materials());
        of_solid
            .chain(self.model.iter().flat_map(|model| model.used_materials()))
            .chain(self.terrain.as_ref().and_then(|it| it.paint))
    }

    pub fn map_materials(&mut self, map: impl Fn(MaterialId) -> Option<MaterialId>) {
        self.solid.iter_mut().for_each(|solid| solid.paint = solid.paint.mapped(&map));
        self.model.iter_mut().for_each(|model| model.map_materials(&map));
        self.terrain.iter_mut().for_each(|terrain| terrain.paint = terrain.paint.and_then(&map));
    }

    /// Roughly the memory that this record takes.
    pub(crate) fn weight(&self) -> usize {
        let log = self.solid.iter().flat_map(|solid| &solid.log);
        let properties =
            self.components().properties.as_ref().map_or(0, |rows| 64 * rows.len() + rows.file_bytes() as usize);
        size_of::<Self>()
            + self.name.len()
            + self.terrain.as_ref().map_or(0, |terrain| size_of_val(terrain.heights.chunks()))
            + self.solid.as_ref().and_then(Solid::as_poly).map_or(0, Poly::weight)
            + properties
            + self.map.as_ref().map_or(0, |it| it.file_bytes() as usize)
            + self.solid.as_ref().map_or(0, |it| size_of_val(it.paint.alignments()))
            + log.map(|line| size_of::<String>() + line.len()).sum::<usize>()
    }
}
