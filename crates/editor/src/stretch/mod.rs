//! Moving one part of a level and lengthening what joins it to the rest.
//!
//! A [`reach::Reach`] gives each place its share of an offset. A [`plan::Plan`] turns that into what each entity does,
//! once, so that a drag only has to apply it.

pub(crate) mod apply;
pub(crate) mod boxed;
pub(crate) mod plan;
pub(crate) mod reach;
