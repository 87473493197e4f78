//! The one table of actions, in the order of the menus. An action or a tool is registered by its place here.

use std::sync::OnceLock;

use blockyard_level::{Outcome, Refusal, refuse};

use crate::commands::{
    align, asking, assets, booleans, classes, clipboard, clips, component, create, delete, diagrams, doors, duplicate,
    edit_mesh, elements, elevation, file, filter, fittings, group, logic, mannequin, material, mirror, notes, nudge,
    opening, order, play, points, prefab, preferences, scenarios, scope, select, sequences, shape, slice, switches,
    terrain, texture, tour, undo, view, window, wiring,
};
use crate::context::ToolId;
use crate::gestures::{array, mesh_operations, modeling, route};
use crate::interaction::action::Effect;
use crate::interaction::tool::Tool;
use crate::tools::{
    asking as asking_tools, clip, draw, gizmo, habits, opening as opening_tool, outline, path, pivot, reference_image,
    ruler, scale, sculpt, select as select_tool, stretch, target, texture as texture_tool,
};
use crate::{Chord, Key, Keymap, Modifiers};

pub use crate::interaction::action::{Action, Listing};

pub static MENUS: &[Menu] = &[FILE, EDIT, CREATE, MESH, ARRANGE, VIEW, PLAY, HELP];

static PANELS: OnceLock<Vec<&'static Action>> = OnceLock::new();

pub struct Menu {
    pub title: &'static str,
    pub sections: &'static [Section],
}

/// Actions that stand together in a menu, between separators or in a submenu.
pub struct Section {
    pub submenu: Option<&'static str>,
    own: &'static [Action],
    /// Those of the window's panels that come first in it.
    lists: Option<Listing>,
}

const fn section(actions: &'static [Action]) -> Section {
    Section { submenu: None, own: actions, lists: None }
}

const fn submenu(title: &'static str, actions: &'static [Action]) -> Section {
    Section { submenu: Some(title), own: actions, lists: None }
}

impl Section {
    pub fn actions(&self) -> impl Iterator<Item = &'static Action> + use<> {
        let lists = self.lists;
        PANELS.get().into_iter().flatten().copied().filter(move |it| lists == Some(it.listing)).chain(self.own)
    }

    /// As its menu has them. The list of panels is whole, even with those that are at home in another.
    pub fn shown(&self) -> impl Iterator<Item = &'static Action> + use<> {
        let lists = self.lists;
        let is_listed = move |it: &&Action| lists.is_some_and(|own| own == Listing::View || own == it.listing);
        PANELS.get().into_iter().flatten().copied().filter(is_listed).chain(self.own)
    }
}

const FILE: Menu = Menu {
    title: "File",
    sections: &[
        section(&[file::NEW, file::OPEN, file::RECENT, file::SNAPSHOTS]),
        submenu("Examples", &[file::ARENA, file::LANES, file::HEIST, file::ISLAND, file::GYM]),
        section(&[file::EDIT_COPY, file::TAKE_OVER]),
        section(&[file::IMPORT]),
        submenu(
            "Export",
            &[
                file::GLB,
                file::OBJ,
                file::MAP,
                file::SELECTION_GLB,
                file::SELECTION_OBJ,
                tour::PICTURE,
                tour::PLAN,
                sequences::VIDEO,
                file::LIVE_GLB,
                file::LIVE_MAP,
                preferences::GODOT,
            ],
        ),
        section(&[file::SAVE, file::DOWNLOAD, file::SHARE, file::GO_LIVE]),
        section(&[file::CLOSE]),
    ],
};

