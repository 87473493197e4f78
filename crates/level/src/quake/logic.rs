//! The components and the wires that a level's classes and keys stand for.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::following::live_keys;
use super::keys::Keys;
use super::movers::{GOLD_KEY, SILVER_KEY, STANDS_ALONE, TOGGLES, brush_bounds, mover_of};
use crate::limits::{LONGEST_WAIT, MAX_WIRES};
use crate::{
    Button, Component, Components, Condition, Enemy, Entity, EntityId, IdMap, Label, Launcher, Level, Opens, Outcome,
    Teleporter, Transaction, Variable, Waypoint, Wire, WireAction, WireEvent, round_length, round_lengths,
};

/// Map units a second, and the same squared.
const FASTEST: f64 = 2000.0;
pub const GRAVITY: f64 = 800.0;
/// Spawn flags that leave an entity out of the game at normal skill, and at every skill.
const NOT_AT_NORMAL: u32 = 512;
const AT_NO_SKILL: u32 = 1792;
/// What is shot in the game is used from afar.
const SHOT: Button = Button { reach: 60.0, by_touch: false };
/// Past this many doors, those that touch are not looked for.
const MOST_LINKED: usize = 2000;

#[derive(Default)]
pub struct Implied {
    pub components: IdMap<Components>,
    /// Each with its source.
    pub wires: Vec<(EntityId, Wire)>,
    /// There were more than a level holds.
    pub is_cut_short: bool,
}

struct Reader<'a> {
    level: &'a Level,
    all: Vec<(&'a Arc<Entity>, Keys)>,
    /// Places in `all`, by `targetname`.
    named: FxHashMap<String, Vec<usize>>,
    /// For each door, those that open with it, itself among them.
    linked: FxHashMap<usize, std::rc::Rc<[usize]>>,
    implied: Implied,
    /// Bounds the work on a map in which thousands target thousands.
    looks: u64,
}

/// The event on which an entity with these components fires its targets.
pub fn firing_event(components: &Components) -> Option<WireEvent> {
    use WireEvent::*;
    [Change, Opened, Take, Die, Enter, Use].into_iter().find(|event| components.has_event(*event))
}

impl Implied {
    pub fn of(level: &Level) -> Self {
        let (scale, mut named) = (level.world().quake_scale, FxHashMap::<_, Vec<_>>::default());
        let classed = level.walk().filter(|it| it.class().is_some_and(|class| class != "worldspawn"));
        let all = Vec::from_iter(classed.map(|it| (it, live_keys(it, level.world_pose(it.id), scale))));
        all.iter()
            .enumerate()
            .for_each(|(place, (_, keys))| named.entry(keys.get("targetname").into()).or_default().push(place));
        named.remove("");
        let mut reader = Reader { level, all, named, linked: FxHashMap::default(), implied: Self::default(), looks: 0 };
        reader.link_doors();
        for place in 0..reader.all.len() {
            let components = Some(reader.components_of(place)).filter(Components::has_logic);
            reader.implied.components.extend(components.map(|it| (reader.all[place].0.id, it)));
        }
        (0..reader.all.len()).for_each(|place| reader.add_wires(place));
        reader.implied
    }

    /// Gives each entity that `may_change` what it lacks of this, and says how many components and wires that was.
    pub fn add_to(&self, edit: &mut Transaction, may_change: impl Fn(&Level, EntityId) -> bool) -> Outcome<usize> {
        let mut count = 0;
        for (id, implied) in self.components.iter().filter(|(id, _)| may_change(edit, **id)).collect::<Vec<_>>() {
            edit.edit(*id, |entity| {
                count += entity.edit_components(|own| own.fill_from(implied));
                Ok(())
            })?;
        }
        let mut present = IdMap::<Vec<Wire>>::default();
        for (source, wire) in &self.wires {
            let present =
                present.entry(*source).or_insert_with(|| edit.wires_from(*source).map(|(_, wire)| wire).collect());
            if !present.contains(wire) && may_change(edit, *source) && edit.cost().wires < MAX_WIRES {
                count += edit.create(Entity::of_wire(*source, *wire)).map(|_| 1)?;
            }
        }
        Ok(count)
    }
}

