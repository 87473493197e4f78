//! The Rust half of `window.blockyard`. `web/blockyard.d.ts` documents it.

use std::cell::Ref;

use blockyard_editor::{
    Editor, RowDrop, Slot, answer, drop_selection_at, edit_game_property, entity_at, look_at, prepare_routes,
    route_between, select_between, set_elevation, set_face_material, set_property, set_slice, stretch,
};
use blockyard_formats::{read_level, write_level};
use blockyard_level::property::{Kind, Path, Subject, Value};
use blockyard_level::{EntityId, FaceId, MaterialId, Outcome, refuse};
use blockyard_storage::Wait;
use blockyard_ui::{SaveState, VisibleControls};
use glam::DVec2;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::app::{App, Session};
use crate::browser::js::to_js;
use crate::exchange::sharing;
use crate::library::opening;
use crate::script::values::{
    entity_id, game_value, list, metres, page_place, play_inputs, play_json, point, property_value, selection_json,
    text,
};
use crate::update;

/// CSS pixels across the box that a viewport handle is reported in.
const HANDLE_SIZE: f64 = 12.0;

/// How many times the UI has run, and how long the latest took.
#[derive(Default)]
pub(crate) struct Passes {
    count: u64,
    cpu_ms: f64,
}

impl Passes {
    pub(crate) fn add(&mut self, cpu_ms: f64) {
        (self.count, self.cpu_ms) = (self.count + 1, cpu_ms);
    }
}

#[wasm_bindgen]
pub struct Api(App);

impl Api {
    pub(crate) fn new(app: App) -> Self {
        Self(app)
    }

    /// A script means the view that was last used, and not one that the pointer happens to be over.
    fn in_used_view(&self) -> Ref<'static, Session> {
        self.0.session_mut().editor.return_to_used_view();
        self.0.session()
    }

    /// Runs a command as the UI would, and throws its refusal as well as showing it.
    fn command(&self, command: impl FnOnce(&mut Editor) -> Outcome) -> Result<(), JsError> {
        self.take_promised();
        self.in_used_view();
        self.0.with(|session| command(&mut session.editor).inspect_err(|refusal| session.editor.complain(refusal)))?;
        Ok(())
    }
}

#[wasm_bindgen]
impl Api {
    pub fn level(&self) -> String {
        write_level(self.0.editor().level())
    }

    pub fn open(&self, text: &JsValue) -> Result<(), JsError> {
        let text = text.as_string().ok_or_else(|| "open() takes the text of a level file.".to_owned());
        let level = text.and_then(|text| read_level(text.as_bytes()).map_err(|error| error.to_string()));
        let outcome = level.and_then(|level| opening::open_new(self.0, level));
        self.0.report(outcome.clone());
        outcome.map_err(|reason| JsError::new(&reason))
    }

    pub fn run(&self, action: &JsValue) -> Result<(), JsError> {
        self.command(|editor| editor.run(&text(action, "An action id")?))
    }

    /// If the latest command goes on, a promise of its refusal or of nothing.
    #[wasm_bindgen(js_name = takePromised)]
    pub fn take_promised(&self) -> Option<js_sys::Promise> {
        self.0.take_promised()
    }

    #[wasm_bindgen(js_name = isCutting)]
    pub fn is_cutting(&self) -> bool {
        self.0.editor().is_cutting()
    }

    pub fn select(&self, ids: &JsValue) -> Result<(), JsError> {
        let ids = list(ids, "The ids", entity_id);
        self.command(|editor| editor.select(&ids?))
    }

    #[wasm_bindgen(js_name = setProperty)]
    pub fn set_property(&self, id: &JsValue, path: &JsValue, value: &JsValue) -> Result<(), JsError> {
        self.command(|editor| {
            let (id, path) = (entity_id(id)?, text(path, "A path")?);
            // The six sides have properties, and are numbered as their parts.
            let own_face =
                path.strip_prefix("face_materials.").and_then(FaceId::parse).filter(|face| face.own_index().is_some());
            match (path.strip_prefix("properties."), own_face) {
                (Some(key), _) if value.is_null() => edit_game_property(editor, id, Some(key), None),
                (Some(key), _) => edit_game_property(editor, id, None, Some((key, game_value(value)?))),
                (None, Some(face)) if value.as_f64() == Some(0.0) => set_face_material(editor, id, face, None),
                (None, Some(face)) => set_face_material(editor, id, face, Some(material_id(value)?)),
                (None, None) => set_path(editor, |path| Slot::Entity(id, path), &path, value),
            }
        })
    }

    #[wasm_bindgen(js_name = setWorldProperty)]
    pub fn set_world_property(&self, path: &JsValue, value: &JsValue) -> Result<(), JsError> {
        self.command(|editor| set_path(editor, Slot::World, text(path, "A path")?.trim_start_matches("world."), value))
    }

