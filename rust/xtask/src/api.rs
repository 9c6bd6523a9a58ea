//! `cargo xtask api`: rewrites the listing that the tests hold the public interface to.

use crate::build::Profile;
use crate::engine_tests::{self, Suite};
use crate::stage::Stage;
use crate::tally::Tally;
use crate::{Arguments, Result, files, guards};

const LISTING: &str = "tests/api/public_api.txt";

pub fn run(mut arguments: Arguments) -> Result {
    let release_core = arguments.flag("--release-core");
    arguments.finish()?;
    if release_core {
        return guards::core_api::record_release();
    }
    let stage = Stage::prepare(Profile::Debug)?;
    let mut tally = Tally::default();
    engine_tests::run(&stage, &Suite::single("tests/api/rewrite.gd", "write_listing"), &mut tally)?;
    tally.finish()?;
    files::copy(&stage.folder.join(LISTING), &files::root().join(LISTING))?;
    println!("Wrote {LISTING}. A line that changed or went breaks users' projects.");
    Ok(())
}