const EDIT: Menu = Menu {
    title: "Edit",
    sections: &[
        section(&[undo::UNDO, undo::REDO]),
        section(&[
            clipboard::CUT,
            clipboard::COPY,
            clipboard::PASTE,
            duplicate::DUPLICATE,
            duplicate::REPEAT,
            window::RENAME,
            delete::DELETE,
        ]),
        section(&[select::ALL, select::NONE, select::INVERT]),
        submenu(
            "Selection Mode",
            &[select::MODE_AUTO, select::MODE_OBJECT, select::MODE_FACE, elements::MODE_EDGE, elements::MODE_VERTEX],
        ),
        submenu(
            "Tools",
            &[
                select_tool::SELECT,
                gizmo::MOVE,
                gizmo::ROTATE,
                scale::SCALE,
                stretch::STRETCH,
                ruler::RULER,
                ruler::KEEP,
            ],
        ),
        section(&[assets::REMOVE_UNUSED]),
        section(&[select::WORLD, window::PREFERENCES]),
    ],
};

const CREATE: Menu = Menu {
    title: "Create",
    sections: &[
        submenu(
            "Draw",
            &[
                draw::BLOCK,
                draw::ROOM,
                draw::RAMP,
                draw::STAIRS,
                draw::CYLINDER,
                draw::ARCH,
                outline::OUTLINE,
                outline::SLAB,
                path::WALL,
                path::FLOOR,
                draw::AREA,
            ],
        ),
        submenu(
            "More Shapes",
            &[
                draw::SPIRAL,
                draw::SPHERE,
                draw::DOME,
                draw::CONE,
                draw::TUBE,
                path::CORRIDOR,
                path::STAIRS,
                path::RAILING,
                path::PIPE,
            ],
        ),
        submenu("Wall Side", &[habits::NEXT_SIDE, habits::LEFT, habits::CENTRE, habits::RIGHT]),
        section(&[opening_tool::DOOR, opening_tool::WINDOW, create::BLOCK, reference_image::REFERENCE]),
        submenu(
            "Land",
            &[
                terrain::TERRAIN,
                sculpt::SCULPT,
                sculpt::RAISE,
                sculpt::LOWER,
                sculpt::SMOOTH,
                sculpt::FLATTEN,
                terrain::IMPORT,
                terrain::EXPORT,
            ],
        ),
        submenu("Prefab", &[prefab::MAKE, prefab::EDIT, prefab::UNLINK, prefab::KEEP]),
        submenu(
            "Furnish",
            &[
                component::POINT_LIGHT,
                component::SPOT_LIGHT,
                component::NEW_CAMERA,
                component::PLAYER_START,
                component::PROBE,
                mannequin::MANNEQUIN,
                classes::NEW,
                target::TARGET,
            ],
        ),
        submenu(
            "Logic",
            &[
                doors::SLIDING,
                doors::HINGED,
                doors::LIFT,
                doors::LOCK,
                draw::TRIGGER,
                logic::TRIGGER,
                logic::BUTTON,
                logic::PICKUP,
                logic::ENEMY,
                route::ROUTE,
                logic::CHECKPOINT,
                logic::HAZARD,
                logic::TELEPORTER,
                logic::LADDER,
                logic::LAUNCHER,
                logic::LABEL,
                logic::VARIABLE,
                wiring::FROM_KEYS,
            ],
        ),
        submenu(
            "Diagram",
            &[
                diagrams::MACHINE,
                diagrams::FLOW,
                diagrams::SCENARIO,
                diagrams::SHOW,
                diagrams::ADD,
                diagrams::ADD_INNER,
                diagrams::CONNECT,
                diagrams::REPLY,
            ],
        ),
        submenu(
            "Timeline",
            &[
                sequences::SEQUENCE,
                sequences::ADD_TRACK,
                sequences::ADD_CLIP,
                sequences::GROUP,
                clips::SPLIT,
                sequences::KEY,
                sequences::PREVIEW,
                sequences::REWIND,
            ],
        ),
        submenu("Material", &[material::NEW, material::FROM_IMAGE, material::RESET]),
        section(&[switches::CUTTER, reference_image::SCALE]),
        submenu("Add", &[fittings::ROOF, fittings::RAILING, points::ADD_CORNER, opening::ADD_HEADROOM]),
    ],
};