    #[wasm_bindgen(js_name = setMaterialProperty)]
    pub fn set_material_property(&self, id: &JsValue, path: &JsValue, value: &JsValue) -> Result<(), JsError> {
        self.command(|editor| {
            let id = material_id(id)?;
            set_path(editor, |path| Slot::Material(id, path), &text(path, "A path")?, value)
        })
    }

    pub fn answer(&self, go_ahead: &JsValue) -> Result<(), JsError> {
        self.command(|editor| {
            answer(editor, go_ahead.as_bool().map_or_else(|| refuse!("An answer is true or false."), Ok)?)
        })
    }

    #[wasm_bindgen(js_name = reparentSelection)]
    pub fn reparent_selection(&self, parent: &JsValue) -> Result<(), JsError> {
        let parent = (!parent.is_null()).then(|| entity_id(parent)).transpose();
        self.command(|editor| drop_selection_at(editor, RowDrop::Inside(parent?)))
    }

    #[wasm_bindgen(js_name = setCamera)]
    pub fn set_camera(&self, eye: &JsValue, target: &JsValue) -> Result<(), JsError> {
        let (eye, target) = (point(eye), point(target));
        self.command(|editor| look_at(editor, eye?, target?))
    }

    pub fn stretch(&self, min: &JsValue, max: &JsValue, offset: &JsValue) -> Result<(), JsError> {
        self.command(|editor| stretch(editor, [point(min)?, point(max)?], point(offset)?))
    }

    #[wasm_bindgen(js_name = setSlice)]
    pub fn set_slice(&self, height: &JsValue) -> Result<(), JsError> {
        self.command(|editor| set_slice(editor, (!height.is_null()).then(|| metres(height)).transpose()?))
    }

    #[wasm_bindgen(js_name = setElevation)]
    pub fn set_elevation(&self, height: &JsValue) -> Result<(), JsError> {
        self.command(|editor| set_elevation(editor, metres(height)?))
    }

    pub fn advance(&self, seconds: &JsValue, inputs: &JsValue) -> Result<(), JsError> {
        self.command(|editor| {
            let (controls, turn, clicks) = play_inputs(inputs)?;
            editor.play_for(seconds.as_f64().unwrap_or(f64::NAN), controls, turn, clicks)
        })
    }

    pub fn position(&self, id: &JsValue) -> Result<JsValue, JsError> {
        Ok(to_js(&json!(self.0.editor().position_of(entity_id(id)?)?.to_array())))
    }

    /// Says whether `route` can answer. If not, it sets about that.
    #[wasm_bindgen(js_name = prepareRoutes)]
    pub fn prepare_routes(&self) -> bool {
        let is_ready = prepare_routes(&mut self.0.session_mut().editor);
        crate::tasks::keep_surveying(self.0);
        is_ready && !self.is_cutting()
    }

    pub fn route(&self, from: &JsValue, to: &JsValue) -> Result<JsValue, JsError> {
        let figures = route_between(&self.0.editor(), [point(from)?, point(to)?]).map(|it| it.figures());
        Ok(to_js(&json!(figures.map(|([metres, walk, run], points)| json!({ "metres": metres, "walk_seconds": walk, "run_seconds": run, "points": points })))))
    }

    pub fn project(&self, place: &JsValue) -> Result<JsValue, JsError> {
        let (place, session) = (point(place)?, self.in_used_view());
        let at = session.editor.shown_view().project(place).map(|at| at + viewport_origin(&session));
        Ok(to_js(&json!(at.map(|at| json!({ "x": at.x, "y": at.y })))))
    }

    pub fn pick(&self, x: &JsValue, y: &JsValue) -> Result<JsValue, JsError> {
        let at = x.as_f64().zip(y.as_f64()).map(DVec2::from).filter(|at| at.is_finite());
        let (at, session) = (at.ok_or_else(|| JsError::new("pick() takes two finite numbers."))?, self.in_used_view());
        let at = at - viewport_origin(&session);
        let found = (is_in_view(&session, at) && !session.editor.is_playing()).then(|| entity_at(&session.editor, at));
        Ok(found.flatten().map_or(JsValue::NULL, |id| (id.0 as f64).into()))
    }

    #[wasm_bindgen(js_name = selectBetween)]
    pub fn select_between(&self, from: &JsValue, to: &JsValue) -> Result<(), JsError> {
        let (origin, from, to) = (viewport_origin(&self.in_used_view()), page_place(from), page_place(to));
        self.command(|editor| {
            editor.leave_gesture();
            select_between(editor, from? - origin, to? - origin)
        })
    }

