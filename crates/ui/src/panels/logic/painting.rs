//! Draws the symbols that the editor has laid out. Selection shows by weight and by corner marks as well as by colour.

use blockyard_editor::{Area, Editor, Feedback, Part, Sheet, Symbol, Verdict, verdicts};
use blockyard_level::{Component, EntityId, IdSet};
use egui::{
    Align2, Color32, CornerRadius, Id, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use glam::DVec2;

use crate::theme::Palette;
use crate::widgets::paint_line;
use crate::{icons, theme};

/// That scripts and assistive tools are told of.
const MOST_LISTED: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Emphasis {
    Plain,
    Hovered,
    Selected,
    Primary,
}

struct Canvas<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    editor: &'a Editor,
    palette: &'static Palette,
    corner: Pos2,
    zoom: f32,
    is_legible: bool,
    hover: Option<(EntityId, Part)>,
    /// In Play.
    active: IdSet,
    verdict: Option<&'a Verdict>,
    /// Of a scenario.
    rows: Vec<EntityId>,
}

pub(super) fn paint(ui: &mut Ui, editor: &Editor, sheet: &Sheet, rect: Rect) {
    let is_scenario = editor.level().get(sheet.diagram).is_some_and(|it| it.components().scenario.is_some());
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    ui.shrink_clip_rect(rect);
    let (feedback, board) = (editor.diagram_feedback(sheet), &editor.board);
    let target = if let Some(Feedback::Arrow(_, target)) = feedback { target } else { None };
    let canvas = Canvas {
        ui: &ui,
        painter: ui.painter(),
        editor,
        palette: theme::palette(&ui),
        corner: rect.min,
        zoom: board.zoom() as f32,
        is_legible: board.zoom() >= Sheet::LEGIBLE,
        hover: editor.diagram_hover(sheet).or(target.map(|id| (id, Part::Body))),
        active: editor.runtime().into_iter().flat_map(|it| it.active()).chain(editor.watched_row()).collect(),
        verdict: verdicts(editor).find(|it| it.scenario == sheet.diagram),
        rows: editor
            .level()
            .members_of(sheet.diagram)
            .take_while(|_| is_scenario)
            .filter(|it| it.is_row())
            .map(|it| it.id)
            .collect(),
    };
    canvas.ground(rect, sheet);
    let shown = Vec::from_iter(sheet.symbols.iter().filter(|it| it.area.overlaps(board.in_view())));
    shown.iter().for_each(|symbol| canvas.symbol(symbol));
    shown.iter().filter(|_| canvas.is_legible).for_each(|symbol| canvas.handles(symbol));
    shown.iter().take(MOST_LISTED).for_each(|symbol| canvas.list(symbol));
    feedback.into_iter().for_each(|it| canvas.feedback(it));
    canvas.failure(rect);
}

