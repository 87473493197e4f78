//! The one helper that every test goes through.

use std::ops::{Deref, DerefMut};

use blockyard_editor::{Editor, look_at};
use blockyard_formats::{read_level, write_level};
use blockyard_level::EntityId;
use blockyard_ui::{Control, Host, HostCommand, Layout, SaveState, VisibleControls, Workspace};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, pos2, vec2};
use glam::DVec2;
use serde_json::{Value, json};

pub(crate) fn block(id: u64, translation: [f64; 3]) -> Value {
    json!({ "id": id, "translation": translation, "block": { "size": [2, 2, 2] } })
}

/// `entity` with more keys.
pub(crate) fn with(mut entity: Value, more: Value) -> Value {
    entity.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    entity
}

/// A point in the world, the label of a control or a handle, or a place in the window.
pub(crate) trait Place: Copy {
    fn on(self, window: &Window) -> Pos2;
}

impl Place for Pos2 {
    fn on(self, _: &Window) -> Pos2 {
        self
    }
}

impl Place for [f64; 3] {
    fn on(self, window: &Window) -> Pos2 {
        window.in_window(window.view().project(self.into()).expect("in front of the camera"))
    }
}

impl Place for &str {
    fn on(self, window: &Window) -> Pos2 {
        match window.handle_spots().into_iter().find(|(label, _)| label == self) {
            Some((_, at)) => window.in_window(at),
            None => window.control(self).rect.center(),
        }
    }
}

pub(crate) struct Window {
    pub(crate) workspace: Workspace,
    /// What the host has been asked to do.
    pub(crate) commands: Vec<HostCommand>,
    pub(crate) system_theme: Option<egui::Theme>,
    editor: Editor,
    ctx: egui::Context,
    size: Vec2,
    seconds: f64,
    pointer: Pos2,
    held: Modifiers,
}

impl Deref for Window {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}

impl Window {
    pub(crate) fn new(entities: impl IntoIterator<Item = Value>) -> Self {
        let ctx = egui::Context::default();
        let mut window = Self {
            workspace: Workspace::new(&ctx, Layout::default()),
            commands: Vec::new(),
            system_theme: None,
            editor: Editor::default(),
            ctx,
            size: vec2(1100.0, 700.0),
            seconds: 0.0,
            pointer: Pos2::ZERO,
            held: Modifiers::NONE,
        };
        window.open_level(entities);
        window
    }

    /// Five blocks in a row, named A to E.
    pub(crate) fn lettered() -> Self {
        Self::new(
            (1..)
                .zip('A'..='E')
                .map(|(id, name)| with(block(id, [id as f64 * 3.0 - 9.0, 1.0, 0.0]), json!({ "name": name }))),
        )
    }

    pub(crate) fn open_level(&mut self, entities: impl IntoIterator<Item = Value>) {
        let file = json!({ "format": "blockyard", "version": 2, "entities": Vec::from_iter(entities) });
        self.editor.open(read_level(file.to_string().as_bytes()).unwrap(), None);
        self.look([4.0, 8.0, 14.0], [0.0; 3]);
    }

    pub(crate) fn look(&mut self, eye: [f64; 3], target: [f64; 3]) -> &mut Self {
        look_at(self, eye.into(), target.into()).unwrap();
        self.send([])
    }

