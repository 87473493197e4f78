//! What a brush is in the game, by its faces and the class of its entity.

use super::textures::{Contents, Liquid, Surface};
use crate::{Entity, Materials};

/// Entities whose brushes are only regions.
const REGIONS: &str = "env_bubbles func_areaportal func_bomb_target func_buyzone func_escapezone func_friction \
    func_hostage_rescue func_killbox func_ladder func_monsterclip func_mortar_field func_portal func_tankcontrols \
    func_traincontrols func_vip_safetyzone func_viscluster game_zone_player";

#[derive(Clone, Copy)]
pub struct Nature {
    /// Empty for an ordinary one.
    pub name: &'static str,
    pub rendered: bool,
    pub collides: bool,
}

impl Nature {
    /// Whether the brushes of this class are neither seen nor in the way.
    pub fn is_region(class: &str) -> bool {
        class.starts_with("trigger_") || REGIONS.split(' ').any(|it| it == class)
    }

    /// The first face that has contents of its own decides them, as in the compilers.
    pub fn of(surfaces: &[Surface], class: &str) -> Self {
        let all = || surfaces.iter().map(|surface| surface.contents);
        let telling = all().find(|it| !matches!(it, Contents::Caulk | Contents::Trigger | Contents::Hint));
        let marking = [Contents::Trigger, Contents::Hint].into_iter().find(|wanted| all().any(|it| it == *wanted));
        let contents = telling.or(marking).unwrap_or(Contents::Caulk);
        let is_drawn =
            surfaces.iter().any(|it| it.opacity > 0 && !matches!(it.contents, Contents::Clip | Contents::Trigger));
        let (name, rendered, collides) = match contents {
            Contents::Trigger => ("Trigger", false, false),
            Contents::Hint => ("Hint", false, false),
            Contents::Solid | Contents::Clip | Contents::Sky if is_drawn => ("", true, true),
            Contents::Sky => ("Sky", false, true),
            Contents::Solid | Contents::Clip | Contents::Caulk => ("Clip", false, true),
            Contents::Mist => ("Mist", is_drawn, false),
            Contents::Liquid(Liquid::Water) => ("Water", is_drawn, false),
            Contents::Liquid(Liquid::Slime) => ("Slime", is_drawn, false),
            Contents::Liquid(Liquid::Lava) => ("Lava", is_drawn, false),
            Contents::Liquid(Liquid::Teleporter) => ("Teleporter", is_drawn, false),
        };
        let is_region = Self::is_region(class);
        // A door that Play cannot open must not be in the way.
        let is_passable = (class.starts_with("func_door") && !matches!(class, "func_door" | "func_door_secret"))
            || class.contains("illusionary")
            || matches!(class, "func_water" | "momentary_door");
        let is_clip = matches!(class, "func_clip" | "func_playerclip" | "func_clipmodel");
        Self { name, rendered: rendered && !is_region && !is_clip, collides: collides && !is_region && !is_passable }
    }
}

/// The things in a level that are for the game and not for the eye, which can be filtered out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Sky,
    Clip,
    Trigger,
    Hint,
    Liquid,
    /// One that has a class and no form.
    GameEntity,
}

impl ToolKind {
    pub fn of(entity: &Entity, materials: &Materials) -> Option<Self> {
        let Some(solid) = &entity.solid else {
            // Without its lights a map would go dark.
            return (entity.class().is_some()
                && entity.forms() == 0
                && entity.group.is_none()
                && entity.components().light.is_none())
            .then_some(Self::GameEntity);
        };
        if entity.components().trigger.is_some() && !solid.cutter {
            return Some(Self::Trigger);
        }
        if solid.cutter || entity.components().area.is_some() || (solid.rendered && solid.collides) {
            return None;
        }
        let textures = solid.paint.materials().filter_map(|id| materials.get(id)?.in_maps.as_ref());
        let surfaces = Vec::from_iter(textures.map(|it| Surface::of(&it.name, it.telling_flags(false))));
        match Nature::of(&surfaces, "").name {
            "Water" | "Slime" | "Lava" | "Teleporter" => Some(Self::Liquid),
            _ if solid.rendered => None,
            "Sky" => Some(Self::Sky),
            "Hint" => Some(Self::Hint),
            _ => Some(if solid.collides { Self::Clip } else { Self::Trigger }),
        }
    }
}

/// Whether an entity is a solid that keeps the void out, as a map's compiler has it.
pub fn seals(level: &crate::Level, entity: &Entity) -> bool {
    let Some(solid) = entity.solid.as_ref().filter(|it| !it.cutter && entity.components().area.is_none()) else {
        return false;
    };
    let is_of_world = |it: &Entity| {
        !it.components().has_logic() && it.class().is_none_or(|class| matches!(class, "worldspawn" | "func_group"))
    };
    let textures = solid.paint.materials().filter_map(|id| level.materials().get(id)?.in_maps.as_ref());
    let is_clip = Vec::from_iter(textures)
        .iter()
        .any(|it| Surface::of(&it.name, it.telling_flags(false)).contents == Contents::Clip);
    solid.collides && (solid.rendered || !is_clip) && level.lineage(entity.id).all(|it| is_of_world(it))
}
