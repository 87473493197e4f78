//! Draws the ruler, and the rows and bars that are in view. Selection shows by weight as well as by colour.

use blockyard_editor::{Area, Bar, ClipDrag, Contents, Editor, Gesture as _, Spot, Timeline};
use blockyard_level::{EntityId, format_number};
use egui::{Align2, CursorIcon, Id, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use glam::DVec2;

use crate::theme::{GAP, Palette};
use crate::widgets::paint_line;
use crate::{icons, theme};

/// Bars that scripts and assistive tools are told of.
const MOST_LISTED: usize = 500;
/// The seconds between the ruler's numbers.
const STEPS: [f64; 12] = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 1200.0];

struct Canvas<'a> {
    ui: &'a Ui,
    editor: &'a Editor,
    timeline: &'a Timeline,
    palette: &'static Palette,
    rect: Rect,
    hover: Option<Spot>,
    drag: Option<&'a ClipDrag>,
}

pub(super) fn paint(ui: &mut Ui, editor: &Editor, contents: &Contents, rect: Rect) {
    let (timeline, hover, palette) = (&editor.timeline, editor.timeline_hover(contents), theme::palette(ui));
    let mut within = |left: f64, top: f64| {
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        ui.shrink_clip_rect(Rect::from_min_max(rect.min + vec2(left as f32, top as f32), rect.max));
        ui
    };
    let DVec2 { x, y } = Timeline::CORNER;
    let [whole, names, times, lanes] = [within(0.0, 0.0), within(0.0, y), within(x, 0.0), within(x, y)];
    let on = |ui| Canvas { ui, editor, timeline, palette, rect, hover, drag: editor.gesture_as() };
    let [whole, names, times, lanes] = [&whole, &names, &times, &lanes].map(on);

    lanes.painter().rect_filled(rect, 0, palette.bar);
    let rows = timeline.rows_in(contents, timeline.lanes());
    rows.clone().for_each(|row| names.row(contents, row));
    times.ruler(contents.animation.length);
    let (mut bars, mut last) = (Vec::new(), None);
    for bar in rows.flat_map(|row| timeline.bars(editor.level(), contents, row)).map(|it| lanes.dragged(it)) {
        // Thousands in one pixel look no different from one.
        let look = Some((bar.area.min.round(), bar.area.max.round(), lanes.is_selected(bar.clip)));
        bars.extend((std::mem::replace(&mut last, look) != look && bar.area.overlaps(timeline.lanes())).then_some(bar));
    }
    bars.sort_by_key(|it| lanes.is_selected(it.clip));
    bars.iter().for_each(|it| lanes.bar(*it));
    bars.iter().take(MOST_LISTED).for_each(|it| lanes.list(it.clip, Role::GraphicsSymbol, lanes.place(it.area)));
    let time =
        timeline.shown(editor.level()).and_then(|id| editor.runtime()?.time_in(id)).unwrap_or(timeline.playhead());
    times.playhead(time);
    whole.notes(contents, time);
    if let Some(area) = editor.timeline_marquee() {
        lanes.painter().rect(
            lanes.place(area),
            0,
            palette.accent.gamma_multiply(0.1),
            Stroke::new(1.0, palette.accent),
            StrokeKind::Inside,
        );
    }
    if matches!(hover, Some(Spot::Ruler | Spot::Bar(_, Some(_)))) {
        ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
    }
}

