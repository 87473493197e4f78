//! What each action does.

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, Viewpoint, WireAction, WireEvent};

use super::Runtime;
use crate::enemies::stand;

/// That a caption stays, and for each of its letters.
const CAPTION_SECONDS: [f64; 2] = [2.5, 0.04];

impl Runtime {
    pub(super) fn run_wires(&mut self) {
        self.circuit.begin(self.steps);
        self.drain_wires();
        // Machines and flows see the variables as the wires have left them.
        self.machines.step(&self.stage.level, self.steps, &mut self.circuit);
        self.flows.step(&self.stage.level, &mut self.circuit);
        self.drain_wires();
        self.diary.write(self.time(), self.feet(), self.circuit.facts.drain(..));
    }

    fn drain_wires(&mut self) {
        while let Some(wire) = self.circuit.next(&self.stage.level) {
            wire.target.into_iter().for_each(|target| self.act(target, wire.action, wire.value));
        }
    }

    pub(super) fn act(&mut self, target: EntityId, action: WireAction, value: f64) {
        use WireAction::*;
        match action {
            Show if self.defeated.contains(&target) => {}
            Show => self.show(target),
            Hide => _ = self.stage.set_hidden(target, true),
            Enable | Disable => self.set_enabled(target, action == Enable),
            Teleport => self.teleport(target),
            _ if !self.circuit.is_enabled(target) => {}
            Open | Close | Toggle | Lock | Unlock => {
                self.movers.act(target, action, self.player.walker.feet, &self.stage, &mut self.circuit)
            }
            Set => self.circuit.set_value(target, |_| value),
            Add => self.circuit.set_value(target, |old| old + value),
            Defeat => self.defeat(target),
            Fire => self.machines.fire(&self.stage.level, target, self.steps, &mut self.circuit),
            Go => self.machines.go(&self.stage.level, target, self.steps, &mut self.circuit),
            Complete => self.flows.complete(target, &mut self.circuit),
            Play | Stop => self.sequences.set_playing(target, action == Play),
            Say => {
                let ([least, per_letter], time) = (CAPTION_SECONDS, self.time());
                let text = self.stage.level.get(target).and_then(|it| it.label_text());
                self.caption = text
                    .map(|text| (text.chars().count() as f64, text))
                    .map(|(letters, text)| (text, time + least + per_letter * letters));
            }
        }
    }

    /// What appears around the player puts them out.
    fn show(&mut self, target: EntityId) {
        let (figure, to_centre) = self.player.walker.figure();
        if self.stage.set_hidden(target, false) && self.stage.obstacles.block(self.feet() + to_centre, figure) {
            self.put_player(Viewpoint { eye: self.feet(), ..self.player.viewpoint(1.0) });
        }
    }

    fn defeat(&mut self, target: EntityId) {
        if self.stage.components(target).enemy.is_some() && self.defeated.insert(target) {
            self.stage.set_hidden(target, true);
            self.patrols.end(target);
            self.circuit.raise(target, WireEvent::Die);
        }
    }

    /// A teleporter that comes on takes the enemies that stand in it, as a map's ambushes expect.
    fn set_enabled(&mut self, target: EntityId, on: bool) {
        self.stage.changed.insert(target);
        let has_come_on = self.circuit.set_enabled(target, on) && on;
        let Some(destination) =
            self.stage.components(target).teleporter.and_then(|it| it.target).filter(|_| has_come_on)
        else {
            return;
        };
        for id in self.sensors.near(&self.stage, self.sensors.bounds(&self.stage, target)) {
            let figure =
                self.stage.body(id).filter(|_| self.stage.components(id).enemy.is_some()).map(|it| it.bounds());
            if figure.is_some_and(|figure: Bounds| figure.overlaps(self.sensors.bounds(&self.stage, target))) {
                let (feet, turn) =
                    (self.stage.standing_place(destination), self.stage.world_pose(destination).rotation);
                stand(&mut self.stage, id, feet, turn);
                self.patrols.end(id);
            }
        }
        self.sensors.follow(&self.stage, &self.movers);
    }

    /// The player faces as the entity does. A teleporter that they arrive in does not send them on.
    pub(super) fn teleport(&mut self, target: EntityId) {
        let facing = Viewpoint::from_pose(self.stage.world_pose(target), 1.0);
        self.put_player(Viewpoint { eye: self.stage.standing_place(target), pitch: 0.0, ..facing });
        for id in self.sensors.near(&self.stage, self.player.bounds()) {
            let (feet, size) = (self.feet(), self.player.size());
            if self.stage.components(id).teleporter.is_some()
                && self.sensors.is_touched(&mut self.stage, id, feet, size)
            {
                self.noticed.touched.insert(id);
            }
        }
    }
}