impl Reader<'_> {
    fn class(&self, place: usize) -> &str {
        self.all[place].1.get("classname")
    }

    fn targets(&self, place: usize, key: &str) -> &[usize] {
        self.named.get(self.all[place].1.get(key)).map_or(&[], Vec::as_slice)
    }

    fn link_doors(&mut self) {
        let doors = (0..self.all.len())
            .filter(|place| self.class(*place) == "func_door" && !self.all[*place].1.has_flag(STANDS_ALONE));
        let mut left =
            Vec::from_iter(doors.filter_map(|place| Some((place, brush_bounds(self.level, self.all[place].0)?))));
        while let Some(first) = left.pop().filter(|_| left.len() < MOST_LINKED) {
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&(_, [low, high])) = group.get(done) {
                group.extend(
                    left.extract_if(.., |(_, [from, to])| from.cmple(high + 1e-4).all() && to.cmpge(low - 1e-4).all()),
                );
                done += 1;
            }
            let places =
                std::rc::Rc::from_iter(std::collections::BTreeSet::from_iter(group.iter().map(|(place, _)| *place)));
            self.linked.extend(group.iter().map(|(place, _)| (*place, places.clone())));
        }
    }

    fn doors_with(&self, place: usize) -> Vec<usize> {
        self.linked.get(&place).map_or_else(|| vec![place], |group| group.to_vec())
    }

    fn components_of(&self, place: usize) -> Components {
        let ((entity, keys), class) = (&self.all[place], self.class(place));
        let (has_brushes, mut own) = (entity.solid.is_some() || entity.group.is_some(), Components::default());
        let (has_name, is_shot) = (!keys.get("targetname").is_empty(), keys.number_or("health", 0.0) > 0.0);
        let first_target = self.targets(place, "target").first().copied();
        let corner = first_target.filter(|it| self.class(*it) == "path_corner").map(|it| self.all[it].0.id);
        let scale = self.level.world().quake_scale;
        own.mover = mover_of(self.level, entity);
        match class {
            "func_door" => {
                let is_worked = |door: usize| {
                    !self.all[door].1.get("targetname").is_empty() || self.all[door].1.number_or("health", 0.0) > 0.0
                };
                own.mover
                    .iter_mut()
                    .filter(|_| self.doors_with(place).into_iter().any(is_worked))
                    .for_each(|it| it.opens = Opens::Wire);
                own.button = is_shot.then_some(SHOT);
            }
            "func_door_secret" => own.button = ((!has_name || keys.has_flag(16)) && !keys.has_flag(8)).then_some(SHOT),
            "func_button" => {
                own.button = Some(if is_shot { SHOT } else { Button { by_touch: true, ..Button::default() } })
            }
            "func_train" => own.mover = own.mover.map(|it| crate::Mover { route: corner, ..it }),
            "path_corner" => {
                own.waypoint = Some(Waypoint {
                    next: corner,
                    wait: round_length(keys.number_or("wait", 0.0).clamp(0.0, LONGEST_WAIT)),
                })
            }
            "trigger_relay" | "trigger_counter" => own.variable = Some(Variable::default()),
            "trigger_once" | "trigger_multiple" | "trigger_secret" | "trigger_changelevel" => {
                own.set(
                    Component::Trigger,
                    has_brushes && !is_shot && (!keys.has_flag(1) || class == "trigger_changelevel"),
                );
                (own.button, own.variable) =
                    ((has_brushes && is_shot).then_some(SHOT), has_name.then(Variable::default));
            }
            "trigger_teleport" if has_brushes => {
                own.teleporter = Some(Teleporter { target: first_target.map(|it| self.all[it].0.id) })
            }
            "trigger_hurt" => own.set(Component::Hazard, has_brushes),
            "trigger_push" => own.launcher = self.launcher_of(place, first_target),
            "item_key1" | "item_key2" => own.set(Component::Pickup, true),
            _ if has_brushes => {}
            _ if class.starts_with("item_") || class.starts_with("weapon_") => own.set(
                Component::Pickup,
                ["target", "killtarget"].iter().any(|key| !self.targets(place, key).is_empty()),
            ),
            _ if class.starts_with("monster_") => {
                let (range, speed) = (round_length(1000.0 / scale), round_length(48.0 / scale));
                own.enemy =
                    Some(Enemy { range, angle: 145.0, waits: keys.has_flag(NOT_AT_NORMAL), route: corner, speed });
            }
            _ => {}
        }
        let text = match class {
            "func_door" if keys.has_flag(GOLD_KEY) => "You need the gold key",
            "func_door" if keys.has_flag(SILVER_KEY) => "You need the silver key",
            // Theirs is for someone who touches them in vain.
            "func_door" | "func_door_secret" => "",
            "trigger_secret" if keys.get("message").is_empty() => "You found a secret area",
            "trigger_changelevel" => "The end of the level",
            _ => keys.get("message"),
        };
        own.label = (!text.is_empty() && firing_event(&own).is_some())
            .then(|| Label { text: text.replace("\\n", " "), shown: false });
        own
    }

    /// One that has a target is Quake 3's, and throws the player so as to peak there.
    fn launcher_of(&self, place: usize, peak: Option<usize>) -> Option<Launcher> {
        let ((entity, keys), world) = (&self.all[place], self.level.world());
        let ([low, high], gravity) = (brush_bounds(self.level, entity)?, world.player.gravity);
        let way =
            peak.map(|it| self.level.world_pose(self.all[it].0.id).translation - low.midpoint(high).with_y(high.y));
        let velocity = match way.filter(|way| way.y > 0.0) {
            Some(way) => way.with_y(2.0 * way.y) / (2.0 * way.y / gravity).sqrt(),
            None => {
                let units = (keys.facing() * DVec3::NEG_Z * 10.0 * keys.number_or("speed", 1000.0))
                    .clamp(DVec3::splat(-FASTEST), DVec3::splat(FASTEST));
                // The same arc under the level's gravity.
                units * (gravity / (GRAVITY * world.quake_scale)).sqrt()
            }
        };
        let own = self.level.world_pose(entity.id).rotation.conjugate() * velocity;
        Some(Launcher { velocity: round_lengths(own.clamp_length_max(Launcher::FASTEST - 1.0)) })
    }

    /// What being fired does to an entity: each action, its target's place, and its delay.
    fn effects_on(&self, place: usize) -> Vec<(WireAction, usize, f64)> {
        use WireAction::*;
        let Some(own) = self.implied.components.get(&self.all[place].0.id) else { return Vec::new() };
        match self.class(place) {
            _ if own.variable.is_some() => vec![(Add, place, 0.0)],
            _ if own.teleporter.is_some() => vec![(Enable, place, 0.0), (Disable, place, 0.2)],
            _ if own.mover.is_none() => Vec::new(),
            "func_plat" => vec![(Unlock, place, 0.0), (Close, place, 0.0)],
            class => {
                let action = if class == "func_door" && self.all[place].1.has_flag(TOGGLES) { Toggle } else { Open };
                self.doors_with(place).into_iter().map(|door| (action, door, 0.0)).collect()
            }
        }
    }

    fn add_wires(&mut self, place: usize) {
        use WireAction::*;
        let (id, keys, class) = (self.all[place].0.id, &self.all[place].1, self.class(place));
        let (mut wires, own) = (Vec::new(), self.implied.components.get(&id).unwrap_or(Components::NONE));
        let to = |on, (action, target, delay): (WireAction, usize, f64)| Wire {
            delay,
            ..Wire::new(on, action, self.all[target].0.id)
        };
        if keys.flags() & AT_NO_SKILL == AT_NO_SKILL && own.enemy.is_none() && (own.has_logic() || class == "func_wall")
        {
            wires.push(Wire::new(WireEvent::Start, Hide, id));
        }
        wires.extend(
            (own.teleporter.is_some() && !keys.get("targetname").is_empty())
                .then(|| Wire::new(WireEvent::Start, Disable, id)),
        );
        let touch = [WireEvent::Use, WireEvent::Enter]
            .into_iter()
            .find(|it| own.has_event(*it) && (own.mover.is_some() || own.variable.is_some()));
        wires.extend(
            touch.into_iter().flat_map(|on| self.effects_on(place).into_iter().map(move |effect| to(on, effect))),
        );
        wires.extend(
            own.mover.filter(|it| it.locked && own.label.is_some()).map(|_| Wire::new(WireEvent::Denied, Say, id)),
        );
        let mut looks = 0;
        if let Some(flag) = [("item_key1", SILVER_KEY), ("item_key2", GOLD_KEY)]
            .iter()
            .find(|(key, _)| *key == class)
            .filter(|_| !self.implied.is_cut_short)
        {
            looks += self.all.len() / 16;
            let doors = (0..self.all.len())
                .filter(|door| self.class(*door) == "func_door" && self.all[*door].1.has_flag(flag.1));
            wires.extend(doors.map(|door| to(WireEvent::Take, (Unlock, door, 0.0))));
        }
        let has_route =
            own.teleporter.is_some() || own.launcher.is_some() || own.mover.is_some_and(|it| it.route.is_some());
        if let Some(on) = firing_event(own).filter(|_| !has_route && !self.implied.is_cut_short) {
            let mut effects = indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
            for target in self.targets(place, "target") {
                effects.extend(
                    self.effects_on(*target).into_iter().map(|(action, target, delay)| ((action, target), delay)),
                );
            }
            let killed = self.targets(place, "killtarget").iter();
            let has_wires = |target: &usize| self.implied.components.contains_key(&self.all[*target].0.id);
            effects.extend(killed.flat_map(|it| {
                [Some(Hide), has_wires(it).then_some(Disable)].into_iter().flatten().map(|action| ((action, *it), 0.0))
            }));
            effects.extend(own.label.as_ref().filter(|_| class != "func_door").map(|_| ((Say, place), 0.0)));
            let once = matches!(class, "trigger_once" | "trigger_secret" | "trigger_counter")
                || (own.trigger.is_some() && keys.number_or("wait", 0.0) < 0.0);
            let condition = (class == "trigger_counter")
                .then(|| Condition::at_least(id, keys.number_or("count", 2.0).clamp(1.0, 1e6)));
            let delayed = |delay: f64| round_length((delay + keys.number_or("delay", 0.0).max(0.0)).min(LONGEST_WAIT));
            looks += self.targets(place, "target").len();
            let rest = keys.number_or("wait", 0.0).min(LONGEST_WAIT);
            if class == "trigger_multiple" && rest > 0.0 && !effects.is_empty() {
                wires.extend([(Disable, place, 0.0), (Enable, place, round_length(rest))].map(|it| to(on, it)));
            }
            wires.extend(effects.into_iter().map(|((action, target), delay)| Wire {
                once,
                condition,
                ..to(on, (action, target, delayed(delay)))
            }));
        }
        self.looks += (looks + wires.len()) as u64;
        self.implied.is_cut_short |=
            self.looks > 20 * MAX_WIRES || (self.implied.wires.len() + wires.len()) as u64 > MAX_WIRES;
        self.implied.wires.extend(wires.into_iter().filter(|_| !self.implied.is_cut_short).map(|wire| (id, wire)));
    }
}
