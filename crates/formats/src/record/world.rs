use crate::record::sparse::Written as _;
use blockyard_level::{Player, Sky, Sun, Units, World};

use crate::json_style::to_json;
use crate::record::sparse::{named_record, sparse_record};

named_record!(UnitsRecord for Units { Metres, Centimetres, Quake, Source, Unreal });

sparse_record!(
    /// World Settings.
    WorldRecord for World {
        sun: SunRecord,
        sky: SkyRecord,
        /// From 0 for clear air to 1.
        fog: f64,
        /// Stops, from -6 to 6.
        exposure: f64,
        /// The id of an entity that has a camera.
        startup_camera: u64,
        player: PlayerRecord,
        /// A way out to the void is a problem.
        sealed: bool,
        /// What the editor shows lengths in. The file is always in metres.
        units: UnitsRecord,
        /// Quake units to the metre, from 1 to 1,000.
        quake_scale: f64,
    }
);

sparse_record!(
    SunRecord for Sun {
        /// Degrees clockwise from −Z, as seen from above.
        azimuth: f64,
        /// Degrees above the horizon.
        elevation: f64,
        colour: String,
        strength: f64,
    }
);

sparse_record!(
    SkyRecord for Sky {
        /// Overhead.
        colour: String,
        /// Also the colour of the fog, and of the light in the shade.
        horizon: String,
        strength: f64,
    }
);

sparse_record!(
    /// In metres, seconds and degrees.
    PlayerRecord for Player {
        height: f64,
        crouched_height: f64,
        radius: f64,
        step: f64,
        jump: f64,
        gravity: f64,
        slope: f64,
        walk_speed: f64,
        run_speed: f64,
    }
);

/// `None` while every setting has its usual value.
pub(crate) fn world_json(world: &World) -> Option<String> {
    (*world != World::default()).then(|| to_json(&world.write()))
}

/// An error gives the line within `json`, and the cause.
pub(crate) fn read_world(json: &str) -> Result<World, (usize, String)> {
    World::read(super::parse::parse(json, "world")?).map_err(|cause| (1, cause.0))
}
