//! The material libraries of an OBJ file. A fault in one costs only that material's look.

use std::rc::Rc;

use blockyard_level::{Alpha, Colour, Image, Material, MaterialId, Outcome, Refusal, Wrap, round_length};
use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::Companions;
use crate::import::draft::Draft;
use crate::import::glow::with_glow;
use crate::import::limits::short_name;
use crate::import::obj::statements::{split_statement, statements};
use crate::text::quoted;

const MOST_IN_LINE: usize = 64;

/// How a texture is laid over the file's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    scale: Vec2,
    offset: Vec2,
    is_clamped: bool,
}

impl Mapping {
    const PLAIN: Self = Self { scale: Vec2::ONE, offset: Vec2::ZERO, is_clamped: false };

    /// The file's coordinates start at the bottom left of a texture.
    pub(super) fn apply(self, uv: [f32; 2]) -> [f32; 2] {
        let uv = Vec2::from(uv) * self.scale + self.offset;
        [uv.x, 1.0 - uv.y]
    }
}

/// The statements that are understood, by their keywords in lower case.
type Definition = FxHashMap<&'static str, String>;

const KNOWN: [&str; 10] = ["kd", "ke", "ns", "pr", "pm", "d", "tr", "map_kd", "map_ke", "map_d"];
const UNUSED_MAPS: [&str; 9] = ["map_ks", "map_ns", "map_pr", "map_pm", "map_bump", "bump", "norm", "disp", "refl"];

/// Blender signs its files, and writes linear colours where other programs write sRGB.
pub(super) fn is_by_blender(text: &str) -> bool {
    text.lines().take(3).any(|line| line.starts_with('#') && line.contains("Blender"))
}

pub(super) struct Library {
    companions: Companions,
    definitions: FxHashMap<String, Definition>,
    is_whole: bool,
    is_linear: bool,
    files_read: Vec<Rc<Vec<u8>>>,
    made: FxHashMap<String, (Option<MaterialId>, Mapping)>,
}

impl Library {
    pub(super) fn read(statements: &[String], is_linear: bool, companions: Companions, draft: &mut Draft) -> Self {
        let mut library = Self {
            companions,
            definitions: FxHashMap::default(),
            is_whole: true,
            is_linear,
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
        let (bytes, mut current) = (self.companions.file(name.trim_matches('"'))?, None);
        if self.files_read.iter().any(|read| Rc::ptr_eq(read, &bytes)) {
            return Ok(());
        }
        self.files_read.push(bytes.clone());
        let text = draft
            .decode(&bytes, &format!("{}: ", quoted(name)))
            .map_err(|cause| Refusal(cause.0.trim_end_matches('.').into()))?;
        self.is_linear |= is_by_blender(&text);
        for (_, line) in statements(&text) {
            let (keyword, rest) = split_statement(&line);
            if keyword == "newmtl" {
                current =
                    (self.definitions.len() < 100_000).then(|| self.definitions.entry(short_name(rest)).or_default());
            } else if let Some((definition, known)) =
                current.as_mut().zip(KNOWN.iter().chain(&UNUSED_MAPS).find(|it| it.eq_ignore_ascii_case(keyword)))
            {
                definition.insert(known, rest.into());
            }
        }
        Ok(())
    }

    pub(super) fn material(&mut self, name: Option<&str>, draft: &mut Draft) -> (Option<MaterialId>, Mapping) {
        let Some(name) = name else { return (None, Mapping::PLAIN) };
        if let Some(made) = self.made.get(name) {
            return *made;
        }
        let Some(definition) = self.definitions.get(name) else {
            if self.is_whole && !self.files_read.is_empty() {
                draft.note(format!("The material {} is not in its library.", quoted(name)));
            }
            return (None, Mapping::PLAIN);
        };
        let (material, mapping) = material_of(definition, self.is_linear, &mut self.companions, draft);
        *self.made.entry(name.into()).or_insert((draft.material(Material { name: name.into(), ..material }), mapping))
    }
}

fn material_of(
    definition: &Definition,
    is_linear: bool,
    companions: &mut Companions,
    draft: &mut Draft,
) -> (Material, Mapping) {
    let numbers = |key: &str| {
        Vec::from_iter(
            definition.get(key).into_iter().flat_map(|text| text.split_whitespace().map_while(number).take(3)),
        )
    };
    let parts = |key| numbers(key).first_chunk().copied().or(numbers(key).first().map(|grey| [*grey; 3]));
    let colour = |key| parts(key).map(if is_linear { Colour::from_linear } else { Colour::from_shares });
    let share = |key| numbers(key).first().map(|value| value.clamp(0.0, 1.0));
    let [colour_map, glow_map, alpha_map] =
        ["map_kd", "map_ke", "map_d"].map(|key| definition.get(key).map(|text| split_options(text)));
    let [texture, glow_texture] = [colour_map, glow_map].map(|map| {
        companions.image(map?.0).map_err(|cause| draft.note(format!("A texture was left out: {cause}."))).ok()
    });
    let has_alpha = alpha_map.zip(colour_map).is_some_and(|(alpha, colour)| alpha.0 == colour.0);
    if UNUSED_MAPS.iter().any(|key| definition.contains_key(key)) || (alpha_map.is_some() && !has_alpha) {
        draft.note("Only colour and glow textures are kept. The other maps were left out.");
    }
    // Programs differ on which way these count, and none means a model that cannot be seen.
    let opacity = share("d").or(share("tr").map(|clarity| round_length(1.0 - clarity))).filter(|it| *it > 0.0);
    let of_shine = |shine: &f64| ((1.0 - (shine / 1000.0).clamp(0.0, 1.0).sqrt()) * 100.0).round() / 100.0;
    let mapping = colour_map.or(glow_map).map_or(Mapping::PLAIN, |(_, mapping)| mapping);
    let wrap = if mapping.is_clamped { Wrap::Clamp } else { Wrap::Repeat };
    // Some programs write black under a texture that takes its place.
    let tint = |key, texture: &Option<Image>| colour(key).filter(|it| texture.is_none() || it.0 != [0; 3]);
    let emitted = match parts("ke").filter(|parts| is_linear && *parts != [0.0; 3]) {
        Some(light) => light,
        None => tint("ke", &glow_texture).map_or([f64::from(glow_texture.is_some()); 3], Colour::to_linear),
    };
    let material = Material {
        colour: tint("kd", &texture).unwrap_or(Colour::WHITE),
        roughness: share("pr").or(numbers("ns").first().map(of_shine)).unwrap_or(0.9),
        metalness: share("pm").unwrap_or(0.0),
        opacity: opacity.unwrap_or(1.0),
        alpha: if has_alpha { Alpha::Blended } else { Alpha::Ignored },
        grid: false,
        texture,
        wrap_u: wrap,
        wrap_v: wrap,
        ..Material::default()
    };
    (with_glow(material, emitted.into(), glow_texture, draft), mapping)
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
        mapping.is_clamped |= option == "-clamp" && rest.starts_with("on");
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
