//! One run of a level, a fixed step at a time.

mod acting;
mod sensing;

use std::collections::BTreeSet;

use blockyard_geometry::{Body, Ray, Scene};
use blockyard_level::{Components, Condition, EntityId, IdSet, Level, Pose, Viewpoint, WireAction};
use glam::{DVec2, DVec3};

use crate::circuit::Circuit;
use crate::enemies::Patrols;
use crate::flows::Flows;
use crate::machines::Machines;
use crate::movers::Movers;
use crate::player::{EYES, Player};
use crate::sensors::Sensors;
use crate::sequences::Sequences;
use crate::spawn::{distance_to_floor, free_feet, out_of_the_ground};
use crate::stage::Stage;
use crate::{Controls, Diary, Entry, Happening, Input, STEP, Start, Trail};

/// Metres below everything at which the player has fallen off the world.
const ABYSS: f64 = 25.0;
/// Steps between filings of what has moved, which keep searches quick.
const SETTLING: u64 = 240;

pub struct Runtime {
    stage: Stage,
    player: Player,
    movers: Movers,
    patrols: Patrols,
    sensors: Sensors,
    circuit: Circuit,
    machines: Machines,
    flows: Flows,
    sequences: Sequences,
    diary: Diary,
    /// With the feet for its eye.
    spawn: Viewpoint,
    lowest: f64,
    has_floor: bool,
    controls: Controls,
    /// What was asked for since the last step, however briefly.
    wants_jump: bool,
    wants_use: bool,
    click: Option<Ray>,
    noticed: Noticed,
    defeated: IdSet,
    /// What is being said, and the time when it ends.
    caption: Option<(String, f64)>,
    trail: Trail,
    steps: u64,
    /// Time that has passed and is less than a step.
    owed: f64,
}

/// What had noticed the player at the last step.
#[derive(Default)]
struct Noticed {
    touched: BTreeSet<EntityId>,
    approached: BTreeSet<EntityId>,
    seen_by: BTreeSet<EntityId>,
    /// The lift that they stand on, and for how many steps.
    ridden: Option<(EntityId, u32)>,
    usable: Option<EntityId>,
}

impl Runtime {
    /// Takes its own copy of the level and its scene.
    pub fn new(level: &Level, scene: &Scene, start: Start) -> Self {
        let metrics = level.world().player;
        let wanted = match start {
            Start::Feet(viewpoint) => viewpoint,
            Start::Eyes(viewpoint) => {
                // An eye just over a floor stands on that floor, and not in the room under it.
                let floor = distance_to_floor(scene, viewpoint.eye).unwrap_or(f64::INFINITY);
                Viewpoint { eye: viewpoint.eye - DVec3::Y * floor.min(metrics.height * EYES), ..viewpoint }
            }
        };
        let spawn = Viewpoint { eye: out_of_the_ground(scene, wanted.eye), ..wanted };
        let mut runtime = Self {
            stage: Stage::new(level, scene),
            player: Player::new(metrics, spawn, 0.0),
            movers: Movers::default(),
            patrols: Patrols::default(),
            sensors: Sensors::default(),
            circuit: Circuit::default(),
            machines: Machines::default(),
            flows: Flows::default(),
            sequences: Sequences::default(),
            diary: Diary::default(),
            spawn,
            lowest: scene.bounds().map_or(spawn.eye.y, |bounds| bounds.min.y.min(spawn.eye.y)) - ABYSS,
            has_floor: false,
            controls: Controls::default(),
            wants_jump: false,
            wants_use: false,
            click: None,
            noticed: Noticed::default(),
            defeated: IdSet::default(),
            caption: None,
            trail: Trail::default(),
            steps: 0,
            owed: 0.0,
        };
        if scene.logic().len() > 0 {
            runtime.set_up(level);
        }
        runtime.put_player(spawn);
        runtime.run_wires();
        runtime.stage.begin_step();
        runtime.has_floor = distance_to_floor(runtime.stage.scene(), runtime.player.bounds().centre()).is_some();
        runtime
    }

