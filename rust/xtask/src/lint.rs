//! `cargo xtask lint`: format, lints and types, of Rust and of GDScript.

use crate::build::Profile;
use crate::engine_tests::{self, Test};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result, files, guards, process, python};
use std::process::Command;

pub fn run(arguments: Arguments) -> Result {
    arguments.finish()?;
    let mut tally = Tally::default();
    guards::record(&mut tally);
    tally.record("rustfmt", process::run(process::cargo().args(["fmt", "--all", "--check"])));
    let clippy = ["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"];
    tally.record("clippy", process::run(process::cargo().args(clippy)));

    let tools = python::environment("lint", &["gdtoolkit==4.5.0"])?;
    for (tool, options) in [("gdformat", &["--check"][..]), ("gdlint", &[])] {
        let mut command = Command::new(tools.join(tool));
        command.current_dir(files::root()).args(options).args(["godot_project", "tests"]);
        tally.record(tool, process::run(&mut command));
    }

    let types = Test::new("tests/harness/type_check.gd", "check_source_scripts");
    engine_tests::run_alone(&TestProject::prepare(Profile::Debug)?, types, &mut tally)?;
    tally.finish()
}
