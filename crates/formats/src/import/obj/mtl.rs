//! The material libraries of an OBJ file. A fault in one costs only that material's look.

use std::rc::Rc;

use blockyard_level::{Colour, Material, MaterialId, Outcome, Refusal};
use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;

use crate::Companions;
use crate::import::draft::Draft;
use crate::import::glow::colour_and_glow;
use crate::import::limits::short_name;
use crate::import::obj::statements::{split_statement, statements};
use crate::text::quoted;

const MOST_IN_LINE: usize = 64;

/// How a texture is laid over the file's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    scale: Vec2,
    offset: Vec2,
}

impl Mapping {
    const PLAIN: Self = Self { scale: Vec2::ONE, offset: Vec2::ZERO };

    /// The file's coordinates start at the bottom left of a texture.
    pub(super) fn apply(self, uv: [f32; 2]) -> [f32; 2] {
        let uv = Vec2::from(uv) * self.scale + self.offset;
        [uv.x, 1.0 - uv.y]
    }
}

/// The statements that are understood, by their keywords in lower case.
type Definition = FxHashMap<&'static str, String>;

pub(super) struct Library {
    companions: Companions,
    definitions: FxHashMap<String, Definition>,
    is_whole: bool,
    files_read: Vec<Rc<Vec<u8>>>,
    made: FxHashMap<String, (Option<MaterialId>, Mapping)>,
}

impl Library {
    pub(super) fn read(statements: &[String], companions: Companions, draft: &mut Draft) -> Self {
        let mut library = Self {
            companions,
            definitions: FxHashMap::default(),
            is_whole: true,
            files_read: Vec::new(),
            made: FxHashMap::default(),
        };
        for names in statements {
            // It is one name with spaces in it, or several names.
            let Err(cause) = library.add(names, draft) else { continue };
            let is_list = names.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
            let causes = if is_list {
                let mut names = names.split_whitespace();
                let mut causes =
                    Vec::from_iter(names.by_ref().take(MOST_IN_LINE).filter_map(|name| library.add(name, draft).err()));
                causes
                    .extend(names.next().map(|_| Refusal(format!("a line names more than {MOST_IN_LINE} libraries"))));
                causes
            } else {
                vec![cause]
            };
            library.is_whole &= causes.is_empty();
            causes.into_iter().for_each(|cause| draft.note(format!("Its materials were left out: {cause}.")));
        }
        library
    }

    fn add(&mut self, name: &str, draft: &mut Draft) -> Outcome {
        const KNOWN: [&str; 9] = ["kd", "ke", "ns", "pr", "pm", "d", "tr", "map_kd", "map_d"];
        let (bytes, mut current) = (self.companions.file(name.trim_matches('"'))?, None);
        if self.files_read.iter().any(|read| Rc::ptr_eq(read, &bytes)) {
            return Ok(());
        }
        self.files_read.push(bytes.clone());
        let text = draft
            .decode(&bytes, &format!("{}: ", quoted(name)))
            .map_err(|cause| Refusal(cause.0.trim_end_matches('.').into()))?;
        for (_, line) in statements(&text) {
            let (keyword, rest) = split_statement(&line);
            if keyword == "newmtl" {
                current =
                    (self.definitions.len() < 100_000).then(|| self.definitions.entry(short_name(rest)).or_default());
            } else if let Some((definition, known)) =
                current.as_mut().zip(KNOWN.iter().find(|it| it.eq_ignore_ascii_case(keyword)))
            {
                definition.insert(known, rest.into());
            }
        }
        Ok(())
    }

    pub(super) fn material(&mut self, name: Option<&str>, draft: &mut Draft) -> Outcome<(Option<MaterialId>, Mapping)> {
        let Some(name) = name else { return Ok((None, Mapping::PLAIN)) };
        if let Some(made) = self.made.get(name) {
            return Ok(*made);
        }
        let Some(definition) = self.definitions.get(name) else {
            if self.is_whole && !self.files_read.is_empty() {
                draft.note(format!("The material {} is not in its library.", quoted(name)));
            }
            return Ok((None, Mapping::PLAIN));
        };
        let numbers = |key: &str| {
            Vec::from_iter(
                definition.get(key).into_iter().flat_map(|text| text.split_whitespace().map_while(number).take(3)),
            )
        };
        let colour = |key| {
            numbers(key).first_chunk().copied().or(numbers(key).first().map(|grey| [*grey; 3])).map(Colour::from_shares)
        };
        let share = |key| numbers(key).first().map(|value| value.clamp(0.0, 1.0));
        let (file, mapping) = definition.get("map_kd").map(|text| split_options(text)).unzip();
        let texture = file.and_then(|file| {
            self.companions.image(file).map_err(|cause| draft.note(format!("A texture was left out: {cause}."))).ok()
        });
        if share("d").is_some_and(|opacity| opacity < 1.0)
            || share("tr").is_some_and(|clarity| clarity > 0.0)
            || definition.contains_key("map_d")
        {
            draft.note("Transparency is not supported, so every material is opaque.");
        }
        // Some programs write black under a texture that takes its place.
        let base = colour("kd").filter(|base| texture.is_none() || base.0 != [0; 3]).unwrap_or(Colour::WHITE);
        let (colour, glow) = colour_and_glow(
            base.to_linear().into(),
            colour("ke").map_or(DVec3::ZERO, |it| it.to_linear().into()),
            texture.is_some(),
        );
        let of_shine = numbers("ns")
            .first()
            .map(|shine| ((1.0 - (shine / 1000.0).clamp(0.0, 1.0).sqrt()) * 100.0).round() / 100.0);
        let id = draft.material(Material {
            name: name.into(),
            colour: Colour::from_linear(colour.into()),
            roughness: share("pr").or(of_shine).unwrap_or(0.9),
            metalness: share("pm").unwrap_or(0.0),
            glow,
            grid: false,
            texture,
            ..Material::default()
        })?;
        Ok(*self.made.entry(name.into()).or_insert((Some(id), mapping.unwrap_or(Mapping::PLAIN))))
    }
}

fn number(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|number: &f64| number.abs() < 1e9)
}

/// A texture's file name, which may have spaces in it, after options such as `-s 2 2 1`.
fn split_options(mut text: &str) -> (&str, Mapping) {
    fn next_word(text: &str) -> Option<(&str, &str)> {
        text.split_once([' ', '\t']).map(|(word, rest)| (word, rest.trim_start()))
    }
    let mut mapping = Mapping::PLAIN;
    while let Some((option, rest)) = next_word(text).filter(|(word, _)| word.starts_with('-')) {
        let (mut values, most) = (
            Vec::new(),
            match option {
                "-s" | "-o" | "-t" => 3,
                "-mm" => 2,
                _ => 1,
            },
        );
        text = rest;
        while let Some((word, rest)) =
            next_word(text).filter(|(word, _)| values.is_empty() || (values.len() < most && number(word).is_some()))
        {
            values.push(number(word).unwrap_or(0.0) as f32);
            text = rest;
        }
        let pair = |usual: f32| Vec2::from([0, 1].map(|axis| values.get(axis).copied().unwrap_or(usual)));
        match option {
            "-s" => mapping.scale = pair(1.0),
            "-o" => mapping.offset = pair(0.0),
            _ => {}
        }
    }
    (text.trim_matches('"'), mapping)
}