    fn set_up(&mut self, level: &Level) {
        let is_source = |id| level.wires_from(id).next().is_some();
        let all = Vec::from_iter(level.walk().filter(|it| it.components().has_logic() || is_source(it.id)));
        for entity in &all {
            self.circuit.add(level, entity);
            self.machines.add(entity);
            self.sequences.add(level, entity);
            self.flows.add(level, entity, &mut self.circuit);
            entity.components().mover.into_iter().for_each(|mover| self.movers.add(&mut self.stage, entity.id, mover));
        }
        for entity in all {
            self.sensors.add(&self.stage, &self.movers, entity.id);
            if let Some(enemy) = entity.components().enemy {
                self.patrols.add(&self.stage, entity, enemy);
                self.stage.set_hidden(entity.id, enemy.waits);
            }
        }
        self.sensors.settle();
        self.stage.obstacles.settle();
    }

    /// At a spot that has the feet for its eye, or as near as there is room.
    fn put_player(&mut self, spot: Viewpoint) {
        let metrics = self.player.walker.metrics;
        let eye = free_feet(&mut self.stage.obstacles, &metrics, spot.eye);
        self.player = Player::new(metrics, Viewpoint { eye, ..spot }, self.player.walked);
    }

    pub fn set_controls(&mut self, controls: Controls) {
        self.wants_jump |= controls.jump;
        self.wants_use |= controls.uses && !self.controls.uses;
        self.controls = controls;
    }

    /// Radians to the right and down.
    pub fn turn(&mut self, by: DVec2) {
        self.player.turn(by);
    }

    /// Defeats the enemy on a ray, or else uses what is in reach. With no ray, it goes where the player looks.
    pub fn click(&mut self, ray: Option<Ray>) {
        self.click = ray.or(Some(self.player.look()));
    }

    pub fn advance(&mut self, seconds: f64) {
        self.owed += seconds;
        // The slack keeps rounding from putting a step off until the next frame.
        while self.owed >= STEP - 1e-9 {
            self.owed -= STEP;
            self.step();
        }
        self.stage.draw_at(self.share());
    }

    /// One step.
    pub fn take(&mut self, Input { controls, turn, clicks }: Input) {
        self.turn(turn);
        if clicks {
            self.click(None);
        }
        self.set_controls(controls);
        self.advance(STEP);
    }

    fn share(&self) -> f64 {
        (self.owed / STEP).clamp(0.0, 1.0)
    }

    fn step(&mut self) {
        self.steps += 1;
        self.stage.begin_step();
        self.player.begin_step();
        let from = self.player.walker.feet;
        self.movers.step(&mut self.stage, &mut self.player, &mut self.circuit);
        self.sequences.step(&mut self.stage, &mut self.player, &mut self.circuit);
        self.patrols.step(&mut self.stage, &self.circuit);
        self.sensors.follow(&self.stage, &self.movers);
        let controls = Controls { jump: self.controls.jump | std::mem::take(&mut self.wants_jump), ..self.controls };
        // Nobody can steer while a camera has the view.
        let controls = self.camera().map_or(controls, |_| Controls::default());
        let ladders = self.noticed.touched.iter().filter(|id| self.stage.components(**id).ladder.is_some());
        let ladder = ladders.map(|id| self.sensors.bounds(&self.stage, *id)).reduce(|a, b| a.union(b));
        self.player.walk(&mut self.stage.obstacles, controls, ladder);
        self.sense(from);
        self.run_wires();
        if self.player.walker.feet.y < self.lowest {
            self.put_player(self.spawn);
        }
        self.trail.follow(self.feet(), self.is_grounded(), self.time());
        if self.is_grounded() {
            self.diary.stand(self.time(), self.feet(), controls.run);
        }
        if self.steps.is_multiple_of(SETTLING) {
            self.sensors.settle();
            self.stage.obstacles.settle();
        }
    }

    /// Does an action from outside, as a wire would. `value` is for `set` and `add`.
    pub fn fire(&mut self, target: EntityId, action: WireAction, value: f64) {
        self.act(target, action, value);
        self.run_wires();
    }

    /// Whether time passing would change nothing but the clock.
    pub fn is_at_rest(&self) -> bool {
        let Controls { heading, crouch, jump, .. } = self.controls;
        let is_asked = heading != DVec2::ZERO || jump || self.wants_jump || self.wants_use || self.click.is_some();
        self.player.is_at_rest() && crouch == self.player.walker.is_crouched && !is_asked && !self.is_busy()
    }

    /// Whether anything but the player is under way.
    pub fn is_busy(&self) -> bool {
        let has_diagrams_due = || self.machines.are_busy(&self.circuit) || self.flows.are_busy(&self.circuit);
        self.movers.are_busy()
            || self.sequences.are_busy()
            || self.patrols.are_busy(&self.stage)
            || self.circuit.is_waiting()
            || has_diagrams_due()
    }

