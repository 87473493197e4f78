use blockyard_editor::compare_with;
use blockyard_formats::read_link;
use blockyard_level::Level;

use crate::app::App;

pub(crate) fn with_level(app: App, name: String, other: Level) -> Result<(), String> {
    app.with(|session| compare_with(&mut session.editor, name, other)).map_err(|refusal| refusal.0)
}

pub(crate) fn with_link(app: App, link: &str) -> Result<(), String> {
    let other = read_link(link).map_err(|error| error.to_string())?.level;
    with_level(app, format!("the link to {}", other.settings().name), other)
}
