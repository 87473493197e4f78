//! The glyphs in `assets/Lucide.ttf`, under Lucide's names.

use blockyard_level::{Component, Entity, ShapeKind, Tier};

pub(crate) const ALIGN_END_HORIZONTAL: char = '\u{E26E}';
pub(crate) const ARROW_DOWN_TO_LINE: char = '\u{E455}';
pub(crate) const ARROW_UP_FROM_LINE: char = '\u{E45A}';
pub(crate) const ARROW_UP_TO_LINE: char = '\u{E45B}';
pub(crate) const AXIS_3D: char = '\u{E2FE}';
pub(crate) const BONE: char = '\u{E358}';
pub(crate) const BOX: char = '\u{E061}';
pub(crate) const BUILDING_2: char = '\u{E290}';
pub(crate) const CHART_NO_AXES_COLUMN_INCREASING: char = '\u{E06A}';
pub(crate) const CHECK: char = '\u{E06C}';
pub(crate) const CHEVRON_DOWN: char = '\u{E06D}';
pub(crate) const CHEVRON_RIGHT: char = '\u{E06F}';
pub(crate) const CHEVRON_UP: char = '\u{E070}';
pub(crate) const CIRCLE: char = '\u{E076}';
pub(crate) const CIRCLE_DOT: char = '\u{E345}';
pub(crate) const COLUMNS_2: char = '\u{E098}';
pub(crate) const COMBINE: char = '\u{E44C}';
pub(crate) const COMPONENT: char = '\u{E2AD}';
pub(crate) const CONE: char = '\u{E523}';
pub(crate) const COPY: char = '\u{E09E}';
pub(crate) const COPY_PLUS: char = '\u{E3FD}';
pub(crate) const CYLINDER: char = '\u{E525}';
pub(crate) const DOOR_OPEN: char = '\u{E3D6}';
pub(crate) const EYE: char = '\u{E0BA}';
pub(crate) const EYE_OFF: char = '\u{E0BB}';
pub(crate) const FENCE: char = '\u{E582}';
pub(crate) const FLIP_HORIZONTAL_2: char = '\u{E35E}';
pub(crate) const FOLDER: char = '\u{E0D7}';
pub(crate) const GLOBE: char = '\u{E0E8}';
pub(crate) const GRID_2X2: char = '\u{E4FF}';
pub(crate) const GRID_3X3: char = '\u{E0E9}';
pub(crate) const GROUP: char = '\u{E464}';
pub(crate) const HOUSE: char = '\u{E0F5}';
pub(crate) const IMAGE: char = '\u{E0F6}';
pub(crate) const IMAGE_PLUS: char = '\u{E1F7}';
pub(crate) const IMPORT: char = '\u{E22F}';
pub(crate) const LAND_PLOT: char = '\u{E528}';
pub(crate) const LAYERS: char = '\u{E529}';
pub(crate) const LIBRARY: char = '\u{E100}';
pub(crate) const LIGHTBULB: char = '\u{E1C2}';
pub(crate) const LINK: char = '\u{E102}';
pub(crate) const LOCK: char = '\u{E10B}';
pub(crate) const LOCK_OPEN: char = '\u{E10C}';
pub(crate) const MAGNET: char = '\u{E2B5}';
pub(crate) const MAXIMIZE: char = '\u{E112}';
pub(crate) const MINUS: char = '\u{E11C}';
pub(crate) const MOUNTAIN: char = '\u{E231}';
pub(crate) const MOUSE_POINTER_2: char = '\u{E1C3}';
pub(crate) const MOVE: char = '\u{E121}';
pub(crate) const MOVE_HORIZONTAL: char = '\u{E1C6}';
pub(crate) const OCTAGON: char = '\u{E126}';
pub(crate) const ORBIT: char = '\u{E3E7}';
pub(crate) const PAINT_BUCKET: char = '\u{E2E6}';
pub(crate) const PALETTE: char = '\u{E1DD}';
pub(crate) const PAUSE: char = '\u{E12E}';
pub(crate) const PENCIL: char = '\u{E1F9}';
pub(crate) const PENCIL_RULER: char = '\u{E4F1}';
pub(crate) const PENTAGON: char = '\u{E52B}';
pub(crate) const PERSON_STANDING: char = '\u{E21E}';
pub(crate) const PLAY: char = '\u{E13C}';
pub(crate) const PLUS: char = '\u{E13D}';
pub(crate) const PYRAMID: char = '\u{E52C}';
pub(crate) const RAINBOW: char = '\u{E4C2}';
pub(crate) const ROTATE_3D: char = '\u{E2EA}';
pub(crate) const ROTATE_CCW: char = '\u{E148}';
pub(crate) const ROUTE: char = '\u{E53E}';
pub(crate) const RULER: char = '\u{E14B}';
pub(crate) const SCALING: char = '\u{E2EC}';
pub(crate) const SCISSORS: char = '\u{E14E}';
pub(crate) const SHOVEL: char = '\u{E15D}';
pub(crate) const SPLINE: char = '\u{E38B}';
pub(crate) const SQUARE: char = '\u{E167}';
pub(crate) const SQUARES_SUBTRACT: char = '\u{E659}';
pub(crate) const SQUARE_DASHED: char = '\u{E1CB}';
pub(crate) const SQUARE_SQUARE: char = '\u{E60E}';
pub(crate) const TAG: char = '\u{E17F}';
pub(crate) const TENT: char = '\u{E227}';
pub(crate) const TORNADO: char = '\u{E218}';
pub(crate) const TORUS: char = '\u{E52F}';
pub(crate) const TRASH_2: char = '\u{E18E}';
pub(crate) const TRIANGLE_ALERT: char = '\u{E193}';
pub(crate) const TRIANGLE_RIGHT: char = '\u{E4ED}';
pub(crate) const UNFOLD_HORIZONTAL: char = '\u{E43D}';
pub(crate) const UNGROUP: char = '\u{E467}';
pub(crate) const UNLINK: char = '\u{E19C}';
pub(crate) const VECTOR_SQUARE: char = '\u{E67C}';
pub(crate) const VIDEO: char = '\u{E1A5}';
pub(crate) const WAVES: char = '\u{E283}';
pub(crate) const X: char = '\u{E1B2}';