impl Canvas<'_> {
    fn at(&self, at: DVec2) -> Pos2 {
        self.corner + Vec2::from(self.editor.board.to_panel(at).as_vec2().to_array())
    }

    fn rect(&self, area: Area) -> Rect {
        Rect::from_min_max(self.at(area.min), self.at(area.max))
    }

    /// Whole sizes keep the font's atlas small.
    fn size(&self, size: f32) -> f32 {
        (size * self.zoom).round().max(1.0)
    }

    fn lit(&self) -> Color32 {
        self.palette.axes[1]
    }

    fn emphasis(&self, id: EntityId) -> Emphasis {
        match self.editor.selection() {
            selection if selection.primary() == Some(id) => Emphasis::Primary,
            selection if selection.contains(id) => Emphasis::Selected,
            _ if self.hover.is_some_and(|it| it.0 == id) => Emphasis::Hovered,
            _ => Emphasis::Plain,
        }
    }

    fn stroke(&self, id: EntityId, plain: Color32) -> Stroke {
        match self.emphasis(id) {
            Emphasis::Plain => Stroke::new(1.0, plain),
            Emphasis::Hovered => Stroke::new(1.6, self.palette.text),
            Emphasis::Selected | Emphasis::Primary => Stroke::new(2.5, self.palette.accent),
        }
    }

    fn ground(&self, rect: Rect, sheet: &Sheet) {
        self.painter.rect_filled(rect, 0, self.palette.bar);
        let (step, origin) = (40.0 * self.zoom, self.at(DVec2::ZERO));
        if sheet.kind == Component::Machine && step > 20.0 {
            let lines = |axis: usize| {
                (0..)
                    .map(move |place| {
                        rect.min[axis] + (origin[axis] - rect.min[axis]).rem_euclid(step) + step * place as f32
                    })
                    .take_while(move |it| *it < rect.max[axis])
            };
            let stroke = Stroke::new(1.0, self.palette.line.gamma_multiply(0.35));
            lines(0).for_each(|x| _ = self.painter.vline(x, rect.y_range(), stroke));
            lines(1).for_each(|y| _ = self.painter.hline(rect.x_range(), y, stroke));
        }
    }

    fn text(&self, symbol: &Symbol, rect: Rect, size: f32, colour: Color32) {
        if self.is_legible && !symbol.text.is_empty() {
            let font = if self.emphasis(symbol.id) == Emphasis::Primary { theme::bold } else { theme::regular };
            paint_line(self.ui, rect, symbol.text.clone(), font(self.size(size)), colour);
        }
    }

    fn icon(&self, at: Pos2, icon: char, colour: Color32) {
        if self.is_legible {
            self.painter.text(at, Align2::CENTER_CENTER, icon, theme::icon(self.size(14.0)), colour);
        }
    }

    /// Squares on the corners of the primary.
    fn corners(&self, id: EntityId, rect: Rect) {
        for at in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()]
            .into_iter()
            .filter(|_| self.emphasis(id) == Emphasis::Primary)
        {
            self.painter.rect_filled(Rect::from_center_size(at, Vec2::splat(6.0)), 1, self.palette.accent);
        }
    }

    fn symbol(&self, symbol: &Symbol) {
        let (palette, id, area, head) = (self.palette, symbol.id, self.rect(symbol.area), self.rect(symbol.head));
        let is_selected = self.emphasis(id) >= Emphasis::Selected;
        match symbol.role {
            Component::Transition | Component::Link => self.arrow(symbol),
            Component::Wire | Component::Message => {
                let fill = if is_selected {
                    palette.chosen.gamma_multiply(0.7)
                } else if self.active.contains(&id) {
                    self.lit().gamma_multiply(0.2)
                } else {
                    Color32::TRANSPARENT
                };
                let width = self.stroke(id, palette.line).width - 1.0;
                self.painter.rect(
                    area,
                    4,
                    fill,
                    Stroke::new(width, if is_selected { palette.accent } else { palette.line }),
                    StrokeKind::Inside,
                );
                if symbol.role == Component::Wire {
                    return self.text(
                        symbol,
                        head.shrink2(vec2(6.0 * self.zoom, 0.0)),
                        11.5,
                        if is_selected { palette.text } else { palette.weak },
                    );
                }
                self.arrow(symbol);
                self.mark(id, area.left_center() + vec2(28.0 * self.zoom, 0.0));
                self.number(id, area.left_center() + vec2(40.0 * self.zoom, 0.0));
                self.corners(id, area);
            }
            Component::Fragment => {
                self.painter.rect(
                    area,
                    5,
                    palette.panel.gamma_multiply(0.45),
                    self.stroke(id, palette.weak.gamma_multiply(0.55)),
                    StrokeKind::Inside,
                );
                let tab = head
                    .with_max_x(head.left() + (symbol.text.chars().count() as f32 * 7.0 + 36.0).min(260.0) * self.zoom)
                    .shrink(1.0);
                self.painter.rect_filled(
                    tab,
                    CornerRadius { nw: 5, se: 8, ..CornerRadius::ZERO },
                    if is_selected { palette.chosen } else { palette.hover },
                );
                self.text(symbol, tab.with_min_x(tab.left() + 22.0 * self.zoom), 12.0, palette.text);
                self.corners(id, area);
            }
            Component::Lifeline => {
                let [top, bottom] = [head.bottom(), area.bottom()].map(|y| egui::pos2(head.center().x, y));
                self.painter.line_segment([top, bottom], self.stroke(id, palette.line));
                self.card(symbol, head, head);
            }
            _ => self.card(symbol, area, head),
        }
    }

    fn card(&self, symbol: &Symbol, area: Rect, head: Rect) {
        let (palette, id, level) = (self.palette, symbol.id, self.editor.level());
        let (is_active, radius) =
            (self.active.contains(&id), (if symbol.role == Component::State { 9.0 } else { 5.0 } * self.zoom) as u8);
        let fill = match () {
            () if self.emphasis(id) >= Emphasis::Selected => palette.chosen,
            () if is_active => palette.control.lerp_to_gamma(self.lit(), 0.25),
            () => palette.control,
        };
        if is_active {
            self.painter.rect_stroke(area.expand(3.0), radius + 3, Stroke::new(2.0, self.lit()), StrokeKind::Outside);
        }
        if area != head {
            self.painter.rect_filled(area, radius, palette.panel);
        }
        self.painter.rect_filled(
            head,
            if area == head { radius.into() } else { CornerRadius { nw: radius, ne: radius, ..CornerRadius::ZERO } },
            fill,
        );
        self.painter.rect_stroke(area, radius, self.stroke(id, palette.weak.gamma_multiply(0.5)), StrokeKind::Middle);
        self.corners(id, area);
        if !self.is_legible {
            return;
        }
        let lead = head.left_center() + vec2((if symbol.is_unfolded.is_some() { 32.0 } else { 16.0 }) * self.zoom, 0.0);
        let is_done = self.editor.runtime().is_some_and(|it| it.is_done(id));
        let icon = match symbol.role {
            _ if is_active => icons::PLAY,
            _ if is_done => icons::CHECK,
            Component::State if symbol.is_marked => icons::CIRCLE_DOT,
            Component::Lifeline => level
                .actor_of(Some(id))
                .and_then(|id| level.get(id))
                .map_or(icons::PERSON_STANDING, |it| icons::of_entity(it)),
            _ => level.get(id).map_or(' ', |it| icons::of_entity(it)),
        };
        self.icon(
            lead,
            icon,
            if is_active || is_done {
                self.lit()
            } else if symbol.is_marked {
                palette.text
            } else {
                palette.weak
            },
        );
        let is_faint = level.get(id).is_some_and(|it| it.hidden);
        let right = head.right() - if symbol.role == Component::Lifeline { 4.0 } else { 22.0 } * self.zoom;
        self.text(
            symbol,
            head.with_min_x(lead.x + 13.0 * self.zoom).with_max_x(right),
            13.0,
            if is_faint { palette.weak } else { palette.text },
        );
    }

    fn head_of_arrow(&self, [before, tip]: [Pos2; 2], colour: Color32) {
        let back = (before - tip).normalized() * 9.0 * self.zoom.max(0.5);
        self.painter.add(Shape::convex_polygon(
            vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45],
            colour,
            Stroke::NONE,
        ));
    }

    fn arrow(&self, symbol: &Symbol) {
        let (points, palette) = (Vec::from_iter(symbol.line.iter().map(|at| self.at(*at))), self.palette);
        let has_failed = self.verdict.and_then(|it| it.failure.as_ref()).is_some_and(|it| it.row == symbol.id);
        let mut stroke = self.stroke(symbol.id, if has_failed { palette.warning } else { palette.weak });
        stroke.width = stroke.width.max(1.3);
        if let [.., before, tip] = points[..] {
            self.head_of_arrow([before, tip], stroke.color);
        }
        match symbol.is_marked && self.is_legible && symbol.area.size().x < 4000.0 {
            true => self.painter.extend(Shape::dashed_line(&points, stroke, 5.0, 4.0)),
            false => _ = self.painter.add(Shape::line(points, stroke)),
        }
        let head = self.rect(symbol.head);
        if self.is_legible && symbol.role != Component::Message && !symbol.text.is_empty() {
            self.painter.rect_filled(head, 9, palette.bar.gamma_multiply(0.85));
        }
        let colour = if has_failed {
            palette.warning
        } else if symbol.role == Component::Message || self.emphasis(symbol.id) > Emphasis::Plain {
            palette.text
        } else {
            palette.weak
        };
        self.text(
            symbol,
            head.with_min_x(head.left() + 6.0 * self.zoom).with_max_x(head.right() + 14.0 * self.zoom),
            11.5,
            colour,
        );
    }

    /// By which a failure names a row.
    fn number(&self, id: EntityId, at: Pos2) {
        if let Some(place) = self.rows.iter().position(|row| *row == id).filter(|_| self.is_legible) {
            self.painter.text(at, Align2::LEFT_CENTER, place + 1, theme::regular(self.size(11.0)), self.palette.weak);
        }
    }

    /// What the latest check made of a row.
    fn mark(&self, id: EntityId, at: Pos2) {
        match self.verdict {
            _ if self.active.contains(&id) => self.icon(at, icons::PLAY, self.lit()),
            Some(verdict) if verdict.failure.as_ref().is_some_and(|it| it.row == id) => {
                self.icon(at, icons::CIRCLE_X, self.palette.warning)
            }
            Some(verdict) if verdict.passed.contains(&id) => self.icon(at, icons::CHECK, self.lit()),
            _ => {}
        }
    }

    fn handles(&self, symbol: &Symbol) {
        let (palette, is_only) = (self.palette, self.editor.selection().only() == Some(symbol.id));
        let is_at_hand = (is_only || self.hover.is_some_and(|it| it.0 == symbol.id)) && !self.editor.is_read_only();
        for (part, at) in symbol.handles(is_only) {
            let (at, is_hovered) = (self.at(at), self.hover == Some((symbol.id, part)));
            let colour = if is_hovered { palette.text } else { palette.weak };
            let radius = if is_hovered { 6.0 } else { 4.5 };
            match part {
                Part::Fold => self.icon(
                    at,
                    if symbol.is_unfolded == Some(true) { icons::CHEVRON_DOWN } else { icons::CHEVRON_RIGHT },
                    colour,
                ),
                Part::Grip => {
                    self.icon(at, icons::GRIP_VERTICAL, colour.gamma_multiply(if is_at_hand { 1.0 } else { 0.4 }))
                }
                Part::Port if is_at_hand => {
                    _ = self.painter.circle(at, radius, palette.accent, Stroke::new(1.5, palette.bar))
                }
                Part::End(_) | Part::Bend(_) if is_at_hand => {
                    _ = self.painter.circle(at, radius, palette.bar, Stroke::new(2.0, palette.accent))
                }
                _ => {}
            }
        }
    }

    fn list(&self, symbol: &Symbol) {
        let place = if symbol.role == Component::Message { symbol.area } else { symbol.head };
        let response = self.ui.interact(
            self.rect(place).intersect(self.ui.clip_rect()),
            Id::unique(("symbol", symbol.id)),
            Sense::hover(),
        );
        let role = match symbol.role {
            Component::Transition | Component::Link => Role::Link,
            Component::Wire => Role::ListItem,
            Component::Lifeline => Role::ColumnHeader,
            Component::Fragment => Role::Group,
            _ => Role::GraphicsObject,
        };
        let title = || self.editor.level().get(symbol.id).map_or(String::new(), |it| self.editor.level().title_of(it));
        response.widget_info(|| WidgetInfo::selected(role, true, self.editor.selection().contains(symbol.id), title()));
    }

    fn feedback(&self, feedback: Feedback) {
        let stroke = Stroke::new(2.0, self.palette.accent);
        match feedback {
            Feedback::Marquee(area) => {
                _ = self.painter.rect(
                    self.rect(area),
                    0,
                    self.palette.accent.gamma_multiply(0.1),
                    Stroke::new(1.0, self.palette.accent),
                    StrokeKind::Inside,
                )
            }
            Feedback::Arrow(ends, _) => {
                let ends = ends.map(|at| self.at(at));
                self.painter.line_segment(ends, stroke);
                self.head_of_arrow(ends, stroke.color);
            }
            Feedback::Slot(ends) => {
                let ends = ends.map(|at| self.at(at));
                self.painter.line_segment(ends, Stroke { width: 3.0, ..stroke });
                self.painter.circle_filled(ends[0], 4.0, stroke.color);
            }
        }
    }

    /// Why the scenario fails, along the bottom.
    fn failure(&self, rect: Rect) {
        if let Some(problem) = self.verdict.and_then(|it| it.problem.as_ref()) {
            let strip = rect.with_min_y(rect.bottom() - theme::ROW);
            self.painter.rect_filled(strip, 0, self.palette.panel);
            paint_line(
                self.ui,
                strip.shrink2(vec2(theme::GAP, 0.0)),
                problem.text.clone(),
                theme::regular(12.0),
                self.palette.warning,
            );
        }
    }
}
