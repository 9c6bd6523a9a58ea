//! `cargo xtask prove`: the slow checks of a release.

mod core_crate;
mod export_modes;
mod game;
mod gltf;
mod other_games;
mod other_platforms;

use crate::build::Profile;
use crate::engine_tests::{self, Test};
use crate::platform::Platform;
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Arguments, Result, files, process};
use std::process::Command;

/// Why a proof cannot be run on this machine, if so.
type Skipped = Option<&'static str>;

const PROOFS: &[&str] = &[
    "zip",
    "export",
    "modes",
    "clone",
    "crate",
    "gltf",
    "macos",
    "android",
    "web",
    "web-threads",
    "arm64",
    "arm64-game",
    "windows",
    "windows-game",
    "soak",
    "largest",
];
const MEMORY_CAP: u64 = 2_000_000_000;

pub fn run(arguments: Arguments) -> Result {
    let asked = arguments.rest();
    if let Some(unknown) = asked.iter().find(|word| !PROOFS.contains(&word.as_str())) {
        return Err(format!("there is no proof `{unknown}`. There are: {}.", PROOFS.join(", ")).into());
    }
    let mut tally = Tally { verbose: true, ..Tally::default() };
    for &name in PROOFS.iter().filter(|&name| asked.is_empty() || asked.iter().any(|word| word == name)) {
        process::progress(&format!("Proof: {name}"));
        let outcome = match name {
            "zip" => game::from_zip(),
            "export" => game::exported(),
            "modes" => export_modes::agree(),
            "clone" => game::from_clone(),
            "crate" => core_crate::as_dependency(),
            "gltf" => gltf::validated(),
            "macos" => other_games::headers(&[Platform::MacOs]),
            "android" => other_games::headers(&[Platform::AndroidArm, Platform::AndroidX86]),
            "web" => other_games::web(Platform::Web),
            "web-threads" => other_games::web(Platform::WebThreads),
            "arm64" => other_platforms::arm64(),
            "arm64-game" => other_games::arm64(),
            "windows" => other_platforms::windows(),
            "windows-game" => other_games::windows(),
            "largest" if !process::exists("prlimit") => Ok(Some("needs prlimit, which Linux has")),
            _ => {
                long_run(name, &mut tally)?;
                continue;
            }
        };
        match outcome {
            Ok(Some(reason)) => tally.skip(name, reason),
            outcome => tally.record(name, outcome.map(drop)),
        }
    }
    tally.finish()
}

/// The functions of `tests/soak/NAME*.gd`, each in its own process, on the release library.
fn long_run(name: &str, tally: &mut Tally) -> Result {
    let mut test_project = TestProject::prepare(Profile::Release)?;
    test_project.godot.memory_cap = (name == "largest").then_some(MEMORY_CAP);
    let tests = Test::discover(&test_project, "tests/soak", name, "")?;
    tests.into_iter().try_for_each(|test| engine_tests::run_alone(&test_project, test, tally))
}

pub fn checkout_url() -> String {
    let path = files::root().display().to_string().replace('\\', "/");
    format!("file:///{}", path.trim_start_matches('/'))
}

/// Cargo for a project outside the checkout. Its dependencies stay built between runs.
pub fn outside_cargo(folder: &std::path::Path) -> Command {
    let mut cargo = process::cargo();
    cargo.current_dir(folder).env_remove("CARGO_TARGET_DIR");
    cargo.env("CARGO_BUILD_BUILD_DIR", files::cache().join("outside"));
    cargo
}