    /// Whether there is anything under the start to land on.
    pub fn has_floor(&self) -> bool {
        self.has_floor
    }

    pub fn feet(&self) -> DVec3 {
        self.player.walker.feet
    }

    pub fn is_grounded(&self) -> bool {
        self.player.walker.is_grounded
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// Between the last two steps, so that motion is smooth at any frame rate.
    pub fn viewpoint(&self) -> Viewpoint {
        self.player.viewpoint(self.share())
    }

    /// The player's, unless a camera has the view.
    pub fn shown_viewpoint(&self) -> Viewpoint {
        self.camera().map_or_else(
            || self.viewpoint(),
            |id| Viewpoint::from_pose(self.drawn(id).and_then(|it| it.0).unwrap_or_else(|| self.world_pose(id)), 1.0),
        )
    }

    /// The camera that a sequence has given the view to.
    pub fn camera(&self) -> Option<EntityId> {
        self.sequences.camera(&self.circuit)
    }

    /// Seconds into a sequence that is playing.
    pub fn time_in(&self, sequence: EntityId) -> Option<f64> {
        self.sequences.time_of(sequence)
    }

    /// As sequences have left them.
    pub fn components(&self, id: EntityId) -> &Components {
        self.stage.components(id)
    }

    /// Seconds.
    pub fn time(&self) -> f64 {
        self.steps as f64 / STEP.recip()
    }

    /// Metres.
    pub fn walked(&self) -> f64 {
        self.player.walked
    }

    pub fn world_pose(&self, id: EntityId) -> Pose {
        self.stage.world_pose(id)
    }

    /// The bodies that are present, where they now are.
    pub fn scene(&self) -> &Scene {
        self.stage.scene()
    }

    /// An entity's body as it is drawn, with its pose in the world if it has moved. `None` while it is absent.
    pub fn drawn(&self, id: EntityId) -> Option<(Option<Pose>, &Body)> {
        self.stage.drawn(id)
    }

    pub fn is_enabled(&self, id: EntityId) -> bool {
        self.circuit.is_enabled(id)
    }

    pub fn is_hidden(&self, id: EntityId) -> bool {
        self.stage.is_hidden(id)
    }

    pub fn is_touching(&self, id: EntityId) -> bool {
        self.noticed.touched.contains(&id)
    }

    /// Whether a mover is open, or on its way there.
    pub fn is_opening(&self, id: EntityId) -> bool {
        self.movers.get(id).is_some_and(|it| it.is_opening())
    }

    pub fn is_locked(&self, id: EntityId) -> bool {
        self.movers.get(id).is_some_and(|it| it.mover.locked)
    }

    /// Whether a step of a flow has begun and been completed.
    pub fn is_done(&self, id: EntityId) -> bool {
        self.flows.is_done(id)
    }

    pub fn holds(&self, condition: Option<Condition>) -> bool {
        self.circuit.holds(condition)
    }

    /// The states that are active, and then the steps of flows that have begun and are not done.
    pub fn active(&self) -> impl Iterator<Item = EntityId> {
        self.machines.active().chain(self.flows.begun())
    }

    pub fn diary(&self) -> &Diary {
        &self.diary
    }

    /// Those that the diary has gained since this was last called.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.diary.entries)
    }

    /// The entities that may be drawn differently since this was last called.
    pub fn take_changed(&mut self) -> IdSet {
        std::mem::take(&mut self.stage.changed)
    }

    /// In the order of their ids.
    pub fn variables(&self) -> impl Iterator<Item = (EntityId, f64)> {
        self.circuit.values.iter().map(|(id, value)| (*id, *value))
    }

    /// The latest thousand, the oldest first.
    pub fn journal(&self) -> impl DoubleEndedIterator<Item = Happening> + ExactSizeIterator {
        self.circuit.journal.iter().copied()
    }

    /// A sentence for each wire that cannot act, or was stopped.
    pub fn faults(&self) -> &[String] {
        &self.circuit.faults
    }

    pub fn caption(&self) -> Option<&str> {
        self.caption.as_ref().filter(|(_, end)| self.time() < *end).map(|(text, _)| &**text)
    }

    /// What would be used right now.
    pub fn usable(&self) -> Option<EntityId> {
        self.noticed.usable
    }
}
