//! The Logic panel's pointer and keys. Places are CSS pixels from its top left.

use blockyard_level::{Component, EntityId, Outcome};
use glam::DVec2;

use crate::commands::diagrams::add_node;
use crate::commands::states::nudge_states;
use crate::diagram::board::Press;
use crate::diagram::sheet::{Area, Part, Sheet};
use crate::gestures::diagram::{DiagramDrag, Feedback};
use crate::input::CLICK_RADIUS;
use crate::interaction::gesture::Hints;
use crate::selection::set::Combine;
use crate::{Button, Editor, Input, Key, Modifiers, Prompt};

impl Editor {
    /// The outermost flow shows those in it as previews, unless their prefab is being edited.
    fn diagram_for(&self, id: EntityId) -> Option<EntityId> {
        let around = self
            .level()
            .lineage(id)
            .take_while(|it| Some(it.id) != self.edited_instance() || it.id == id)
            .filter(|it| it.is_diagram() && !it.is_timed());
        let mut diagrams = around.map(|it| (it.id, it.components().flow.is_some()));
        let (own, is_flow) = diagrams.next()?;
        Some(diagrams.take_while(|(_, is_outer_flow)| is_flow && *is_outer_flow).last().map_or(own, |(id, _)| id))
    }

    /// Shows the diagram that holds the selection, and brings the primary into view.
    fn follow_selection_in_diagram(&mut self, size: DVec2) {
        let is_new = self.cx.board.followed.replace(self.cx.times_chosen()) != Some(self.times_chosen());
        let primary = self.selection().primary().filter(|_| is_new && self.board.press.is_none());
        let kept = self.board.shown.filter(|id| self.level().get(*id).is_some_and(|it| it.is_diagram()));
        let any = || self.scene().diagrams().next_back().and_then(|id| self.diagram_for(id));
        let wanted = primary.and_then(|id| self.diagram_for(id)).or(kept).or_else(any);
        let (is_other, was_empty) = (wanted != self.board.shown, self.board.size.min_element() < 50.0);
        if is_other || size != self.board.size {
            self.interrupt_diagram();
        }
        let (level, board) = (self.cx.document.level(), &mut self.cx.board);
        (board.shown, board.size) = (wanted, size);
        let primary = primary.filter(|id| wanted.is_some_and(|diagram| level.is_within(*id, diagram)));
        primary.into_iter().for_each(|id| board.unfold_to(level, id));
        let Some(sheet) = board.sheet(level) else { return };
        if is_other || was_empty {
            board.fit(&sheet);
        }
        primary.and_then(|id| sheet.symbol(id)).into_iter().for_each(|it| board.reveal(it.core()));
    }

    /// Cancels whatever a button is down for in the panel.
    pub fn interrupt_diagram(&mut self) {
        self.cx.board.press = None;
        if self.gesture_as::<DiagramDrag>().is_some() {
            self.cancel_gesture();
        }
    }

    pub fn fit_diagram(&mut self) {
        self.interrupt_diagram();
        self.board.sheet(self.level()).into_iter().for_each(|sheet| self.cx.board.fit(&sheet));
    }

    /// To be given `Resized` on every pass that shows the panel.
    pub fn handle_in_diagram(&mut self, input: Input) {
        let outcome = self.try_in_diagram(input);
        self.report(outcome);
    }

    fn try_in_diagram(&mut self, input: Input) -> Outcome {
        let (Some(sheet), false) = (self.board.sheet(self.level()), matches!(input, Input::Resized(_))) else {
            if let Input::Resized(size) = input {
                self.follow_selection_in_diagram(size);
            }
            return Ok(());
        };
        let Modifiers { ctrl, shift, .. } = self.pointer.modifiers;
        match input {
            Input::Moved(to) => return self.move_in_diagram(&sheet, to),
            Input::Pressed(button, at) => return self.press_in_diagram(&sheet, button, at),
            Input::Released(at) => return self.move_in_diagram(&sheet, at).and(self.release_in_diagram(&sheet)),
            Input::DoubleClicked => return self.double_click_in_diagram(&sheet),
            Input::KeyDown { key, .. } => return self.key_in_diagram(&sheet, key),
            Input::Left => self.cx.board.pointer = None,
            Input::Scrolled(by) if !ctrl && (sheet.kind == Component::Scenario || shift || by.x != 0.0) => {
                self.cx.board.pan += if shift && by.x == 0.0 { DVec2::X * by.y } else { by };
                return self.board.pointer.map_or(Ok(()), |at| self.move_in_diagram(&sheet, at));
            }
            Input::Scrolled(by) => self.zoom_diagram((by.y / 500.0).exp()),
            Input::Pinched(factor) => self.zoom_diagram(factor),
            _ => {}
        }
        Ok(())
    }

    fn zoom_diagram(&mut self, factor: f64) {
        self.interrupt_diagram();
        let board = &mut self.cx.board;
        board.zoom_about(board.pointer.unwrap_or(board.size / 2.0), factor);
    }

