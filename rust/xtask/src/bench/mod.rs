//! `cargo xtask bench`: every benchmark in a process of its own, on the release library.

mod labelling;
mod traffic;

use crate::build::Profile;
use crate::engine_tests::{self, Test};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result};

pub fn run(mut arguments: Arguments) -> Result {
    let filter = arguments.word().unwrap_or_default();
    arguments.finish()?;

    let mut tally = Tally { verbose: true, ..Tally::default() };
    let test_project = TestProject::prepare(Profile::Release)?;
    for test in Test::discover(&test_project, "tests/bench", "bench_", &filter)? {
        engine_tests::run_alone(&test_project, test, &mut tally)?;
    }
    if labelling::NAME.contains(&filter) {
        tally.record(labelling::NAME, labelling::run());
    }
    if traffic::NAME.contains(&filter) {
        tally.record(traffic::NAME, traffic::run());
    }
    tally.finish()
}
