//! The `blockyard` command: the level formats without a screen, for build pipelines. It knows nothing of the editor or the GPU.

mod answers;
mod game_files;
mod input;
mod output;
mod summary;

use std::io::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;

use blockyard_formats::{ImportOptions, write_link};
use blockyard_geometry::Scene;
use blockyard_level::{Level, Outcome, Refusal, refuse};
use clap::{Args, Parser};

use crate::input::Loaded;
use crate::summary::Summary;

#[derive(Parser)]
#[command(name = "blockyard", version, about)]
enum Command {
    /// Counts and measures what is in a file, in metres and after cuts
    Info {
        #[command(flatten)]
        input: Input,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Writes a file in another format
    Convert {
        #[command(flatten)]
        input: Input,
        /// A .blockyard, .glb, .obj or .map file. An OBJ's material library and textures go beside it
        #[arg(value_name = "OUT")]
        output: PathBuf,
        /// Mark what collides for Godot, and give lights in its units (GLB only)
        #[arg(long)]
        godot: bool,
    },
    /// Finds the shortest way between two places, with its length and its times
    Route {
        #[command(flatten)]
        input: Input,
        /// An entity's id or name, or x,y,z in metres
        #[arg(allow_hyphen_values = true)]
        from: String,
        /// The same
        #[arg(allow_hyphen_values = true)]
        to: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Runs the scenarios, lists what is probably a mistake, and fails if any of that is an error
    Check {
        #[command(flatten)]
        input: Input,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Prints a share link that holds the whole level
    Link {
        #[command(flatten)]
        input: Input,
        /// Where the editor is served
        #[arg(long, value_name = "URL")]
        base: String,
    },
}

#[derive(Args)]
struct Input {
    /// A level, or a .glb, .gltf, .obj, .map or .zip file
    #[arg(value_name = "IN")]
    path: PathBuf,
    /// The scale of a Quake map: 32 for one that is read, and the level's own for one that is written
    #[arg(long, value_name = "UNITS")]
    units_per_metre: Option<f64>,
    /// Give the level a game's entity classes
    #[arg(long, value_name = "FILE")]
    fgd: Vec<PathBuf>,
    /// Give a map's materials their pictures, from a WAD or a folder of images
    #[arg(long, value_name = "FILE")]
    wad: Vec<PathBuf>,
}

impl Input {
    fn read(&self) -> Outcome<Loaded> {
        let (usual, name) = (ImportOptions::default(), self.path.display());
        let options = ImportOptions { units_per_metre: self.units_per_metre.unwrap_or(usual.units_per_metre), ..usual };
        let mut loaded = input::read(&self.path, options).map_err(|cause| Refusal(format!("{name}: {cause}")))?;
        game_files::add(&mut loaded, &self.fgd, &self.wad)?;
        self.warn(&loaded.notes);
        Ok(loaded)
    }

    fn read_and_cut(&self) -> Outcome<(Level, Scene)> {
        let level = self.read()?.level;
        let scene = Scene::new(&level);
        scene
            .check_cutting_limits()
            .or_else(|cause| refuse!("{}: It is too large to cut: {cause}.", self.path.display()))?;
        Ok((level, scene))
    }

    fn warn(&self, notes: &[String]) {
        notes.iter().for_each(|note| complain(&format!("warning: {}: {note}", self.path.display())));
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            complain(&format!("error: {reason}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Info { input, json } => {
            let (level, scene) = input.read_and_cut()?;
            input.warn(&Vec::from_iter(scene.refused_cuts(&level).map(|(_, note)| note)));
            let summary = Summary::of(&level, &scene);
            print(&if json { summary.to_json() } else { summary.to_string() })
        }
        Command::Convert { input, output, godot } => {
            // A wrong name is told before a long read.
            output::format_of(&output, godot, 1.0)?;
            let loaded = input.read()?;
            let format = output::format_of(&output, godot, input.units_per_metre.unwrap_or(loaded.level.map_scale()))?;
            output::write(loaded, &output, format).map(|notes| input.warn(&notes))
        }
        Command::Route { input, from, to, json } => {
            let (level, scene) = input.read_and_cut()?;
            let ends = [answers::end_named(&level, &from)?, answers::end_named(&level, &to)?];
            let walkable = answers::walkable(level, scene)?;
            input.warn(walkable.shortfall().as_slice());
            print(&answers::describe_route(
                &walkable.route(&ends).or_else(|cause| refuse!("There is no way. {cause}"))?,
                json,
            )?)
        }
        Command::Check { input, json } => {
            let (level, scene) = input.read_and_cut()?;
            let walkable = answers::walkable(level, scene)?;
            input.warn(walkable.shortfall().as_slice());
            let problems = answers::problems(walkable)?;
            print(&answers::describe_problems(&problems, json))?;
            problems
                .iter()
                .find(|it| it.is_error)
                .map_or(Ok(()), |first| refuse!("{}: {}", input.path.display(), first.text))
        }
        Command::Link { input, base } => {
            let base = base.split('#').next().unwrap_or_default();
            print(&write_link(base, &input.read()?.level, None)?)
        }
    }
}

/// Unlike `println!`, it does not panic when the reader has gone.
fn print(text: &str) -> Outcome {
    writeln!(std::io::stdout(), "{text}").map_err(|error| Refusal(format!("The output could not be written: {error}.")))
}

/// A file's own text may be quoted in a message, and must not steer the terminal.
fn complain(text: &str) {
    _ = writeln!(std::io::stderr(), "{}", text.replace(char::is_control, " "));
}
