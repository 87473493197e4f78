//! What an entity can be given besides a shape, one to a file.

pub(crate) mod area;
pub(crate) mod camera;
pub(crate) mod class;
pub(crate) mod data;
pub(crate) mod enemy;
pub(crate) mod flow;
pub(crate) mod game_properties;
pub(crate) mod joint;
pub(crate) mod label;
pub(crate) mod light;
pub(crate) mod machine;
pub(crate) mod measurement;
pub(crate) mod mover;
pub(crate) mod note;
pub(crate) mod player_start;
pub(crate) mod route;
pub(crate) mod scenario;
pub(crate) mod sensors;
pub(crate) mod sequence;
pub(crate) mod variable;
pub(crate) mod waypoint;
pub(crate) mod wire;

pub(crate) mod probe;

use std::sync::Arc;

use crate::Outcome;
use crate::components::data::Data;
use crate::property::definition::Kept;
use crate::property::{Property, Section};

macro_rules! components {
    ($($field:ident: $name:ident = $data:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Component {
            $($name,)*
        }

        /// Few entities have any of these, so they are kept behind one pointer.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Components {
            $(pub $field: Option<$data>,)*
        }

        impl Component {
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$name),*].into_iter()
            }

            /// Its key in the level file, which is also the path of the switch that adds and removes it.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$name => <$data>::KEY,)* }
            }

            pub const fn label(self) -> &'static str {
                match self { $(Self::$name => <$data>::LABEL,)* }
            }
        }

        impl Components {
            pub const NONE: &'static Self = &Self { $($field: None,)* };

            pub fn has(&self, component: Component) -> bool {
                match component { $(Component::$name => self.$field.is_some(),)* }
            }

            /// Adds a component with its usual values, or removes it.
            pub fn set(&mut self, component: Component, on: bool) {
                match component { $(Component::$name => self.$field = on.then(Default::default),)* }
            }

            /// Takes from `other` each component that it lacks, and says how many that was.
pub(crate) fn fill_from(&mut self, other: &Self) -> usize {
                let before = self.present().count();
                $(self.$field = self.$field.take().or_else(|| Clone::clone(&other.$field));)*
                self.present().count() - before
            }

            /// Mirrors them along one of their entity's axes.
            pub fn flip(&mut self, axis: usize) {
                $(self.$field.iter_mut().for_each(|it| it.flip(axis));)*
            }

            pub(crate) fn check(&self) -> Outcome {
                $(self.$field.iter().try_for_each(Data::check)?;)*
                Ok(())
            }

            pub(crate) fn file_bytes(&self) -> u64 {
                [$(self.$field.as_ref().map_or(0, Data::file_bytes)),*].into_iter().sum()
            }

            /// Those of every component, for a record that may have some.
            pub(crate) fn properties<T>(
                get: impl Fn(&T) -> Option<&Self> + Kept,
                put: impl Fn(&mut T, Self) + Kept,
            ) -> Vec<Property<T>> {
                let mut all = Vec::new();
                $(all.extend(<$data>::properties().into_iter().map(|property| {
                    property.shown_in(Section::Component(<$data>::KEY)).within(
                        move |record| Clone::clone(&get(record)?.$field),
                        move |record, new, _| {
                            put(record, Self { $field: Some(new), ..get(record).cloned().unwrap_or_default() })
                        },
                    )
                }));)*
                all
            }
        }
    };
}

components! {
    light: Light = light::Light,
    camera: Camera = camera::Camera,
    player_start: PlayerStart = player_start::PlayerStart,
    probe: Probe = probe::Probe,
    joint: Joint = joint::Joint,
    area: Area = area::Area,
    measurement: Measurement = measurement::Measurement,
    note: Note = note::Note,
    route: Route = route::KeptRoute,
    stop: Stop = route::Stop,
    button: Button = sensors::Button,
    mover: Mover = mover::Mover,
    pickup: Pickup = sensors::Pickup,
    checkpoint: Checkpoint = sensors::Checkpoint,
    hazard: Hazard = sensors::Hazard,
    teleporter: Teleporter = sensors::Teleporter,
    ladder: Ladder = sensors::Ladder,
    launcher: Launcher = sensors::Launcher,
    trigger: Trigger = sensors::Trigger,
    enemy: Enemy = enemy::Enemy,
    waypoint: Waypoint = waypoint::Waypoint,
    variable: Variable = variable::Variable,
    label: Label = label::Label,
    wire: Wire = wire::Wire,
    machine: Machine = machine::Machine,
    state: State = machine::State,
    transition: Transition = machine::Transition,
    flow: Flow = flow::Flow,
    objective: Objective = flow::Objective,
    link: Link = flow::FlowLink,
    scenario: Scenario = scenario::Scenario,
    lifeline: Lifeline = scenario::Lifeline,
    message: Message = scenario::Message,
    fragment: Fragment = scenario::Fragment,
    sequence: Sequence = sequence::Sequence,
    track: Track = sequence::Track,
    clip: Clip = sequence::Clip,
    class: Class = class::ClassName,
properties: Properties = game_properties::Properties,

}

impl Components {
    pub fn present(&self) -> impl Iterator<Item = Component> {
        Component::all().filter(|component| self.has(*component))
    }

    /// As an entity holds them.
    pub fn shared(self) -> Option<Arc<Self>> {
        (self != *Self::NONE).then(|| Arc::new(self))
    }
}