    fn hit_in_diagram(&self, sheet: &Sheet) -> Option<(EntityId, Part)> {
        sheet.hit(self.board.to_sheet(self.board.pointer?), self.board.zoom, self.selection().only())
    }

    /// Nothing is hovered while a button is down.
    pub fn diagram_hover(&self, sheet: &Sheet) -> Option<(EntityId, Part)> {
        self.hit_in_diagram(sheet).filter(|_| self.board.press.is_none() && self.gesture_as::<DiagramDrag>().is_none())
    }

    pub fn diagram_feedback(&self, sheet: &Sheet) -> Option<Feedback> {
        match self.board.press.zip(self.board.pointer) {
            Some((Press::Marquee(from, _), at)) => {
                Some(Feedback::Marquee(Area::between(from, self.board.to_sheet(at))))
            }
            _ => self.gesture_as::<DiagramDrag>()?.feedback(self, sheet),
        }
    }

    pub(super) fn diagram_hints(&self) -> Option<Hints> {
        let sheet = self.board.pointer.and(self.board.sheet(self.level()))?;
        let (hit, is_machine) = (self.diagram_hover(&sheet), sheet.kind == Component::Machine);
        let is_transition = |id| {
            self.selection().only() == Some(id) && sheet.symbol(id).is_some_and(|it| it.role == Component::Transition)
        };
        let own: &[_] = match hit {
            None if sheet.kind == Component::Scenario => &[("Drag", "marquee")],
            None => {
                &[("Drag", "marquee"), ("Double-click", if is_machine { "add a state" } else { "add an objective" })]
            }
            Some((_, Part::Port)) => &[("Drag", "connect")],
            Some((_, Part::End(_))) => &[("Drag", "reconnect")],
            Some((_, Part::Bend(_))) => &[("Drag", "move the bend"), ("Double-click", "remove it")],
            Some((_, Part::Fold)) => &[("Click", "fold or unfold")],
            Some((id, Part::Body)) if !self.selection().contains(id) => &[("Click", "select"), ("Shift+click", "add")],
            Some((id, _)) if is_transition(id) => &[("Drag", "bend")],
            Some(_) => &[("Drag", if is_machine { "move" } else { "reorder" }), ("Ctrl+click", "toggle")],
        };
        Some(
            [
                own,
                &[
                    ("Right-drag", "pan"),
                    (if sheet.kind == Component::Scenario { "Ctrl+wheel" } else { "Wheel" }, "zoom"),
                ],
            ]
            .concat(),
        )
    }

    fn choose_in_diagram(&mut self, ids: &[EntityId], combine: Combine) -> Outcome {
        self.select_from_outside(self.selection().combined(ids, combine))
    }

    fn press_in_diagram(&mut self, sheet: &Sheet, button: Button, at: DVec2) -> Outcome {
        if self.board.press.is_some() || self.gesture.holds_pointer() {
            return Ok(());
        }
        let field = self.finish_field();
        self.report(field);
        self.cx.board.pointer = Some(at);
        let (hit, combine) = (self.hit_in_diagram(sheet), Combine::from(self.pointer.modifiers));
        match (hit, button) {
            (Some((id, part)), Button::Left) if combine != Combine::Replace => {
                // A port is no thing of its own, so an arrow that starts there comes first.
                let place = self.board.to_sheet(at);
                let starts_here = sheet
                    .symbols
                    .iter()
                    .rfind(|it| part == Part::Port && it.line.first().is_some_and(|tail| tail.distance(place) < 10.0));
                self.choose_in_diagram(&[starts_here.map_or(id, |it| it.id)], combine)
            }
            _ => {
                self.cx.board.press = Some(Press::Pending { button, at, hit, combine });
                Ok(())
            }
        }
    }

    fn move_in_diagram(&mut self, sheet: &Sheet, to: DVec2) -> Outcome {
        let mut from = self.cx.board.pointer.replace(to).unwrap_or(to);
        if let Some(Press::Pending { button, at, hit, combine }) = self.board.press
            && at.distance(to) > CLICK_RADIUS
        {
            (from, self.cx.board.press) = (at, None);
            match hit {
                _ if button != Button::Left || self.pointer.modifiers.alt => self.cx.board.press = Some(Press::Panning),
                Some(hit) => self.begin_in_diagram(sheet, hit, self.board.to_sheet(at))?,
                None => self.cx.board.press = Some(Press::Marquee(self.board.to_sheet(at), combine)),
            }
        }
        if let Some(Press::Panning) = self.board.press {
            self.cx.board.pan += to - from;
        }
        let at = self.board.to_sheet(to);
        self.with_gesture(|drag: &mut DiagramDrag, cx| drag.follow(cx, at));
        Ok(())
    }

    /// A drag from an unselected symbol only selects it, unless that is by its grip.
    fn begin_in_diagram(&mut self, sheet: &Sheet, (id, part): (EntityId, Part), from: DVec2) -> Outcome {
        let is_rows_state = || {
            self.level().get(id).is_some_and(|it| {
                it.as_wire().is_some() && it.parent.is_some_and(|state| self.selection().contains(state))
            })
        };
        if part != Part::Port && !self.selection().contains(id) && !is_rows_state() {
            self.choose_in_diagram(&[id], Combine::Replace)?;
            if part != Part::Grip {
                return Ok(());
            }
        }
        sheet.symbol(id).map_or(Ok(()), |symbol| self.begin(|cx| DiagramDrag::new(cx, symbol, part, from)))
    }

