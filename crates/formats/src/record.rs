//! An entity as it is written. These types are apart from those in memory, so that either can change.

use blockyard_level::{Entity, EntityId, Group, Outcome, Pose, Solid, Tier, refuse};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::error::json_cause;

const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

/// One thing in a level.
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
    pub(crate) block: Option<BlockRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<GroupRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player_start: Option<PlayerStartRecord>,
    /// Whether the solid removes its volume from others.
    #[serde(skip_serializing_if = "is_default")]
    cutter: bool,
    /// Whether the solid is drawn in the game.
    #[serde(skip_serializing_if = "is_true")]
    rendered: bool,
    /// Whether the solid stops the player.
    #[serde(skip_serializing_if = "is_true")]
    collides: bool,
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    locked: bool,
}

/// A box-shaped solid, with its origin at its centre.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a block, as an object with a size")]
pub(crate) struct BlockRecord {
    /// Metres, each from 0.001 to 100,000.
    pub(crate) size: [f64; 3],
    /// Metres, up to 45% of the shortest side.
    #[serde(default, skip_serializing_if = "is_default")]
    bevel: f64,
    /// Metres for +X, −X, +Y, −Y, +Z and −Z, each up to 45% of the shortest side.
    #[serde(default, skip_serializing_if = "is_default")]
    insets: [f64; 6],
    /// Up to 24 lines about the latest edits, for reading only.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) log: Vec<String>,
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

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_true(value: &bool) -> bool {
    *value
}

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
        let solid = entity.solid.as_ref();
        Self {
            id: Some(entity.id.0),
            name: entity.name.clone(),
            parent: entity.parent.map(|parent| parent.0),
            translation: entity.pose.translation.into(),
            rotation: entity.pose.rotation.into(),
            block: solid.map(|solid| BlockRecord {
                size: solid.size.into(),
                bevel: solid.bevel,
                insets: solid.insets,
                log: solid.log.clone(),
            }),
            group: entity.group.map(|group| GroupRecord {
                kind: match group.tier {
                    None => GroupKind::Group,
                    Some(Tier::Building) => GroupKind::Building,
                    Some(Tier::Storey) => GroupKind::Storey,
                    Some(Tier::Zone) => GroupKind::Zone,
                },
            }),
            player_start: entity.player_start.then_some(PlayerStartRecord {}),
            cutter: solid.is_some_and(|solid| solid.cutter),
            rendered: solid.is_none_or(|solid| solid.rendered),
            collides: solid.is_none_or(|solid| solid.collides),
            hidden: entity.hidden,
            locked: entity.locked,
        }
    }
}

impl EntityRecord {
    /// Reads one entity's JSON. An error gives the line within `json`, and the cause with its key.
    pub(crate) fn parse(json: &str) -> Result<Self, (usize, String)> {
        if !json.starts_with('{') {
            return Err((1, "an entity must be an object".into()));
        }
        serde_json::from_str(json).map_err(|error| {
            // Tracking the path is slow, so it is done on a second reading.
            let tracked = serde_path_to_error::deserialize::<_, Self>(&mut serde_json::Deserializer::from_str(json));
            let path = tracked.err().map(|error| error.path().to_string()).filter(|path| path != ".");
            let cause = json_cause(&error);
            let path = path.filter(|_| !cause.starts_with("unknown key"));
            (error.line(), path.map_or(cause.clone(), |path| format!("{path}: {cause}")))
        })
    }

    pub(crate) fn into_entity(self, order: i64) -> Outcome<Entity> {
        if self.id == Some(0) {
            refuse!("id must be a positive integer");
        }
        if self.block.is_none() && (self.cutter || !self.rendered || !self.collides) {
            refuse!("cutter, rendered and collides apply only to a solid, and this entity has no block");
        }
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
            solid: self.block.map(|block| Solid {
                size: block.size.into(),
                bevel: block.bevel,
                insets: block.insets,
                log: block.log,
                cutter: self.cutter,
                rendered: self.rendered,
                collides: self.collides,
            }),
            group: self.group.map(|group| Group {
                tier: match group.kind {
                    GroupKind::Group => None,
                    GroupKind::Building => Some(Tier::Building),
                    GroupKind::Storey => Some(Tier::Storey),
                    GroupKind::Zone => Some(Tier::Zone),
                },
            }),
            player_start: self.player_start.is_some(),
        })
    }
}