const MESH: Menu = Menu {
    title: "Mesh",
    sections: &[
        section(&[edit_mesh::EDIT_MESH, clip::CLIP]),
        section(&[
            modeling::EXTRUDE,
            mesh_operations::PUSH,
            modeling::INSET,
            modeling::BEVEL,
            mesh_operations::LOOP_CUT,
        ]),
        section(&[edit_mesh::CONNECT, edit_mesh::BRIDGE, edit_mesh::WELD, edit_mesh::DISSOLVE]),
        submenu(
            "Select Elements",
            &[elements::GROW, elements::SHRINK, elements::LOOP, elements::RING, elements::COPLANAR],
        ),
        submenu(
            "Texture",
            &[
                texture_tool::TEXTURE,
                texture::LOCK,
                texture::FIT,
                texture::RESET,
                texture::LEFT,
                texture::RIGHT,
                texture::UP,
                texture::DOWN,
                texture::TURN_LEFT,
                texture::TURN_RIGHT,
                texture::LARGER,
                texture::SMALLER,
            ],
        ),
        section(&[booleans::UNION, booleans::SUBTRACT, booleans::INTERSECT, booleans::HULL]),
        section(&[mesh_operations::HOLLOW, booleans::APPLY_CUTTERS, shape::RESET]),
    ],
};

const ARRANGE: Menu = Menu {
    title: "Arrange",
    sections: &[
        section(&[group::MAKE, group::DISSOLVE, fittings::JOIN, array::ARRAY]),
        section(&[mirror::MIRROR, align::ALIGN, align::SNAP_TO_GRID, component::RESET_TRANSFORM]),
        section(&[pivot::PIVOT, pivot::RESET]),
        submenu("Mirror Along", &[mirror::MIRROR_X, mirror::MIRROR_Y, mirror::MIRROR_Z]),
        submenu(
            "Line Up",
            &[
                align::MIN_X,
                align::CENTRE_X,
                align::MAX_X,
                align::MIN_Y,
                align::CENTRE_Y,
                align::MAX_Y,
                align::MIN_Z,
                align::CENTRE_Z,
                align::MAX_Z,
            ],
        ),
        submenu("Space Evenly", &[align::SPACE_X, align::SPACE_Y, align::SPACE_Z]),
        submenu("Nudge", &[nudge::LEFT, nudge::RIGHT, nudge::FORWARD, nudge::BACK, nudge::UP, nudge::DOWN]),
        section(&[order::EARLIER, order::LATER, order::TOP_LEVEL]),
        section(&[switches::HIDE, switches::SHOW_ALL, switches::LOCK, switches::UNLOCK_ALL]),
    ],
};

const VIEW: Menu = Menu {
    title: "View",
    sections: &[
        section(&[view::FRAME, view::FRAME_ALL, view::FLY]),
        submenu(
            "Look From",
            &[view::PERSPECTIVE, view::TOP, view::FRONT, view::SIDE, view::BOTTOM, view::BACK, view::LEFT, view::START],
        ),
        submenu("Camera", &[component::LOOK_THROUGH, component::MOVE_TO_VIEW, component::STARTUP]),
        submenu("Saved Views", &[tour::SAVE, tour::NEXT, tour::PREVIOUS, sequences::FLY_THROUGH]),
        submenu("Split", &[view::ONE, view::TWO, view::FOUR]),
        section(&[slice::SLICE, slice::UP, slice::DOWN, view::WIREFRAME, view::X_RAY]),
        section(&[scope::ISOLATE, scope::ISOLATE_STOREY]),
        submenu(
            "Filter",
            &[
                filter::SKY,
                filter::CLIPS,
                filter::TRIGGERS,
                filter::HINTS,
                filter::LIQUIDS,
                filter::ENTITIES,
                filter::TARGETS,
                filter::WIRES,
            ],
        ),
        submenu("Phase", &[scope::ALL, scope::LAND, scope::STRUCTURE, scope::FURNISH, scope::ZONES]),
        submenu("Grid", &[preferences::SNAP, preferences::FINER, preferences::COARSER, preferences::LOCAL_AXES]),
        submenu("Elevation", &[elevation::PICK, elevation::LOCK, elevation::ON_FACE, elevation::RESET]),
        Section { lists: Some(Listing::View), ..submenu("Panels", &[window::SEARCH, window::RESET_LAYOUT]) },
        section(&[window::MAXIMIZE, preferences::FAST, preferences::ADAPTIVE, preferences::LIGHT_THEME]),
    ],
};

