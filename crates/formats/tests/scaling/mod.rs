//! Inputs of any size for each reader, and the memory that reading them takes. The benchmark shares this.

use std::alloc::System;

use base64::Engine as _;
use blockyard_formats::{Companions, LINK_KEY, import, read_level, read_link, write_link};
use cap::Cap;

#[global_allocator]
pub(crate) static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

pub(crate) struct Reader {
    pub(crate) name: &'static str,
    pub(crate) input: fn(usize) -> String,
    pub(crate) read: fn(&str),
}

pub(crate) fn level_of(lists: &str, entities: impl IntoIterator<Item = String>) -> String {
    format!(
        r#"{{"format": "blockyard", "version": 1, {lists} "entities": [{}]}}"#,
        Vec::from_iter(entities).join(",\n")
    )
}

fn blocks(count: usize) -> String {
    let block = |n| {
        format!(
            r#"{{"translation": [{}, 0, {}], "block": {{"size": [1, {}, 2]}}}}"#,
            n % 300 * 3,
            n / 300 * 3,
            1 + n % 7
        )
    };
    level_of("", (0..count).map(block))
}

fn brushes(count: usize) -> String {
    let brush = |n: usize| {
        let [x, y] = [n % 300 * 96, n / 300 * 96];
        let [far_x, far_y] = [x + 64, y + 64];
        let faces = [
            format!("( {x} 0 0 ) ( {x} 1 0 ) ( {x} 0 1 )"),
            format!("( {far_x} 0 0 ) ( {far_x} 0 1 ) ( {far_x} 1 0 )"),
            format!("( 0 {y} 0 ) ( 0 {y} 1 ) ( 1 {y} 0 )"),
            format!("( 0 {far_y} 0 ) ( 1 {far_y} 0 ) ( 0 {far_y} 1 )"),
            "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )".into(),
            "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )".into(),
        ];
        format!("{{\n{}}}\n", faces.map(|face| face + " wall 0 0 0 1 1\n").concat())
    };
    format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n", String::from_iter((0..count).map(brush)))
}

pub(crate) fn readers() -> [Reader; 5] {
    let file = |text: &str| _ = read_level(text.as_bytes()).unwrap();
    let chains = |count| {
        level_of(
            "",
            (1..=count).rev().map(|id| {
                if id % 200 == 1 {
                    format!(r#"{{"id": {id}}}"#)
                } else {
                    format!(r#"{{"id": {id}, "parent": {}}}"#, id - 1)
                }
            }),
        )
    };
    let instances = |count: usize| {
        level_of(
            r#""prefabs": [{"id": 1, "entities": [{}, {}, {}, {}]}],"#,
            (0..count / 5).map(|_| r#"{"prefab": 1}"#.into()),
        )
    };
    [
        Reader { name: "File of blocks", input: blocks, read: file },
        Reader { name: "File of chains 200 deep", input: chains, read: file },
        Reader { name: "File of instances", input: instances, read: file },
        Reader {
            name: "Link",
            input: |count| write_link("", &read_level(blocks(count).as_bytes()).unwrap(), None).unwrap(),
            read: |link| _ = read_link(link).unwrap(),
        },
        Reader {
            name: "Map",
            input: brushes,
            read: |text| {
                _ = import("a.map", text.into(), Companions::of_files(Default::default()), Default::default())
                    .finish()
                    .unwrap()
            },
        },
    ]
}

/// All the bytes that are asked for, which bounds the most that are held at once.
pub(crate) fn bytes_asked_for(reader: &Reader, input: &str) -> usize {
    let before = MEMORY.total_allocated();
    (reader.read)(input);
    MEMORY.total_allocated() - before
}

pub(crate) fn link_of_zeros(count: usize) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(&vec![0; count], 6);
    let length = [0, 7, 14].map(|shift| (deflated.len() >> shift) as u8 & 127 | if shift < 14 { 128 } else { 0 });
    let sealed = [&[1][..], &length, &crc32fast::hash(&deflated).to_le_bytes(), &deflated].concat();
    format!("{LINK_KEY}{}", base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(sealed))
}
