use blockyard_level::{Block, Outcome};

use crate::record::shapes::record::{ShapeRecord, shape_record};

shape_record!(
    /// A box.
    BlockRecord, "a block, as an object with a size", {
    /// Metres, up to 45% of the shortest side.
    #[serde(default, skip_serializing_if = "crate::record::usual::is_default")]
    bevel: f64,
    /// Metres for +X, −X, +Y, −Y, +Z and −Z, each up to 45% of the shortest side.
    #[serde(default, skip_serializing_if = "crate::record::usual::is_default")]
    insets: [f64; 6],
});

impl ShapeRecord for BlockRecord {
    type Shape = Block;

    fn of(&Block { bevel, insets }: &Block, size: [f64; 3], log: Vec<String>) -> Self {
        Self { size, bevel, insets, log }
    }

    fn shape(&self) -> Outcome<Block> {
        Ok(Block { bevel: self.bevel, insets: self.insets })
    }
}
