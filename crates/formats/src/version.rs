/// The version of the level file, which stored levels share.
pub const VERSION: u32 = 2;
