use std::collections::BTreeMap;

use blockyard_level::{
    Arch, Components, Entity, EntityId, Group, Model, Outcome, Paint, Pose, PrefabId, Reference, Room, Shape, Solid,
    Steps, Terrain, Tier, refuse,
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::component::{CameraRecord, JointRecord, LightRecord, ProbeRecord};
use super::material::{material_id, material_number};
use super::mesh::MeshRecord;
use super::shape::{
    ArchRecord, BlockRecord, ConvexRecord, CylinderRecord, RampRecord, RoomRecord, StairsRecord, unless,
};
use super::sparse::Written;
use super::terrain::TerrainRecord;
use super::{is_default, is_true};
use crate::assets::Assets;

const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

/// Runs `$body` for each shape key that `$entity` has, with `$shape` as its record.
macro_rules! for_each_shape {
    ($entity:ident, $shape:ident => $body:expr) => {
        for_each_shape!($entity, $shape => $body; block room ramp stairs cylinder arch convex)
    };
    ($entity:ident, $shape:ident => $body:expr; $($key:ident)*) => {
        $(if let Some($shape) = &mut $entity.$key { $body })*
    };
}

/// One thing in a level. It has at most one shape, which makes it a solid.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an entity, as an object")]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<BlockRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<RoomRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ramp: Option<RampRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stairs: Option<StairsRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cylinder: Option<CylinderRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arch: Option<ArchRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    convex: Option<ConvexRecord>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    player_start: Option<PlayerStartRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    light: Option<LightRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<CameraRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    probe: Option<ProbeRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    joint: Option<JointRecord>,
    /// Free keys and values for the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    properties: Option<BTreeMap<String, String>>,
    /// The id of the solid's material, or of one that covers the whole mesh, or 0 for none.
    #[serde(skip_serializing_if = "is_default")]
    material: u64,
    /// Ids that take the place of `material` on +X, −X, +Y, −Y, +Z and −Z, where they are not 0.
    #[serde(skip_serializing_if = "is_default")]
    face_materials: [u64; 6],
    /// Whether the solid removes its volume from others.
    #[serde(skip_serializing_if = "is_default")]
    cutter: bool,
    /// Whether, as a cutter, it spares its parent and follows the space above it.
    #[serde(skip_serializing_if = "is_default")]
    headroom: bool,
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

/// Where the player begins. The translation is at the feet, facing −Z.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a player start, as an empty object")]
struct PlayerStartRecord {}

fn is_unrotated(rotation: &[f64; 4]) -> bool {
    *rotation == NO_ROTATION
}

impl Default for EntityRecord {
    fn default() -> Self {
        let empty = Self::from(&Entity::empty());
        Self { id: None, ..empty }
    }
}

impl From<&Entity> for EntityRecord {
    fn from(entity: &Entity) -> Self {
        let (solid, components) = (entity.solid.as_ref(), entity.components());
        let paint = solid.map(|solid| solid.paint).unwrap_or_default();
        let model = entity.model.as_deref();
        let mut record = Self {
            id: Some(entity.id.0),
            name: entity.name.clone(),
            parent: entity.parent.map(|parent| parent.0),
            translation: entity.pose.translation.into(),
            rotation: entity.pose.rotation.into(),
            block: None,
            room: None,
            ramp: None,
            stairs: None,
            cylinder: None,
            arch: None,
            convex: None,
            reference: entity.reference.as_ref().map(|reference| ReferenceRecord {
                image: reference.image.hash().to_string(),
                size: reference.size.into(),
                opacity: unless(Reference::USUAL_OPACITY, reference.opacity),
            }),
            mesh: model.map(MeshRecord::of),
            terrain: entity.terrain.as_deref().map(TerrainRecord::of),
            prefab: entity.prefab.map(|prefab| prefab.0),
            parts: Vec::new(),
            part: entity.part.map(|part| part.0),
            material: material_number(
                paint.whole.or(model.and_then(|it| it.paint)).or(entity.terrain.as_ref().and_then(|it| it.paint)),
            ),
            face_materials: paint.faces.map(material_number),
            headroom: solid.is_some_and(|solid| solid.headroom),
            cuttable: solid.is_none_or(|solid| solid.cuttable),
            group: entity.group.filter(|_| entity.prefab.is_none()).map(|group| GroupRecord {
                kind: match group.tier {
                    None => GroupKind::Group,
                    Some(Tier::Building) => GroupKind::Building,
                    Some(Tier::Storey) => GroupKind::Storey,
                    Some(Tier::Zone) => GroupKind::Zone,
                },
            }),
            player_start: components.player_start.then_some(PlayerStartRecord {}),
            light: components.light.as_ref().map(Written::write),
            camera: components.camera.as_ref().map(Written::write),
            probe: components.probe.as_ref().map(Written::write),
            joint: components.joint.as_ref().map(Written::write),
            properties: components.properties.clone(),
            cutter: solid.is_some_and(|solid| solid.cutter),
            rendered: solid.is_none_or(|solid| solid.rendered) && model.is_none_or(|model| model.rendered),
            collides: solid.is_none_or(|solid| solid.collides) && model.is_none_or(|model| model.collides),
            hidden: entity.hidden,
            locked: entity.locked,
        };
        if let Some(solid) = solid {
            record.set_shape(solid);
        }
        record
    }
}

impl EntityRecord {
    /// An error gives the line within `json`, and the cause with its key.
    pub(crate) fn parse(json: &str) -> Result<Self, (usize, String)> {
        super::parse(json, "an entity")
    }

    /// The size and the log of its shape.
    pub(crate) fn size_and_log(&mut self) -> Option<(&mut [f64; 3], &mut Vec<String>)> {
        for_each_shape!(self, shape => return Some((&mut shape.size, &mut shape.log)));
        None
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn set_shape(&mut self, solid: &Solid) {
        let (size, log) = (solid.size.into(), solid.log.clone());
        match solid.shape {
            Shape::Block(block) => {
                self.block = Some(BlockRecord { size, bevel: block.bevel, insets: block.insets, log })
            }
            Shape::Room(Room { wall, floor, ceiling, _more }) => {
                self.room = Some(RoomRecord { size, wall: unless(Room::USUAL.wall, wall), floor, ceiling, log })
            }
            Shape::Ramp => self.ramp = Some(RampRecord { size, log }),
            Shape::Stairs(steps) => {
                let (steps, step_height) = match unless(Steps::USUAL, steps) {
                    Some(Steps::Count(count)) => (Some(count), None),
                    Some(Steps::Height(height)) => (None, Some(height)),
                    None => (None, None),
                };
                self.stairs = Some(StairsRecord { size, steps, step_height, log });
            }
            Shape::Cylinder { sides } => {
                self.cylinder = Some(CylinderRecord { size, sides: unless(Shape::USUAL_SIDES, sides), log })
            }
            Shape::Arch(Arch { thickness, sides, _more }) => {
                let (thickness, sides) = (unless(Arch::USUAL.thickness, thickness), unless(Arch::USUAL.sides, sides));
                self.arch = Some(ArchRecord { size, thickness, sides, log });
            }
            Shape::Convex(ref convex) => {
                self.convex =
                    Some(ConvexRecord { size, points: convex.points().iter().map(DVec3::to_array).collect(), log })
            }
            _ => unreachable!("the lint above names any shape that is left out"),
        }
    }

    fn take_solid(&mut self) -> Outcome<Option<Solid>> {
        let mut found: Option<Solid> = None;
        for_each_shape!(self, record => {
            let solid = Solid { log: std::mem::take(&mut record.log), ..Solid::new(record.size.into(), record.shape()?) };
            if found.replace(solid).is_some() {
                refuse!("an entity has at most one shape");
            }
        });
        let mut paint = Paint { whole: material_id(self.material)?, ..Paint::default() };
        for (face, number) in paint.faces.iter_mut().zip(self.face_materials) {
            *face = material_id(number)?;
        }
        let Self { cutter, headroom, cuttable, rendered, collides, .. } = *self;
        let is_plain = paint == Paint::default() && !cutter && !headroom && cuttable && rendered && collides;
        match found {
            None if !is_plain => refuse!(
                "materials, cutter, headroom, cuttable, rendered and collides apply only to a solid, and this entity has no shape"
            ),
            _ => Ok(found.map(|solid| Solid { paint, cutter, headroom, cuttable, rendered, collides, ..solid })),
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
        let solid = self.take_solid()?;
        if self.prefab.is_some() {
            self.group.get_or_insert(GroupRecord { kind: GroupKind::Group });
        } else if !self.parts.is_empty() {
            refuse!("parts applies only to an instance of a prefab");
        }
        let reference = self.reference.map(|ReferenceRecord { image, size, opacity }| {
            let opacity = opacity.unwrap_or(Reference::USUAL_OPACITY);
            assets.image(&image).map(|image| Box::new(Reference { opacity, ..Reference::new(image, size.into()) }))
        });
        let components = Components {
            player_start: self.player_start.is_some(),
            light: self.light.map(Written::read).transpose()?,
            camera: self.camera.map(Written::read).transpose()?,
            probe: self.probe.map(Written::read).transpose()?,
            joint: self.joint.map(Written::read).transpose()?,
            properties: self.properties,
            _more: Default::default(),
        };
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
            solid,
            reference: reference.transpose()?,
            model,
            terrain: terrain.map(Box::new),
            prefab: self.prefab.map(PrefabId),
            part: self.part.map(EntityId),
            group: self.group.map(|group| Group {
                tier: match group.kind {
                    GroupKind::Group => None,
                    GroupKind::Building => Some(Tier::Building),
                    GroupKind::Storey => Some(Tier::Storey),
                    GroupKind::Zone => Some(Tier::Zone),
                },
                _more: Default::default(),
            }),
            components: components.shared(),
            _more: Default::default(),
        })
    }
}
