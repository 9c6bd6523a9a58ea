//! `cargo xtask test`: the Rust tests, then the tests inside Godot.

use crate::build::Profile;
use crate::engine_tests::{self, Test};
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
        rust_tests(&filter, &mut tally)?;
    }
    let test_project = TestProject::prepare(Profile::Debug)?;
    let mut tests = Test::discover(&test_project, "tests/engine", "test_", &filter)?;
    tests.extend(Test::discover(&test_project, manual::FOLDER, manual::PREFIX, &filter)?);
    engine_tests::run_side_by_side(&test_project, tests, &mut tally)?;
    tally.print_slowest();
    tally.finish()
}

fn rust_tests(filter: &str, tally: &mut Tally) -> Result {
    process::progress("Testing the Rust code");
    let mut cargo = process::cargo();
    cargo.args(["test", "--no-fail-fast", "--"]).args(filter.split(','));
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
        tally.fail("the Rust tests", "they did not compile, or crashed");
    }
    Ok(())
}
