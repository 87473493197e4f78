#![no_main]

mod check;

use blockyard_formats::{Companions, ExportFormat, NATIVE_DECODER, export, import};
use blockyard_geometry::Scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes| import("a.map", bytes, Companions::of_files(Default::default()), Default::default()).finish();
    if let Ok(imported) = read(bytes.into()) {
        check::check(&imported.level);
        let (scene, roots) = (Scene::new(&imported.level), imported.level.children(None).iter().collect());
        let task = export(imported.level, scene, roots, ExportFormat::Map(32.0), "a.map".into(), NATIVE_DECODER);
        read(task.finish().unwrap().files.remove(0).bytes).unwrap();
    }
});
