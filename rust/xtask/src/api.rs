//! `cargo xtask api`: rewrites the listing that the tests hold the public interface to.

use crate::build::Profile;
use crate::engine_tests::{self, Test};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result, files};

const LISTING: &str = "tests/api/public_api.txt";

pub fn run(arguments: Arguments) -> Result {
    arguments.finish()?;
    let test_project = TestProject::prepare(Profile::Debug)?;
    let mut tally = Tally::default();
    engine_tests::run_alone(&test_project, Test::new("tests/api/rewrite.gd", "write_listing"), &mut tally)?;
    tally.finish()?;
    files::copy(&test_project.folder.join(LISTING), &files::root().join(LISTING))?;
    println!("Wrote {LISTING}. A line that changed or went breaks users' projects.");
    Ok(())
}
