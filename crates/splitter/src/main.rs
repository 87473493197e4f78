//! `blockyard-splitter MODULE FOLDER` writes the module with no names, and for each part a list of its functions for
//! Binaryen's `wasm-split`.

mod graph;
mod parts;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use crate::graph::Graph;
use crate::parts::{PARTS, assign};

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = [1, 2].map(|place| std::env::args_os().nth(place).map(PathBuf::from));
    let (module, folder) = module.zip(folder).ok_or("usage: blockyard-splitter MODULE FOLDER")?;
    let bytes = fs::read(module)?;
    let graph = Graph::read(&bytes)?;
    let homes = assign(&graph.functions, &PARTS);
    for (index, part) in PARTS.iter().enumerate() {
        // Binaryen calls a function with no name by its place among those that the module defines.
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
    Ok(fs::write(folder.join("core.wasm"), [&bytes[..graph.names.start], &bytes[graph.names.end..]].concat())?)
}
