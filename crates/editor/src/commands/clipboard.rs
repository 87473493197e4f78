//! Cut, Copy and Paste. What travels is a small level, which the host turns into level-file text.

use blockyard_level::{Entity, LeftOut, Level, ORDER_GAP, Outcome, Pose, refuse};

use super::adopt::{adopt, bounds_of, excerpt};
use crate::{Editor, Request};

/// What is on its way to the clipboard.
#[derive(Debug)]
pub struct Copied {
    /// What other tabs and programs get.
    pub level: Level,
    /// With what is hidden or painted over, for pasting in this tab.
    pub whole: Level,
    left_out: LeftOut,
    /// For a Cut, the level and the selection that it is to be deleted from.
    cut_from: Option<[u64; 3]>,
}

impl Editor {
    fn occasion(&self) -> [u64; 3] {
        [self.levels_opened(), self.level().revision(), self.selection_revision]
    }

    /// A hidden reference image goes only if it is selected itself.
    fn selection_as_copied(&self) -> Outcome<Copied> {
        let level = self.level();
        let records = level.subtrees(self.selection.roots(level)).zip(0..).map(|(entity, place)| {
            let copy = Entity { order: place * ORDER_GAP, ..Entity::clone(entity) };
            match entity.parent.filter(|parent| !self.selection.covers(level, *parent)) {
                Some(_) => {
                    Entity { parent: None, part: None, pose: level.world_pose(entity.id).tidied(entity.pose), ..copy }
                }
                None => copy,
            }
        });
        let whole = excerpt(level, level.settings().name.clone(), records.collect())?;
        let (level, left_out) = whole.shareable_sparing(|id| self.selection.contains(id))?;
        Ok(Copied { level, whole, left_out, cut_from: None })
    }

    pub(crate) fn copy_selection(&mut self) -> Outcome {
        self.ask(Request::Copy(self.selection_as_copied()?.into()))
    }

    pub(crate) fn cut_selection(&mut self) -> Outcome {
        let copied = self.selection_as_copied()?;
        let hidden = LeftOut { hidden_references: copied.left_out.hidden_references, ..LeftOut::default() };
        if let Some(left_out) = hidden.describe() {
            refuse!("Cut would lose {left_out}, which is never copied unseen. Show it first, or select it too.");
        }
        self.ask(Request::Copy(Copied { cut_from: Some(self.occasion()), ..copied }.into()))
    }

    /// Says what was copied, or deletes what was cut.
    pub fn finish_copy(&mut self, copied: &Copied) -> Outcome {
        match copied.cut_from {
            Some(occasion) if occasion == self.occasion() => return self.delete_selection("Cut"),
            Some(_) => refuse!("That was copied but not cut, because the level or the selection changed meanwhile."),
            None => {}
        }
        let (count, without) = (copied.whole.len(), copied.left_out.describe());
        let said = format!("Copied {count} {}", if count == 1 { "object" } else { "objects" });
        match without {
            Some(without) => self.announce(format!("{said}. Outside this tab, the copy is without {without}.")),
            None => self.say(said),
        }
        Ok(())
    }

    /// Adds everything in `pasted` under new ids, resting on the surface under the pointer.
    pub fn paste(&mut self, pasted: &Level) -> Outcome {
        let parent = self.open_group();
        self.require_editable(parent)?;
        let Some(bounds) = bounds_of(pasted) else {
            refuse!("The clipboard holds a level with nothing in it.");
        };
        let motion = Pose::at(self.offset_onto_surface(bounds, self.pointer_or_centre()));
        let lone_solid = pasted.walk().next().filter(|_| pasted.len() == 1).and_then(|record| record.solid.as_ref());
        let opening = lone_solid.and_then(|solid| self.plan_pasted_opening(solid, self.pointer_or_centre()));
        let parent = opening.as_ref().map(|plan| plan.wall).or(parent);
        let copies = self.perform("Paste", |edit| {
            let copies = adopt(edit, pasted, parent, motion)?;
            if let Some((plan, &copy)) = opening.zip(copies.first()) {
                edit.edit_solid(copy, |solid| solid.resize(plan.size.max(solid.shape.least_size())))?;
                edit.set_world_pose(copy, plan.pose)?;
            }
            Ok(copies)
        })?;
        self.select_result(copies);
        Ok(())
    }
}
