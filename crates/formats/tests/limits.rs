//! Readers under a cap on memory. The cap holds for the whole process, so this is one test.

mod scaling;

use blockyard_formats::{read_level, read_link};
use scaling::{MEMORY, bytes_asked_for, level_of, readers};

#[test]
fn what_is_past_a_limit_is_refused_in_little_memory_and_the_rest_takes_memory_in_proportion() {
    let chain = level_of(
        "",
        (1..=100_000).map(|id| format!(r#"{{"id": {id}, "parent": {}}}"#, id + 1)).chain([r#"{"id": 100001}"#.into()]),
    );
    let prefabs =
        (2..=40).map(|id| format!(r#"{{"id": {id}, "entities": [{{"prefab": {0}}}, {{"prefab": {0}}}]}}"#, id - 1));
    let prefabs = format!(r#""prefabs": [{{"id": 1, "entities": [{{}}]}}, {}"#, Vec::from_iter(prefabs).join(","));
    let doubling = level_of(&format!("{prefabs}],"), [r#"{"prefab": 40}"#.into()]);
    let wide = format!(r#""prefabs": [{{"id": 1, "entities": [{}]}}],"#, ["{}"; 2000].join(","));
    let repeated = level_of(&wide, (0..2000).map(|_| r#"{"prefab": 1}"#.into()));
    let bomb = scaling::link_of_zeros(65 << 20);

    MEMORY.set_limit(MEMORY.allocated() + (160 << 20)).unwrap();
    for (text, limit) in [(chain, "256 deep"), (doubling, "1,250,000"), (repeated, "1,250,000")] {
        assert!(read_level(text.as_bytes()).unwrap_err().to_string().contains(limit), "{limit}");
    }
    assert!(read_link(&bomb).unwrap_err().to_string().contains("64 MB"));

    for reader in readers() {
        let [small, large] = [1000, 10_000].map(|size| bytes_asked_for(&reader, &(reader.input)(size)));
        assert!(large < 15 * small, "{}: {small} bytes, then {large}", reader.name);
    }
}
