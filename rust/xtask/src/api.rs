//! `cargo xtask api`: rewrites the listing that the tests hold the public interface to.

use crate::build::Profile;
use crate::engine_tests::{self, Suite};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result, files, guards};

const LISTING: &str = "tests/api/public_api.txt";

pub fn run(mut arguments: Arguments) -> Result {
    let release_core = arguments.flag("--release-core");
    arguments.finish()?;
    if release_core {
        return guards::core_api::record_release();
    }
    let test_project = TestProject::prepare(Profile::Debug)?;
    let mut tally = Tally::default();
    engine_tests::run(&test_project, &Suite::single("tests/api/rewrite.gd", "write_listing"), &mut tally)?;
    tally.finish()?;
    files::copy(&test_project.folder.join(LISTING), &files::root().join(LISTING))?;
    println!("Wrote {LISTING}. A line that changed or went breaks users' projects.");
    Ok(())
}
