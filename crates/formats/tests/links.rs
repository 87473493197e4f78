use blockyard_formats::{LINK_KEY, ReadError, read_level, read_link, write_level, write_link};
use blockyard_level::{Entity, Level, Settings, Viewpoint};

const V1: &str = include_str!("fixtures/v1.blockyard");
const LATEST: &str = include_str!("fixtures/v2.blockyard");
const BASE: &str = "https://example.org/editor/";

fn link(text: &str) -> String {
    write_link(BASE, &read_level(text.as_bytes()).unwrap(), Some(Viewpoint::default())).unwrap()
}

fn opened(link: &str) -> String {
    write_level(&read_link(link).unwrap().level)
}

fn without_logs(text: &str) -> String {
    let mut parts = text.split(r#", "log": ["#);
    parts.next().into_iter().chain(parts.map(|part| part.split_once(']').unwrap().1)).collect()
}

#[test]
fn a_link_keeps_the_camera_and_all_of_the_level_but_the_edit_logs() {
    assert_eq!(opened(&link(LATEST)), without_logs(LATEST));
    assert_eq!(read_link(&link(LATEST)).unwrap().viewpoint, Some(Viewpoint::default()));
}

#[test]
fn a_link_of_each_version_opens_whole() {
    assert_eq!(opened(include_str!("fixtures/v1.link")), write_level(&read_level(V1.as_bytes()).unwrap()));
    assert_eq!(opened(include_str!("fixtures/v2.link")), without_logs(LATEST));
}

#[test]
fn what_chat_and_mail_programs_add_is_ignored() {
    let link = link(LATEST);
    let (head, tail) = link.split_at(90);
    for mangled in [
        format!("({link})."),
        format!("<{link}>, thanks"),
        format!("{head}\r\n> {tail}"),
        format!("{head}%0D%0A%20{tail}%29."),
    ] {
        assert_eq!(opened(&mangled), without_logs(LATEST));
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let link = link(LATEST);
    for length in BASE.len() + LINK_KEY.len()..link.len() {
        assert_eq!(read_link(&link[..length]).unwrap_err(), ReadError::LinkCutShort, "at {length}");
    }
}

#[test]
fn every_link_ends_in_a_letter_or_a_digit() {
    for number in 0..1000 {
        let text = format!(r#"{{"format": "blockyard", "version": 1, "name": "{}"}}"#, number * 7919);
        let link = link(&text);
        assert!(link.ends_with(|last: char| last.is_ascii_alphanumeric()), "{link}");
        assert_eq!(opened(&link), write_level(&read_level(text.as_bytes()).unwrap()));
    }
}

#[test]
fn a_changed_letter_is_caught_by_the_checksum() {
    let mut link = link(LATEST);
    let other = if &link[100..101] == "A" { "B" } else { "A" };
    link.replace_range(100..101, other);
    assert!(read_link(&link).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_level_too_large_for_a_link_is_refused_whole() {
    let noise = |n: u64| format!("{:x}", n.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(n | 1));
    let records = (0..120_000).map(|n| Entity { name: noise(n), ..Entity::empty() }).collect();
    let refusal = write_link(BASE, &Level::from_records(Settings::default(), records).unwrap(), None).unwrap_err();
    assert!(refusal.0.contains("too large for a link"));
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn links_to_the_sample_levels_are_short_and_exact() {
    let samples = std::env::var_os("BLOCKYARD_SAMPLES").expect("BLOCKYARD_SAMPLES names the samples");
    for (name, longest) in [("old-start-boxes", 1200), ("e2m2-boxes", 8500)] {
        let text =
            std::fs::read_to_string(std::path::Path::new(&samples).join(format!("levels/{name}.blockyard"))).unwrap();
        let link = link(&text);
        let length = link.len() - BASE.len();
        println!("{name}: {length} characters");
        assert!(length <= longest);
        assert_eq!(opened(&link), write_level(&read_level(text.as_bytes()).unwrap()));
    }
}
