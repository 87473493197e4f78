//! The ruler. It measures from a press to its release, or from one click to the next.

use blockyard_geometry::{Bounds, FLUSH};
use blockyard_level::{Components, Entity, EntityId, Measurement, Outcome, Pose, Refusal, refuse, round_lengths};
use glam::{DVec2, DVec3};

use crate::commands::admission::single_reference;
use crate::context::ToolId;
use crate::input::CLICK_RADIUS;
use crate::interaction::action::{Action, action, tool};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::marks::{segment, spot_mark};
use crate::viewport::spot::spot_at;
use crate::viewport::target::Target;
use crate::{Context, Cursor, Gesture, Handle, Mark, Modifiers, OnPress, Overlay, Tone};

pub(crate) const RULER: Action =
    tool("tool.ruler", "Ruler", &RulerTool).keys(&["U"]).about("Measure between two points.");

pub(crate) const KEEP: Action = action("ruler.keep", "Keep Measurement", keep_measurement)
    .keys(&["Shift+U"])
    .about("Leave it in the level. Its ends follow what they are on.")
    .requires(|cx| ends_to_keep(cx).map(drop));

/// The two ends of what was last measured.
struct Measured(Option<[DVec3; 2]>);

pub(crate) struct RulerTool;

impl Tool for RulerTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("ruler")
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.tool = self.id();
        cx.set_note(Measured(None));
        Ok(())
    }

    fn intent(&self, cx: &Context, _: Modifiers, target: Target) -> Intent {
        let hint = if is_scaling_reference(cx) { "mark two points on the image" } else { "measure from here" };
        Intent::pressing(Act::begin(hint, move |cx| start_measuring(cx, target.at)).with_cursor(Cursor::Crosshair))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        measurement(cx).into_iter().for_each(|ends| add_ruler(marks, cx, ends));
        marks.extend(at.and_then(|at| spot_mark(&cx.view, ruler_point(cx, at)?)));
    }
}

/// The two ends of what the ruler last measured. They go when another tool is taken up.
pub fn measurement(cx: &Context) -> Option<[DVec3; 2]> {
    cx.note::<Measured>()?.0.filter(|_| cx.tool == RulerTool.id() && cx.gesture() != Some(LABEL))
}

const LABEL: &str = "Measure";

#[derive(Clone, Copy, Debug)]
struct Measuring {
    ends: [DVec3; 2],
    /// Where the button went down, for as long as it is down.
    press: Option<DVec2>,
}

impl Gesture for Measuring {
    fn label(&self) -> String {
        LABEL.into()
    }

    fn hints(&self) -> Hints {
        vec![(if self.holds_pointer() { "Release" } else { "Click" }, "finish"), NO_SNAP, CANCEL]
    }

