//! Drops and jumps, found by flying the player's body through the cells.

use glam::IVec2;

use crate::walkable::edges::{Link, Surroundings, Way};
use crate::walkable::grid::{REACH, footprint};

/// The shares of the player's speed and jump that are counted on, because the cells are coarse.
const SURE_SPEED: f64 = 0.94;
const SURE_JUMP: f64 = 0.985;
const LONGEST_FLIGHT: usize = 400;

/// The room for the whole body at one place, in layers.
#[derive(Clone, Copy)]
struct Room {
    floor: i32,
    ceiling: i32,
    is_firm: bool,
}

pub(crate) struct Leaper<'a> {
    around: &'a Surroundings<'a>,
    from: IVec2,
    way: IVec2,
    /// The latest that was found at each step along the way.
    rooms: Vec<Option<Room>>,
}

impl<'a> Leaper<'a> {
    /// Cells.
    pub(crate) const FARTHEST: i32 = 56;

    pub(crate) fn new(around: &'a Surroundings<'a>) -> Self {
        Self { around, from: IVec2::ZERO, way: IVec2::ZERO, rooms: Vec::new() }
    }

    /// For feet at this layer. Its floor is higher where something is in the way.
    fn room(&mut self, step: i32, feet: i32) -> Room {
        let head = feet + self.around.grid.standing;
        if let Some(known) = self.rooms[step as usize].filter(|it| it.floor <= feet && head <= it.ceiling) {
            return known;
        }
        let mut room = Room { floor: i32::MIN, ceiling: i32::MAX, is_firm: false };
        for space in footprint().map(|offset| self.around.space_at(self.from + self.way * step + offset, head - 1)) {
            room.is_firm = if space.floor > room.floor {
                space.is_firm()
            } else {
                room.is_firm || (space.floor == room.floor && space.is_firm())
            };
            (room.floor, room.ceiling) = (room.floor.max(space.floor), room.ceiling.min(space.ceiling));
        }
        *self.rooms[step as usize].insert(room)
    }

    /// Adds a link to each floor that can be reached in a straight line. A launcher gives a `thrust` upward, in metres a second.
    pub(crate) fn leap(&mut self, from: IVec2, floor: i32, way: IVec2, thrust: f64, links: &mut Vec<Link>) {
        let (around, grid, player) = (self.around, self.around.grid, self.around.grid.player);
        let rise = if thrust > 0.0 { thrust } else { (2.0 * player.gravity * player.jump * SURE_JUMP).sqrt() };
        let peak = floor + (rise * rise / (2.0 * player.gravity) / grid.layer) as i32;
        let (stride, mut before) = (way.as_dvec2().length() * grid.cell, Vec::new());
        (self.from, self.way) = (from, way);
        self.rooms.clear();
        self.rooms.resize(Self::FARTHEST as usize + 1, None);
        for step in REACH + 1..=Self::FARTHEST {
            if around.space_at(from + way * step, floor - grid.standing).floor > peak {
                return;
            }
            let floors = Vec::from_iter(around.floors(from + way * step).map(|(_, floor)| floor));
            for &landing in floors
                .iter()
                .filter(|it| **it <= peak && before.iter().all(|old: &i32| (old - **it).abs() > grid.climb))
            {
                let fall = (2.0 * f64::from(floor - landing).max(0.0) * grid.layer / player.gravity).sqrt();
                // A little way in is safer than the very edge. From a height, the player also goes on while they fall.
                let onward = (fall * player.walk_speed * SURE_SPEED / stride) as i32 + REACH;
                for wanted in [Some(step + 1), Some(onward).filter(|it| *it > step + 4)].into_iter().flatten() {
                    let on_floor = |step: i32| {
                        let mut floors = around.floors(from + way * step);
                        floors
                            .find(|(_, floor)| (floor - landing).abs() <= grid.climb)
                            .map(|(node, floor)| (step, node, floor))
                    };
                    let Some((end, to, landing)) = (step..=wanted.min(Self::FARTHEST)).map_while(on_floor).last()
                    else {
                        continue;
                    };
                    let tries = [
                        (Way::Drop, 0.0, player.walk_speed),
                        (Way::Jump, rise, player.walk_speed),
                        (Way::RunningJump, rise, player.run_speed),
                    ];
                    let flown = tries
                        .into_iter()
                        .skip(usize::from(thrust > 0.0 || landing > floor + grid.climb / 4))
                        .find_map(|(way, rise, speed)| {
                            Some((way, self.fly([floor, landing], end, rise, stride / (speed * SURE_SPEED))?))
                        });
                    let ends = [grid.point(from, floor), grid.point(from + way * end, landing)];
                    links.extend(flown.map(|(way, seconds)| Link { to, ends, way, seconds }));
                }
            }
            before = floors;
        }
    }

    /// The seconds until the player stands at the step `end`, if they get there. They stop over it, and fall.
    fn fly(&mut self, [start, landing]: [i32; 2], end: i32, mut rise: f64, tick: f64) -> Option<f64> {
        let grid = self.around.grid;
        let (mut step, mut feet) = (0, f64::from(self.room(0, start).floor.clamp(start, start + grid.climb)));
        let (mut is_grounded, mut has_flown) = (rise == 0.0, rise > 0.0);
        for ticks in 1..LONGEST_FLIGHT {
            let (level, climb) = (feet as i32, if is_grounded { grid.climb } else { 0 });
            if step < end {
                let ahead = self.room(step + 1, level);
                let fits = ahead.floor <= level + climb && ahead.ceiling - ahead.floor.max(level) >= grid.standing;
                if !fits && (is_grounded || (rise < 0.0 && level < landing)) {
                    return None;
                }
                step += i32::from(fits);
            }
            let room = self.room(step, level);
            feet += (rise - grid.player.gravity * tick / 2.0) * tick / grid.layer;
            rise -= grid.player.gravity * tick;
            if feet > f64::from(room.ceiling - grid.standing) {
                (feet, rise) = (f64::from(room.ceiling - grid.standing), rise.min(0.0));
            }
            is_grounded = feet <= f64::from(room.floor + climb);
            has_flown |= !is_grounded;
            if is_grounded {
                (feet, rise) = (room.floor.into(), 0.0);
                let has_landed = (room.floor - landing).abs() <= grid.climb;
                if (has_flown && !has_landed) || (!room.is_firm && (has_flown || room.floor > start + grid.climb)) {
                    return None;
                }
                if step == end {
                    return has_landed.then_some(tick * ticks as f64);
                }
            } else if feet < f64::from(landing - grid.climb) && rise < 0.0 {
                return None;
            }
        }
        None
    }
}
