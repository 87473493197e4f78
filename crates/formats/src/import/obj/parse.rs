//! The statements of an OBJ file, gathered by object and material.

use blockyard_level::limits::{MAX_DISTANCE, MAX_ENTITIES, MAX_IMPORT_TRIANGLES};
use blockyard_level::{Colour, Outcome, Progress, Refusal, refuse};
use rustc_hash::FxHashMap;

use crate::import::draft::Draft;
use crate::import::limits::{check_triangles, short_name};
use crate::import::obj::statements::{split_statement, statements};
use crate::stride::STRIDE;
use crate::text::quoted;

/// Indices from zero of a position, a texture coordinate and a normal.
pub(super) type Corner = [u32; 3];
pub(super) const NONE: u32 = u32::MAX;
/// What is written is no index.
pub(super) const BAD: u32 = NONE - 1;
/// Cutting a polygon into triangles can take the square of this in time.
const MOST_CORNERS: usize = 10_000;

#[derive(Default)]
pub(super) struct Parsed {
    pub(super) positions: Vec<[f32; 3]>,
    /// Up to the last position that has one.
    pub(super) colours: Vec<[u8; 4]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) normals: Vec<[f32; 3]>,
    pub(super) libraries: Vec<String>,
    pub(super) objects: Vec<Object>,
    pub(super) face_count: usize,
}

#[derive(Default)]
pub(super) struct Object {
    pub(super) name: String,
    pub(super) faces: Vec<Faces>,
}

/// The faces of one object that share a material.
#[derive(Default)]
pub(super) struct Faces {
    pub(super) material: Option<String>,
    pub(super) corners: Vec<Corner>,
    pub(super) sizes_and_lines: Vec<(u32, u32)>,
}

#[derive(Default)]
struct Parser {
    parsed: Parsed,
    has_objects: bool,

    name: String,
    material: Option<String>,
    /// Where the next face goes, once that is known.
    object: Option<usize>,
    faces: Option<usize>,
    groups: FxHashMap<String, usize>,
    face_lists: FxHashMap<(usize, Option<String>), usize>,
    triangles: u64,
}

pub(super) async fn parse(text: &str, draft: &mut Draft, progress: &Progress) -> Outcome<Parsed> {
    let has_objects = ["o ", "o\t"]
        .iter()
        .any(|start| text.match_indices(start).any(|(at, _)| at == 0 || text[..at].ends_with(['\n', '\r'])));
    let (mut parser, mut bytes) = (Parser { has_objects, ..Parser::default() }, 0);
    for (number, line) in statements(text) {
        parser.take(&line, number, draft).map_err(|cause| Refusal(format!("Line {number}: {cause}.")))?;
        check_triangles(parser.triangles)?;
        bytes += line.len() + 1;
        if bytes > 32 * STRIDE {
            progress.advance(0.55 * std::mem::take(&mut bytes) as f64 / text.len() as f64).await;
        }
    }
    Ok(parser.parsed)
}

impl Parser {
    fn take(&mut self, line: &str, number: u32, draft: &mut Draft) -> Outcome {
        let parsed = &mut self.parsed;
        match split_statement(line) {
            ("v", rest) => {
                // It keeps its place, so that later indices hold.
                let ([x, y, z, red, green, blue], count) = vertex(rest).unwrap_or_else(|cause| {
                    draft.lose_some("vertex", || format!("Line {number}: {cause}."));
                    ([f32::NAN; 6], 3)
                });
                if count >= 6 {
                    let most = if red.max(green).max(blue) > 1.0 { 255.0 } else { 1.0 };
                    let [red, green, blue] =
                        Colour::from_shares([red, green, blue].map(|part| f64::from(part) / most)).0;
                    parsed.colours.resize(parsed.positions.len(), [255; 4]);
                    parsed.colours.push([red, green, blue, 255]);
                } else if x.is_finite() && rest.split_ascii_whitespace().nth(5).is_some() {
                    draft.note_once("colour", || {
                        format!("Line {number}: a vertex colour is not three numbers. All such were done without.")
                    });
                }
                parsed.positions.push([x, y, z]);
            }
            ("vt", rest) => parsed.uvs.push(numbers_or_zero(rest, 1, number, draft)),
            ("vn", rest) => parsed.normals.push(numbers_or_zero(rest, 3, number, draft)),
            ("f", rest) => match self.corners_of(rest)? {
                Ok(corners) => self.add_face(corners, number),
                Err(cause) => draft.lose_some("face", || format!("Line {number}: {cause}.")),
            },
            (keyword @ ("o" | "g"), name) if (keyword == "o") == self.has_objects => {
                (self.name, self.object, self.faces) =
                    (short_name(name), self.groups.get(&short_name(name)).copied(), None);
            }
            ("usemtl", name) => (self.material, self.faces) = (Some(short_name(name)), None),
            ("mtllib", names) if parsed.libraries.iter().any(|known| known == names) => {}
            ("mtllib", _) if parsed.libraries.len() == 1000 => {
                draft.note("Only its first 1,000 material libraries were read.")
            }
            ("mtllib", names) => parsed.libraries.push(names.into()),
            ("l" | "p", _) => draft.lose_points_and_lines(),
            ("curv" | "curv2" | "surf", _) => {
                draft.note("Curves and free-form surfaces are not supported, and were left out.")
            }
            _ => {}
        }
        let Parsed { positions, uvs, normals, .. } = &self.parsed;
        if positions.len().max(uvs.len()).max(normals.len()) > 3 * MAX_IMPORT_TRIANGLES
            || self.face_lists.len() > MAX_ENTITIES
        {
            refuse!("one import holds at most 5,000,000 triangles in 1,250,000 objects");
        }
        Ok(())
    }

