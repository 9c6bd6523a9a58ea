//! `cargo xtask`: every command that builds, runs, checks or ships the project.

mod arguments;
mod bench;
mod build;
mod demo;
mod engine_tests;
mod files;
mod godot;
mod platform;
mod process;
mod stage;
mod tally;
mod test;

use arguments::Arguments;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo [PAGE_OR_PRESET] [--seed N] [--print] [--screenshot FILE] [--debug]
                            Build and open the demo
  test [--engine] [FILTER]  Run the Rust tests and the engine tests, or only the latter
  build [--release]         Build the library into godot_project
  bench [FILTER]            Measure speed and memory against their targets";

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1);
    let command = words.next().unwrap_or_default();
    let arguments = Arguments::new(words);
    let outcome = match command.as_str() {
        "demo" => demo::run(arguments),
        "test" => test::run(arguments),
        "build" => build::run(arguments),
        "bench" => bench::run(arguments),
        "" | "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        unknown => Err(format!("there is no command `{unknown}`.\n\n{USAGE}").into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<tally::Failed>() {
                eprintln!("error: {error}");
            }
            ExitCode::FAILURE
        }
    }
}
