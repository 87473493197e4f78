//! The one helper that every test goes through.

use std::ops::{Deref, DerefMut};

use blockyard_editor::{
    Button, Chord, Editor, FieldEdit, Input, Key, Mark, Modifiers, Slot, finish_copy, look_at, set_property,
};
use blockyard_formats::{read_level, write_level};
use blockyard_geometry::Body;
use blockyard_level::property::{Path, Value};
use blockyard_level::{Block, Entity, EntityId, Image, Level, MaterialId, Outcome, Solid};
use glam::{DVec2, DVec3};

pub(crate) const SIZE: DVec2 = DVec2::new(1000.0, 700.0);
pub(crate) const SKY: DVec2 = DVec2::new(5.0, 5.0);

/// Three 2 m cubes on the ground, at x = −4, 0 and 4.
pub(crate) const THREE: &str = r#"
    {"id": 1, "name": "Left", "translation": [-4, 1, 0], "block": {"size": [2, 2, 2]}},
    {"id": 2, "name": "Middle", "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}},
    {"id": 3, "name": "Right", "translation": [4, 1, 0], "block": {"size": [2, 2, 2]}}"#;
/// Spots on their fronts, clear of the grips.
pub(crate) const LEFT: [f64; 3] = [-4.5, 0.5, 1.0];
pub(crate) const MIDDLE: [f64; 3] = [-0.5, 0.5, 1.0];
pub(crate) const RIGHT: [f64; 3] = [3.5, 0.5, 1.0];

/// An 8 × 6 m room on the ground, with a door and a window in its front, and a window in its right wall.
pub(crate) const HOUSE: &str = r#"
    {"id": 1, "name": "House", "translation": [0, 1.75, 0], "room": {"size": [8, 3.5, 6]}},
    {"id": 2, "name": "Door", "parent": 1, "translation": [0, -0.375, 2.875], "block": {"size": [1.25, 2.25, 0.25]}, "cutter": true},
    {"id": 3, "name": "Window", "parent": 1, "translation": [2.625, 0.125, 2.875], "block": {"size": [1.25, 1.25, 0.25]}, "cutter": true},
    {"id": 4, "name": "Side", "parent": 1, "translation": [3.875, 0.125, 0], "block": {"size": [0.25, 1.25, 1.25]}, "cutter": true}"#;

pub(crate) fn level(entities: &str) -> Level {
    read_level(format!(r#"{{"format": "blockyard", "version": 1, "entities": [{entities}]}}"#).as_bytes()).unwrap()
}

pub(crate) fn material(id: u64) -> MaterialId {
    MaterialId::new(id).unwrap()
}

/// The header of a PNG, which is all that the editor reads. Each width is a different image.
pub(crate) fn image(width: u8) -> Image {
    Image::new([b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", &[width][..], b"\0\0\0\x01\x08\x02\0\0\0"].concat()).unwrap()
}

/// An OBJ of a 4 m square frame that stands in the XY plane around a 2 m hole, and a floor in front of it.
pub(crate) fn frame_model() -> Level {
    let text = "o Frame\nv -2 0 0\nv 2 0 0\nv 2 4 0\nv -2 4 0\nv -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nf 1 5 8 7 6 2 3 4
        \no Deck\nv -2 0 4\nv 2 0 4\nf 9 10 2 1";
    let companions = blockyard_formats::Companions::of_files(Default::default());
    blockyard_formats::import("gate.obj", text.into(), companions, Default::default()).finish().unwrap().level
}

/// A point in the world, a pixel, or the label of a handle.
pub(crate) trait Place: Copy {
    fn on(self, editor: &Editor) -> DVec2;
}

impl Place for DVec2 {
    fn on(self, _: &Editor) -> DVec2 {
        self
    }
}

impl Place for [f64; 3] {
    fn on(self, editor: &Editor) -> DVec2 {
        editor.view_corner() + editor.view().project(self.into()).expect("in front of the camera")
    }
}

/// A point in the world, as one of the views shows it.
#[derive(Clone, Copy)]
pub(crate) struct InView(pub(crate) usize, pub(crate) [f64; 3]);

impl Place for InView {
    fn on(self, editor: &Editor) -> DVec2 {
        let pane = editor.panes()[self.0];
        pane.corner + pane.view.project(self.1.into()).expect("in front of the camera")
    }
}

impl Place for &str {
    fn on(self, editor: &Editor) -> DVec2 {
        editor.handle_spots().into_iter().find(|(label, _)| label == self).unwrap_or_else(|| panic!("no {self}")).1
    }
}

pub(crate) struct Bench(Editor);

impl Deref for Bench {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.0
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.0
    }
}

impl Bench {
    pub(crate) fn new(entities: &str) -> Self {
        let mut bench = Self(Editor::default());
        bench.handle(Input::Resized(SIZE));
        bench.open(level(entities), None);
        bench.look([5.0, 8.0, 14.0], [0.0; 3]);
        bench
    }

    pub(crate) fn look(&mut self, eye: [f64; 3], target: [f64; 3]) {
        look_at(self, eye.into(), target.into()).unwrap();
    }

    pub(crate) fn hold(&mut self, modifiers: Modifiers) -> &mut Self {
        self.handle(Input::Modifiers(modifiers));
        self
    }

    pub(crate) fn move_to(&mut self, place: impl Place) -> &mut Self {
        let at = place.on(self);
        self.handle(Input::Moved(at));
        self
    }

    pub(crate) fn press_with(&mut self, button: Button, place: impl Place) -> &mut Self {
        let at = place.on(self);
        self.move_to(at).handle(Input::Pressed(button, at));
        self
    }

    pub(crate) fn press(&mut self, place: impl Place) -> &mut Self {
        self.press_with(Button::Left, place)
    }

    /// Lets go of the button, and then of the modifiers.
    pub(crate) fn release(&mut self, place: impl Place) {
        let at = place.on(self);
        self.handle(Input::Released(at));
        self.hold(Modifiers::NONE);
    }

    pub(crate) fn click(&mut self, place: impl Place) {
        let at = place.on(self);
        self.press(at).release(at);
    }

    pub(crate) fn double_click(&mut self, place: impl Place) {
        self.click(place);
        self.click(place);
        self.handle(Input::DoubleClicked);
    }

    pub(crate) fn drag(&mut self, from: impl Place, to: impl Place) {
        let to = to.on(self);
        self.press(from).move_to(to).release(to);
    }

    /// Where a handle ends up when it is dragged by `offset` in the world, given that it stands near `near`.
    pub(crate) fn beyond(&self, handle: &str, near: [f64; 3], offset: [f64; 3]) -> DVec2 {
        let ray = self.view().ray(handle.on(self));
        let facing = self.view().sight_line(near.into()).reject_from(offset.into());
        (ray.plane_point(near.into(), facing).unwrap() + DVec3::from(offset)).to_array().on(self)
    }

    pub(crate) fn key_down(&mut self, key: Key) -> &mut Self {
        self.handle(Input::KeyDown { key, position: key, repeat: false });
        self
    }

    /// Presses chords that are separated by spaces.
    pub(crate) fn keys(&mut self, chords: &str) -> &mut Self {
        for Chord { key, modifiers } in chords.split(' ').map(|text| Chord::parse(text).unwrap()) {
            self.hold(modifiers).key_down(key).handle(Input::KeyUp { key, position: key });
            self.hold(Modifiers::NONE);
        }
        self
    }

    /// Types text into the viewport, a key for each letter.
    pub(crate) fn type_text(&mut self, text: &str) -> &mut Self {
        for key in text.chars().map(|letter| Key::from_name(&letter.to_string()).unwrap()) {
            self.key_down(key).handle(Input::KeyUp { key, position: key });
        }
        self
    }

    /// Enters a number in one of the inspector's fields.
    pub(crate) fn enter(&mut self, path: &str, number: f64) -> Outcome {
        self.begin(|cx| FieldEdit::new(cx, Slot::Selection(Path::parse(path)?), false))?;
        self.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, Ok(Value::Number(number))));
        self.finish_gesture()
    }

    pub(crate) fn pick(&mut self, ids: &[u64]) -> &mut Self {
        self.select(&ids.iter().copied().map(EntityId).collect::<Vec<_>>()).unwrap();
        self
    }

    pub(crate) fn act(&mut self, action: &str) -> &mut Self {
        self.run(action).unwrap();
        self
    }

    pub(crate) fn refusal(&mut self, action: &str) -> String {
        self.run(action).unwrap_err().0
    }

    pub(crate) fn set(&mut self, id: u64, path: &str, value: Value) -> Outcome {
        set_property(self, Slot::Entity(EntityId(id), Path::parse(path)?), &value)
    }

    pub(crate) fn set_startup_camera(&mut self, camera: Option<EntityId>) -> Outcome {
        set_property(self, Slot::World(Path::parse("startup_camera")?), &Value::Reference(camera))
    }

    pub(crate) fn file(&self) -> String {
        write_level(self.level())
    }

    pub(crate) fn selected(&self) -> Vec<u64> {
        self.selection().ids().map(|id| id.0).collect()
    }

    pub(crate) fn order(&self) -> Vec<u64> {
        self.level().walk().map(|entity| entity.id.0).collect()
    }

    pub(crate) fn undo_labels(&self) -> Vec<&str> {
        self.history().labels().take(self.history().done()).collect()
    }

    pub(crate) fn entity(&self, id: u64) -> &Entity {
        self.level().get(EntityId(id)).unwrap()
    }

    pub(crate) fn solid(&self, id: u64) -> &Solid {
        self.entity(id).solid.as_ref().unwrap()
    }

    pub(crate) fn block(&self, id: u64) -> Block {
        *self.solid(id).as_block().unwrap()
    }

    pub(crate) fn body(&self, id: u64) -> &Body {
        self.scene().body(EntityId(id)).unwrap()
    }

    /// In the world: the lowest corner and the highest.
    pub(crate) fn bounds(&self, id: u64) -> [[f64; 3]; 2] {
        let bounds = self.body(id).bounds();
        [bounds.min, bounds.max].map(|corner| corner.map(|part| (part * 1e5).round() / 1e5).into())
    }

    /// In cubic metres after cuts, to a cubic centimetre.
    pub(crate) fn volume(&self, id: u64) -> f64 {
        (self.body(id).volume() * 1e6).round() / 1e6
    }

    /// The level that the latest Cut or Copy put on the clipboard, by way of its text.
    pub(crate) fn copied(&mut self) -> Level {
        let copied = self.take_events().into_iter().filter_map(|event| match event {
            blockyard_editor::Event::Asked(blockyard_editor::Request::Copy(level)) => Some(level),
            _ => None,
        });
        let copied = copied.last().unwrap();
        finish_copy(self, &copied).unwrap();
        read_level(write_level(&copied.level).as_bytes()).unwrap()
    }

    pub(crate) fn size(&self, id: u64) -> [f64; 3] {
        self.solid(id).size.into()
    }

    /// In the world, to a hundredth of a millimetre.
    pub(crate) fn position(&self, id: u64) -> [f64; 3] {
        self.level().world_pose(EntityId(id)).translation.map(|part| (part * 1e5).round() / 1e5).into()
    }

    /// The texts over the scene.
    pub(crate) fn labels(&self) -> Vec<String> {
        self.overlay()
            .into_iter()
            .filter_map(|mark| if let Mark::Label { text, .. } = mark { Some(text) } else { None })
            .collect()
    }

    pub(crate) fn set_world(&mut self, path: &str, value: Value) -> &mut Self {
        set_property(self, Slot::World(Path::parse(path).unwrap()), &value).unwrap();
        self
    }

    pub(crate) fn hint(&self, input: &str) -> Option<&'static str> {
        self.hints().into_iter().find(|hint| hint.input == input).map(|hint| hint.effect)
    }
}
