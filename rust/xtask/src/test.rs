//! `cargo xtask test`: the Rust tests, then the tests inside Godot.

use crate::build::Profile;
use crate::engine_tests::{self, Suite};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result, manual, process};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

pub fn run(mut arguments: Arguments) -> Result {
    let engine_only = arguments.flag("--engine");
    let filter = arguments.word().unwrap_or_default();
    arguments.finish()?;

    let mut tally = Tally { verbose: !filter.is_empty(), ..Tally::default() };
    if !engine_only {
        for package in ["city_generator_core", "city_generator_scene", "city_generator", "xtask"] {
            rust_tests(package, &filter, &mut tally)?;
        }
    }
    let test_project = TestProject::prepare(Profile::Debug)?;
    for (folder, prefix) in [("tests/engine", "test_"), (manual::FOLDER, manual::PREFIX)] {
        for suite in Suite::discover(&test_project, folder, prefix, &filter)? {
            engine_tests::run(&test_project, &suite, &mut tally)?;
        }
    }
    tally.finish()
}

fn rust_tests(package: &str, filter: &str, tally: &mut Tally) -> Result {
    process::progress(&format!("Testing {package}"));
    let mut cargo = process::cargo();
    cargo.args(["test", "--no-fail-fast", "--package", package, "--", filter]);
    let mut child = process::spawn(cargo.stdout(Stdio::piped()))?;
    let failed_before = tally.failed.len();
    for line in BufReader::new(child.stdout.take().expect("piped above")).lines() {
        let line = line?;
        println!("{line}");
        match line.strip_prefix("test ").and_then(|rest| rest.rsplit_once(" ... ")) {
            Some((_, "ok")) => tally.passed += 1,
            Some((name, "FAILED")) => tally.failed.push(name.into()),
            Some((_, result)) if result.starts_with("ignored") => tally.skipped += 1,
            _ => {}
        }
    }
    if !child.wait()?.success() && tally.failed.len() == failed_before {
        tally.fail(package, "its tests did not compile, or crashed");
    }
    Ok(())
}
