//! The events and actions that each entity has, and wires in words.

use glam::{DQuat, DVec3};

use crate::quake::{TO_FEET, is_start, key_text};
use crate::{
    Component, Components, Entity, EntityId, Level, Opens, Wire, WireAction, WireEvent, World, format_number,
    round_lengths, short_label,
};

impl Component {
    /// Whether it says what its entity's solid is, and so goes with that.
    pub fn is_of_solid(self) -> bool {
        use Component::*;
        matches!(self, Area | Trigger | Button | Checkpoint | Hazard | Teleporter | Ladder | Launcher)
    }

    /// Whether it is something that happens in Play.
    pub fn is_logic(self) -> bool {
        use Component::*;
        matches!(
            self,
            Mover
                | Trigger
                | Button
                | Pickup
                | Checkpoint
                | Hazard
                | Teleporter
                | Ladder
                | Launcher
                | Label
                | Enemy
                | Waypoint
                | Variable
                | Wire
                | Machine
                | State
                | Transition
                | Flow
                | Objective
                | Link
                | Sequence
                | Track
                | Clip
        )
    }
}

impl Components {
    pub fn has_logic(&self) -> bool {
        self.present().any(Component::is_logic)
    }

    /// Whether it reports the player entering and leaving.
    pub fn is_entered(&self) -> bool {
        use Component::*;
        [Trigger, Checkpoint, Hazard, Teleporter, Ladder, Launcher].into_iter().any(|it| self.has(it))
    }

    /// Metres from which the player can use it, if they can.
    pub fn reach(&self) -> Option<f64> {
        self.button.or(self.mover.filter(|it| it.opens == Opens::Use).map(|_| Default::default())).map(|it| it.reach)
    }

    pub fn has_event(&self, event: WireEvent) -> bool {
        match event {
            WireEvent::Start => true,
            WireEvent::Opened | WireEvent::Closed | WireEvent::Denied => self.mover.is_some(),
            WireEvent::Blocked => self.mover.is_some() || self.sequence.is_some(),
            WireEvent::Enter | WireEvent::Leave => self.is_entered() || self.state.is_some(),
            WireEvent::Begin => self.objective.is_some() || self.clip.is_some(),
            WireEvent::Done => self.objective.is_some() || self.flow.is_some(),
            WireEvent::End => self.sequence.is_some() || self.clip.is_some(),
            WireEvent::Use => self.reach().is_some(),
            WireEvent::Take => self.pickup.is_some(),
            WireEvent::Spot | WireEvent::Die => self.enemy.is_some(),
            WireEvent::Change => self.variable.is_some(),
        }
    }

    /// The likeliest first.
    pub fn events(&self) -> impl Iterator<Item = WireEvent> {
        WireEvent::ALL.iter().copied().filter(|event| self.has_event(*event))
    }

    /// That of its enemy, or else of its mover.
    pub fn set_route(&mut self, first: Option<EntityId>) {
        match (&mut self.enemy, &mut self.mover) {
            (Some(enemy), _) => enemy.route = first,
            (None, Some(mover)) => mover.route = first,
            (None, None) => {}
        }
    }

    /// The first waypoint that it goes to.
    pub fn route(&self) -> Option<EntityId> {
        self.enemy.and_then(|it| it.route).or(self.mover.and_then(|it| it.route))
    }
}

impl Entity {
    /// Whether it is only a wire, a variable or something of a diagram, which has no pose and no icon.
    pub fn is_placeless(&self) -> bool {
        self.components.as_ref().is_some_and(|it| {
            it.present().all(|it| matches!(it, Component::Wire | Component::Variable) || it.diagram().is_some())
        }) && self.forms() == 0
            && self.group.is_none()
    }

    /// Whether it has a wire handle.
    pub fn is_source(&self) -> bool {
        self.components().events().nth(1).is_some() || self.components().waypoint.is_some()
    }

    /// An entity that is nothing but a wire.
    pub fn as_wire(&self) -> Option<Wire> {
        self.components().wire.filter(|_| self.is_placeless())
    }

    pub fn of_wire(source: EntityId, wire: Wire) -> Self {
        Self {
            parent: Some(source),
            components: Components { wire: Some(wire), ..Components::default() }.shared(),
            ..Self::empty()
        }
    }

    pub fn has_action(&self, action: WireAction) -> bool {
        use WireAction::*;
        let own = self.components();
        match action {
            Enable | Disable => true,
            Fire => own.transition.is_some(),
            Go => own.state.is_some(),
            Complete => own.objective.is_some(),
            Play | Stop => own.sequence.is_some(),
            Show | Hide | Teleport => !self.is_placeless(),
            Open | Close | Toggle | Lock | Unlock => own.mover.is_some(),
            Defeat => own.enemy.is_some(),
            Add | Set => own.variable.is_some(),
            Say => own.label.is_some(),
        }
    }

    /// The likeliest first.
    pub fn actions(&self) -> impl Iterator<Item = WireAction> {
        WireAction::ALL.iter().copied().filter(|action| self.has_action(*action))
    }

    /// What its Label says.
    pub fn label_text(&self) -> Option<String> {
        let text = self.components().label.as_ref()?.text.trim();
        Some(if text.is_empty() { self.label() } else { format!("{text:.400}").replace(char::is_control, " ") })
    }