pub(crate) fn of_action(id: &str) -> Option<char> {
    Some(match id {
        "tool.select" => MOUSE_POINTER_2,
        "class.new" => PLUS,
        "tool.move" => MOVE,
        "tool.rotate" => ROTATE_3D,
        "tool.scale" => SCALING,
        "tool.stretch" => UNFOLD_HORIZONTAL,
        "tool.area" => LAND_PLOT,
        "view.slice" => SCISSORS,
        "view.slice_up" => CHEVRON_UP,
        "view.slice_down" => CHEVRON_DOWN,
        "tool.draw" => PENCIL_RULER,
        "create.block" => BOX,
        "tool.room" => HOUSE,
        "tool.ramp" => TRIANGLE_RIGHT,
        "tool.stairs" => CHART_NO_AXES_COLUMN_INCREASING,
        "tool.cylinder" => CYLINDER,
        "tool.arch" | "tool.dome" => RAINBOW,
        "tool.outline" | "tool.slab" => VECTOR_SQUARE,
        "tool.path" | "tool.path_corridor" | "tool.path_pipe" => SPLINE,
        "tool.path_floor" | "tool.path_stairs" => ROUTE,
        "tool.path_railing" | "model.railing" => FENCE,
        "tool.spiral" => TORNADO,
        "tool.sphere" => CIRCLE,
        "tool.cone" => CONE,
        "tool.tube" => TORUS,
        "model.roof" => TENT,
        "model.join" => COMBINE,
        "edit.array" => COPY_PLUS,
        "tool.door" => DOOR_OPEN,
        "tool.window" => GRID_2X2,
        "tool.ruler" | "ruler.keep" | "reference.scale" => RULER,
        "stairs.headroom" => ARROW_UP_TO_LINE,
        "edit.lock" | "grid.lock_elevation" => LOCK,
        "create.terrain" => MOUNTAIN,
        "tool.sculpt" => SHOVEL,
        "brush.raise" => ARROW_UP_FROM_LINE,
        "brush.lower" | "terrain.export" => ARROW_DOWN_TO_LINE,
        "brush.smooth" => WAVES,
        "brush.flatten" => MINUS,
        "terrain.import" | "file.import" => IMPORT,
        "assets.remove_unused" => TRASH_2,
        "prefab.make" => COMPONENT,
        "prefab.edit" => PENCIL,
        "prefab.unlink" => UNLINK,
        "prefab.keep" => LIBRARY,
        "material.from_image" => IMAGE_PLUS,
        "model.extrude" => ARROW_UP_FROM_LINE,
        "model.edit_mesh" => PENTAGON,
        "tool.clip" => SCISSORS,
        "model.loop_cut" => COLUMNS_2,
        "model.push" => MOVE_HORIZONTAL,
        "model.connect" => SPLINE,
        "model.bridge" => ROUTE,
        "model.weld" => CIRCLE_DOT,
        "model.dissolve" => UNGROUP,
        "model.union" => COMBINE,
        "model.subtract" => SQUARES_SUBTRACT,
        "model.inset" => SQUARE_SQUARE,
        "model.bevel" => OCTAGON,
        "model.reset" | "material.reset" | "transform.reset" => ROTATE_CCW,
        "edit.duplicate" => COPY,
        "edit.mirror" => FLIP_HORIZONTAL_2,
        "edit.align" => ALIGN_END_HORIZONTAL,
        "edit.snap" => GRID_3X3,
        "group.make" => GROUP,
        "group.dissolve" => UNGROUP,
        "grid.snap" => MAGNET,
        "grid.finer" => MINUS,
        "grid.coarser" | "material.new" => PLUS,
        "view.local_axes" => AXIS_3D,
        "layout.maximize" => MAXIMIZE,
        "file.share" => LINK,
        "play.start" | "camera.startup" => PLAY,
        "play.pause" => PAUSE,
        "play.stop" => SQUARE,
        "camera.look_through" => EYE,
        "camera.move_to_view" => VIDEO,
        _ => return None,
    })
}

