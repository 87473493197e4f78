use blockyard_formats::{read_level, write_level};
use blockyard_level::Level;

/// Whatever a reader lets in must mesh, save and open again.
pub fn check(level: &Level) {
    // A few bytes can ask for a large level, which is slow but no fault.
    if level.len() < 500 && level.cost().triangles < 20_000 {
        blockyard_geometry::Scene::new(level);
        let text = write_level(level);
        assert_eq!(write_level(&read_level(text.as_bytes()).expect("a level that was read can be read again")), text);
    }
}