const PLAY: Menu = Menu {
    title: "Play",
    sections: &[
        section(&[play::START, play::HERE]),
        section(&[play::PAUSE, play::STOP, play::STOP_HERE]),
        section(&[play::RECORD, scenarios::CHECK, scenarios::WATCH]),
        section(&[asking_tools::ROUTE, asking::KEEP_ROUTE, asking::TRAVEL_TIME, asking::WALKABLE]),
        section(&[asking_tools::SIGHT, asking::SIGHTLINES]),
        section(&[asking_tools::NOTE, play::NOTE_HERE, notes::SEND]),
        Section { lists: Some(Listing::Play), ..section(&[]) },
    ],
};

const HELP: Menu = Menu { title: "Help", sections: &[section(&[window::PALETTE, window::SHORTCUTS, window::ABOUT])] };

/// Adds the actions of the window's panels, which this crate knows nothing of. Only the first call counts.
pub fn register_panels(panels: impl Iterator<Item = &'static Action>) {
    PANELS.get_or_init(|| panels.collect());
}

pub fn all() -> impl Iterator<Item = &'static Action> {
    MENUS.iter().flat_map(|menu| menu.sections).flat_map(Section::actions)
}

pub fn find(id: &str) -> Outcome<&'static Action> {
    all().find(|action| action.id == id).ok_or_else(|| Refusal(format!("There is no action \"{id}\".")))
}

/// The action of a key on any layout. `position` is the key that a US keyboard has in that place.
pub fn for_keystroke(keymap: &Keymap, Chord { key, modifiers }: Chord, position: Key) -> Option<&'static Action> {
    // A layout may need Shift or AltGr for a sign, and AltGr may come as Ctrl with Alt.
    let is_sign = matches!(key, Key::Char(sign) if sign.is_ascii_punctuation());
    let bare = Chord { key, modifiers: Modifiers { ctrl: modifiers.ctrl && !modifiers.alt, ..Modifiers::NONE } };
    // Its digit row may give signs, and the tools should still be on it.
    let goes_by_place = is_sign && (modifiers.shift || matches!(position, Key::Char('0'..='9')));
    let chords = [
        Some(Chord { key, modifiers }),
        is_sign.then_some(bare),
        goes_by_place.then_some(Chord { key: position, modifiers }),
    ];
    chords.into_iter().flatten().find_map(|chord| for_chord(keymap, chord))
}

fn for_chord(keymap: &Keymap, chord: Chord) -> Option<&'static Action> {
    // A key that the user chose goes before an action that has since been given it.
    all()
        .filter(|action| action.chords(keymap).contains(&chord))
        .min_by_key(|action| action.chords(&Keymap::default()).contains(&chord))
}

/// Gives `action` one chord in place of those it has, or none.
pub fn rebind(keymap: &mut Keymap, action: &Action, chord: Option<Chord>) -> Outcome {
    if action.chords(keymap).iter().any(|chord| chord.is_clipboard()) {
        refuse!("The browser decides the keys for {}.", action.label);
    }
    let mut changed = keymap.clone();
    changed.set(action.id, chord)?;
    if let Some((chord, other)) =
        chord.and_then(|chord| Some((chord, for_chord(keymap, chord)?))).filter(|(_, other)| other.id != action.id)
    {
        refuse!("{chord} already runs {}. Clear that one first.", other.label);
    }
    *keymap = changed;
    Ok(())
}

pub(crate) fn tool_of(id: ToolId) -> &'static dyn Tool {
    let mut tools = all().filter_map(|action| if let Effect::Tool(tool) = action.effect { Some(tool) } else { None });
    tools.find(|tool| tool.id() == id).unwrap_or(&select_tool::SelectTool)
}
