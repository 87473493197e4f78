//! The small parts that panels are made of.

mod button;
mod card;
mod colour;
mod field;
mod layout;
mod length;
mod paint;

pub(crate) use self::button::{
    Button, act, action_button, action_control, confirm_deletion, paragraph_button, row_button, run,
};
pub(crate) use self::card::{area, card};
pub(crate) use self::colour::colour_picker;
pub(crate) use self::field::{Field, FieldEnd, Fields};

pub(crate) use self::layout::{
    count, dropdown, heading, labelled_row, note, scrolling_rows, scrolling_rows_of, shared_width, warning,
};
pub(crate) use self::length::LengthField;
pub(crate) use self::paint::{WHOLE_TEXTURE, paint_line};
