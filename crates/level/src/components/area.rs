use crate::components::data::Data;
use crate::file_size::KEY_BYTES;

/// Makes a solid a named place, which is neither drawn nor in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area;

impl Data for Area {
    const KEY: &str = "area";
    const LABEL: &str = "Area";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES
    }
}
