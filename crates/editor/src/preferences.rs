use serde::{Deserialize, Serialize};

use crate::{Brush, Keymap};

/// What a click on a solid selects, and what a drag on it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SelectionMode {
    #[default]
    Auto,
    Object,
    Face,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// No shadows, ambient occlusion or multisampling.
    Fast,
    #[default]
    Full,
}

/// The user's choices that outlast a level. None of them is an undo entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Metres. A level in other units has a step of those in its place.
    pub grid: f64,
    /// How many the viewport is split into: one, two or four.
    pub views: usize,
    pub snap: bool,
    pub local_axes: bool,
    pub selection_mode: SelectionMode,
    pub history_limit: usize,
    pub quality: Quality,
    /// Whether a moving view is drawn with fewer pixels where the device would not keep up.
    pub adapts: bool,
    /// `None` follows the system.
    pub is_light: Option<bool>,
    pub brush: Brush,
    pub godot_suffixes: bool,
    /// For importing Quake maps.
    pub units_per_metre: u32,
    /// Of notes and replies.
    pub author: String,
    pub keymap: Keymap,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            grid: 0.25,
            views: 1,
            snap: true,
            local_axes: false,
            selection_mode: SelectionMode::Auto,
            history_limit: Self::HISTORY_LIMITS[0],
            quality: Quality::Full,
            adapts: true,
            is_light: None,
            brush: Brush::default(),
            godot_suffixes: false,
            units_per_metre: 32,
            author: String::new(),
            keymap: Keymap::default(),
        }
    }
}

impl Preferences {
    /// The least and the most.
    pub const HISTORY_LIMITS: [usize; 2] = [64, 4096];
    /// Half of the finest step is still a whole number of micrometres.
    pub(crate) const GRID_LIMITS: [f64; 2] = [1.0 / 32.0, 64.0];

    pub(crate) fn within_limits(self) -> Self {
        let [finest, coarsest] = Self::GRID_LIMITS;
        let [least, most] = Self::HISTORY_LIMITS;
        Self {
            grid: self.grid.max(finest).min(coarsest),
            history_limit: self.history_limit.clamp(least, most),
            views: if matches!(self.views, 2 | 4) { self.views } else { 1 },
            brush: self.brush.within_limits(),
            ..self
        }
    }
}