    fn release_in_diagram(&mut self, sheet: &Sheet) -> Outcome {
        let marquee = self.diagram_feedback(sheet);
        match (self.cx.board.press.take(), marquee) {
            (Some(Press::Marquee(_, combine)), Some(Feedback::Marquee(area))) => self.choose_in_diagram(
                &Vec::from_iter(sheet.symbols.iter().filter(|it| it.core().overlaps(area)).map(|it| it.id)),
                combine,
            ),
            (Some(Press::Pending { button: Button::Left, hit: Some((id, Part::Fold)), .. }), _) => {
                self.cx.board.toggle_fold(id);
                Ok(())
            }
            (Some(Press::Pending { button: Button::Left, hit, combine, .. }), _) => {
                self.choose_in_diagram(hit.map(|it| it.0).as_slice(), combine)
            }
            (Some(Press::Pending { button: Button::Right, hit: Some((id, _)), .. }), _)
                if !self.selection().contains(id) =>
            {
                self.choose_in_diagram(&[id], Combine::Replace)
            }
            (None, _) if self.gesture_as::<DiagramDrag>().is_some() => self.finish_gesture(),
            _ => Ok(()),
        }
    }

    fn double_click_in_diagram(&mut self, sheet: &Sheet) -> Outcome {
        match self.diagram_hover(sheet) {
            _ if self.pointer.modifiers != Modifiers::NONE => Ok(()),
            None if sheet.kind != Component::Scenario => {
                let at = self.board.pointer.map(|at| self.board.to_sheet(at));
                add_node(self, at)
            }
            Some((id, Part::Bend(place))) => {
                self.require_editable([id])?;
                self.perform("Remove Bend", |edit| {
                    edit.edit(id, |entity| {
                        Ok(entity.edit_components(|it| it.transition.as_mut().map(|it| it.bends.remove(place))))
                    })
                })
                .map(drop)
            }
            Some((_, Part::Body)) => self.prompt(Prompt::Action("edit.rename")),
            _ => Ok(()),
        }
    }

    /// Whether a key means something in the panel. Any other is still a shortcut.
    pub fn is_diagram_key(key: Key, Modifiers { ctrl, alt, shift }: Modifiers) -> bool {
        match key {
            Key::Left | Key::Right | Key::Up | Key::Down => !alt,
            Key::Char('+' | '=' | '-') => !ctrl && !alt,
            Key::Space | Key::Enter | Key::Home | Key::Char('F' | 'N' | 'C') => !ctrl && !alt && !shift,
            _ => false,
        }
    }

    fn key_in_diagram(&mut self, sheet: &Sheet, key: Key) -> Outcome {
        let way = match key {
            Key::Left => DVec2::NEG_X,
            Key::Right => DVec2::X,
            Key::Up => DVec2::NEG_Y,
            Key::Down => DVec2::Y,
            Key::Home | Key::Char('F') => {
                self.fit_diagram();
                return Ok(());
            }
            Key::Char(sign @ ('+' | '=' | '-')) => {
                self.zoom_diagram(if sign == '-' { 0.8 } else { 1.25 });
                return Ok(());
            }
            Key::Char('N') => return self.run("logic.add"),
            Key::Char('C') => return self.run("logic.connect"),
            Key::Enter => return self.run("edit.rename"),
            _ => DVec2::ZERO,
        };
        self.require_gesture_ended()?;
        let present = self.selection().primary().and_then(|id| sheet.symbol(id));
        if key == Key::Space {
            present.filter(|it| it.is_unfolded.is_some()).into_iter().for_each(|it| self.cx.board.toggle_fold(it.id));
            return Ok(());
        }
        if self.pointer.modifiers.ctrl && sheet.kind != Component::Machine {
            return self.run(if way.element_sum() < 0.0 { "order.earlier" } else { "order.later" });
        }
        if self.pointer.modifiers.ctrl {
            return nudge_states(self, way);
        }
        // The nearest that way, with what is to the side counting as further.
        let others = sheet
            .symbols
            .iter()
            .map(|it| (it, it.core().centre() - present.map_or(sheet.area.min - 1.0, |own| own.core().centre())));
        let aside = if sheet.kind == Component::Scenario && way.x == 0.0 { 0.001 } else { 2.0 };
        let cost = |offset: DVec2| {
            if present.is_some() { offset.dot(way) + aside * offset.perp_dot(way).abs() } else { offset.length() }
        };
        let next = others
            .filter(|(_, offset)| present.is_none() || offset.dot(way) > 1.0)
            .min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
        next.map_or(Ok(()), |(it, _)| self.choose_in_diagram(&[it.id], self.pointer.modifiers.into()))
    }
}