impl Canvas<'_> {
    fn painter(&self) -> &Painter {
        self.ui.painter()
    }

    fn at(&self, x: f64, y: f64) -> Pos2 {
        // Far beyond the panel, a place would lose its precision.
        self.rect.min + vec2(x.clamp(-100.0, 20_000.0) as f32, y as f32)
    }

    fn place(&self, area: Area) -> Rect {
        Rect::from_min_max(self.at(area.min.x, area.min.y), self.at(area.max.x, area.max.y))
    }

    fn is_selected(&self, id: EntityId) -> bool {
        self.editor.selection().contains(id)
    }

    fn title(&self, id: EntityId) -> String {
        self.editor.level().get(id).map_or(String::new(), |it| self.editor.level().title_of(it))
    }

    fn list(&self, id: EntityId, role: Role, rect: Rect) {
        let response = self.ui.interact(rect.intersect(self.ui.clip_rect()), Id::unique(("timed", id)), Sense::hover());
        response.widget_info(|| WidgetInfo::selected(role, true, self.is_selected(id), self.title(id)));
    }

    fn row(&self, contents: &Contents, place: usize) {
        let (row, palette, level) = (contents.rows[place], self.palette, self.editor.level());
        let lane = self.place(self.timeline.lane_of(place));
        let (name, is_selected) =
            (lane.with_max_x(lane.left()).with_min_x(self.rect.left()), self.is_selected(row.track));
        if is_selected {
            self.painter().rect_filled(name, 0, palette.chosen);
            self.painter().rect_filled(name.with_max_x(name.left() + 3.0), 0, palette.accent);
        } else if self.hover == Some(Spot::Name(row.track)) {
            self.painter().rect_filled(name, 0, palette.hover);
        }
        self.painter().hline(lane.x_range(), lane.bottom(), Stroke::new(1.0, palette.line.gamma_multiply(0.5)));
        let (icon, colour) = match (row.is_folded, level.target_of(row.track)) {
            (Some(is_folded), _) => (if is_folded { icons::CHEVRON_RIGHT } else { icons::CHEVRON_DOWN }, palette.weak),
            _ if level.get(row.track).is_some_and(|it| it.locked) => (icons::LOCK, palette.weak),
            (None, Some(target)) => (icons::of_entity(target), palette.weak),
            (None, None) => (icons::TRIANGLE_ALERT, palette.warning),
        };
        let lead = name.left_center() + vec2(row.indent() as f32 + 10.0, 0.0);
        self.painter().text(lead, Align2::CENTER_CENTER, icon, theme::icon(14.0), colour);
        let font = if is_selected { theme::bold(13.0) } else { theme::regular(13.0) };
        paint_line(
            self.ui,
            name.with_min_x(lead.x + 13.0).with_max_x(name.right() - 4.0),
            self.title(row.track),
            font,
            palette.text,
        );
        self.list(row.track, Role::Row, name);
    }

    fn ruler(&self, length: f64) {
        let (timeline, palette) = (self.timeline, self.palette);
        let step = STEPS.into_iter().find(|it| timeline.x_of(*it) - timeline.x_of(0.0) >= 56.0).unwrap_or(3600.0);
        let [first, last] =
            [timeline.lanes().min.x, timeline.lanes().max.x].map(|x| (timeline.time_at(x) / step).max(0.0) as u32);
        for time in (first..=last).map(|count| f64::from(count) * step) {
            let top = self.at(timeline.x_of(time), 8.0);
            self.painter().vline(top.x, top.y..=self.rect.bottom(), Stroke::new(1.0, palette.line.gamma_multiply(0.6)));
            self.painter().text(
                top + vec2(4.0, 5.0),
                Align2::LEFT_CENTER,
                format!("{} s", format_number(time)),
                theme::regular(11.0),
                palette.weak,
            );
        }
        let beyond = Rect::from_min_max(self.at(timeline.x_of(length), Timeline::CORNER.y), self.rect.max);
        self.painter().rect_filled(beyond, 0, palette.panel.gamma_multiply(0.5));
        let strip = self.ui.clip_rect().with_max_y(beyond.top());
        self.ui
            .interact(strip, Id::unique("ruler"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Time"));
    }

    /// Where the drag would leave it.
    fn dragged(&self, mut bar: Bar) -> Bar {
        if let Some(drag) = self.drag.filter(|_| self.is_selected(bar.clip)) {
            let [early, late] =
                drag.gains().map(|seconds| DVec2::X * (self.timeline.x_of(seconds) - self.timeline.x_of(0.0)));
            bar.area = Area::between(bar.area.min + early, bar.area.max + late);
        }
        bar
    }

    fn bar(&self, Bar { clip, area }: Bar) {
        let (palette, rect, is_primary) =
            (self.palette, self.place(area).shrink2(vec2(0.5, 0.0)), self.editor.selection().primary() == Some(clip));
        let plain = palette.control.lerp_to_gamma(palette.axes[2], 0.3);
        let (fill, stroke) = match self.is_selected(clip) {
            true if self.drag.is_some_and(|it| it.refusal().is_some()) => {
                (palette.bar, Stroke::new(2.0, palette.warning))
            }
            true => (palette.chosen, Stroke::new(2.0, palette.accent)),
            false if self.hover.and_then(Spot::entity) == Some(clip) => (plain, Stroke::new(1.0, palette.text)),
            false => (plain, Stroke::NONE),
        };
        self.painter().rect(rect, if rect.width() > 12.0 { 4 } else { 0 }, fill, stroke, StrokeKind::Inside);
        if rect.width() > 36.0 && rect.height() > 10.0 {
            let (size, shown) = (
                if rect.height() > 14.0 { 12.0 } else { 9.0 },
                rect.intersect(self.ui.clip_rect()).shrink2(vec2(7.0, 0.0)),
            );
            let is_locked = self.editor.level().get(clip).is_some_and(|it| it.locked);
            let font = if is_primary { theme::bold(size) } else { theme::regular(size) };
            paint_line(self.ui, shown, self.title(clip), font, if is_locked { palette.weak } else { palette.text });
        }
    }

    fn playhead(&self, time: f64) {
        let colour = if self.timeline.is_keying() { self.palette.warning } else { self.palette.text };
        let tip = self.at(self.timeline.x_of(time), Timeline::CORNER.y);
        self.painter().vline(tip.x, tip.y..=self.rect.bottom(), Stroke::new(1.5, colour));
        self.painter().add(egui::Shape::convex_polygon(
            vec![tip + vec2(0.0, 1.0), tip - vec2(6.0, 8.0), tip + vec2(6.0, -8.0)],
            colour,
            Stroke::NONE,
        ));
    }

    /// The time in the corner, and along the bottom what to do next or why a drag would be refused.
    fn notes(&self, contents: &Contents, time: f64) {
        let (palette, corner) =
            (self.palette, Rect::from_min_max(self.rect.min, self.at(Timeline::CORNER.x, Timeline::CORNER.y)));
        let text = match self.drag.map(ClipDrag::gains) {
            Some([early, late]) => format!("{:+.1} s", if early == 0.0 { late } else { early }),
            None => format!("{time:.1} of {:.1} s", contents.animation.length),
        };
        paint_line(self.ui, corner.shrink2(vec2(GAP, 0.0)), text, theme::bold(12.0), palette.text);
        let (text, colour) = match self.drag.and_then(|it| it.refusal()) {
            Some(refusal) => (refusal.0, palette.warning),
            None if self.timeline.is_filming() => ("Recording a video. Escape cancels it.".into(), palette.text),
            None if self.timeline.is_keying() => {
                ("Click a time on the ruler, then move or turn something. That writes a clip.".into(), palette.weak)
            }
            None if contents.animation.length == 0.0 && contents.rows.len() < 4 => {
                ("Turn Key on, click a time on the ruler, and move something.".into(), palette.weak)
            }
            None => return,
        };
        let strip = Rect::from_min_max(pos2(self.rect.left(), self.rect.bottom() - theme::ROW), self.rect.max);
        self.painter().rect_filled(strip, 0, palette.panel);
        paint_line(self.ui, strip.shrink2(vec2(GAP, 0.0)), text, theme::regular(12.0), colour);
    }
}
