//! Comparing the level with another version of it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use blockyard_geometry::Bounds;
use blockyard_level::{Colour, Level, Outcome, refuse};
use glam::DVec3;

use crate::comparison::{Difference, Fate, Item, Version, ghost_of};
use crate::document::Incoming;
use crate::viewport::camera::frame;
use crate::viewport::marks::segment;
use crate::{Context, Mark, Prompt, Selection, Tone};

/// In the viewport.
const MOST_EDGES: usize = 4000;

pub struct Comparison {
    /// Of the other version.
    pub name: String,
    pub chosen: BTreeSet<Item>,
    other: Version,
    /// With the count of commits that it is for.
    latest: RefCell<Option<(u64, Rc<Found>)>>,
}

pub struct Found {
    pub differences: Vec<Difference>,
    ghosts: Vec<(Item, Fate, Vec<[DVec3; 2]>)>,
}

impl Fate {
    pub fn colour(self) -> Colour {
        Colour([[40, 200, 80], [255, 60, 70], [60, 150, 255], [240, 200, 30]][self as usize])
    }

    pub fn label(self) -> &'static str {
        ["Added", "Removed", "Moved", "Changed"][self as usize]
    }
}

pub fn compare_with(cx: &mut Context, name: String, other: Level) -> Outcome {
    let other = Version::new(other, cx.level(), cx.scene());
    cx.comparison = Some(Comparison { name, chosen: BTreeSet::new(), other, latest: RefCell::default() });
    cx.prompt(Prompt::Comparison)
}

impl Comparison {
    /// It follows each committed edit.
    pub fn found(&self, cx: &Context) -> Rc<Found> {
        let mut latest = self.latest.borrow_mut();
        latest.take_if(|(commits, _)| *commits != cx.document.commits && !cx.has_preview());
        let find = || {
            let (differences, mut edges) = (self.other.differences(cx.level()), 0);
            let ghosts = differences.iter().map(|it| (it.item, it.fate, self.ghost(cx, it))).take_while(|(.., own)| {
                edges += own.len().max(1);
                edges < MOST_EDGES
            });
            (cx.document.commits, Rc::new(Found { ghosts: ghosts.collect(), differences }))
        };
        latest.get_or_insert_with(find).1.clone()
    }

    /// As the other version has it, if it does.
    fn ghost(&self, cx: &Context, difference: &Difference) -> Vec<[DVec3; 2]> {
        let (Item::Entity(id), Version { level, scene }) = (difference.item, &self.other) else { return Vec::new() };
        match difference.fate {
            Fate::Added => ghost_of(cx.level(), cx.scene(), id),
            Fate::Moved => {
                [ghost_of(level, scene, id), vec![[level, cx.level()].map(|it| it.world_pose(id).translation)]].concat()
            }
            Fate::Removed | Fate::Changed => ghost_of(level, scene, id),
        }
    }
}

pub fn go_to_difference(cx: &mut Context, difference: &Difference) -> Outcome {
    cx.require_not_playing()?;
    let ghost = cx.comparison.iter().flat_map(|it| it.ghost(cx, difference)).flatten();
    Bounds::around(ghost).into_iter().for_each(|bounds| frame(cx, bounds.grown(3.0)));
    let here =
        if let Item::Entity(id) = difference.item { Some(id).filter(|id| cx.level().contains(*id)) } else { None };
    cx.propose_selection(Selection::of(here))
}

/// Makes the chosen things as the other version has them, as one undo entry.
pub fn take_chosen(cx: &mut Context) -> Outcome {
    cx.require_may_edit()?;
    let Some(comparison) = cx.comparison.as_ref().filter(|it| !it.chosen.is_empty()) else {
        refuse!("Tick the changes to take first.")
    };
    let merged = comparison.other.merged(cx.level(), &comparison.chosen)?;
    cx.admit(Incoming::Version("Take Changes", &merged));
    cx.comparison.iter_mut().for_each(|it| it.chosen.clear());
    Ok(())
}

pub(crate) fn add_ghosts(cx: &Context, marks: &mut Vec<Mark>) {
    let Some(comparison) = &cx.comparison else { return };
    for (item, fate, edges) in &comparison.found(cx).ghosts {
        let (width, tone) = (if comparison.chosen.contains(item) { 3.0 } else { 1.5 }, Tone::Tint(fate.colour()));
        let lines = edges.iter().filter_map(|[from, to]| segment(&cx.view, *from, *to));
        marks.extend(lines.map(|points| Mark::Line { points, width, tone, dashed: *fate == Fate::Removed }));
    }
}