    pub fn widgets(&self) -> JsValue {
        let session = self.0.session();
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
        let handles =
            session.editor.handle_spots().into_iter().filter(|(_, at)| is_in_view(&session, *at)).map(|(label, at)| {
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
        sharing::link(self.0).map_err(|reason| JsError::new(&reason))
    }

    #[wasm_bindgen(js_name = goLive)]
    pub fn go_live(&self, relay: &JsValue) -> js_sys::Promise {
        let (app, address) = (self.0, relay.as_string().unwrap_or_else(crate::browser::page::relay));
        wasm_bindgen_futures::future_to_promise(async move {
            let [edit, view] =
                crate::live::rooms::go_live(app, address).await.map_err(|reason| JsError::new(&reason))?;
            Ok(to_js(&json!({ "edit": edit, "view": view })))
        })
    }

    pub fn state(&self) -> JsValue {
        let session = self.0.session();
        let (editor, stats) = (&session.editor, session.viewport.stats());
        let labels: Vec<_> = editor.history().labels().collect();
        let (undo, redo) = labels.split_at(editor.history().done());
        to_js(&json!({
            "backend": session.viewport.backend_name().to_lowercase(),
            "readOnly": editor.is_read_only(),
            "saved": self.0.save_state() == SaveState::Saved,
            "tool": editor.tool(),
            "gesture": editor.gesture(),
            "selection": selection_json(editor.selection()),
            "undo": undo,
            "redo": redo.iter().rev().collect::<Vec<_>>(),
            "message": editor.message().text,
            "player": editor.player_position().map(|feet| json!({ "position": feet.to_array(), "paused": editor.is_paused(), "area": editor.player_area() })),
            "play": editor.runtime().map(play_json),
            "live": editor.company.reach.as_ref().map(|it| json!({ "connected": it.is_connected, "synced": it.is_synced, "peers": editor.company.people().len() })),
            "slice": editor.slice_height(),
            "elevation": editor.elevation().height,
            "question": editor.question().map(|question| &question.effects),
            "stats": { "frames": stats.frames, "drawCalls": stats.draw_calls, "triangles": stats.triangles, "pixels": stats.pixels, "cpuMs": self.0.state::<Passes>().cpu_ms, "cuts": editor.scene().cuts_made(), "probeCaptures": stats.probe_captures, "lampShadows": stats.lamp_shadows, "terrainMeshes": stats.terrain_meshes, "uploads": stats.uploads },
        }))
    }

    /// How many times the UI has run. `idle()` is built on this and the next.
    pub fn passes(&self) -> f64 {
        self.0.state::<Passes>().count as f64
    }

    #[wasm_bindgen(js_name = offerUpdate)]
    pub fn offer_update(&self, reload: js_sys::Function) {
        update::offer(self.0, Some(reload));
    }

    #[wasm_bindgen(js_name = hasBackgroundWork)]
    pub fn has_background_work(&self) -> bool {
        self.0.has_work_for(Wait::Background)
    }

    /// Whether a file is being read, a level written or, in a tab that is not hidden, input waits.
    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self, hidden: bool) -> bool {
        let is_drawing = || {
            let Session { workspace, editor, viewport, .. } = &*self.0.session();
            workspace.is_busy() || (workspace.viewport().is_some() && !editor.is_moving() && viewport.is_refining())
        };
        self.0.has_work_for(Wait::User)
            || self.0.tab().autosaves().any(|level| level.state() == blockyard_storage::SaveState::Saving)
            || (!hidden && (self.passes() == 0.0 || is_drawing()))
    }
}

fn material_id(value: &JsValue) -> Outcome<MaterialId> {
    let EntityId(number) = entity_id(value)?;
    MaterialId::new(number).or_else(|cause| refuse!("That is no material: {cause}."))
}

fn set_path<T: Subject>(
    editor: &mut Editor,
    slot: impl FnOnce(Path<T>) -> Slot,
    path: &str,
    value: &JsValue,
) -> Outcome {
    let path = Path::parse(path)?;
    let value = match path.property.kind {
        Kind::Reference { .. } => Value::Reference((!value.is_null()).then(|| entity_id(value)).transpose()?),
        _ => property_value(value)?,
    };
    set_property(editor, slot(path), &value)
}

fn pixels(vector: egui::Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

fn is_in_view(session: &Session, at: DVec2) -> bool {
    session.workspace.viewport().is_some()
        && at.cmpge(DVec2::ZERO).all()
        && at.cmple(session.editor.view().size()).all()
}

/// Of the present view. The canvas fills the page, so its pixels are the page's.
fn viewport_origin(session: &Session) -> DVec2 {
    session.workspace.viewport().map_or(DVec2::ZERO, |rect| pixels(rect.min.to_vec2()) + session.editor.view_corner())
}
