//! The Rust half of `window.blockyard`. `web/blockyard.d.ts` documents it.

use blockyard_editor::{Editor, RowDrop, Slot};
use blockyard_formats::{read_level, write_level};
use blockyard_level::property::{Path, Value};
use blockyard_level::{MaterialId, Outcome, refuse};
use blockyard_ui::{SaveState, VisibleControls};
use glam::DVec2;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::script_values::{entity_id, list, page_place, point, property_value, selection_json, text, to_js};
use crate::session::Session;
use crate::shared::Shared;

/// CSS pixels across the box that a viewport handle is reported in.
const HANDLE_SIZE: f64 = 12.0;

#[wasm_bindgen]
pub struct Api(Shared);

impl Api {
    pub(crate) fn new(shared: Shared) -> Self {
        Self(shared)
    }

    /// Runs a command as the UI would, and throws its refusal as well as showing it.
    fn command(&self, command: impl FnOnce(&mut Editor) -> Outcome) -> Result<(), JsError> {
        self.take_promised();
        self.0.with(|session| command(&mut session.editor).inspect_err(|refusal| session.editor.complain(refusal)))?;
        Ok(())
    }
}

#[wasm_bindgen]
impl Api {
    pub fn level(&self) -> String {
        write_level(self.0.borrow().editor.level())
    }

    pub fn open(&self, text: &JsValue) -> Result<(), JsError> {
        let text = text.as_string().ok_or_else(|| "open() takes the text of a level file.".to_owned());
        let level = text.and_then(|text| read_level(text.as_bytes()).map_err(|error| error.to_string()));
        let outcome = level.and_then(|level| self.0.open_new(level, None));
        self.0.report(outcome.clone());
        outcome.map_err(|reason| JsError::new(&reason))
    }

    pub fn run(&self, action: &JsValue) -> Result<(), JsError> {
        self.command(|editor| editor.run(&text(action, "An action id")?))
    }

    /// If the latest command goes on, a promise of its refusal or of nothing.
    #[wasm_bindgen(js_name = takePromised)]
    pub fn take_promised(&self) -> Option<js_sys::Promise> {
        self.0.borrow_mut().promised.take()
    }

    #[wasm_bindgen(js_name = isCutting)]
    pub fn is_cutting(&self) -> bool {
        self.0.borrow().editor.is_cutting()
    }

    pub fn select(&self, ids: &JsValue) -> Result<(), JsError> {
        let ids = list(ids, "The ids", entity_id);
        self.command(|editor| editor.select(&ids?))
    }

    #[wasm_bindgen(js_name = setProperty)]
    pub fn set_property(&self, id: &JsValue, path: &JsValue, value: &JsValue) -> Result<(), JsError> {
        let (is_removal, value) = (value.is_null(), property_value(value));
        self.command(|editor| {
            let (id, path) = (entity_id(id)?, text(path, "A path")?);
            match (path.strip_prefix("properties."), value) {
                (Some(key), _) if is_removal => editor.edit_game_property(id, Some(key), None),
                (Some(key), Ok(Value::Text(text))) => editor.edit_game_property(id, None, Some((key, &text))),
                (Some(_), _) => refuse!("A value of properties must be a string, or null to remove it."),
                (None, value) => editor.set_property(Slot::Entity(id, Path::parse(&path)?), &value?),
            }
        })
    }

    #[wasm_bindgen(js_name = setWorldProperty)]
    pub fn set_world_property(&self, path: &JsValue, value: &JsValue) -> Result<(), JsError> {
        let (camera, value) = ((!value.is_null()).then(|| entity_id(value)).transpose(), property_value(value));
        self.command(|editor| match text(path, "A path")?.trim_start_matches("world.") {
            "startup_camera" => editor.set_startup_camera(camera?),
            path => editor.set_property(Slot::World(Path::parse(path)?), &value?),
        })
    }

    #[wasm_bindgen(js_name = setMaterialProperty)]
    pub fn set_material_property(&self, id: &JsValue, path: &JsValue, value: &JsValue) -> Result<(), JsError> {
        let value = property_value(value);
        self.command(|editor| {
            let id = MaterialId::new(entity_id(id)?.0).or_else(|cause| refuse!("That is no material: {cause}."))?;
            editor.set_property(Slot::Material(id, Path::parse(&text(path, "A path")?)?), &value?)
        })
    }

    pub fn answer(&self, go_ahead: &JsValue) -> Result<(), JsError> {
        self.command(|editor| {
            editor.answer(go_ahead.as_bool().map_or_else(|| refuse!("An answer is true or false."), Ok)?)
        })
    }

    #[wasm_bindgen(js_name = reparentSelection)]
    pub fn reparent_selection(&self, parent: &JsValue) -> Result<(), JsError> {
        let parent = (!parent.is_null()).then(|| entity_id(parent)).transpose();
        self.command(|editor| editor.drop_selection_at(RowDrop::Inside(parent?)))
    }

    #[wasm_bindgen(js_name = setCamera)]
    pub fn set_camera(&self, eye: &JsValue, target: &JsValue) -> Result<(), JsError> {
        let (eye, target) = (point(eye), point(target));
        self.command(|editor| editor.look_at(eye?, target?))
    }

