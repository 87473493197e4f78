//! The colours that tell areas and teams apart. They are the palette's.

use crate::{Entity, MaterialId};

/// Materials by the names that teams go by.
const TINTS: [(&str, u64); 7] =
    [("teal", 8), ("orange", 4), ("blue", 9), ("green", 7), ("purple", 14), ("yellow", 6), ("red", 5)];

impl Entity {
    /// The material whose colour an area, a trigger or a Player Start of a team, is shown in.
    pub fn tint(&self) -> Option<MaterialId> {
        let (components, by_number) = (self.components(), |number: u64| TINTS[(number % TINTS.len() as u64) as usize]);
        if components.area.is_some() {
            return self.solid.as_ref()?.paint.whole.or(MaterialId::new(by_number(self.id.0).1).ok());
        }
        if components.trigger.is_some() {
            return self.solid.as_ref()?.paint.whole.or(MaterialId::new(TINTS[1].1).ok());
        }
        let team = Some(components.player_start.as_ref()?.team.trim().to_lowercase()).filter(|it| !it.is_empty())?;
        let named = TINTS.into_iter().find(|(name, _)| team.split_whitespace().any(|word| word == *name));
        MaterialId::new(named.unwrap_or(by_number(team.bytes().map(u64::from).sum())).1).ok()
    }
}
