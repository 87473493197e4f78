//! What the draw tools remember from one solid to the next.

use blockyard_level::limits::{MAX_SIDE, MIN_SIDE};
use blockyard_level::{EntityId, Outcome, Shape, Solid, refuse};
use rustc_hash::FxHashMap;

use crate::Context;
use crate::interaction::action::{Action, action};

/// What a block that is drawn along a line is remembered as, beside the names of the tools.
pub(super) const WALL: &str = "wall";
pub(super) const BLOCK_TOOL: &str = "draw";

/// Where a wall lies, looking the way that its line is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WallSide {
    Left,
    Centre,
    Right,
}

macro_rules! side {
    ($id:literal, $label:literal, $side:ident) => {
        action($id, $label, |cx| set_side(cx, WallSide::$side))
            .on_when(|cx| wall_side(cx) == Some(WallSide::$side))
            .any_time()
    };
}

pub(crate) const NEXT_SIDE: Action = action("wall.side", "Next Wall Side", next_side)
    .keys(&["J"])
    .about("Put a wall to the left of the line that it is drawn along, on it, or to the right.")
    .any_time();
pub(crate) const LEFT: Action = side!("wall.left", "Left of the Line", Left);
pub(crate) const CENTRE: Action = side!("wall.centre", "On the Line", Centre);
pub(crate) const RIGHT: Action = side!("wall.right", "Right of the Line", Right);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawOptions {
    pub height: Option<f64>,
    pub thickness: Option<f64>,
}

#[derive(Clone, Default)]
struct Habits {
    /// With the solid that they came from, whose later changes count too.
    last: FxHashMap<&'static str, (DrawOptions, Option<EntityId>)>,
    /// Until one is chosen, a wall lies on the side that the drag strays to.
    side: Option<WallSide>,
}

fn change(cx: &mut Context, change: impl FnOnce(&mut Habits)) {
    let mut habits = cx.note::<Habits>().cloned().unwrap_or_default();
    change(&mut habits);
    cx.set_note(habits);
}

pub(super) fn wall_side(cx: &Context) -> Option<WallSide> {
    cx.note::<Habits>()?.side
}

fn set_side(cx: &mut Context, side: WallSide) -> Outcome {
    change(cx, |habits| habits.side = Some(side));
    cx.say(["Walls left of the line", "Walls on the line", "Walls right of the line"][side as usize]);
    Ok(())
}

fn next_side(cx: &mut Context) -> Outcome {
    set_side(
        cx,
        wall_side(cx).map_or(WallSide::Left, |side| [WallSide::Centre, WallSide::Right, WallSide::Left][side as usize]),
    )
}

fn options_of(kind: &str, solid: &Solid) -> DrawOptions {
    let thickness = match &solid.shape {
        Shape::Room(room) => Some(room.wall),
        Shape::Plan(plan) => Some(plan.wall).filter(|wall| *wall > 0.0),
        Shape::Sweep(sweep) => return DrawOptions { height: Some(sweep.height), thickness: Some(sweep.width) },
        _ => None,
    };
    DrawOptions {
        height: Some(solid.size.y),
        thickness: thickness.or((kind == WALL).then(|| solid.size.x.min(solid.size.z))),
    }
}

pub(super) fn remember(cx: &mut Context, kind: &'static str, id: EntityId) {
    let options = cx.level().get(id).and_then(|it| Some(options_of(kind, it.solid.as_ref()?))).unwrap_or_default();
    change(cx, |habits| _ = habits.last.insert(kind, (options, Some(id))));
}

/// Blocks and walls share a tool, and each takes the other's height until it has its own.
pub(super) fn remembered(cx: &Context, kind: &str) -> DrawOptions {
    let own = |kind: &str| {
        let &(options, id) = cx.note::<Habits>()?.last.get(kind)?;
        Some(id.and_then(|id| cx.level().get(id)?.solid.as_ref()).map_or(options, |solid| options_of(kind, solid)))
    };
    let borrowed = match kind {
        // A floor slab says nothing of how tall a wall should be.
        WALL => own(BLOCK_TOOL).and_then(|it| it.height).filter(|height| *height >= 1.0),
        BLOCK_TOOL => own(WALL).and_then(|it| it.height),
        _ => None,
    };
    let options = own(kind).unwrap_or_default();
    DrawOptions { height: options.height.or(borrowed), ..options }
}

/// Of the tool in hand.
pub fn draw_options(cx: &Context) -> DrawOptions {
    let thickness = remembered(cx, if cx.tool() == BLOCK_TOOL { WALL } else { cx.tool() }).thickness;
    DrawOptions { thickness, ..remembered(cx, cx.tool()) }
}

pub fn set_draw_height(cx: &mut Context, height: f64) -> Outcome {
    set_options(cx, height, |options| options.height = Some(height))
}

pub fn set_wall_thickness(cx: &mut Context, thickness: f64) -> Outcome {
    set_options(cx, thickness, |options| options.thickness = Some(thickness))
}

fn set_options(cx: &mut Context, length: f64, set: impl Fn(&mut DrawOptions)) -> Outcome {
    if !(MIN_SIDE..=MAX_SIDE).contains(&length) {
        refuse!("A height or a thickness is from a millimetre to 100 km.");
    }
    for kind in [cx.tool()].into_iter().chain((cx.tool() == BLOCK_TOOL).then_some(WALL)) {
        let mut options = remembered(cx, kind);
        set(&mut options);
        change(cx, |habits| _ = habits.last.insert(kind, (options, None)));
    }
    Ok(())
}