    /// The outer refusal stops the import, and the inner one costs only this face.
    fn corners_of(&self, text: &str) -> Outcome<Outcome<Vec<Corner>>> {
        let Parsed { positions, uvs, normals, .. } = &self.parsed;
        let corner_of = |word: &str| {
            let mut corner = [NONE; 3];
            for (place, (text, known)) in word.split('/').zip([positions.len(), uvs.len(), normals.len()]).enumerate() {
                corner[place] = match text.parse::<i64>() {
                    Ok(index @ 1..0xFFFF_FFFF) => index as u32 - 1,
                    Ok(back @ ..=-1) if back >= -(known as i64) => (known as i64 + back) as u32,
                    _ if place > 0 && matches!(text, "" | "0") => NONE,
                    _ if place > 0 => BAD,
                    Ok(index) => refuse!("the index {index} is out of range"),
                    Err(_) => refuse!("{} is not a corner of a face", quoted(word)),
                };
            }
            Ok(corner)
        };
        Ok(match text.split_ascii_whitespace().take(MOST_CORNERS + 1).map(corner_of).collect::<Outcome<Vec<_>>>() {
            Ok(corners) if corners.len() > MOST_CORNERS => refuse!("a face has at most 10,000 corners"),
            Ok(corners) if corners.len() < 3 => {
                Err(Refusal("a face has fewer than three corners, so the file may be cut short".into()))
            }
            corners => corners,
        })
    }

    fn add_face(&mut self, corners: Vec<Corner>, line: u32) {
        let Parsed { objects, face_count, .. } = &mut self.parsed;
        let object = *self.object.get_or_insert_with(|| {
            objects.push(Object { name: self.name.clone(), faces: Vec::new() });
            self.groups.extend((!self.has_objects).then(|| (self.name.clone(), objects.len() - 1)));
            objects.len() - 1
        });
        let lists = &mut objects[object].faces;
        let list = *self
            .faces
            .get_or_insert_with(|| *self.face_lists.entry((object, self.material.clone())).or_insert(lists.len()));
        if list == lists.len() {
            lists.push(Faces { material: self.material.clone(), ..Faces::default() });
        }
        let (faces, count) = (&mut lists[list], corners.len());
        faces.corners.extend(corners);
        faces.sizes_and_lines.push((count as u32, line));
        (*face_count, self.triangles) = (*face_count + 1, self.triangles + count as u64 - 2);
    }
}

/// A position, and perhaps a colour.
fn vertex(text: &str) -> Outcome<([f32; 6], usize)> {
    let (values, count) = numbers(text, 3)?;
    if values[..3].iter().any(|part| f64::from(part.abs()) > MAX_DISTANCE) {
        refuse!("a vertex is further out than 1,000 km");
    }
    Ok((values, count))
}

/// For what a mesh can do without.
fn numbers_or_zero<const N: usize>(text: &str, least: usize, line: u32, draft: &mut Draft) -> [f32; N] {
    let note = |cause| format!("Line {line}: {cause}. All such normals and texture coordinates were done without.");
    numbers(text, least).map_err(|cause| draft.note_once("attribute", || note(cause))).map_or([0.0; N], |it| it.0)
}

/// Up to `N` numbers, with how many there were.
fn numbers<const N: usize>(text: &str, least: usize) -> Outcome<([f32; N], usize)> {
    let (mut values, mut count) = ([0.0_f32; N], 0);
    for (value, word) in values.iter_mut().zip(text.split_ascii_whitespace()) {
        match word.parse().or_else(|_| word.replace(',', ".").parse()) {
            Ok(number) if f32::is_finite(number) => (*value, count) = (number, count + 1),
            _ if count >= least && N > 3 => break,
            _ => refuse!("{} is not a finite number", quoted(word)),
        }
    }
    if count < least {
        refuse!("it has too few numbers, so the file may be cut short");
    }
    Ok((values, count))
}