    /// Where an enemy stands, in its own frame. A map has its monsters' origins at the waist.
    pub fn feet(&self, world: &World) -> DVec3 {
        let is_at_waist = self.class().is_some_and(|class| !is_start(class));
        DVec3::NEG_Y * f64::from(is_at_waist) * TO_FEET / world.quake_scale
    }

    /// Turns the way that it travels, which is in its parent's frame and so does not turn with its pose.
    pub fn turn_travel(&mut self, turn: DQuat) {
        if self.components().mover.is_some() && !turn.abs_diff_eq(DQuat::IDENTITY, 1e-12) {
            self.edit_components(|it| {
                it.mover.iter_mut().for_each(|mover| mover.translation = round_lengths(turn * mover.translation))
            });
        }
    }
}

impl Level {
    /// With its id, in the order of the outliner.
    pub fn wires_from(&self, source: EntityId) -> impl Iterator<Item = (EntityId, Wire)> {
        self.children(Some(source)).iter().filter_map(|id| Some((id, self.get(id)?.components().wire?)))
    }

    /// Those that act on an entity or test it.
    pub fn wires_to(&self, target: EntityId) -> impl Iterator<Item = (EntityId, Wire)> {
        let wires = self.holders_of(target).filter_map(|id| Some((id, self.get(id)?.components().wire?)));
        wires.filter(move |(_, wire)| wire.needs(|id| id == target))
    }

    /// The waypoints from `first` on, each once, and the place among them that the last leads back to.
    pub fn route_from(&self, first: Option<EntityId>) -> (Vec<EntityId>, Option<usize>) {
        let (mut stops, mut next) = (indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default(), first);
        while let Some(id) = next.filter(|id| stops.insert(*id)) {
            next = self.get(id).and_then(|it| it.components().waypoint?.next);
        }
        let back_to = next.and_then(|id| stops.get_index_of(&id));
        (stops.into_iter().collect(), back_to)
    }

    /// As [`Entity::label`], with a wire or a part of a diagram in words, and a map's entity by the name that others know it by.
    pub fn title_of(&self, entity: &Entity) -> String {
        entity
            .name
            .is_empty()
            .then(|| self.words_of(entity).or_else(|| short_label(&entity.components().note.as_ref()?.text)))
            .flatten()
            .unwrap_or_else(|| self.name_of(Some(entity.id)))
    }

    pub fn name_of(&self, id: Option<EntityId>) -> String {
        let Some(entity) = id.and_then(|id| self.get(id)) else { return "nothing".into() };
        let keys = entity.components().properties.as_ref().filter(|_| entity.class() == Some(&entity.name));
        match keys.and_then(|it| short_label(&key_text(it.get("targetname")?))) {
            Some(known_as) => format!("{} {known_as}", entity.label()),
            None => entity.label(),
        }
    }

    /// Such as "add 1 to Keys".
    pub fn deed_of(&self, wire: Wire) -> String {
        let (target, value) = (self.name_of(wire.target), format_number(wire.value));
        match wire.action {
            WireAction::Add => format!("add {value} to {target}"),
            WireAction::Set => format!("set {target} to {value}"),
            WireAction::Teleport | WireAction::Go => format!("{} to {target}", wire.action.key()),
            WireAction::Fire
                if let Some(it) = wire.target.and_then(|id| self.find(id)).filter(|it| it.ends().is_some()) =>
            {
                format!("fire {}", self.title_of(it))
            }
            action => format!("{} {target}", action.key()),
        }
    }

    /// Such as "On enter, open Gate, if Keys ≥ 1".
    pub fn sentence(&self, wire: Wire) -> String {
        let delay = (wire.delay > 0.0).then(|| format!("after {} s", format_number(wire.delay)));
        let condition = wire.condition.map(|it| self.clause_of(it));
        let clauses = [
            Some(format!("On {}", wire.on.key())),
            Some(self.deed_of(wire)),
            delay,
            wire.once.then(|| "once".into()),
            condition,
        ];
        Vec::from_iter(clauses.into_iter().flatten()).join(", ")
    }

    /// Why a wire, a teleporter or a part of a diagram can never act, as a sentence that names it.
    pub fn fault_of(&self, entity: &Entity) -> Option<String> {
        if entity.components().teleporter.is_some_and(|it| it.target.is_none()) {
            return Some(format!("The teleporter {} leads to nothing.", self.name_of(Some(entity.id))));
        }
        let Some(wire) = entity.components().wire else { return self.fault_in_diagram(entity) };
        let source = entity.parent.and_then(|id| self.get(id));
        let from = source.map_or("the level".into(), |it| self.name_of(Some(it.id)));
        let cause = match wire.target.and_then(|id| self.get(id)) {
            None => "leads to nothing".into(),
            Some(target) if !target.has_action(wire.action) => {
                format!("does nothing, because {} has no action \"{}\"", self.name_of(wire.target), wire.action.key())
            }
            _ if !source.map_or(Components::NONE, |it| it.components()).has_event(wire.on) => {
                format!("never fires, because {from} has no event \"{}\"", wire.on.key())
            }
            _ if wire.condition.is_some_and(|it| it.variable.is_none()) => {
                "never fires, because it tests no variable".into()
            }
            _ => return None,
        };
        Some(format!("The wire \"{}\" of {from} {cause}.", self.sentence(wire)))
    }
}
