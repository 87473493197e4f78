//! The whole editor without a screen: selection, gestures, tools, actions, history and the camera.
//!
//! A host feeds an [`Editor`] [`Input`] and actions, calls commands on it, reads its state, and drains its [`Event`]s.
//! This crate knows nothing of egui, wgpu, the browser or the clock.

pub mod actions;
mod brush;
mod commands;
mod comparison;
mod context;
mod diagram;
mod document;
mod editor;
mod event;
mod gestures;
mod input;
mod interaction;
mod keymap;
mod notebook;
mod number;
mod outline;
mod play;
mod preferences;
mod recording;
mod selection;
mod split;
mod stretch;
mod survey;
mod tape;
mod timeline;
mod tools;
mod viewport;

pub use blockyard_analysis::{End, Problem, Route, Seen, Travel, Verdict, Walkable};
pub use blockyard_play::{Controls, Happening, Runtime};
pub use brush::{Brush, BrushKind};
pub use commands::adopt::{Landing, import};
pub use commands::asking::{
    clear_route, describe_route, is_surveying, plan_survey, prepare_routes, route_between, set_study, travel_table,
    travel_table_text,
};
pub use commands::assets::{OwnAsset, delete_asset, rename_asset};
pub use commands::classes::{add_classes, add_pictures, class_as_level, edit_class, give_class, remove_class};
pub use commands::clipboard::{finish_copy, paste};
pub use commands::clips::set_clip_property;
pub use commands::compare::{Comparison, compare_with, go_to_difference, take_chosen};
pub use commands::component::{edit_game_property, entities_with};
pub use commands::diagrams::{add_prefab_step, add_row, prefabs_with_flows, targets_for, wrap_rows};
pub use commands::elements::has_only_polys;
pub use commands::elevation::set_elevation;
pub use commands::fields::{change_field, keys_of, target_names};
pub use commands::grab::place_elements;
pub use commands::heights::{bottom_and_top, set_bottom_or_top};
pub use commands::inspect::{Feature, closed_part, features, tier_path, tiers_in};
pub use commands::looks::{change_looks, selected_looks};
pub use commands::mannequin::mannequin;
pub use commands::material::{
    add_material, paint_selection, remove_material, require_paintable, set_face_material, set_glow_texture, set_texture,
};
pub use commands::notes::{add_notes, finish_note, go_to_note, reply_to_note, set_note_done};
pub use commands::offered::offered_tools;
pub use commands::opening::OpeningKind;
pub use commands::order::{RowDrop, drop_selection_at};
pub use commands::prefab::keep_in_library;
pub use commands::problems::{go_to_problem, ignore_problem, mend_label, mend_problem};
pub use commands::property::{Slot, rename_level, set_property, value_of};
pub use commands::question::answer;
pub use commands::scenarios::{broken_runs, describe_verdict, show_runs, verdicts};
pub use commands::scope::{leave_groups_to, set_revealing};
pub use commands::sequences::{fly_throughs, preview, sequence_at_hand};
pub use commands::shape::OperationKind;
pub use commands::slice::{move_slice, set_slice};
pub use commands::terrain::{import_heightmap, single_terrain};
pub use commands::tour::{go_to_saved_view, present_view, saved_views};
pub use commands::undo::{restore, step_history_to};
pub use commands::view::{look_at, look_from_start};
pub use commands::wiring::{connect, set_wire_target};
pub use comparison::{Difference, Fate, Item};
pub use context::{Context, Elevation, Question};
pub use diagram::board::Board;
pub use diagram::sheet::{Area, Part, Sheet, Symbol};
pub use document::access::Access;
pub use document::cutting::Cutting;
pub use document::history::History;
pub use document::repaint::Repaint;
pub use document::{Document, Origin};
pub use editor::Editor;
pub use editor::feedback::Hint;
pub use event::{Copied, Event, Example, ExportKind, ImagePurpose, Message, Prompt, Request};
pub use gestures::array::{edit_array, selected_array};
pub use gestures::classing::Classing;
pub use gestures::clips::ClipDrag;
pub use gestures::diagram::Feedback;
pub use gestures::field::FieldEdit;
pub use gestures::marquee::select_between;
pub use gestures::modeling::open_operation;
pub use gestures::operation::{Operation, OperationState};
pub use gestures::paint::Painting;
pub use gestures::place::{Placing, place_in_view};
pub use gestures::wiring::Wiring;
pub use input::{Button, Input, Key, Modifiers};
pub use notebook::Notebook;
pub use survey::{Study, Survey};
pub use timeline::layout::{Bar, Spot};
pub use timeline::{Contents, Timeline};
pub use tools::habits::{DrawOptions, draw_options, set_draw_height, set_wall_thickness};
pub use tools::stretch::stretch;
pub use tools::target::pick_target_for;
pub use viewport::class_marks::wires;
pub use viewport::trail_marks::{clear_trail, last_run};
pub use viewport::views::Pane;

pub use editor::appearance::{Appearance, appearance};
pub use interaction::gesture::{Cursor, Gesture, OnPress, Source};
pub use keymap::{Chord, Keymap};
pub use number::parse_number;
pub use outline::{Outline, Row, RowKey};
pub use preferences::{Preferences, Quality, SelectionMode};
pub use selection::elements::Elements;
pub use selection::set::Selection;
pub use selection::state::{Phase, SharedValue};
pub use tools::clip::{Clipping, Kept};
pub use tools::reference_image::{add_reference, scale_reference};
pub use tools::ruler::{is_scaling_reference, measurement};
pub use viewport::elements::middle_of_elements;
pub use viewport::handles::{Figure, GhostPart, Handle};
pub use viewport::marks::{Mark, Overlay, Tone};
pub use viewport::target::entity_at;