    pub fn project(&self, place: &JsValue) -> Result<JsValue, JsError> {
        let (place, session) = (point(place)?, self.0.borrow());
        let at = session.editor.shown_view().project(place).map(|at| at + viewport_origin(&session));
        Ok(to_js(&json!(at.map(|at| json!({ "x": at.x, "y": at.y })))))
    }

    pub fn pick(&self, x: &JsValue, y: &JsValue) -> Result<JsValue, JsError> {
        let at = x.as_f64().zip(y.as_f64()).map(DVec2::from).filter(|at| at.is_finite());
        let (at, session) = (at.ok_or_else(|| JsError::new("pick() takes two finite numbers."))?, self.0.borrow());
        let is_in_view =
            session.workspace.viewport().is_some_and(|view| view.contains(egui::pos2(at.x as f32, at.y as f32)));
        let found = (is_in_view && !session.editor.is_playing())
            .then(|| session.editor.entity_at(at - viewport_origin(&session)));
        Ok(found.flatten().map_or(JsValue::NULL, |id| (id.0 as f64).into()))
    }

    #[wasm_bindgen(js_name = selectBetween)]
    pub fn select_between(&self, from: &JsValue, to: &JsValue) -> Result<(), JsError> {
        let (origin, from, to) = (viewport_origin(&self.0.borrow()), page_place(from), page_place(to));
        self.command(|editor| editor.select_between(from? - origin, to? - origin))
    }

    pub fn widgets(&self) -> JsValue {
        let session = self.0.borrow();
        let widget = |label: &str, role: &str, enabled: bool, corner: DVec2, size: DVec2| json!({ "label": label, "role": role, "enabled": enabled, "x": corner.x, "y": corner.y, "width": size.x, "height": size.y });
        let controls = VisibleControls::visible(&session.ctx).into_iter().map(|control| {
            widget(
                &control.label,
                &control.role,
                control.enabled,
                pixels(control.rect.min.to_vec2()),
                pixels(control.rect.size()),
            )
        });
        let in_view = |at: &DVec2| at.cmpge(DVec2::ZERO).all() && at.cmple(session.editor.view().size()).all();
        let handles = session.editor.handle_spots().into_iter().filter(|(_, at)| in_view(at)).map(|(label, at)| {
            widget(
                &label,
                "handle",
                true,
                viewport_origin(&session) + at - HANDLE_SIZE / 2.0,
                DVec2::splat(HANDLE_SIZE),
            )
        });
        to_js(&controls.chain(handles).collect())
    }

    #[wasm_bindgen(js_name = shareLink)]
    pub fn share_link(&self) -> Result<String, JsError> {
        self.0.borrow().share_link().map_err(|reason| JsError::new(&reason))
    }

    pub fn state(&self) -> JsValue {
        let session = self.0.borrow();
        let (editor, stats) = (&session.editor, session.viewport.stats());
        let labels: Vec<_> = editor.history().labels().collect();
        let (undo, redo) = labels.split_at(editor.history().done());
        to_js(&json!({
            "backend": session.viewport.backend_name().to_lowercase(),
            "readOnly": editor.is_read_only(),
            "saved": session.save_state() == SaveState::Saved,
            "tool": editor.tool().id(),
            "gesture": editor.gesture(),
            "selection": selection_json(editor.selection()),
            "undo": undo,
            "redo": redo.iter().rev().collect::<Vec<_>>(),
            "message": editor.message().text,
            "player": editor.player_position().map(|feet| json!({ "position": feet.to_array(), "paused": editor.is_paused() })),
            "question": editor.question().map(|question| &question.effects),
            "stats": { "frames": stats.frames, "drawCalls": stats.draw_calls, "triangles": stats.triangles, "cpuMs": session.cpu_ms, "cuts": editor.scene().cuts_made(), "probeCaptures": stats.probe_captures, "terrainMeshes": stats.terrain_meshes },
        }))
    }

    /// How many times the UI has run. `idle()` is built on this and the next.
    pub fn passes(&self) -> f64 {
        self.0.borrow().passes as f64
    }

    #[wasm_bindgen(js_name = offerUpdate)]
    pub fn offer_update(&self, reload: js_sys::Function) {
        self.0.with(|session| session.update = Some(reload));
    }

    #[wasm_bindgen(js_name = hasChores)]
    pub fn has_chores(&self) -> bool {
        self.0.borrow().chores > 0
    }

    /// Whether a file is being read, a level written or, in a tab that is not hidden, input waits.
    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self, hidden: bool) -> bool {
        let session = self.0.borrow();
        session.jobs > 0
            || session.autosaves().any(|autosave| autosave.state() == SaveState::Saving)
            || (!hidden && (session.passes == 0 || session.workspace.is_busy()))
    }
}

fn pixels(vector: egui::Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

/// The canvas fills the page, so its pixels are the page's.
fn viewport_origin(session: &Session) -> DVec2 {
    session.workspace.viewport().map_or(DVec2::ZERO, |rect| pixels(rect.min.to_vec2()))
}
