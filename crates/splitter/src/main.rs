//! `blockyard-splitter MODULE FOLDER` writes the module with numbers for names, and for each part a list of its functions for
//! Binaryen's `wasm-split`.

mod graph;
mod parts;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use wasm_encoder::{NameMap, NameSection, Section as _};

use crate::graph::Graph;
use crate::parts::{PARTS, assign};

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = [1, 2].map(|place| std::env::args_os().nth(place).map(PathBuf::from));
    let (module, folder) = module.zip(folder).ok_or("usage: blockyard-splitter MODULE FOLDER")?;
    let bytes = fs::read(module)?;
    let graph = Graph::read(&bytes)?;
    let homes = assign(&graph.functions, &PARTS);
    for (index, part) in PARTS.iter().enumerate() {
        let places =
            homes.iter().enumerate().filter(|(_, home)| **home == Some(index)).map(|(place, _)| format!("{place}\n"));
        fs::write(folder.join(format!("{}.txt", part.name)), String::from_iter(places))?;
    }
    let named = graph
        .functions
        .iter()
        .zip(&homes)
        .map(|(function, home)| format!("{} {}\n", home.map_or("core", |it| PARTS[it].name), function.name));
    fs::write(folder.join("functions"), String::from_iter(named))?;

    let (mut numbers, mut names) = (NameMap::new(), NameSection::new());
    (0..graph.functions.len() as u32).for_each(|place| numbers.append(graph.imported + place, &place.to_string()));
    names.functions(&numbers);
    let mut core = [&bytes[..graph.names.start], &bytes[graph.names.end..]].concat();
    names.append_to(&mut core);
    Ok(fs::write(folder.join("core.wasm"), core)?)
}
