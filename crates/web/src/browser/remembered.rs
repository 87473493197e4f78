//! Small things kept between visits in web storage. Losing any of them loses no work, so failures pass quietly.

use blockyard_editor::{Editor, Preferences, Quality};
use blockyard_level::Viewpoint;
use blockyard_ui::Layout;
use gloo::utils::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

const PREFERENCES: &str = "blockyard.preferences";
const RELAY: &str = "blockyard.relay";
const COLOUR: &str = "blockyard.colour";
const LAYOUT: &str = "blockyard.layout";
const OPEN_LEVEL: &str = "blockyard.level";
const OPENING: &str = "blockyard.opening";
const NOTES: &str = "blockyard.notes";
const EDITS: &str = "blockyard.edits";
/// A level that has been opening for less than this may be doing so in another tab.
const PATIENCE_MS: f64 = 3000.0;
const EMPTY_START: &str = "blockyard.empty-start";

/// gloo's storage helpers panic where storage is blocked.
fn for_browser() -> Option<Storage> {
    window().local_storage().ok()?
}

fn for_tab() -> Option<Storage> {
    window().session_storage().ok()?
}

fn get<T: DeserializeOwned>(storage: Option<Storage>, key: &str) -> Option<T> {
    serde_json::from_str(&storage?.get_item(key).ok()??).ok()
}

fn set(storage: Option<Storage>, key: &str, value: &impl Serialize) {
    if let (Some(storage), Ok(json)) = (storage, serde_json::to_string(value)) {
        _ = storage.set_item(key, &json);
    }
}

fn camera_key(level: &str) -> String {
    format!("blockyard.camera.{level}")
}

pub(crate) fn preferences() -> Preferences {
    // A phone's GPU is better spent on smooth turning than on shadows.
    let quality = if crate::browser::page::is_touch_screen() { Quality::Fast } else { Quality::Full };
    get(for_browser(), PREFERENCES).unwrap_or(Preferences { quality, ..Preferences::default() })
}

/// Keeps a person's colour in live levels from visit to visit.
pub(crate) fn colour_taste(first: u8) -> u8 {
    let taste = get(for_browser(), COLOUR).unwrap_or(first);
    set(for_browser(), COLOUR, &taste);
    taste
}

pub(crate) fn layout() -> Layout {
    get(for_browser(), LAYOUT).unwrap_or_default()
}

pub(crate) fn viewpoint(level: &str) -> Option<Viewpoint> {
    Viewpoint::from_numbers(get(for_browser(), &camera_key(level))?)
}

pub(crate) fn copy_viewpoint(from: &str, to: &str) {
    viewpoint(from).iter().for_each(|viewpoint| set(for_browser(), &camera_key(to), &viewpoint.to_numbers()));
}

pub(crate) fn forget_viewpoint(level: &str) {
    for_browser().iter().for_each(|storage| _ = storage.remove_item(&camera_key(level)));
}

/// The level that this tab had open, or for a new tab the one last opened in any, unless some level was `changed` later.
/// A browser that is killed can lose the last seconds of web storage, which that makes up for.
pub(crate) fn open_level(changed: f64) -> Option<String> {
    let in_any = || get::<(String, f64)>(for_browser(), OPEN_LEVEL).filter(|(_, opened)| *opened >= changed);
    get(for_tab(), OPEN_LEVEL).or_else(|| in_any().map(|(level, _)| level))
}

/// Whether the recovery page asked for a start without the last level.
pub(crate) fn take_empty_start() -> bool {
    let is_asked = get(for_tab(), EMPTY_START) == Some(true);
    for_tab().iter().for_each(|storage| _ = storage.remove_item(EMPTY_START));
    is_asked
}

pub(crate) fn begin_opening(level: &str) {
    set(for_browser(), OPENING, &(level, js_sys::Date::now()));
}

pub(crate) fn end_opening(level: &str) {
    if get::<(String, f64)>(for_browser(), OPENING).is_some_and(|(opening, _)| opening == level) {
        for_browser().iter().for_each(|storage| _ = storage.remove_item(OPENING));
    }
}

pub(crate) fn never_finished_opening(level: &str) -> bool {
    let opening = get::<(String, f64)>(for_browser(), OPENING);
    opening.is_some_and(|(opening, began)| opening == level && js_sys::Date::now() - began > PATIENCE_MS)
}

/// The level that this tab is editing as it goes away.
pub(crate) fn set_edited_level(level: Option<String>) {
    set(for_tab(), EDITS, &level);
}

pub(crate) fn take_edited_level() -> Option<String> {
    get(for_tab(), EDITS).inspect(|_| set_edited_level(None))
}

/// The notes that were written in this tab's viewer, as a notes link, and how many of them were sent.
pub(crate) fn notes() -> Option<(String, usize)> {
    get(for_tab(), NOTES)
}

pub(crate) fn set_notes(link: &str, sent: usize) {
    set(for_tab(), NOTES, &(link, sent));
}

pub(crate) fn set_open_level(level: &str) {
    set_tab_level(level);
    set(for_browser(), OPEN_LEVEL, &(level, js_sys::Date::now()));
}

pub(crate) fn set_tab_level(level: &str) {
    set(for_tab(), OPEN_LEVEL, &level);
}

/// The one that this person last chose in place of the site's.
pub(crate) fn relay() -> Option<String> {
    get::<String>(for_browser(), RELAY).filter(|address| !address.is_empty())
}

pub(crate) fn set_relay(address: &str) {
    set(for_browser(), RELAY, &if address == crate::browser::page::relay() { "" } else { address });
}

/// What was last stored, so that only changes are written.
#[derive(Default)]
pub(crate) struct Remembered {
    preferences: Preferences,
    layout: Layout,
    camera: Option<(String, Viewpoint)>,
    /// The quality that the address asked for, and the user's own.
    borrowed_quality: Option<(Quality, Quality)>,
}

impl Remembered {
    pub(crate) fn new(preferences: &Preferences, layout: &Layout) -> Self {
        Self { preferences: preferences.clone(), layout: layout.clone(), camera: None, borrowed_quality: None }
    }

    pub(crate) fn ignore_quality(&mut self, quality: Quality) {
        self.borrowed_quality = Some((quality, self.preferences.quality));
    }

    pub(crate) fn update(&mut self, editor: &Editor, layout: &Layout, level: Option<&str>) {
        let mut preferences = editor.preferences().clone();
        self.borrowed_quality = self.borrowed_quality.filter(|(borrowed, _)| *borrowed == preferences.quality);
        preferences.quality = self.borrowed_quality.map_or(preferences.quality, |(_, own)| own);
        if self.preferences != preferences {
            set(for_browser(), PREFERENCES, &preferences);
            self.preferences = preferences;
        }
        if self.layout != *layout {
            set(for_browser(), LAYOUT, layout);
            self.layout = layout.clone();
        }
        let camera = level.map(|level| (level.to_owned(), editor.first_viewpoint()));
        if let Some((level, viewpoint)) = camera.as_ref().filter(|_| self.camera != camera) {
            set(for_browser(), &camera_key(level), &viewpoint.to_numbers());
        }
        self.camera = camera;
    }
}
