//! The drags in the Logic panel that change the level.

use blockyard_level::limits::MAX_BENDS;
use blockyard_level::{Component, EntityId, Outcome, refuse};
use glam::DVec2;

use crate::commands::diagrams::{join, reconnect};
use crate::commands::rows::Block;
use crate::commands::states::{GRID, States};
use crate::diagram::sheet::{Area, Part, Sheet, Symbol};
use crate::interaction::gesture::{CANCEL, Hints};
use crate::{Context, Gesture, Source};

/// What is drawn over the sheet during a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feedback {
    Marquee(Area),
    /// With what it would end at.
    Arrow([DVec2; 2], Option<EntityId>),
    /// Where the block would land.
    Slot([DVec2; 2]),
}

enum Deed {
    States(States),
    Bend {
        transition: EntityId,
        place: usize,
        is_new: bool,
    },
    /// A new arrow from a node, or one end of an old one. The place is where its other end is.
    Join(EntityId, Option<usize>, DVec2),
    Reorder(Block),
}

pub(crate) struct DiagramDrag {
    deed: Deed,
    /// Both in the sheet.
    from: DVec2,
    at: DVec2,
}

fn snapped(at: DVec2) -> DVec2 {
    (at / GRID).round() * GRID + 0.0
}

impl DiagramDrag {
    pub(crate) fn new(cx: &Context, symbol: &Symbol, part: Part, from: DVec2) -> Outcome<Self> {
        let (id, is_only) = (symbol.id, cx.selection().only() == Some(symbol.id));
        let deed = match (part, symbol.role) {
            (Part::Port, _) => Deed::Join(id, None, from),
            (Part::End(end), _) => {
                Deed::Join(id, Some(end), symbol.line[if end == 0 { symbol.line.len() - 1 } else { 0 }])
            }
            (Part::Bend(place), _) if place >= symbol.bends => refuse!("That bend is gone."),
            (Part::Bend(place), _) => Deed::Bend { transition: id, place, is_new: false },
            (_, Component::Transition) if is_only && symbol.bends == MAX_BENDS => {
                refuse!("A transition has at most 64 bends.")
            }
            (_, Component::Transition) if is_only => Deed::Bend {
                transition: id,
                place: symbol.nearest_segment(from).map_or(0, |it| it.0.min(symbol.bends)),
                is_new: true,
            },
            (_, Component::State | Component::Transition) => Deed::States(States::selected(cx)?),
            (_, Component::Wire) if cx.board.sheet(cx.level()).is_some_and(|it| it.kind == Component::Machine) => {
                Deed::States(States::selected(cx)?)
            }
            _ => Deed::Reorder(Block::selected(cx)?),
        };
        if part != Part::Port {
            cx.require_editable([id])?;
        }
        Ok(Self { deed, from, at: from })
    }

    pub(crate) fn follow(&mut self, cx: &mut Context, at: DVec2) {
        self.at = at;
        // Past the limits of a diagram, the last preview stays.
        _ = match &self.deed {
            Deed::States(states) => cx.document.preview(|edit| states.shift(edit, snapped(at - self.from))),
            &Deed::Bend { transition, place, is_new } => cx.document.preview(|edit| {
                edit.edit(transition, |entity| {
                    entity.edit_components(|it| {
                        for bends in it.transition.iter_mut().map(|it| &mut it.bends) {
                            bends.splice(place..place + usize::from(!is_new), [snapped(at)]);
                        }
                    });
                    Ok(())
                })
            }),
            Deed::Join(..) | Deed::Reorder(_) => Ok(()),
        };
    }

    fn node_under(&self, sheet: &Sheet) -> Option<EntityId> {
        sheet.symbols.iter().rfind(|it| it.is_node() && it.area.grown(4.0).contains(self.at)).map(|it| it.id)
    }

    pub(crate) fn feedback(&self, cx: &Context, sheet: &Sheet) -> Option<Feedback> {
        match &self.deed {
            Deed::Join(.., anchor) => Some(Feedback::Arrow([*anchor, self.at], self.node_under(sheet))),
            Deed::Reorder(block) => Some(Feedback::Slot(block.slot_at(cx, sheet, self.at).ok()??.line)),
            _ => None,
        }
    }
}

impl Gesture for DiagramDrag {
    fn label(&self) -> String {
        match &self.deed {
            Deed::States(states) => states.label,
            Deed::Bend { .. } => "Bend Transition",
            Deed::Join(_, None, _) => "Connect",
            Deed::Join(..) => "Reconnect",
            Deed::Reorder(block) => block.label,
        }
        .into()
    }

    fn hints(&self) -> Hints {
        vec![
            (
                "Release",
                if matches!(self.deed, Deed::Join(..)) {
                    "end it on what is under the pointer"
                } else {
                    "leave it here"
                },
            ),
            CANCEL,
        ]
    }

    fn source(&self) -> Source {
        Source::Sheet
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        let Some(sheet) = cx.board.sheet(cx.level()) else { return Ok(()) };
        match (&self.deed, self.node_under(&sheet)) {
            (Deed::States(_), _) => {
                let own = cx.selection().primary().and_then(|id| sheet.symbol(id));
                let is_around = |it: &&Symbol| {
                    it.role == Component::State
                        && own.is_some_and(|own| {
                            it.area.contains(own.area.centre())
                                && !cx.level().is_within(own.id, it.id)
                                && !cx.level().is_within(it.id, own.id)
                        })
                };
                let outer = sheet.symbols.iter().find(is_around).map(|it| cx.level().name_of(Some(it.id)));
                outer.into_iter().for_each(|name| {
                    cx.announce(format!(
                        "It lies over {name}, and is not in it. To nest it, drag its row in the outliner."
                    ))
                });
                Ok(())
            }
            (Deed::Reorder(block), _) => {
                block.slot_at(cx, &sheet, self.at)?.map_or(Ok(()), |slot| block.put_before(cx, slot.before))
            }
            // A slip on the port is no arrow to itself.
            (&Deed::Join(from, None, _), Some(to)) if from != to || self.at.distance(self.from) > 30.0 => {
                join(cx, [from, to])
            }
            (&Deed::Join(arrow, Some(end), _), Some(node)) => reconnect(cx, arrow, end, node),
            _ => Ok(()),
        }
    }
}
