//! The text of a Quake map: entities, their keys, and their brushes as planes.

use std::collections::BTreeMap;

use blockyard_geometry::HalfSpace;
use blockyard_level::quake::MapTexture;
use blockyard_level::{CurvedPatch, MapSource, Outcome, Refusal, refuse};
use glam::{DVec2, DVec3};

use crate::map_text::{REPEAT, spelling_in, value_of};
use crate::text::quoted;

/// Finding a brush's corners takes the square of this in time.
const MOST_FACES: usize = MapSource::MOST_PLANES;
/// The pixels across a picture that is not known, where a texture matrix counts in pictures.
const USUAL_PICTURE: f64 = 256.0;
/// Its editors' header, its primitives and its own folders of textures.
const SIGNS_OF_QUAKE_3: [&str; 9] = [
    "// Game: Quake 3",
    "patchDef",
    "brushDef",
    ") common/",
    ") liquids/",
    ") skies/",
    ") base_floor/",
    ") base_wall/",
    ") gothic_",
];

pub(super) struct Face<'a> {
    pub(super) plane: HalfSpace,
    name: &'a str,
    /// Right and down in its texture, unless they are those of the nearest wall or floor.
    pub(super) axes: Option<[DVec3; 2]>,
    /// Two offsets, a turn and two scales.
    pub(super) numbers: [f64; 5],
    flags: Option<[i64; 3]>,
}

impl Face<'_> {
    pub(super) fn texture(&self) -> MapTexture {
        MapTexture { name: self.name.into(), flags: self.flags }
    }
}

