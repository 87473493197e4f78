//! What a brush is in the game, by its faces and the class of its entity.

use super::textures::{Contents, Liquid, Surface};

/// Entities whose brushes are only regions.
const REGIONS: &str = "env_bubbles func_areaportal func_bomb_target func_buyzone func_escapezone func_friction \
    func_hostage_rescue func_killbox func_ladder func_monsterclip func_mortar_field func_portal func_tankcontrols \
    func_traincontrols func_vip_safetyzone func_viscluster game_zone_player";

#[derive(Clone, Copy)]
pub(super) struct Nature {
    /// Empty for an ordinary one.
    pub(super) name: &'static str,
    pub(super) rendered: bool,
    pub(super) collides: bool,
}

impl Nature {
    /// The first face that has contents of its own decides them, as in the compilers.
    pub(super) fn of(surfaces: &[Surface], class: &str) -> Self {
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
        let is_region = class.starts_with("trigger_") || REGIONS.split(' ').any(|it| it == class);
        let is_passable = class.starts_with("func_door")
            || class.contains("illusionary")
            || matches!(class, "func_water" | "momentary_door");
        let is_clip = matches!(class, "func_clip" | "func_playerclip" | "func_clipmodel");
        Self { name, rendered: rendered && !is_region && !is_clip, collides: collides && !is_region && !is_passable }
    }
}
