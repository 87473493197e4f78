//! The trail of the last run, and the pins of notes.

use blockyard_geometry::View;
use blockyard_level::{Colour, Component, Note, Pose};
use blockyard_play::{Moment, Trail};
use glam::{DVec2, DVec3};

use crate::viewport::marks::WRONG;
use crate::viewport::marks::add_path;
use crate::{Context, Mark, Overlay, Tone};

const TRAIL: Tone = Tone::Tint(Colour([150, 110, 255]));
const MOST_NOTES: usize = 40;

/// `None` once it has been cleared.
pub(crate) struct LastRun(pub(crate) Option<Trail>);

pub fn last_run(cx: &Context) -> Option<&Trail> {
    cx.note::<LastRun>()?.0.as_ref().filter(|_| !cx.is_playing())
}

pub fn clear_trail(cx: &mut Context) {
    cx.set_note(LastRun(None));
}

pub(crate) fn add_trails(cx: &Context, overlay: &mut Overlay) {
    if let Some(trail) = last_run(cx) {
        trail.lines.iter().for_each(|line| add_path(&mut overlay.marks, &cx.view, line, 2.0, TRAIL));
        for (at, moment) in trail.moments.iter().filter_map(|(point, moment)| Some((cx.view.project(*point)?, moment)))
        {
            let (text, tone) = if let Moment::Stood(seconds) = moment {
                (format!("Stood {seconds:.0} s"), TRAIL)
            } else {
                ("Fell".into(), WRONG)
            };
            overlay.marks.push(Mark::Dot { at, radius: 5.0, tone, hollow: false });
            overlay.captions.push(Mark::Label { at: at - DVec2::Y * 20.0, text, tone });
        }
    }
    if let Some((id, note)) =
        cx.selection().only().and_then(|id| Some((id, cx.level().get(id)?.components().note.as_ref()?)))
    {
        let pose = cx.level().world_pose(id);
        add_path(
            &mut overlay.marks,
            &cx.view,
            &Vec::from_iter(note.trail.iter().map(|it| pose.point(*it))),
            2.0,
            TRAIL,
        );
    }
}

/// The text of the notes that are not done. In the editor, those in the level have their icons already.
pub(crate) fn note_marks(cx: &Context, view: &View, has_icons: bool, is_seen: impl Fn(DVec3) -> bool) -> Vec<Mark> {
    let placed = cx.scene().remarks().rev().filter_map(|id| {
        Some((
            cx.level().get(id)?.components().note.as_ref()?,
            cx.scene().fixture(id).filter(|it| !it.hidden)?.pose,
            has_icons,
        ))
    });
    let loose = cx.notebook.draft.iter().chain(&cx.notebook.loose).map(|it| (&it.note, Pose::at(it.at), false));
    let in_view = |(note, pose, has_icon): (&Note, Pose, bool)| {
        let at = view
            .project(pose.translation)
            .filter(|at| !note.done && at.cmpge(DVec2::ZERO).all() && at.cmple(view.size()).all())?;
        let text = format!("{:.140}{}", note.text, if note.text.chars().nth(140).is_some() { "…" } else { "" })
            .replace(char::is_control, " ");
        let sign = (!text.is_empty()).then_some(Mark::Sign { at, text, size: 12.0 });
        Some((
            pose.translation,
            [
                (!has_icon).then_some(Mark::Icon { at, radius: 11.0, component: Component::Note, tone: Tone::Accent }),
                sign,
            ],
        ))
    };
    let shown = loose.chain(placed).filter_map(in_view).take(MOST_NOTES).filter(|(point, _)| is_seen(*point));
    shown.flat_map(|(_, marks)| marks).flatten().collect()
}