pub(super) enum Piece<'a> {
    /// The next entity begins.
    Open,
    Brush(Outcome<Vec<Face<'a>>>),
    /// With its texture.
    Patch(Outcome<(&'a str, CurvedPatch)>),
    /// With each value as it is spelled.
    Close(BTreeMap<String, &'a str>),
}

pub(super) struct Parser<'a> {
    rest: &'a str,
    line: usize,
    /// The keys of the entity that is open.
    keys: Option<BTreeMap<String, &'a str>>,
    /// Doom 3 gives brushes in their entity's frame.
    pub(super) is_doom_3: bool,
    /// Quake 3 writes flags as Quake 2 does, with other meanings, and goes by its shaders instead.
    pub(super) is_quake_3: bool,
    /// Some texture was given by a matrix, which Valve 220 cannot say exactly.
    pub(super) has_matrices: bool,
    /// The line of the first that has something which is not kept.
    pub(super) first_unread_face: Option<usize>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let is_quake_3 = !text.contains("// Game: Quake 2") && SIGNS_OF_QUAKE_3.iter().any(|sign| text.contains(sign));
        Self {
            rest: text,
            line: 1,
            keys: None,
            is_doom_3: false,
            is_quake_3,
            has_matrices: false,
            first_unread_face: None,
        }
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// The next piece with its line, or `None` at the end of the file.
    pub(super) fn next_piece(&mut self) -> Outcome<Option<(usize, Piece<'a>)>> {
        loop {
            let (token, line) = (self.token(), self.line);
            let piece = match (token, self.keys.is_some()) {
                ("", false) => return Ok(None),
                ("", true) => return Err(self.cut_short()),
                ("Version", false) => {
                    (_, self.is_doom_3) = (self.token(), true);
                    continue;
                }
                ("{", false) => {
                    self.keys = Some(BTreeMap::new());
                    Piece::Open
                }
                ("{", true) => self.brush()?,
                ("}", true) => Piece::Close(self.keys.take().unwrap_or_default()),
                ("\"", true) => {
                    self.key_and_value()?;
                    continue;
                }
                _ => refuse!("Line {line}: {} is not part of a Quake map.", quoted(token)),
            };
            return Ok(Some((line, piece)));
        }
    }

    fn cut_short(&self) -> Refusal {
        Refusal(format!("Line {}: the file ends inside an entity, so it is cut short.", self.line))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        let breaks = taken.match_indices(['\n', '\r']).filter(|(at, letter)| {
            *letter == "\n"
                || !Some(&taken[at + 1..]).filter(|it| !it.is_empty()).unwrap_or(self.rest).starts_with('\n')
        });
        self.line += breaks.count();
        taken
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// Skips spaces and comments, and gives the next letter.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.take_until(|letter| letter > ' ');
            if self.rest.starts_with("/*") {
                self.take(self.rest.find("*/").map_or(self.rest.len(), |end| end + 2));
            } else if self.rest.starts_with("//") || self.rest.starts_with(';') {
                self.take_until(|letter| matches!(letter, '\n' | '\r'));
            } else {
                return self.rest.chars().next();
            }
        }
    }

    /// Empty at the end of the file.
    fn token(&mut self) -> &'a str {
        let is_mark = |letter: char| "{}()[]\"".contains(letter);
        if self.peek().is_some_and(is_mark) {
            self.take(1)
        } else {
            self.take_until(|letter| letter <= ' ' || is_mark(letter))
        }
    }

    /// The text up to the closing quote.
    fn string(&mut self) -> Outcome<&'a str> {
        let spelling = spelling_in(self.rest).ok_or_else(|| self.cut_short())?;
        self.take(spelling.len() + 1);
        Ok(spelling)
    }

    fn key_and_value(&mut self) -> Outcome {
        let key = value_of(self.string()?).replace(REPEAT, " ");
        match self.token() {
            "\"" => {}
            "" => return Err(self.cut_short()),
            _ => refuse!("Line {}: the key {} has no value.", self.line, quoted(&key)),
        }
        let value = self.string()?;
        let keys = self.keys.get_or_insert_default();
        if let Some(earlier) =
            (!key.is_empty()).then(|| keys.insert(key.clone(), value)).flatten().filter(|it| *it != value)
        {
            keys.insert(format!("{key}{REPEAT}{:07}", keys.len()), earlier);
        }
        Ok(())
    }

    fn brush(&mut self) -> Outcome<Piece<'a>> {
        let (mut depth, mut piece) = (1, None);
        if self.peek().is_some_and(char::is_alphabetic) {
            let kind = self.token();
            if self.peek() == Some('{') {
                (_, depth) = (self.token(), 2);
            }
            piece = match kind {
                "brushDef" | "brushDef3" => None,
                _ if kind.starts_with("patchDef") => Some(Piece::Patch(self.patch())),
                _ => Some(Piece::Brush(Err(Refusal(format!("{} is not supported", quoted(kind)))))),
            };
        }
        let piece = piece.unwrap_or_else(|| Piece::Brush(self.faces()));
        if depth == 1 && self.peek() == Some('{') && matches!(piece, Piece::Brush(Ok(_))) {
            return Ok(Piece::Brush(Err(Refusal("its closing brace is missing".into()))));
        }
        // A texture's name may begin with a brace, so only one that stands alone opens anything.
        while depth > 0 {
            match self.peek() {
                None => return Err(self.cut_short()),
                Some('}') => (_, depth) = (self.take(1), depth - 1),
                Some(_) => depth += usize::from(self.take_until(|letter| letter <= ' ' || letter == '}') == "{"),
            }
        }
        Ok(piece)
    }

    fn faces(&mut self) -> Outcome<Vec<Face<'a>>> {
        let mut faces = Vec::new();
        while self.peek().is_some_and(|letter| !matches!(letter, '{' | '}')) {
            if faces.len() == MOST_FACES {
                refuse!("it has more than {MOST_FACES} faces");
            }
            faces.push(self.face().map_err(|cause| Refusal(format!("on line {}, {cause}", self.line)))?);
        }
        Ok(faces)
    }

    fn face(&mut self) -> Outcome<Face<'a>> {
        let plane = match self.numbers()?[..] {
            [x, y, z, offset] => DVec3::new(x, y, z).try_normalize().and_then(|normal| {
                let (point, (across, up)) =
                    (normal * -offset / DVec3::new(x, y, z).length(), normal.any_orthonormal_pair());
                HalfSpace::through([point, point + across * 128.0, point + up * 128.0])
            }),
            [x, y, z] => HalfSpace::through([self.point()?, DVec3::new(x, y, z), self.point()?]),
            _ => refuse!("a point is not three numbers"),
        };
        let Some(plane) = plane else { refuse!("the three points of a face are in line") };
        // Quake 3's brush primitives have a texture matrix here.
        let matrix = match self.peek() {
            Some('(') => Some((self.token(), [self.numbers()?, self.numbers()?], self.token()).1),
            _ => None,
        };
        let name = self.texture();
        // Offsets, axes and flags follow, in numbers that differ from game to game.
        let (line, has_quark_marks) = (
            self.line,
            self.rest.as_bytes()[..self.rest.len().min(200)]
                .split(|byte| *byte == b'\n')
                .take(1)
                .any(|rest| rest.windows(4).any(|it| it == b"//TX")),
        );
        let (mut numbers, has_axes, mut is_whole) = (Vec::new(), self.peek() == Some('['), !has_quark_marks);
        while self.peek().is_some_and(|letter| !matches!(letter, '(' | '{' | '}')) {
            let Some(word) = Some(self.token()).filter(|word| !matches!(*word, "[" | "]") && numbers.len() < 20) else {
                continue;
            };
            let number = word.parse::<f64>().ok().filter(|it| it.is_finite());
            // As the compilers read it, and without shifting the rest.
            numbers.push(number.unwrap_or(0.0));
            is_whole &= number.is_some();
        }
        let mut face = Face { plane, name, axes: None, numbers: [0.0, 0.0, 0.0, 1.0, 1.0], flags: None };
        let rest = match (matrix.as_ref().map(|[across, down]| (&across[..], &down[..])), &numbers[..]) {
            (Some((&[a, b, x], &[c, d, y])), rest) => {
                let [right, down] = primitive_axes(plane.normal).map(|axis| axis * USUAL_PICTURE);
                let axes = [right * a + down * b, right * c + down * d];
                let [across, down] = axes.map(|axis| if axis == DVec3::ZERO { 1.0 } else { axis.length_recip() });
                (face.axes, face.numbers) = (
                    Some([axes[0] * across, axes[1] * down]),
                    [x * USUAL_PICTURE, y * USUAL_PICTURE, 0.0, across, down],
                );
                self.has_matrices = true;
                rest
            }
            (_, &[a, b, c, x, d, e, f, y, turn, across, down, ref rest @ ..]) if has_axes => {
                (face.axes, face.numbers) =
                    (Some([DVec3::new(a, b, c), DVec3::new(d, e, f)]), [x, y, turn, across, down]);
                rest
            }
            (_, &[x, y, turn, across, down, ref rest @ ..]) if !has_axes => {
                face.numbers = [x, y, turn, across, down];
                rest
            }
            _ => &[],
        };
        self.first_unread_face = self.first_unread_face.or((!is_whole || !matches!(rest.len(), 0 | 3)).then_some(line));
        face.flags = rest.first_chunk().filter(|_| matrix.is_none()).map(|flags| flags.map(|flag| flag as i64));
        Ok(face)
    }

    fn texture(&mut self) -> &'a str {
        match self.peek() {
            Some('}') => "",
            Some('"') => {
                let name = (self.take(1), self.take_until(|letter| matches!(letter, '"' | '\n'))).1;
                self.take(usize::from(self.rest.starts_with('"')));
                name
            }
            _ => self.take_until(|letter| letter <= ' '),
        }
    }

    /// In the map's units.
    fn patch(&mut self) -> Outcome<(&'a str, CurvedPatch)> {
        let (name, mut patch) = (self.texture(), CurvedPatch { header: self.numbers()?, points: Vec::new() });
        // The brackets around its rows say nothing that its header does not.
        while self.peek().is_some_and(|letter| matches!(letter, '(' | ')'))
            && patch.points.len() <= CurvedPatch::MOST_SIDE.pow(2)
        {
            if self.rest.starts_with(')') || self.rest[1..].trim_start().starts_with('(') {
                self.take(1);
                continue;
            }
            let [x, y, z, u, v] = self.numbers()?[..] else { refuse!("a point is not five numbers") };
            patch.points.push((DVec3::new(x, y, z), DVec2::new(u, v)));
        }
        patch.check().map(|()| (name, patch))
    }

    fn point(&mut self) -> Outcome<DVec3> {
        <[f64; 3]>::try_from(self.numbers()?)
            .map(DVec3::from)
            .map_err(|_| Refusal("a point is not three numbers".into()))
    }

    fn numbers(&mut self) -> Outcome<Vec<f64>> {
        let mut numbers = Vec::new();
        if self.peek() != Some('(') {
            refuse!("a point of a face is missing");
        }
        self.take(1);
        while numbers.len() <= 7 && self.peek().is_some_and(|letter| letter != '}') {
            match self.token() {
                ")" => return Ok(numbers),
                word => match word.parse::<f64>() {
                    Ok(number) if number.abs() < 1e15 => numbers.push(number),
                    _ => refuse!("{} is not a finite number in range", quoted(word)),
                },
            }
        }
        refuse!("a point is not closed")
    }
}

/// Right and down on a face, as a texture matrix counts them.
fn primitive_axes(normal: DVec3) -> [DVec3; 2] {
    let normal = normal.map(|part| if part.abs() < 1e-6 { 0.0 } else { part });
    let right = DVec2::from_angle(normal.y.atan2(normal.x)).perp().extend(0.0);
    [right, right.cross(normal)]
}
