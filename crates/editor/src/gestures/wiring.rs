//! Dragging from an entity's wire handle to another, in the viewport or a panel.

use blockyard_level::{EntityId, Outcome};
use glam::DVec2;

use crate::commands::wiring::{Connection, connect, leaf_or_self};
use crate::interaction::gesture::{CANCEL, Hints};
use crate::viewport::handles::Handles;
use crate::viewport::target::target_at;
use crate::viewport::wire_marks::{add_arrow, anchor_of};
use crate::{Context, Gesture, Overlay, Source, Tone};

pub struct Wiring {
    source: EntityId,
    from: Source,
    /// The outliner's row that the pointer is on.
    pub row: Option<EntityId>,
    /// The same in the Logic panel, and in the Timeline.
    pub symbol: Option<EntityId>,
    pub sequence: Option<EntityId>,
    /// What it is on in the viewport.
    pointed: Option<EntityId>,
    at: Option<DVec2>,
}

impl Wiring {
    pub fn new(cx: &Context, source: EntityId, from: Source) -> Outcome<Self> {
        cx.require_editable([source]).map(|()| Self {
            source,
            from,
            row: None,
            symbol: None,
            sequence: None,
            pointed: None,
            at: None,
        })
    }

    fn target(&self) -> Option<EntityId> {
        self.row.or(self.symbol).or(self.sequence).or(self.pointed).filter(|id| *id != self.source)
    }
}

/// A part stands for the nearest thing around it that acts, in a closed group too.
fn wirable_at(cx: &Context, at: DVec2) -> Option<EntityId> {
    let (level, hit) = (cx.level(), target_at(cx, at, Handles::new()).hit?);
    let own = leaf_or_self(level, level.get(hit.id)?).id;
    Some(level.lineage(own).find(|it| it.components().has_logic()).map_or(cx.selectable_for(own), |it| it.id))
}

impl Gesture for Wiring {
    fn label(&self) -> String {
        "Add Wire".into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "wire it to this"), CANCEL]
    }

    fn source(&self) -> Source {
        self.from
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let inside = at.filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmple(cx.view.size()).all());
        (self.at, self.pointed) = (at, inside.and_then(|at| wirable_at(cx, at)));
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        self.target().map_or(Ok(()), |target| connect(cx, self.source, target))
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        let level = cx.level();
        let from = anchor_of(cx, self.source).and_then(|point| cx.view.project(point));
        from.zip(self.at)
            .into_iter()
            .for_each(|(from, to)| add_arrow(&mut overlay.marks, [from, to], Tone::Accent, 0.0));
        let ends =
            level.get(self.source).zip(self.target().and_then(|id| level.get(id)).map(|it| leaf_or_self(level, it)));
        overlay.measured = None;
        overlay.readout = ends.map(|(source, target)| Connection::likeliest(source, target).describe(level, target.id));
    }

    fn outlined(&self) -> Option<EntityId> {
        self.target()
    }
}
