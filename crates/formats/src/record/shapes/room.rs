use blockyard_level::{Outcome, Room};

use crate::record::shapes::record::{ShapeRecord, shape_record};
use crate::record::usual::unless;

shape_record!(
    /// Four walls, a floor and a ceiling, all inside the box.
    RoomRecord, "a room, as an object with a size", {
    /// The thickness in metres, 0.25 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<f64>,
    #[serde(default = "crate::record::usual::yes", skip_serializing_if = "crate::record::usual::is_true")]
    floor: bool,
    #[serde(default = "crate::record::usual::yes", skip_serializing_if = "crate::record::usual::is_true")]
    ceiling: bool,
});

impl ShapeRecord for RoomRecord {
    type Shape = Room;

    fn of(&Room { wall, floor, ceiling }: &Room, size: [f64; 3], log: Vec<String>) -> Self {
        Self { size, wall: unless(Room::USUAL.wall, wall), floor, ceiling, log }
    }

    fn shape(&self) -> Outcome<Room> {
        Ok(Room { wall: self.wall.unwrap_or(Room::USUAL.wall), floor: self.floor, ceiling: self.ceiling })
    }
}
