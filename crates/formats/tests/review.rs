//! Notes on their way back, and plans.

use blockyard_formats::{read_level, read_notes_link, write_notes_link, write_plan};
use blockyard_geometry::Scene;
use blockyard_level::{Level, LooseNote, Note, Pose};
use glam::DVec3;

fn house() -> Level {
    let text = r#"{"format": "blockyard", "version": 2, "entities": [{"name": "<Hall> & \u0007", "translation": [0, 1.75, 0], "room": {"size": [10, 3.5, 6]}},
        {"translation": [0, 1.25, 3], "block": {"size": [1, 2, 1]}, "cutter": true}]}"#;
    read_level(text.as_bytes()).unwrap()
}

fn notes(count: usize) -> Vec<LooseNote> {
    let note = |key: usize| Note { text: "Too open".into(), key: key.to_string(), ..Note::default() };
    (0..count).map(|key| LooseNote { note: note(key), at: DVec3::ONE, anchor: Pose::IDENTITY }).collect()
}

#[test]
fn a_notes_link_that_was_written_once_still_opens() {
    let sent = read_notes_link(include_str!("fixtures/v2.notes")).unwrap();
    assert_eq!(
        (&sent.notes[0].note, sent.notes[0].at, sent.likeness(&house())),
        (&notes(1)[0].note, DVec3::ONE, Some(sent.perfect_likeness()))
    );
}

#[test]
fn a_notes_link_that_is_cut_damaged_or_too_large_is_refused_by_name() {
    let link = write_notes_link("", &house(), &notes(1)).unwrap();
    let refusal = |link: &str| read_notes_link(link).unwrap_err().0;
    assert_eq!(read_notes_link(&format!("({}\r\n{}).", &link[..40], &link[40..])).unwrap().notes.len(), 1);
    for place in 8..link.len() - 2 {
        assert!(refusal(&link[..place]).starts_with("The notes link was cut short."));
        let other = if link[place..].starts_with('A') { "B" } else { "A" };
        assert!(refusal(&[&link[..place], other, &link[place + 1..]].concat()).starts_with("The notes link "));
    }
    assert!(
        refusal(&format!("{link}{}", "A".repeat(64_000)))
            .starts_with("The notes link is too large: it holds at most 200 notes")
    );
    let of_a_level = include_str!("fixtures/v2.link").replace("#level=", "#notes=");
    assert!(refusal(&of_a_level).starts_with("The notes link is damaged"));
    assert!(write_notes_link("", &house(), &notes(201)).unwrap_err().0.contains("at most 200 notes"));
}

#[test]
fn a_plan_is_to_scale_has_the_gap_of_its_door_and_keeps_names_as_text() {
    let level = house();
    let svg = write_plan(&level, &Scene::new(&level), "</svg>", [0.25, 1.5]).unwrap();
    assert!(
        svg.contains("1:50<")
            && svg.contains(">&lt;Hall&gt; &amp;")
            && svg.contains(">&lt;/svg&gt;<")
            && !svg.contains('\u{7}'),
        "{svg}"
    );
    let cut = svg.lines().find(|line| line.contains("class=\"cut\"")).unwrap();
    // Ten metres are 200 mm, and with a door the walls are one outline.
    assert!(cut.contains("14.00 14.00") && cut.contains("214.00 134.00") && cut.matches('Z').count() == 1, "{cut}");
}
