//! What keys and textures mean in the games that read Quake's maps. Import, export and the editor must agree on it.

mod following;
mod keys;
mod lights;
mod logic;
mod movers;
mod nature;
mod pictures;
mod textures;
mod units;

pub use following::{flip_direction, live_keys, obey_keys, stored_keys};
pub use keys::{Keys, TO_FEET, facing, facing_along, is_start, key_number, key_numbers, key_text};
pub use lights::{Shine, shine_of, sun_of_world, write_sun};
pub use logic::{GRAVITY, Implied, firing_event};
pub use movers::{GOLD_KEY, SILVER_KEY, TOGGLES, brush_bounds, mover_of, write_mover};
pub use nature::{Nature, ToolKind, seals};
pub use pictures::{Picture, Supplied, supply_pictures};
pub use textures::{Contents, MapTexture, Surface, is_folder_of_quake_2};
pub(crate) use units::SCALES;
pub use units::{check_scale, paraxial_axes, to_metres, to_units};