    pub(crate) fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.size = vec2(width, height);
        self.send([])
    }

    fn pass(&mut self, events: Vec<Event>) {
        self.seconds += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let mut input = egui::RawInput { screen_rect, time: Some(self.seconds), events, ..Default::default() };
        input.system_theme = self.system_theme;
        self.workspace.pace_input(&mut input);
        let viewport = |_, _| egui::Shape::Noop;
        let host =
            Host { viewport, save_state: SaveState::Saved, notices: &[], task: None, backend: "", is_framed: false };
        let output =
            self.ctx.run_ui(input, |ui| self.commands.extend(self.workspace.show(ui, &mut self.editor, &host)));
        output.drop_without_applying_deltas();
    }

    /// All in one batch, as on a slow machine. Passes then run until the window has come to rest.
    pub(crate) fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.pass(Vec::from_iter(events));
        while self.workspace.is_busy() {
            self.pass(Vec::new());
        }
        (0..2).for_each(|_| self.pass(Vec::new()));
        self
    }

    /// Lets scrolling and the like come to an end.
    pub(crate) fn wait(&mut self, seconds: f64) -> &mut Self {
        let end = self.seconds + seconds;
        while self.seconds < end {
            self.seconds += 0.1;
            self.pass(Vec::new());
        }
        self
    }

    pub(crate) fn hold(&mut self, held: Modifiers) -> &mut Self {
        self.held = held;
        self.send([Event::ModifiersChanged(held)])
    }

    pub(crate) fn move_to(&mut self, place: impl Place) -> &mut Self {
        let to = place.on(self);
        let halfway = std::mem::replace(&mut self.pointer, to).lerp(to, 0.5);
        self.pass(vec![Event::PointerMoved(halfway)]);
        self.send([Event::PointerMoved(to)])
    }

    fn button(&mut self, button: PointerButton, pressed: bool) -> &mut Self {
        self.send([Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.held }])
    }

    pub(crate) fn press(&mut self, place: impl Place) -> &mut Self {
        self.move_to(place).button(PointerButton::Primary, true)
    }

    /// Lets go of the button, and then of the modifiers.
    pub(crate) fn release(&mut self) -> &mut Self {
        self.button(PointerButton::Primary, false).hold(Modifiers::NONE)
    }

    pub(crate) fn click(&mut self, place: impl Place) -> &mut Self {
        self.press(place).release()
    }

    pub(crate) fn double_click(&mut self, place: impl Place) -> &mut Self {
        self.click(place).workspace.set_repeated_press(true);
        self.click(self.pointer).workspace.double_click();
        self.send([])
    }

    pub(crate) fn drag_with(&mut self, button: PointerButton, from: impl Place, to: impl Place) -> &mut Self {
        let to = to.on(self);
        self.move_to(from).button(button, true).move_to(to).button(button, false).hold(Modifiers::NONE)
    }

    pub(crate) fn drag(&mut self, from: impl Place, to: impl Place) -> &mut Self {
        self.drag_with(PointerButton::Primary, from, to)
    }

    pub(crate) fn right_click(&mut self, place: impl Place) -> &mut Self {
        self.drag_with(PointerButton::Secondary, place, place)
    }

    pub(crate) fn scroll(&mut self, down: f32) -> &mut Self {
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        self.send([Event::MouseWheel {
            unit,
            phase,
            delta: vec2(0.0, -down),
            modifiers: self.held,
            source: egui::MouseWheelSource::Wheel,
        }])
        .wait(1.0)
    }

    pub(crate) fn menu(&mut self, labels: &[&str]) -> &mut Self {
        labels.iter().fold(self, |window, label| window.click(*label))
    }

    /// Presses chords that are separated by spaces, all in one batch.
    pub(crate) fn keys(&mut self, chords: &str) -> &mut Self {
        self.send(chords.split(' ').flat_map(|chord| {
            let (held, name) = chord.rsplit_once('+').filter(|_| chord.len() > 1).unwrap_or(("", chord));
            let ctrl = held.contains("Ctrl");
            keystroke(
                name,
                Modifiers {
                    ctrl,
                    command: ctrl,
                    shift: held.contains("Shift"),
                    alt: held.contains("Alt"),
                    mac_cmd: false,
                },
            )
        }))
    }

    pub(crate) fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(text.chars().flat_map(|letter| keystroke(&letter.to_string(), Modifiers::NONE)))
    }

    /// Leaves the field open.
    pub(crate) fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).type_text(text)
    }

    pub(crate) fn pick(&mut self, ids: &[u64]) -> &mut Self {
        self.select(&Vec::from_iter(ids.iter().copied().map(EntityId))).unwrap();
        self.send([])
    }

    pub(crate) fn act(&mut self, action: &str) -> &mut Self {
        self.run(action).unwrap();
        self.send([])
    }

    pub(crate) fn controls(&self) -> Vec<Control> {
        VisibleControls::visible(&self.ctx)
    }

    pub(crate) fn shows(&self, label: &str) -> bool {
        self.controls().iter().any(|control| control.label == label)
    }

    /// The last of that label which is more than text.
    pub(crate) fn control(&self, label: &str) -> Control {
        let found = self.controls().into_iter().rfind(|control| control.label == label && control.role != "label");
        found.unwrap_or_else(|| {
            panic!("no {label} in {:?}", Vec::from_iter(self.controls().into_iter().map(|it| it.label)))
        })
    }

    fn in_window(&self, at: DVec2) -> Pos2 {
        let at = at + self.editor.view_corner();
        pos2(at.x as f32, at.y as f32) + self.workspace.viewport().unwrap().min.to_vec2()
    }

    pub(crate) fn file(&self) -> String {
        write_level(self.level())
    }

    /// As the level file has it.
    pub(crate) fn entity(&self, id: u64) -> Value {
        let file: Value = serde_json::from_str(&self.file()).unwrap();
        file["entities"].as_array().unwrap().iter().find(|entity| entity["id"] == id).unwrap().clone()
    }

    /// All in one text, in the order of the level.
    pub(crate) fn names(&self) -> String {
        self.level().walk().map(|entity| &*entity.name).collect()
    }

    pub(crate) fn selected(&self) -> Vec<u64> {
        self.selection().ids().map(|id| id.0).collect()
    }

    pub(crate) fn undo_labels(&self) -> Vec<&str> {
        self.history().labels().take(self.history().done()).collect()
    }
}

/// What a browser sends for a key going down and up.
pub(crate) fn keystroke(name: &str, modifiers: Modifiers) -> impl Iterator<Item = Event> + use<> {
    // A sign that egui has no key for comes as the key in its place.
    let place = match name {
        "*" => "8",
        "(" => "9",
        ")" => "0",
        _ => name,
    };
    let key = |pressed| {
        Key::from_name(place).map(|key| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers })
    };
    let text = (name.chars().count() == 1 && !modifiers.command).then(|| Event::Text(name.into()));
    let held = |modifiers| Some(Event::ModifiersChanged(modifiers));
    [held(modifiers), text, key(true), key(false), held(Modifiers::NONE)].into_iter().flatten()
}
