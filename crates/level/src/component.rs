//! What an entity can be given besides a shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use crate::more::More;
use crate::{Colour, Entity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Component {
    Light,
    Camera,
    PlayerStart,
    Probe,
    Joint,
    Properties,
}

/// It shines from the entity's origin, and a spot toward −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub kind: LightKind,
    pub colour: Colour,
    /// One is about as bright, a metre away, as the sun.
    pub intensity: f64,
    /// Metres at which it has faded to nothing.
    pub range: f64,
    /// Degrees across a spot's cone.
    pub angle: f64,
    #[doc(hidden)]
    pub _more: More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightKind {
    Point,
    Spot,
}

/// It looks toward −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees from the bottom of the picture to the top.
    pub field_of_view: f64,
    #[doc(hidden)]
    pub _more: More,
}

/// Captures its surroundings for the glossy surfaces near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub radius: f64,
    pub update: ProbeUpdate,
    #[doc(hidden)]
    pub _more: More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeUpdate {
    Once,
    OnChange,
    EveryFrame,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joint {
    /// What the entity turns about, in its own frame.
    pub pivot: DVec3,
    #[doc(hidden)]
    pub _more: More,
}

/// Few entities have any of these, so they are kept behind one pointer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Components {
    pub light: Option<Light>,
    pub camera: Option<Camera>,
    /// The entity's origin is at the player's feet, facing −Z.
    pub player_start: bool,
    pub probe: Option<Probe>,
    pub joint: Option<Joint>,
    /// Free keys and values for the game.
    pub properties: Option<BTreeMap<String, String>>,
    #[doc(hidden)]
    pub _more: More,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Point,
            colour: Colour([255, 230, 196]),
            intensity: 8.0,
            range: 10.0,
            angle: 60.0,
            _more: More,
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { field_of_view: 70.0, _more: More }
    }
}

impl Default for Probe {
    fn default() -> Self {
        Self { radius: 8.0, update: ProbeUpdate::OnChange, _more: More }
    }
}

impl Component {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Light, Self::Camera, Self::PlayerStart, Self::Probe, Self::Joint, Self::Properties].into_iter()
    }

    /// Its key in the level file, which is also the path of the switch that adds and removes it.
    pub const fn key(self) -> &'static str {
        ["light", "camera", "player_start", "probe", "joint", "properties"][self as usize]
    }

    pub const fn label(self) -> &'static str {
        ["Light", "Camera", "Player Start", "Reflection Probe", "Joint", "Properties"][self as usize]
    }
}

impl Components {
    const NONE: &'static Self = &Self {
        light: None,
        camera: None,
        player_start: false,
        probe: None,
        joint: None,
        properties: None,
        _more: More,
    };

    pub fn has(&self, component: Component) -> bool {
        match component {
            Component::Light => self.light.is_some(),
            Component::Camera => self.camera.is_some(),
            Component::PlayerStart => self.player_start,
            Component::Probe => self.probe.is_some(),
            Component::Joint => self.joint.is_some(),
            Component::Properties => self.properties.is_some(),
        }
    }

    pub fn present(&self) -> impl Iterator<Item = Component> {
        Component::all().filter(|component| self.has(*component))
    }

    /// Adds a component with its usual values, or removes it.
    pub fn set(&mut self, component: Component, on: bool) {
        match component {
            Component::Light => self.light = on.then(Light::default),
            Component::Camera => self.camera = on.then(Camera::default),
            Component::PlayerStart => self.player_start = on,
            Component::Probe => self.probe = on.then(Probe::default),
            Component::Joint => self.joint = on.then(Joint::default),
            Component::Properties => self.properties = on.then(BTreeMap::new),
        }
    }

    /// As an entity holds them.
    pub fn shared(self) -> Option<Arc<Self>> {
        (self != *Self::NONE).then(|| Arc::new(self))
    }
}

impl Entity {
    pub fn components(&self) -> &Components {
        self.components.as_deref().unwrap_or(Components::NONE)
    }

    pub fn edit_components<T>(&mut self, edit: impl FnOnce(&mut Components) -> T) -> T {
        let mut components = self.components.take().map_or_else(Components::default, Arc::unwrap_or_clone);
        let value = edit(&mut components);
        self.components = components.shared();
        value
    }
}
