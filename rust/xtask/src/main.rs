//! `cargo xtask`: every command that builds, runs, checks or ships the project.

mod api;
mod archive;
mod arguments;
mod bench;
mod build;
mod demo;
mod engine_tests;
mod files;
mod godot;
mod guards;
mod install;
mod lint;
mod manual;
mod package;
mod platform;
mod process;
mod prove;
mod python;
mod scratch;
mod tally;
mod test;
mod test_project;
mod web;

use arguments::Arguments;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo [PAGE_OR_PRESET] [--seed N] [--print] [--screenshot FILE] [--debug]
                            Build and open the demo
  demo --web [PAGE_OR_PRESET] [--seed N]
                            Build the demo for a browser, and serve it
  test [--engine] [FILTER]  Run the Rust tests and the engine tests, or only the latter
  build [--release]         Build the library into godot_project
  bench [FILTER]            Measure speed and memory against their limits
  lint                      Check the format, lints and types of all code
  guard                     Check only the pins and the imports
  api                       Rewrite the listing of the classes
  install PROJECT           Build the addon and copy it into a Godot project
  package [--host] [PLATFORM...]
                            Write the zip, for every platform, or for this machine and those named
  prove [PROOF...]          Try the zip, an exported game, other platforms and long runs";

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1);
    let command = words.next().unwrap_or_default();
    let arguments = Arguments::new(words);
    let outcome = match command.as_str() {
        "demo" => demo::run(arguments),
        "test" => test::run(arguments),
        "build" => build::run(arguments),
        "bench" => bench::run(arguments),
        "lint" => lint::run(arguments),
        "guard" => guards::run(arguments),
        "api" => api::run(arguments),
        "install" => install::run(arguments),
        "package" => package::run(arguments),
        "prove" => prove::run(arguments),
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