    fn holds_pointer(&self) -> bool {
        self.press.is_some()
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let [from, to] = [self.ends[0], at.and_then(|at| ruler_point(cx, at)).unwrap_or(self.ends[1])];
        // A plan or an elevation shows no depth, and so measures none.
        let is_flat = cx.view.viewpoint().orthographic && !is_scaling_reference(cx);
        self.ends[1] =
            if is_flat { from + round_lengths((to - from).reject_from_normalized(cx.view.forward())) } else { to };
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    /// After a click, it goes on to the next.
    fn outlasts_release(&mut self, cx: &mut Context) -> bool {
        self.press.take().is_some_and(|press| press.distance(cx.pointer.at.unwrap_or_default()) <= CLICK_RADIUS)
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        let [from, to] = self.ends;
        cx.set_note(Measured((from != to).then_some(self.ends)));
        cx.say(format!("Measured {}", length_text(cx, from.distance(to))));
        Ok(())
    }

    fn on_press(&self, _: Option<Handle>, _: Modifiers) -> OnPress {
        OnPress::Finishes
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        add_ruler(&mut overlay.marks, cx, self.ends);
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}

/// A corner near `at`, or else the grid point on the surface there. On an image that is being scaled, nothing snaps.
pub(crate) fn ruler_point(cx: &Context, at: DVec2) -> Option<DVec3> {
    if let Ok((_, image)) = single_reference(cx) {
        return cx.view.ray(at).plane_point(image.pose.translation, image.pose.axis(1));
    }
    spot_at(cx, at)
}

fn start_measuring(cx: &Context, press: DVec2) -> Outcome<Measuring> {
    let Some(point) = ruler_point(cx, press) else {
        refuse!("Start the ruler on the ground or on a surface.");
    };
    Ok(Measuring { ends: [point; 2], press: Some(press) })
}

fn length_text(cx: &Context, length: f64) -> String {
    cx.lengths().text(cx.lengths().rounded(length))
}

/// Whether the ruler is being used to scale a reference image.
pub fn is_scaling_reference(cx: &Context) -> bool {
    cx.tool == RulerTool.id() && single_reference(cx).is_ok()
}

/// The length, and for a slanting line its parts along the axes.
fn add_ruler(marks: &mut Vec<Mark>, cx: &Context, [from, to]: [DVec3; 2]) {
    let view = &cx.view;
    let bends = [from, from.with_x(to.x), to.with_y(from.y), to];
    let is_slanting = (to - from).abs().max_element() < 0.999 * from.distance(to);
    let legs = bends.windows(2).zip([0, 2, 1]).filter(|(ends, _)| is_slanting && ends[0].distance(ends[1]) > 5e-4);
    let legs = legs.map(|(ends, axis)| ([ends[0], ends[1]], Tone::Axis(axis)));
    let mut labels = Vec::new();
    for ([from, to], tone) in legs.chain([([from, to], Tone::Plain)]) {
        let (is_whole, Some(points)) = (tone == Tone::Plain, segment(view, from, to)) else { continue };
        let at = view.project(from.midpoint(to)).filter(|_| is_whole || points[0].distance(points[1]) > 70.0);
        labels.extend(at.map(|at| Mark::Label {
            at: at - DVec2::Y * 16.0 * f64::from(is_whole),
            text: length_text(cx, from.distance(to)),
            tone,
        }));
        marks.push(if is_whole {
            Mark::Line { points, width: 2.0, tone: Tone::Accent, dashed: false }
        } else {
            Mark::Line { points, width: 1.5, tone, dashed: true }
        });
    }
    let ends = [from, to].into_iter().filter_map(|end| view.project(end));
    marks.extend(ends.map(|at| Mark::Dot { at, radius: 4.5, tone: Tone::Accent, hollow: false }).chain(labels));
}

fn ends_to_keep(cx: &Context) -> Outcome<[DVec3; 2]> {
    measurement(cx).ok_or_else(|| Refusal("Measure something with the ruler first.".into()))
}

fn keep_measurement(cx: &mut Context) -> Outcome {
    let ([from, to], parent) = (ends_to_keep(cx)?, cx.open_group());
    cx.require_editable(parent)?;
    let (middle, [from_object, to_object]) =
        (round_lengths(from.midpoint(to)), [from, to].map(|end| object_at(cx, end)));
    let measurement = Some(Measurement {
        from: round_lengths(from - middle),
        to: round_lengths(to - middle),
        from_object,
        to_object,
    });
    let components = Components { measurement, ..Components::default() }.shared();
    cx.perform("Keep Measurement", |edit| {
        let id = edit.create(Entity { parent, components, ..Entity::empty() })?;
        edit.set_world_pose(id, Pose::at(middle))
    })?;
    cx.set_note(Measured(None));
    Ok(())
}

/// Of the things whose boxes a point is in or on, the one with the smallest footprint: the wall, and not the floor.
fn object_at(cx: &Context, point: DVec3) -> Option<EntityId> {
    let mut found = Vec::new();
    cx.scene().search(
        |bounds| bounds.grown(FLUSH).overlaps(Bounds::point(point)),
        |id, body| {
            let is_in_box = body.pose.inverse().point(point).abs().cmple(body.size / 2.0 + FLUSH).all();
            let counts =
                is_in_box && (body.is_surface() || body.is_cutter()) && !body.is_ground() && cx.is_shown(id, body);

            found.extend(counts.then_some((id, body.size.x * body.size.z)));
        },
    );
    found.into_iter().min_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0))).map(|(id, _)| id)
}
