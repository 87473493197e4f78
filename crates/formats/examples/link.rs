//! Prints a share link for a level file: `cargo run --example link -- FILE [APP_URL]`.

use std::error::Error;
use std::process::ExitCode;

fn link() -> Result<String, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let bytes = std::fs::read(arguments.next().ok_or("usage: link FILE [APP_URL]")?)?;
    let level = blockyard_formats::read_level(&bytes)?;
    Ok(blockyard_formats::write_link(&arguments.next().unwrap_or_default(), &level, None)?)
}

fn main() -> ExitCode {
    let outcome = link().inspect(|link| println!("{link}")).inspect_err(|error| eprintln!("{error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
