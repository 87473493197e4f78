use blockyard_level::{
    Components, Entity, EntityId, Group, Ignores, MapSource, Model, Outcome, Paint, Pose, PrefabId, ReferenceImage,
    Shape, Solid, Terrain, Tier, refuse,
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::record::faces::{FaceAlignments, FaceMaterials, TextureLockRecord};
use crate::record::map_source::MapSourceRecord;
use crate::record::material::{material_id, material_number};
use crate::record::mesh::MeshRecord;
use crate::record::shapes::record::{ShapeRecord, SizelessRecord};
use crate::record::sparse::Written;
use crate::record::terrain::TerrainRecord;
use crate::record::usual::{is_default, is_true, unless};
use crate::record::{components, shapes};

const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

macro_rules! entity_record {
    (
        shapes { $($shape_key:ident: $shape:ident as $shape_record:ty,)* }
        sizeless_shapes { $($sizeless_key:ident: $sizeless:ident as $sizeless_record:ty,)* }
        components { $($component_key:ident: $component_record:ty,)* }
    ) => {
        /// One thing in a level. It has at most one shape, which makes it a solid.
        #[derive(Default, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default = "EntityRecord::blank", deny_unknown_fields, expecting = "an entity, as an object")]
        pub(crate) struct EntityRecord {
            /// A positive integer, unique in the level. An entity without one is given one.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub(crate) id: Option<u64>,
            #[serde(skip_serializing_if = "String::is_empty")]
            name: String,
            /// The id of the parent, which may come later in the file.
            #[serde(skip_serializing_if = "Option::is_none")]
            parent: Option<u64>,
            /// Metres, relative to the parent. Y is up.
            #[serde(skip_serializing_if = "is_default")]
            pub(crate) translation: [f64; 3],
            /// A quaternion (x, y, z, w), relative to the parent.
            #[serde(skip_serializing_if = "is_unrotated")]
            rotation: [f64; 4],
            $(#[serde(skip_serializing_if = "Option::is_none")] $shape_key: Option<$shape_record>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")]
            $sizeless_key: Option<Box<$sizeless_record>>,)*
            #[serde(skip_serializing_if = "Option::is_none")]
            reference: Option<ReferenceRecord>,
            #[serde(skip_serializing_if = "Option::is_none")]
            mesh: Option<MeshRecord>,
            #[serde(skip_serializing_if = "Option::is_none")]
            terrain: Option<TerrainRecord>,
            /// The id of the prefab that this is an instance of. Its parts are not listed among the entities.
            #[serde(skip_serializing_if = "Option::is_none")]
            prefab: Option<u32>,
            /// The ids of an instance's parts, unless they follow its own.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            pub(crate) parts: Vec<u64>,
            /// Only in storage, which keeps parts as entities: its id in its prefab.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[cfg_attr(test, schemars(skip))]
            part: Option<u64>,

            #[serde(skip_serializing_if = "Option::is_none")]
            group: Option<GroupRecord>,
            $(#[serde(skip_serializing_if = "Option::is_none")] $component_key: Option<Box<$component_record>>,)*
            /// The id of the solid's material, or of one that covers the whole mesh, or 0 for none.
            #[serde(skip_serializing_if = "is_default")]
            material: u64,
            #[serde(skip_serializing_if = "is_default")]
            face_materials: FaceMaterials,
            #[serde(skip_serializing_if = "is_default")]
            face_alignments: FaceAlignments,
            #[serde(skip_serializing_if = "Option::is_none")]
            texture_lock: Option<TextureLockRecord>,
            #[serde(skip_serializing_if = "Option::is_none")]
            map: Option<Box<MapSourceRecord>>,
            /// Whether the solid removes its volume from others.
            #[serde(skip_serializing_if = "is_default")]
            cutter: bool,
            /// Whether, as a cutter, it spares its parent and follows the space above it.
            #[serde(skip_serializing_if = "is_default")]
            headroom: bool,
            /// Whether, as a room, it is open to the other joined ones that it meets on its floor.
            #[serde(skip_serializing_if = "is_default")]
            joined: bool,
            /// Whether cutters take anything from the solid.
            #[serde(skip_serializing_if = "is_true")]
            cuttable: bool,
            /// Whether the solid or mesh is drawn in the game.
            #[serde(skip_serializing_if = "is_true")]
            rendered: bool,
            /// Whether the solid or mesh stops the player.
            #[serde(skip_serializing_if = "is_true")]
            collides: bool,
            #[serde(skip_serializing_if = "is_default")]
            hidden: bool,
            #[serde(skip_serializing_if = "is_default")]
            locked: bool,
            /// The kinds of problem that are not reported for it, or for anything under it.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            ignores: Vec<components::review::ProblemRecord>,
        }

        impl EntityRecord {
            pub(crate) fn materials_mut(&mut self) -> impl Iterator<Item = &mut u64> {
                let of_parts = self.mesh.iter_mut().flat_map(|mesh| &mut mesh.materials);
                of_parts.chain([&mut self.material]).chain(self.face_materials.numbers_mut())
            }

            pub(crate) fn size_mut(&mut self) -> Option<&mut [f64; 3]> {
                None$(.or(self.$shape_key.as_mut().map(|it| &mut it.size)))*
            }

            pub(crate) fn clear_log(&mut self) {
                $(self.$shape_key.iter_mut().for_each(|it| it.log.clear());)*
                $(self.$sizeless_key.iter_mut().for_each(|it| it.log.clear());)*
            }

            fn put_shape(&mut self, solid: &Solid) {
                let (size, log) = (solid.size.into(), solid.log.clone());
                match &solid.shape {
                    $(Shape::$shape(shape) => self.$shape_key = Some(ShapeRecord::of(shape, size, log)),)*
                    $(Shape::$sizeless(shape) => self.$sizeless_key = Some(Box::new(SizelessRecord::of(shape, log))),)*
                }
            }

            fn take_shape(&mut self) -> Outcome<Option<Solid>> {
                let mut found = Vec::new();
                $(if let Some(record) = self.$shape_key.take() {
                    found.push((record.size.into(), Shape::$shape(record.shape()?), record.log));
                })*
                $(if let Some(record) = self.$sizeless_key.take() {
                    found.push((DVec3::ONE, Shape::$sizeless(record.shape()?), record.log));
                })*
                if found.len() > 1 {
                    refuse!("an entity has at most one shape");
                }
                Ok(found.pop().map(|(size, shape, log)| Solid { log, ..Solid::new(size, shape) }))
            }

            fn put_components(&mut self, Components { $($component_key),* }: &Components) {
                $(self.$component_key = $component_key.as_ref().map(|it| Box::new(it.write()));)*
            }

            fn take_components(&mut self) -> Outcome<Components> {
                Ok(Components { $($component_key: self.$component_key.take().map(|it| Written::read(*it)).transpose()?,)* })
            }
        }
    };
}

entity_record! {
    shapes {
        block: Block as shapes::block::BlockRecord,
        room: Room as shapes::room::RoomRecord,
        ramp: Ramp as shapes::ramp::RampRecord,
        stairs: Stairs as shapes::stairs::StairsRecord,
        cylinder: Cylinder as shapes::cylinder::CylinderRecord,
        arch: Arch as shapes::arch::ArchRecord,
        convex: Convex as shapes::convex::ConvexRecord,
        sphere: Sphere as shapes::round::SphereRecord,
        dome: Dome as shapes::round::DomeRecord,
        cone: Cone as shapes::round::ConeRecord,
        tube: Tube as shapes::round::TubeRecord,
    }
    sizeless_shapes {
        plan: Plan as shapes::plan::PlanRecord,
        sweep: Sweep as shapes::sweep::SweepRecord,
        spiral: Spiral as shapes::spiral::SpiralRecord,
        roof: Roof as shapes::roof::RoofRecord,
        poly: Poly as shapes::poly::PolyRecord,
    }
    components {
        player_start: components::player_start::PlayerStartRecord,
        light: components::light::LightRecord,
        camera: components::camera::CameraRecord,
        probe: components::probe::ProbeRecord,
        joint: components::joint::JointRecord,
        area: components::area::AreaRecord,
        measurement: components::measurement::MeasurementRecord,
        note: components::review::NoteRecord,
        route: components::review::RouteRecord,
        stop: components::review::StopRecord,
        mover: components::logic::MoverRecord,
        trigger: components::logic::TriggerRecord,
        button: components::logic::ButtonRecord,
        pickup: components::logic::PickupRecord,
        checkpoint: components::logic::CheckpointRecord,
        hazard: components::logic::HazardRecord,
        teleporter: components::logic::TeleporterRecord,
        ladder: components::logic::LadderRecord,
        launcher: components::logic::LauncherRecord,
        label: components::logic::LabelRecord,
        enemy: components::logic::EnemyRecord,
        waypoint: components::logic::WaypointRecord,
        variable: components::logic::VariableRecord,
        wire: components::wire::WireRecord,
        machine: components::diagrams::MachineRecord,
        state: components::diagrams::StateRecord,
        transition: components::diagrams::TransitionRecord,
        flow: components::diagrams::FlowRecord,
        objective: components::diagrams::ObjectiveRecord,
        link: components::diagrams::LinkRecord,
        scenario: components::diagrams::ScenarioRecord,
        lifeline: components::diagrams::LifelineRecord,
        message: components::diagrams::MessageRecord,
        fragment: components::diagrams::FragmentRecord,
        sequence: components::sequence::SequenceRecord,
        track: components::sequence::TrackRecord,
        clip: components::sequence::ClipRecord,
        class: components::class::ClassNameRecord,
        properties: components::game_properties::PropertiesRecord,
    }
}

/// A picture to trace. It lies in the XZ plane and faces +Y, with its top toward −Z.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a reference image, as an object with an image and a size")]
struct ReferenceRecord {
    /// A key of `assets`.
    image: String,
    /// Metres along X and Z.
    size: [f64; 2],
    /// From 0.05 to 1, and 0.7 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f64>,
}

/// Makes the entity a group of its children.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a group, as an object")]
struct GroupRecord {
    #[serde(default, skip_serializing_if = "is_default")]
    kind: GroupKind,
    /// Whether exports hold it and its children.
    #[serde(default = "super::usual::yes", skip_serializing_if = "is_true")]
    exported: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum GroupKind {
    #[default]
    Group,
    Building,
    Storey,
    Zone,
}

fn is_unrotated(rotation: &[f64; 4]) -> bool {
    *rotation == NO_ROTATION
}

impl From<&Entity> for EntityRecord {
    fn from(entity: &Entity) -> Self {
        let solid = entity.solid.as_ref();
        let paint = solid.map(|solid| solid.paint.clone()).unwrap_or_default();
        let model = entity.model.as_deref();
        let mut record = Self {
            id: Some(entity.id.0),
            name: entity.name.clone(),
            parent: entity.parent.map(|parent| parent.0),
            translation: entity.pose.translation.into(),
            rotation: entity.pose.rotation.into(),
            reference: entity.reference.as_ref().map(|reference| ReferenceRecord {
                image: reference.image.hash().to_string(),
                size: reference.size.into(),
                opacity: unless(ReferenceImage::USUAL_OPACITY, reference.opacity),
            }),
            mesh: model.map(MeshRecord::of),
            terrain: entity.terrain.as_deref().map(TerrainRecord::of),
            prefab: entity.prefab.map(|prefab| prefab.0),

            part: entity.part.map(|part| part.0),
            material: material_number(
                paint.whole.or(model.and_then(|it| it.paint)).or(entity.terrain.as_ref().and_then(|it| it.paint)),
            ),
            face_materials: FaceMaterials::of(&paint),
            face_alignments: FaceAlignments::of(&paint),
            texture_lock: paint.lock().map(|lock| TextureLockRecord::of(lock, entity.pose.translation)),
            map: entity.map.as_deref().map(|it| Box::new(it.into())),
            headroom: solid.is_some_and(|solid| solid.headroom),
            joined: solid.is_some_and(|solid| solid.joined),
            cuttable: solid.is_none_or(|solid| solid.cuttable),
            group: entity.group.filter(|_| entity.prefab.is_none()).map(|group| GroupRecord {
                exported: !group.omitted,
                kind: match group.tier {
                    None => GroupKind::Group,
                    Some(Tier::Building) => GroupKind::Building,
                    Some(Tier::Storey) => GroupKind::Storey,
                    Some(Tier::Zone) => GroupKind::Zone,
                },
            }),
            cutter: solid.is_some_and(|solid| solid.cutter),
            rendered: solid.is_none_or(|solid| solid.rendered) && model.is_none_or(|model| model.rendered),
            collides: solid.is_none_or(|solid| solid.collides) && model.is_none_or(|model| model.collides),
            hidden: entity.hidden,
            locked: entity.locked,
            ignores: entity.ignores.kinds().map(|kind| kind.write()).collect(),
            ..Self::blank()
        };
        solid.into_iter().for_each(|solid| record.put_shape(solid));
        record.put_components(entity.components());
        record
    }
}

impl EntityRecord {
    /// What a record with no keys stands for.
    fn blank() -> Self {
        Self { rotation: NO_ROTATION, cuttable: true, rendered: true, collides: true, ..Self::default() }
    }

    /// An error gives the line within `json`, and the cause with its key.
    pub(crate) fn parse(json: &str) -> Result<Self, (usize, String)> {
        super::parse::parse(json, "an entity")
    }

    fn take_solid(&mut self) -> Outcome<Option<Solid>> {
        let (found, paint) = (
            self.take_shape()?,
            Paint::aligned(material_id(self.material)?, self.face_materials.read()?, self.face_alignments.read()?)
                .locked(self.texture_lock.as_ref().map(|it| it.read(self.translation.into()))),
        );
        let Self { cutter, headroom, joined, cuttable, rendered, collides, .. } = *self;
        let is_plain = paint == Paint::default() && !cutter && !headroom && !joined && cuttable && rendered && collides;
        match found {
            None if !is_plain => refuse!(
                "materials, cutter, headroom, joined, cuttable, rendered and collides apply only to a solid, and this entity has no shape"
            ),
            _ => {
                Ok(found.map(|solid| Solid { paint, cutter, headroom, joined, cuttable, rendered, collides, ..solid }))
            }
        }
    }

    /// Also takes the keys that a mesh shares with a solid.
    fn take_model(&mut self, assets: &Assets) -> Outcome<Option<Box<Model>>> {
        let Some(record) = self.mesh.take() else { return Ok(None) };
        Ok(Some(Box::new(Model {
            paint: material_id(std::mem::take(&mut self.material))?,
            rendered: std::mem::replace(&mut self.rendered, true),
            collides: std::mem::replace(&mut self.collides, true),
            ..record.into_model(assets)?
        })))
    }

    pub(crate) fn into_entity(mut self, order: i64, assets: &Assets) -> Outcome<Entity> {
        if self.id == Some(0) {
            refuse!("id must be a positive integer");
        }
        let model = self.take_model(assets)?;
        let terrain = match self.terrain.take() {
            Some(record) => Some(Terrain {
                paint: material_id(std::mem::take(&mut self.material))?,
                ..record.into_terrain(assets)?
            }),
            None => None,
        };
        let (solid, components) = (self.take_solid()?, self.take_components()?);
        if self.prefab.is_some() {
            self.group.get_or_insert(GroupRecord { kind: GroupKind::Group, exported: true });
        } else if !self.parts.is_empty() {
            refuse!("parts applies only to an instance of a prefab");
        }
        let reference = self.reference.map(|ReferenceRecord { image, size, opacity }| {
            let opacity = opacity.unwrap_or(ReferenceImage::USUAL_OPACITY);
            assets
                .image(&image)
                .map(|image| Box::new(ReferenceImage { opacity, ..ReferenceImage::new(image, size.into()) }))
        });
        Ok(Entity {
            id: EntityId(self.id.unwrap_or(0)),
            name: self.name,
            parent: self.parent.map(EntityId),
            order,
            pose: Pose {
                translation: DVec3::from(self.translation) + 0.0,
                rotation: Pose::unit_rotation(self.rotation)?,
            },
            hidden: self.hidden,
            locked: self.locked,
            ignores: Vec::read(self.ignores)?.into_iter().fold(Ignores::NONE, |all, kind| all.with(kind, true)),
            solid,
            reference: reference.transpose()?,
            model,
            terrain: terrain.map(Box::new),
            prefab: self.prefab.map(PrefabId),
            part: self.part.map(EntityId),
            group: self.group.map(|group| Group {
                omitted: !group.exported,
                tier: match group.kind {
                    GroupKind::Group => None,
                    GroupKind::Building => Some(Tier::Building),
                    GroupKind::Storey => Some(Tier::Storey),
                    GroupKind::Zone => Some(Tier::Zone),
                },
            }),
            components: components.shared(),
            map: self.map.and_then(|it| MapSource::from(*it).shared()),
        })
    }
}