pub(crate) fn of_component(component: Component) -> char {
    match component {
        Component::Light => LIGHTBULB,
        Component::Camera => VIDEO,
        Component::PlayerStart => PERSON_STANDING,
        Component::Probe => ORBIT,
        Component::Joint => BONE,
        Component::Area => LAND_PLOT,
        Component::Measurement => RULER,
        Component::Properties => TAG,
        Component::Class => CIRCLE_DOT,
    }
}

pub(crate) fn of_entity(entity: &Entity) -> char {
    if let Some(solid) = &entity.solid {
        return match solid.shape.kind() {
            _ if solid.cutter => SQUARES_SUBTRACT,
            _ if entity.components().area.is_some() => LAND_PLOT,
            ShapeKind::Room => HOUSE,
            ShapeKind::Ramp => TRIANGLE_RIGHT,
            ShapeKind::Stairs => CHART_NO_AXES_COLUMN_INCREASING,
            ShapeKind::Cylinder => CYLINDER,
            ShapeKind::Arch | ShapeKind::Dome => RAINBOW,
            ShapeKind::Plan => VECTOR_SQUARE,
            ShapeKind::Sweep => SPLINE,
            ShapeKind::Spiral => TORNADO,
            ShapeKind::Roof => TENT,
            ShapeKind::Sphere => CIRCLE,
            ShapeKind::Cone => CONE,
            ShapeKind::Tube => TORUS,
            ShapeKind::Convex | ShapeKind::Poly => PENTAGON,
            ShapeKind::Block => BOX,
        };
    }
    match entity.tier() {
        _ if entity.reference.is_some() => IMAGE,
        _ if entity.terrain.is_some() => MOUNTAIN,
        _ if entity.prefab.is_some() => COMPONENT,
        _ if entity.model.is_some() => PYRAMID,
        Some(Tier::Building) => BUILDING_2,
        Some(Tier::Storey) => LAYERS,
        Some(Tier::Zone) => SQUARE_DASHED,
        None if entity.group.is_some() => FOLDER,
        None => entity.components().present().next().map_or(CIRCLE_DOT, of_component),
    }
}
