//! The files that a model names. A name is never a URL to fetch, nor a way out of the model's folder.

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_level::{Image, Outcome, Refusal, refuse};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use crate::assets::data_url_bytes;
use crate::text::quoted;

/// A file's bytes, with its path from the model's folder.
type Found = (Rc<Vec<u8>>, String);
type Reader = Box<dyn Fn(&[&str]) -> Outcome<Option<Found>>>;

pub struct Companions {
    read: Reader,
    /// Each is read once, however often it is named.
    known: FxHashMap<Vec<String>, Option<Found>>,
    images: FxHashMap<String, Outcome<Image>>,
    bytes_read: u64,
    /// Shared, so that they outlast the reader that is given the files.
    pub(super) notes: Rc<RefCell<Vec<String>>>,
}

impl Companions {
    /// `read` is given a path from the model's folder, as plain names, and should ignore their case.
    pub fn new(read: impl Fn(&[&str]) -> Outcome<Option<Vec<u8>>> + 'static) -> Self {
        Self::of_reader(Box::new(move |names| Ok(read(names)?.map(|bytes| (bytes.into(), names.join("/"))))))
    }

    /// Files in memory, each with its path from the model's folder. One whose folders are unknown is found by its name.
    pub fn of_files(files: Rc<Vec<(String, Vec<u8>)>>) -> Self {
        let paths = files.iter().map(|(path, _)| path.clone()).collect();
        Self::among(paths, String::new(), move |index, _| Ok(files[index].1.clone()))
    }

    /// `read` is given a place among `paths`, and the path there. The model is in `folder`.
    pub(super) fn among(
        paths: Vec<String>,
        folder: String,
        read: impl Fn(usize, &str) -> Outcome<Vec<u8>> + 'static,
    ) -> Self {
        Self::of_reader(Box::new(move |names| {
            let Some((index, path)) = nearest_file(&paths, &folder, names) else { return Ok(None) };
            Ok(Some((read(index, path)?.into(), path.strip_prefix(&folder).unwrap_or(path).into())))
        }))
    }

    fn of_reader(read: Reader) -> Self {
        Self { read, known: FxHashMap::default(), images: FxHashMap::default(), bytes_read: 0, notes: Rc::default() }
    }

    /// A refusal is a clause that names the file.
    pub(crate) fn file(&mut self, reference: &str) -> Outcome<Rc<Vec<u8>>> {
        if reference.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("data:")) {
            return data_url_bytes(reference)
                .map(Rc::new)
                .ok_or_else(|| Refusal("its embedded data is cut short or damaged".into()));
        }
        let unescaped = percent_decode_str(reference).decode_utf8_lossy();
        for spelling in [&*unescaped, reference] {
            let names: Vec<_> = spelling.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect();
            // A path from another machine may still end in the name of a file that is here.
            let inside = names.rsplit(|name| *name == ".." || name.contains([':', '\0'])).next().unwrap_or_default();
            for start in inside.len().saturating_sub(16)..inside.len() {
                let Some((bytes, path)) = self.read_once(&inside[start..])? else { continue };
                let folders = path.rsplit('/').nth(1).zip(inside.iter().rev().nth(1));
                if folders.is_some_and(|(found, named)| found.to_lowercase() != named.to_lowercase()) {
                    let note = format!("{} is missing, and {} was used in its place.", quoted(spelling), quoted(&path));
                    self.notes.borrow_mut().push(note);
                }
                return Ok(bytes);
            }
        }
        match quoted(&unescaped) {
            name if unescaped.contains("://") => {
                refuse!("{name} is a web address, and a model's files are never fetched")
            }
            name if unescaped.contains("..") || unescaped.starts_with(['/', '\\']) => {
                refuse!("{name} is outside the model's folder")
            }
            name => refuse!("{name} is missing"),
        }
    }

    pub(super) fn image(&mut self, reference: &str) -> Outcome<Image> {
        if let Some(known) = self.images.get(reference) {
            return known.clone();
        }
        let name = if reference.len() < 300 { quoted(reference) } else { "it".into() };
        let image = self.file(reference).and_then(|bytes| {
            Image::new(bytes.to_vec()).map_err(|cause| Refusal(format!("{name} cannot be used, because {cause}")))
        });
        self.images.entry(reference.into()).or_insert(image).clone()
    }

    fn read_once(&mut self, names: &[&str]) -> Outcome<Option<Found>> {
        let key: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        if !self.known.contains_key(&key) {
            let found = (self.read)(names)?;
            self.bytes_read += found.as_ref().map_or(0, |(bytes, _)| bytes.len() as u64);
            if crate::import::limits::check_size(self.bytes_read).is_err() {
                refuse!("a model's companion files take at most 256 MB together");
            }
            self.known.insert(key.clone(), found);
        }
        Ok(self.known[&key].clone())
    }
}

/// The one of `paths` that ends in `names`, and its place: under the model's `folder` if it can be, and the shortest.
fn nearest_file<'a>(paths: &'a [String], folder: &str, names: &[&str]) -> Option<(usize, &'a String)> {
    let wanted = format!("/{}", names.join("/")).to_lowercase();
    let found = paths.iter().enumerate().filter(|(_, path)| format!("/{path}").to_lowercase().ends_with(&wanted));
    found.min_by_key(|(_, path)| (!path.starts_with(folder), path.len()))
}
