//! What can be settled only once the whole map has been read.

use std::iter::successors;

use blockyard_level::limits::MAX_DEPTH;
use blockyard_level::quake::{Keys, Shine, facing_along, shine_of, sun_of_world};
use blockyard_level::{Entity, MapSource, Outcome, Tier, round_length};
use glam::DVec3;

use super::Assembler;

impl Assembler<'_> {
    /// A target may come later in the file than what faces it, and makes a light a spot.
    fn aim(&mut self) {
        let mut has_sun = sun_of_world(&Keys(self.world_keys.clone())).is_some();
        for (id, keys) in std::mem::take(&mut self.aimed) {
            let entity = &mut self.draft.entities[id.0 as usize - 1];
            let target = self.targets.get(keys.get("target")).filter(|_| !keys.get("target").is_empty());
            let way = target.map(|target| *target - entity.pose.translation).filter(|way| *way != DVec3::ZERO);
            entity.pose.rotation = way.map_or(entity.pose.rotation, facing_along);
            let to_target = way.map(|way| way.length() * self.units_per_metre);
            match keys.is_light().then(|| shine_of(&keys, entity.pose.rotation, to_target, self.units_per_metre)) {
                Some(Shine::Lamp(light)) => entity.edit_components(|it| it.light = Some(light)),
                Some(Shine::Sun(_)) if has_sun => {
                    self.draft.note("A level has one sun. The others were kept only as their keys.")
                }
                Some(Shine::Sun(sun)) => (self.draft.settings.world.sun, has_sun) = (sun, true),
                Some(Shine::Negative) => self.draft.note("Lights that darken were kept only as their keys."),
                Some(Shine::Nothing) if !keys.get("_surface").is_empty() => {
                    self.draft.note("Lights that make a texture shine were kept only as their keys.")
                }
                Some(Shine::Nothing) | None => {}
            }
        }
    }

    /// Puts each entity in its group or layer.
    fn nest(&mut self) -> Outcome {
        for (id, key) in &self.members {
            let entities = &mut self.draft.entities;
            let container = self.containers.get(key).copied().filter(|_| entities[id.0 as usize - 1].tier().is_none());
            let outward = successors(container, |outer| entities[outer.0 as usize - 1].parent);
            if outward.take(MAX_DEPTH).any(|outer| outer == *id) {
                self.draft.note("A group that was inside itself was moved out.");
            } else if container.is_some() {
                entities[id.0 as usize - 1].parent = container;
            }
        }
        // `worldspawn` has the switches of the default layer, which must not reach the other layers.
        let layer = Keys(std::mem::take(&mut self.world_keys)).container(Some(Tier::Zone));
        if layer.hidden || layer.locked || layer.group.is_some_and(|group| group.omitted) {
            let map =
                MapSource { keys: [("_tb_type".into(), "_tb_default_layer".into())].into(), ..MapSource::default() }
                    .shared();
            let layer =
                self.draft.add(Entity { name: "Default Layer".into(), map, parent: Some(self.world), ..layer })?;
            let loose =
                self.draft.entities.iter_mut().filter(|it| it.parent == Some(self.world) && it.tier().is_none());
            loose.for_each(|it| it.parent = Some(layer));
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Outcome {
        self.aim();
        self.nest()?;
        let entities = &mut self.draft.entities;
        if !entities.iter().any(|entity| entity.components().player_start.is_some()) {
            self.spare_starts.iter().for_each(|id| {
                entities[id.0 as usize - 1].edit_components(|it| it.set(blockyard_level::Component::PlayerStart, true))
            });
        }
        let (player, scale) = (&mut self.draft.settings.world.player, 32.0 / self.units_per_metre);
        let scaled = |metres: f64, most: f64| round_length((metres * scale).clamp(0.2, most));
        (player.height, player.step, player.jump) = (scaled(1.75, 20.0), scaled(0.5625, 5.0), scaled(1.4, 50.0));
        player.crouched_height = scaled(player.crouched_height, player.height);
        Ok(())
    }
}
