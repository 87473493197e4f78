//! The classes and keys that stand for movers, triggers and wires. What came with keys keeps them.

use super::differences::{acts_otherwise, has_left_its_keys};
use blockyard_level::quake::{
    GOLD_KEY, GRAVITY, Implied, Keys, SILVER_KEY, TOGGLES, brush_bounds, facing_along, firing_event, key_number,
    stored_keys, to_units, write_mover,
};
use blockyard_level::{
    Comparison, Components, Entity, EntityId, IdMap, IdSet, Level, Mover, Opens, Wire, WireAction, WireEvent,
};
use glam::DVec3;

use super::keys::origin_text;
use super::loss::Loss;
use crate::export::Source;

#[derive(Default)]
pub(super) struct Logic {
    /// The keys that each entity gains. One with no class of its own has a `classname` among them.
    keys: IdMap<Keys>,
    /// Metres by which a platform is raised, because a map has it at the top.
    pub(super) lifts: IdMap<f64>,
    /// Relays, counters and destinations, which stand for nothing with a place of its own.
    pub(super) points: Vec<Keys>,
    pub(super) losses: Vec<(Loss, String)>,
}

struct Writer<'a> {
    level: &'a Level,
    units_per_metre: f64,
    implied: Implied,
    /// The wires that a key and its door stand for.
    of_keys: IdSet,
    lost: std::collections::BTreeSet<(Loss, EntityId)>,
    logic: Logic,
}

/// Whether it is drawn, and so goes out as scenery under a trigger of its own.
pub(super) fn is_pad(entity: &Entity) -> bool {
    let own = entity.components();
    let is_drawn = entity.solid.as_ref().is_some_and(|it| it.rendered && !it.cutter) && own.trigger.is_none();
    is_drawn && entity.class().is_none() && own.is_entered() && own.mover.is_none() && own.button.is_none()
}

impl Logic {
    pub(super) fn of(source: &Source, units_per_metre: f64) -> Self {
        let level = &source.level;
        if source.scene.logic().len() == 0 {
            return Self::default();
        }
        let all = Vec::from_iter(source.entities.iter().filter(|it| it.components().has_logic()));
        let mut writer = Writer {
            level,
            units_per_metre,
            implied: Implied::of(level),
            of_keys: IdSet::default(),
            lost: [].into(),
            logic: Self::default(),
        };
        all.iter().for_each(|entity| writer.add_class(entity));
        let pickups = all.iter().filter(|it| writer.logic.class_of(it.id) == Some("item_health"));
        let mut colours = [("item_key1", SILVER_KEY), ("item_key2", GOLD_KEY)].into_iter();
        Vec::from_iter(pickups).into_iter().for_each(|pickup| writer.add_key(pickup.id, &mut colours));
        let mut implied = IdMap::<Vec<Wire>>::default();
        std::mem::take(&mut writer.implied.wires)
            .into_iter()
            .for_each(|(id, wire)| implied.entry(id).or_default().push(wire));
        let sources = std::collections::BTreeSet::from_iter(
            all.iter().filter_map(|it| it.as_wire().map_or(Some(it.id), |_| it.parent)),
        );
        for entity in sources.into_iter().filter_map(|id| level.get(id)) {
            writer.add_destination(entity);
            writer.add_wires(entity, implied.remove(&entity.id).unwrap_or_default());
        }
        for entity in &all {
            let keys = writer
                .logic
                .keys
                .get(&entity.id)
                .filter(|it| entity.class().is_none() && !it.get("classname").is_empty());
            if keys.is_some_and(|keys| acts_otherwise(level, entity, keys)) {
                writer.lose(Loss::Keys, entity);
            }
        }
        let counters =
            all.iter().filter(|it| it.is_placeless()).filter_map(|it| Some((it.id, writer.logic.keys.remove(&it.id)?)));
        for (id, keys) in Vec::from_iter(counters.filter(|(_, keys)| !keys.get("targetname").is_empty())) {
            writer.add_point(id, keys);
        }
        writer.logic
    }

    pub(super) fn class_of(&self, id: EntityId) -> Option<&str> {
        self.keys.get(&id).map(|keys| keys.get("classname")).filter(|class| !class.is_empty())
    }

    /// An empty value takes a key out.
    pub(super) fn add_keys(&self, entity: &Entity, keys: &mut Keys) {
        let is_its_own = Some(keys.get("classname")) == entity.class().or(self.class_of(entity.id));
        for (key, value) in self.keys.get(&entity.id).filter(|_| is_its_own).into_iter().flat_map(|it| &it.0) {
            _ = if value.is_empty() { keys.0.remove(key) } else { keys.0.insert(key.clone(), value.clone()) };
        }
    }
}

