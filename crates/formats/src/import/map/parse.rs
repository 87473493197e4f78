//! The text of a Quake map: entities, their keys, and their brushes as planes.

use std::collections::BTreeMap;

use blockyard_level::{Outcome, Refusal, refuse};
use glam::DVec3;

use crate::text::quoted;

/// Finding a brush's corners takes the square of this in time.
const MOST_FACES: usize = 512;
/// Its editors' header, its primitives and its own folders of textures.
const SIGNS_OF_QUAKE_3: [&str; 9] = [
    "// Game: Quake 3",
    "patchDef",
    "brushDef",
    " common/",
    " liquids/",
    " skies/",
    " base_floor/",
    " base_wall/",
    " gothic_",
];

/// What is behind it is inside the brush.
pub(super) struct Face<'a> {
    pub(super) normal: DVec3,
    pub(super) distance: f64,
    pub(super) texture: &'a str,
    /// The flags that Quake 2 writes after a face.
    pub(super) contents: u32,
    pub(super) surface: u32,
}

pub(super) enum Piece<'a> {
    /// The next entity begins.
    Open,
    Brush(Outcome<Vec<Face<'a>>>),
    Patch,
    Close(BTreeMap<String, String>),
}

pub(super) struct Parser<'a> {
    rest: &'a str,
    line: usize,
    /// The keys of the entity that is open.
    keys: Option<BTreeMap<String, String>>,
    /// Doom 3 gives brushes in their entity's frame.
    pub(super) is_doom_3: bool,
    /// Quake 3 writes flags as Quake 2 does, with other meanings, and goes by its shaders instead.
    is_quake_3: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let is_quake_3 = !text.contains("// Game: Quake 2") && SIGNS_OF_QUAKE_3.iter().any(|sign| text.contains(sign));
        Self { rest: text, line: 1, keys: None, is_doom_3: false, is_quake_3 }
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

    /// The text up to the closing quote. A backslash escapes a quote, unless it ends a Windows path.
    fn string(&mut self) -> Outcome<String> {
        let rest = self.rest;
        let mut is_in_quotation = false;
        let mut is_escaped = |at: usize| {
            let (on_line, next) = (rest[at + 1..].trim_start_matches([' ', '\t']), rest[at + 1..].trim_start());
            let ends_path = on_line.starts_with(['\n', '\r', '}', '/'])
                && (next.is_empty() || next.starts_with(['"', '{', '}', '/']));
            is_in_quotation = !is_in_quotation;
            rest[..at].ends_with('\\') && (!ends_path || !is_in_quotation)
        };
        let end =
            rest.match_indices('"').map(|(at, _)| at).find(|at| !is_escaped(*at)).ok_or_else(|| self.cut_short())?;
        Ok(self.take(end + 1)[..end].replace("\\\"", "\"").replace("\r\n", "\n"))
    }

    fn key_and_value(&mut self) -> Outcome {
        let key = self.string()?;
        match self.token() {
            "\"" => {}
            "" => return Err(self.cut_short()),
            _ => refuse!("Line {}: the key {} has no value.", self.line, quoted(&key)),
        }
        let value = self.string()?;
        self.keys.get_or_insert_default().extend((!key.is_empty()).then_some((key, value)));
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
                _ if kind.starts_with("patchDef") => Some(Piece::Patch),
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
        let (normal, distance) = match self.numbers()?[..] {
            [x, y, z, offset] => (DVec3::new(x, y, z), -offset),
            [x, y, z] => {
                let (first, second, third) = (DVec3::new(x, y, z), self.point()?, self.point()?);
                let normal = (first - second).cross(third - second);
                (normal, normal.dot(second))
            }
            _ => refuse!("a point is not three numbers"),
        };
        if normal.length() < 1e-12 {
            refuse!("the three points of a face are in line");
        }
        // Quake 3's brush primitives have a texture matrix here.
        if self.peek() == Some('(') {
            _ = (self.token(), self.numbers()?, self.numbers()?, self.token());
        }
        let texture = match self.peek() {
            Some('}') => "",
            Some('"') => (self.take(1), self.take_until(|letter| matches!(letter, '"' | '\n'))).1,
            _ => self.take_until(|letter| letter <= ' '),
        };
        // Offsets, axes and flags follow, in numbers that differ from game to game.
        let mut words = Vec::new();
        while self.peek().is_some_and(|letter| !matches!(letter, '(' | '{' | '}')) {
            words.extend(Some(self.token()).filter(|word| *word != "\"" && words.len() < 20));
        }
        // There are eight numbers with flags, or with Valve's axes eighteen words.
        let has_flags = !self.is_quake_3 || texture.split('/').any(is_folder_of_quake_2);
        let flags = words.last_chunk::<3>().filter(|_| has_flags && matches!(words.len(), 8 | 18));
        let [contents, surface, _] =
            flags.map_or([0; 3], |flags| flags.map(|word| word.parse::<i64>().unwrap_or(0) as u32));
        Ok(Face { normal: normal.normalize(), distance: distance / normal.length(), texture, contents, surface })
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
        while numbers.len() <= 4 && self.peek().is_some_and(|letter| letter != '}') {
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

/// Such as `e1u1`.
pub(super) fn is_folder_of_quake_2(folder: &str) -> bool {
    matches!(folder.as_bytes(), [b'e', b'0'..=b'9', b'u', b'0'..=b'9'])
}
