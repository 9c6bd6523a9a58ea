//! `cargo xtask bench`: every benchmark in a process of its own, on the release library.

use crate::build::Profile;
use crate::engine_tests::{self, Suite};
use crate::stage::Stage;
use crate::tally::Tally;
use crate::{Arguments, Result};

pub fn run(mut arguments: Arguments) -> Result {
    let filter = arguments.word().unwrap_or_default();
    arguments.finish()?;

    let mut tally = Tally::default();
    let stage = Stage::prepare(Profile::Release)?;
    for suite in Suite::discover(&stage, "tests/bench", "bench_", &filter)? {
        for function in suite.functions {
            let alone = Suite { script: suite.script.clone(), functions: vec![function] };
            engine_tests::run(&stage, &alone, &mut tally)?;
        }
    }
    tally.finish()
}