impl Writer<'_> {
    fn keys(&mut self, id: EntityId) -> &mut Keys {
        self.logic.keys.entry(id).or_default()
    }

    fn lose(&mut self, loss: Loss, entity: &Entity) {
        if self.lost.insert((loss, entity.id)) {
            self.logic.losses.push((loss, self.level.title_of(entity)));
        }
    }

    fn add_class(&mut self, entity: &Entity) {
        let own = entity.components();
        if entity.class().is_some() {
            let timing = |it: Mover| (it.translation, it.duration, it.wait, it.speed);
            let all = self.implied.components.get(&entity.id).unwrap_or(Components::NONE);
            let (implied, waits) = (all.mover, all.waypoint.map(|it| it.wait));
            if has_left_its_keys(own, all) {
                self.lose(Loss::Keys, entity);
            }
            if let Some(stop) = own.waypoint.filter(|it| waits.is_some_and(|wait| wait != it.wait)) {
                self.keys(entity.id).set("wait", key_number(stop.wait));
            }
            let differs = |(a, b): (Mover, Mover)| {
                !a.translation.abs_diff_eq(b.translation, 1e-4)
                    || timing(Mover { translation: b.translation, ..a }) != timing(b)
            };
            match own.mover.zip(implied).filter(|both| differs(*both)) {
                Some((mover, _))
                    if entity.class() == Some("func_plat")
                        && (self.level.world_pose(entity.parent).rotation * mover.translation).with_y(0.0).length()
                            > 1e-4 =>
                {
                    self.lose(Loss::Keys, entity)
                }
                Some(_) if entity.class() == Some("func_door_secret") => self.lose(Loss::Keys, entity),
                Some((mover, _)) => self.add_mover(entity, mover),
                None => {}
            }
            return;
        }
        let has_brushes = brush_bounds(self.level, entity).is_some();
        let is_once = self.level.wires_from(entity.id).all(|(_, wire)| wire.once);
        let travel =
            own.mover.map(|it| self.level.world_pose(entity.parent).rotation * it.translation).unwrap_or_default();
        let class = match own.mover {
            _ if entity.is_diagram() && entity.is_placeless() => return self.lose(Loss::Logic, entity),
            _ if own.enemy.is_some() => "monster_army",
            _ if own.waypoint.is_some() => "path_corner",
            _ if own.pickup.is_some() => "item_health",
            _ if entity.is_placeless() && own.variable.is_some() => "trigger_relay",
            _ if entity.is_placeless()
                || own.label.as_ref().is_some_and(|it| !it.shown && own.present().count() == 1) =>
            {
                return;
            }
            _ if !has_brushes => return self.lose(Loss::Logic, entity),
            _ if own.button.is_some() => "func_button",
            Some(mover) if mover.route.is_some() => "func_train",
            Some(mover) if mover.opens == Opens::Ride && travel.with_y(0.0).length() < 1e-4 => "func_plat",
            Some(_) => "func_door",
            None if own.teleporter.is_some() => "trigger_teleport",
            None if own.hazard.is_some() => "trigger_hurt",
            None if own.launcher.is_some() => "trigger_push",
            None if own.trigger.is_some() && own.checkpoint.is_none() && own.ladder.is_none() => {
                if is_once {
                    "trigger_once"
                } else {
                    "trigger_multiple"
                }
            }
            None => return self.lose(Loss::Logic, entity),
        };
        self.keys(entity.id).set("classname", class);
        match (class, own.mover, own.launcher) {
            ("path_corner", ..) => {
                let wait = own.waypoint.map(|it| it.wait).filter(|wait| *wait > 0.0);
                wait.into_iter().for_each(|wait| self.keys(entity.id).set("wait", key_number(wait)));
            }
            ("trigger_hurt", ..) => self.keys(entity.id).set("dmg", "1000"),
            ("trigger_push", _, Some(launcher)) => {
                let (way, speed) =
                    (self.level.world_pose(entity.id).rotation * launcher.velocity).normalize_and_length();
                let units = speed * (GRAVITY * self.units_per_metre / self.level.world().player.gravity).sqrt();
                self.keys(entity.id).direct(facing_along(way));
                self.keys(entity.id).set("speed", key_number(units / 10.0));
            }
            ("func_button", None, _) => self.add_mover(
                entity,
                Mover { translation: DVec3::NEG_Y * 0.03, duration: 0.1, wait: 1.0, ..Mover::default() },
            ),
            (_, Some(mover), _) if class.starts_with("func_") => self.add_mover(entity, mover),
            _ => {}
        }
    }

    fn add_mover(&mut self, entity: &Entity, mover: Mover) {
        let Some([low, high]) = brush_bounds(self.level, entity) else { return };
        let mut travel = self.level.world_pose(entity.parent).rotation * mover.translation;
        if mover.turn != 0.0 {
            self.lose(Loss::Turns, entity);
            travel = Some(travel).filter(|it| *it != DVec3::ZERO).unwrap_or(DVec3::Y * (high - low));
        }
        let (before, units) = (stored_keys(entity), self.units_per_metre);
        let mut keys = Keys(
            before
                .0
                .iter()
                .filter(|(key, _)| matches!(&***key, "classname" | "angle" | "angles"))
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
        );
        keys.0.append(&mut self.keys(entity.id).0);
        write_mover(&mut keys, &mover, travel, high - low, units);
        keys.0.entry("angle".into()).or_default();
        if entity.class().is_none() {
            match keys.get("classname") {
                "func_plat" => _ = self.logic.lifts.insert(entity.id, travel.y.max(0.0)),
                "func_door" if mover.reversed != mover.starts_open => keys.add_flag(1),
                _ => {}
            }
        }
        *self.keys(entity.id) = keys;
        // In the game it is a train's lowest corner that goes from stop to stop.
        let offset = low.with_z(high.z) - self.level.world_pose(entity.id).point(mover.pivot);
        let is_own = |id: &EntityId| self.level.get(*id).is_some_and(|it| it.class().is_none());
        for stop in Vec::from_iter(self.level.route_from(mover.route).0.into_iter().filter(is_own)) {
            let origin = to_units(self.level.world_pose(stop).translation + offset, units);
            self.keys(stop).set("origin", origin_text(origin));
        }
        if mover.opens == Opens::Wire && entity.class().is_none() && entity.components().button.is_none() {
            self.name(entity.id);
        }
    }

    /// A pickup that unlocks doors, by itself or through a variable, becomes one of the two keys that a map can have.
    fn add_key(&mut self, pickup: EntityId, colours: &mut impl Iterator<Item = (&'static str, u32)>) {
        let (level, mut wires, mut doors) = (self.level, Vec::new(), Vec::new());
        for (id, wire) in level.wires_from(pickup) {
            let further =
                wire.target.filter(|_| wire.action == WireAction::Add).into_iter().flat_map(|it| level.wires_from(it));
            for (last, unlock) in [(id, wire)].into_iter().chain(further) {
                let is_enough = unlock.condition.is_none_or(|it| it.holds_for(1.0));
                if let Some(door) = unlock.target.filter(|it| {
                    unlock.action == WireAction::Unlock && is_enough && self.logic.class_of(*it) == Some("func_door")
                }) {
                    doors.push(door);
                    // The game has its own words for a locked door.
                    let denials = level
                        .wires_from(door)
                        .filter(|(_, it)| (it.on, it.action) == (WireEvent::Denied, WireAction::Say));
                    wires.extend([id, last].into_iter().chain(denials.map(|(id, _)| id)));
                }
            }
        }
        if let Some((class, flag)) = (!doors.is_empty()).then(|| colours.next()).flatten() {
            self.keys(pickup).set("classname", class);
            doors.into_iter().for_each(|door| self.keys(door).add_flag(flag));
            self.of_keys.extend(wires);
        }
    }

    /// Its `targetname`, which it is given if it has none.
    fn name(&mut self, id: EntityId) -> String {
        let own = self.level.get(id).map(|it| stored_keys(it).get("targetname").to_owned()).filter(|it| !it.is_empty());
        own.unwrap_or_else(|| self.keys(id).0.entry("targetname".into()).or_insert(format!("blockyard{id}")).clone())
    }

    fn add_point(&mut self, beside: EntityId, mut keys: Keys) {
        let origin = to_units(self.level.world_pose(beside).translation, self.units_per_metre);
        keys.0.entry("origin".into()).or_insert(origin_text(origin));
        keys.0.retain(|_, value| !value.is_empty());
        self.logic.points.push(keys);
    }

    /// Where a teleporter, a route or a waypoint leads.
    fn add_destination(&mut self, entity: &Entity) {
        let of = |it: &Components| {
            it.route().or(it.waypoint.and_then(|it| it.next)).or(it.teleporter.and_then(|it| it.target))
        };
        let Some(target) = of(entity.components()).and_then(|id| self.level.get(id)) else { return };
        if self.implied.components.get(&entity.id).and_then(of) == Some(target.id) {
            return;
        }
        if !stored_keys(entity).get("target").is_empty() {
            return self.lose(Loss::Keys, entity);
        }
        let name = if entity.components().teleporter.is_some() && target.class() != Some("info_teleport_destination") {
            let (name, pose) = (format!("blockyard{}_to", entity.id), self.level.world_pose(target.id));
            let is_stood_on =
                target.solid.as_ref().is_some_and(|it| it.collides) && target.components().trigger.is_none();
            let top = brush_bounds(self.level, target).map_or(pose.translation, |[low, high]| {
                low.midpoint(high).with_y(if is_stood_on { high.y } else { low.y })
            });
            let mut keys = Keys(
                [("classname".into(), "info_teleport_destination".into()), ("targetname".into(), name.clone())].into(),
            );
            keys.set("origin", origin_text(to_units(top, self.units_per_metre)));
            keys.face(pose.rotation);
            self.add_point(target.id, keys);
            name
        } else {
            self.name(target.id)
        };
        self.keys(entity.id).set("target", name);
    }

    /// The key and the value of the relay that does what a wire does, if one can.
    fn relay_for(&mut self, wire: Wire) -> Option<(&'static str, String)> {
        let target = self.level.get(wire.target?)?;
        let class = target.class().or(self.logic.class_of(target.id)).map(String::from);
        Some(match (wire.action, class.as_deref()) {
            (WireAction::Say, _) => ("message", target.label_text()?),
            (WireAction::Hide, Some(_)) => ("killtarget", self.name(target.id)),
            (WireAction::Toggle, Some("func_door")) if target.class().is_none() => {
                self.keys(target.id).add_flag(TOGGLES);
                ("target", self.name(target.id))
            }
            (WireAction::Open, Some("func_door" | "func_door_secret" | "func_button" | "func_train")) => {
                ("target", self.name(target.id))
            }
            (WireAction::Add, Some("trigger_relay" | "trigger_counter")) if wire.value == 1.0 => {
                ("target", self.name(target.id))
            }
            _ => return None,
        })
    }

    fn add_wires(&mut self, entity: &Entity, implied: Vec<Wire>) {
        let (level, id, stored) = (self.level, entity.id, stored_keys(entity));
        let all = Vec::from_iter(level.wires_from(id).filter(|(own, _)| !self.of_keys.contains(own)));
        if entity.components().has_logic() && implied.iter().any(|wire| all.iter().all(|(_, own)| own != wire)) {
            self.lose(Loss::Keys, entity);
        }
        let class = entity.class().or(self.logic.class_of(id)).unwrap_or_default().to_owned();
        let is_free = !class.is_empty()
            && self.logic.keys.get(&id).is_none_or(|it| it.get("target").is_empty())
            && !matches!(&*class, "trigger_teleport" | "trigger_push" | "trigger_hurt" | "func_train");
        let fires_on = |on| {
            is_free
                && (Some(on) == firing_event(entity.components()) || (on == WireEvent::Use && class == "func_button"))
        };
        let count = all
            .iter()
            .find_map(|(_, wire)| wire.condition)
            .filter(|it| it.variable == Some(id) && matches!(it.is, Comparison::AtLeast | Comparison::Equal));
        let is_once = matches!(&*class, "trigger_once" | "trigger_secret")
            || entity.components().pickup.is_some()
            || entity.components().enemy.is_some()
            || count.is_some();
        let mut relays = Vec::new();
        for (own, wire) in all.into_iter().filter(|(_, wire)| !implied.contains(wire)) {
            let is_own_press = class == "func_button"
                && (wire.on, wire.action, wire.target) == (WireEvent::Use, WireAction::Open, Some(id));
            match (fires_on(wire.on) && wire.condition == count && !is_own_press)
                .then(|| self.relay_for(wire))
                .flatten()
            {
                Some((key, value)) => {
                    let delay = if wire.delay > 0.0 { key_number(wire.delay) } else { String::new() };
                    relays.push(vec![(key, value), ("delay", delay)]);
                    if wire.once && !is_once {
                        self.lose(Loss::Keys, entity);
                    }
                }
                None if is_own_press => {}
                None => level.get(own).into_iter().for_each(|wire| self.lose(Loss::Logic, wire)),
            }
        }
        if let Some(count) = count.filter(|_| entity.class().is_none() && class == "trigger_relay") {
            let left = count.value - entity.components().variable.map_or(0.0, |it| it.value);
            self.keys(id)
                .0
                .extend([("classname".into(), "trigger_counter".into()), ("count".into(), key_number(left.max(1.0)))]);
        }
        if relays.is_empty() {
            return;
        }
        // What it fired before goes on through a relay of its own.
        let before = ["target", "killtarget", "delay"].map(|key| (key, stored.get(key).to_owned()));
        relays.extend(before.iter().any(|(_, value)| !value.is_empty()).then(|| before.to_vec()));
        if let [only] = &relays[..] {
            return only.iter().for_each(|(key, value)| self.keys(id).set(key, value));
        }
        let name = format!("blockyard{id}_fires");
        [("target", &*name), ("killtarget", ""), ("delay", "")]
            .into_iter()
            .for_each(|(key, value)| self.keys(id).set(key, value));
        for rows in relays {
            let rows = rows.into_iter().chain([("classname", "trigger_relay".into()), ("targetname", name.clone())]);
            self.add_point(id, Keys(rows.map(|(key, value)| (key.into(), value)).collect()));
        }
    }
}
