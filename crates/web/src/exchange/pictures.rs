//! The level as a picture or a plan.

use blockyard_formats::{file_name, write_plan, write_png};

use crate::app::App;
use crate::browser::files;
use crate::library::thumbnails::pixels_of;

pub(crate) async fn download_view(app: App) -> Result<(), String> {
    let (readback, name) = (
        app.session().viewport.read_back(&app.editor(), app.editor().used_pane()),
        app.editor().level().settings().name.clone(),
    );
    let pixels = pixels_of(readback.ok_or("The viewport has not been drawn yet.")?)
        .await
        .ok_or("The picture could not be read from the GPU.")?;
    files::download(&file_name(&name, "png"), &write_png(pixels.size, &pixels.rgba).map_err(|refusal| refusal.0)?)?;
    app.say("Downloaded");
    Ok(())
}

pub(crate) fn download_plan(app: App, title: &str, heights: [f64; 2]) -> Result<(), String> {
    let svg = write_plan(app.editor().level(), app.editor().scene(), title, heights).map_err(|refusal| refusal.0)?;
    files::download(&file_name(title, "svg"), svg.as_bytes())?;
    app.say("Downloaded");
    Ok(())
}
