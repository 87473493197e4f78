//! What an entity can be given besides a shape, one to a file.

pub(crate) mod area;
pub(crate) mod camera;
pub(crate) mod class;
pub(crate) mod data;
pub(crate) mod game_properties;
pub(crate) mod joint;
pub(crate) mod light;
pub(crate) mod measurement;
pub(crate) mod player_start;
#[cfg(test)]
mod pointer;
pub(crate) mod probe;

use std::sync::Arc;

use crate::Outcome;
use crate::components::data::Data;
use crate::property::definition::Kept;
use crate::property::{Property, Section};

macro_rules! components {
    ($($(#[$only:meta])* $field:ident: $name:ident = $data:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Component {
            $($(#[$only])* $name,)*
        }

        /// Few entities have any of these, so they are kept behind one pointer.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Components {
            $($(#[$only])* pub $field: Option<$data>,)*
        }

        impl Component {
            pub fn all() -> impl Iterator<Item = Self> {
                [$($(#[$only])* Self::$name),*].into_iter()
            }

            /// Its key in the level file, which is also the path of the switch that adds and removes it.
            pub const fn key(self) -> &'static str {
                match self { $($(#[$only])* Self::$name => <$data>::KEY,)* }
            }

            pub const fn label(self) -> &'static str {
                match self { $($(#[$only])* Self::$name => <$data>::LABEL,)* }
            }
        }

        impl Components {
            pub(crate) const NONE: &'static Self = &Self { $($(#[$only])* $field: None,)* };

            pub fn has(&self, component: Component) -> bool {
                match component { $($(#[$only])* Component::$name => self.$field.is_some(),)* }
            }

            /// Adds a component with its usual values, or removes it.
            pub fn set(&mut self, component: Component, on: bool) {
                match component { $($(#[$only])* Component::$name => self.$field = on.then(Default::default),)* }
            }

            /// Mirrors them along one of their entity's axes.
            pub fn flip(&mut self, axis: usize) {
                $($(#[$only])* self.$field.iter_mut().for_each(|it| it.flip(axis));)*
            }

            pub(crate) fn check(&self) -> Outcome {
                $($(#[$only])* self.$field.iter().try_for_each(Data::check)?;)*
                Ok(())
            }

            pub(crate) fn file_bytes(&self) -> u64 {
                [$($(#[$only])* self.$field.as_ref().map_or(0, Data::file_bytes)),*].into_iter().sum()
            }

            /// Those of every component, for a record that may have some.
            pub(crate) fn properties<T>(
                get: impl Fn(&T) -> Option<&Self> + Kept,
                put: impl Fn(&mut T, Self) + Kept,
            ) -> Vec<Property<T>> {
                let mut all = Vec::new();
                $($(#[$only])* all.extend(<$data>::properties().into_iter().map(|property| {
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
    class: Class = class::ClassName,
properties: Properties = game_properties::Properties,
    #[cfg(test)]
    pointer: Pointer = pointer::Pointer,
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
