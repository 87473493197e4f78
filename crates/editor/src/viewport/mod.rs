//! The camera, picking, snapping, the drawing plane, handles, and what is drawn over the scene.

pub(crate) mod annotations;

pub(crate) mod camera;
pub(crate) mod class_marks;
pub(crate) mod component_marks;
pub(crate) mod drawing_plane;
pub(crate) mod element_marks;
pub(crate) mod elements;
pub(crate) mod floors;
pub(crate) mod ghost;
pub(crate) mod handles;
pub(crate) mod icons;
mod logic_marks;
pub(crate) mod marks;
pub(crate) mod navigation;
pub(crate) mod people_marks;
pub(crate) mod picking;
pub(crate) mod placing;
pub(crate) mod sight;
pub(crate) mod signs;
pub(crate) mod snapping;
pub(crate) mod spot;
pub(crate) mod survey_marks;
pub(crate) mod target;
pub(crate) mod target_lines;
pub(crate) mod track;
pub(crate) mod trail_marks;
pub(crate) mod views;
pub(crate) mod wire_marks;
