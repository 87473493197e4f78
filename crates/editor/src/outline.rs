//! The outliner's rows, and what clicks and keys on them select.

use blockyard_level::quake::key_text;
use blockyard_level::{EntityId, Level, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::commands::scope::switch_to_phase_of;
use crate::selection::set::Combine;
use crate::{Editor, Modifiers, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub id: EntityId,
    pub depth: usize,
    /// `None` for a row that has nothing to unfold.
    pub expanded: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKey {
    /// Rows down, or up if negative.
    Step(isize),
    Fold,
    Unfold,
}

/// Consecutive children of one parent. Rows are found through these, so that an edit costs as
/// much as there are unfolded rows, not as much as there are entities.
#[derive(Clone, Copy, Debug)]
struct Run {
    first_row: usize,
    parent: Option<EntityId>,
    first_child: usize,
    length: usize,
    depth: usize,
}

#[derive(Debug, Default)]
pub struct Outline {
    expanded: FxHashSet<EntityId>,
    runs: Vec<Run>,
    query: String,
    /// While searching, these are the rows.
    matches: Option<Vec<EntityId>>,
    /// The last clicked row, where a Shift range starts.
    anchor: Option<EntityId>,
    levels_opened: u64,
    searched_at: Option<u64>,
    /// The primary and its parent, when they were last scrolled to.
    revealed: Option<(EntityId, Option<EntityId>)>,
}

impl Outline {
    /// Catches up with the editor. When the primary has changed, unfolds down to it and gives its row.
    pub fn refresh(&mut self, editor: &Editor, query: &str) -> Option<usize> {
        if self.levels_opened != editor.levels_opened() {
            *self = Self { levels_opened: editor.levels_opened(), ..Self::default() };
        }
        let (level, primary) = (editor.level(), editor.selection().primary());
        let query = query.trim().to_lowercase();
        if self.query != query || self.searched_at != Some(editor.outline_revision()) {
            self.revealed = self.revealed.filter(|_| self.query == query);
            self.matches = (!query.is_empty()).then(|| search(level, &query));
            (self.query, self.searched_at) = (query, Some(editor.outline_revision()));
        }
        let placed = primary.and_then(|id| Some((id, level.get(id)?.parent)));
        // A preview may put it under something for the while, as Array does.
        let is_previewed = editor.gesture().is_some() && primary == self.revealed.map(|(id, _)| id);
        let placed = if is_previewed { self.revealed } else { placed };
        let to_reveal = primary.filter(|_| placed != self.revealed);
        self.revealed = placed;
        self.expanded.extend(to_reveal.iter().flat_map(|id| level.lineage(*id).skip(1)).map(|ancestor| ancestor.id));
        self.lay_out(level);
        self.index_of(level, to_reveal?)
    }

    fn lay_out(&mut self, level: &Level) {
        let mut unfolded = FxHashMap::<_, Vec<_>>::default();
        for entity in self.expanded.iter().filter_map(|id| level.get(*id)) {
            unfolded.entry(entity.parent).or_default().push((level.children(entity.parent).rank(entity), entity.id));
        }
        unfolded.values_mut().for_each(|siblings| siblings.sort_unstable());
        self.runs.clear();
        self.add_runs(level, &unfolded, None, 0);
    }

    fn add_runs(&mut self, level: &Level, unfolded: &Unfolded, parent: Option<EntityId>, depth: usize) {
        let mut first_child = 0;
        let breaks = unfolded.get(&parent).into_iter().flatten().map(|(rank, id)| (rank + 1, Some(*id)));
        for (end, inner) in breaks.chain([(level.children(parent).len(), None)]) {
            let first_row = self.runs.last().map_or(0, |run| run.first_row + run.length);
            self.runs.push(Run { first_row, parent, first_child, length: end - first_child, depth });
            first_child = end;
            if inner.is_some() {
                self.add_runs(level, unfolded, inner, depth + 1);
            }
        }
    }

    pub fn row_count(&self) -> usize {
        self.matches.as_ref().map_or_else(|| self.runs.last().map_or(0, |run| run.first_row + run.length), Vec::len)
    }

    pub fn row(&self, level: &Level, index: usize) -> Option<Row> {
        if let Some(matches) = &self.matches {
            return Some(Row { id: *matches.get(index)?, depth: 0, expanded: None });
        }
        let run = self.runs.get(self.runs.partition_point(|run| run.first_row + run.length <= index))?;
        let id = level.children(run.parent).get(run.first_child + index - run.first_row)?;
        let expanded = (!level.children(Some(id)).is_empty()).then(|| self.expanded.contains(&id));
        Some(Row { id, depth: run.depth, expanded })
    }

    pub fn index_of(&self, level: &Level, id: EntityId) -> Option<usize> {
        if let Some(matches) = &self.matches {
            return matches.iter().position(|other| *other == id);
        }
        let entity = level.get(id)?;
        let rank = level.children(entity.parent).rank(entity);
        let holds =
            |run: &&Run| run.parent == entity.parent && (run.first_child..run.first_child + run.length).contains(&rank);
        self.runs.iter().find(holds).map(|run| run.first_row + rank - run.first_child)
    }

    pub fn set_expanded(&mut self, level: &Level, id: EntityId, expanded: bool) {
        if expanded {
            self.expanded.insert(id);
        } else {
            self.expanded.remove(&id);
        }
        self.lay_out(level);
    }

    /// Ctrl toggles the row, and Shift takes the visible range from the last clicked one.
    pub fn click(&mut self, editor: &mut Editor, id: EntityId, modifiers: Modifiers) -> Outcome {
        let level = editor.level();
        let anchor = self.anchor.filter(|anchor| editor.selection().contains(*anchor)).or(editor.selection().primary());
        let ends = anchor.and_then(|anchor| self.index_of(level, anchor)).zip(self.index_of(level, id));
        let wanted = match (Combine::from(modifiers), ends) {
            (Combine::Add, Some((from, to))) => {
                self.anchor = anchor;
                let indexes = (0..=from.abs_diff(to)).map(|step| if from <= to { from + step } else { from - step });
                Selection::of(indexes.filter_map(|index| Some(self.row(level, index)?.id)))
            }
            (combine, _) => {
                self.anchor = Some(id);
                editor.selection().combined(&[id], combine)
            }
        };
        editor.select_from_outside(wanted)?;
        switch_to_phase_of(editor, id);
        Ok(())
    }

    /// Moves from the primary's row. Shift extends the selection.
    pub fn press(&mut self, editor: &mut Editor, key: RowKey, modifiers: Modifiers) -> Outcome {
        let level = editor.level();
        let index = editor.selection().primary().and_then(|id| self.index_of(level, id));
        let row = index.and_then(|index| self.row(level, index));
        let stepped = |step| {
            let index =
                index.map_or(0, |index| index.saturating_add_signed(step).min(self.row_count().saturating_sub(1)));
            self.row(level, index).map(|row| row.id)
        };
        let next = match (key, row) {
            (RowKey::Step(step), _) => stepped(step),
            (RowKey::Unfold, Some(Row { expanded: Some(true), .. })) => stepped(1),
            (RowKey::Unfold, Some(Row { id, expanded: Some(false), .. }))
            | (RowKey::Fold, Some(Row { id, expanded: Some(true), .. })) => {
                self.set_expanded(level, id, key == RowKey::Unfold);
                None
            }
            (RowKey::Fold, Some(row)) => level.get(row.id).and_then(|entity| entity.parent),
            _ => None,
        };
        next.map_or(Ok(()), |id| self.click(editor, id, Modifiers { ctrl: false, ..modifiers }))
    }
}

/// For each parent, its unfolded children by rank.
type Unfolded = FxHashMap<Option<EntityId>, Vec<(usize, EntityId)>>;

fn search(level: &Level, lower_case_query: &str) -> Vec<EntityId> {
    let found = level.walk().filter(|entity| {
        let name = if entity.name.trim().is_empty() { &level.title_of(entity) } else { &entity.name };
        let matches = |text: &str| text.to_lowercase().contains(lower_case_query);
        let mut values = entity.components().properties.iter().flat_map(|rows| rows.values());
        matches(name) || entity.class().is_some_and(matches) || values.any(|value| matches(&key_text(value)))
    });
    found.map(|entity| entity.id).collect()
}
