//! `cargo xtask bench`: every benchmark in a process of its own, on the release library.

mod first_release;
mod labelling;

use crate::build::Profile;
use crate::engine_tests::{self, Suite};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result};

pub fn run(mut arguments: Arguments) -> Result {
    let filter = arguments.word().unwrap_or_default();
    arguments.finish()?;

    let mut tally = Tally { verbose: true, ..Tally::default() };
    let test_project = TestProject::prepare(Profile::Release)?;
    for suite in Suite::discover(&test_project, "tests/bench", "bench_", &filter)? {
        for function in &suite.functions {
            engine_tests::run(&test_project, &Suite::single(&suite.script, function), &mut tally)?;
        }
    }
    if first_release::NAME.contains(&filter) {
        tally.record(first_release::NAME, first_release::run(&test_project.godot, &test_project.folder));
    }
    if labelling::NAME.contains(&filter) {
        tally.record(labelling::NAME, labelling::run());
    }
    tally.finish()
}
