//! The game in `tests/install`, played in new projects and exported. It prints hashes of what it
//! generates and paints, which must equal those from the checkout's own project.

use super::{Skipped, checkout_url, outside_cargo};
use crate::build::Profile;
use crate::godot::export::{EVERYTHING, Export, without_messages};
use crate::godot::{Godot, templates};
use crate::platform::Platform;
use crate::scratch::Scratch;
use crate::test_project::TestProject;
use crate::{Result, archive, files, package, process};
use std::path::Path;
use std::process::Command;

const GAME: &str = "tests/install/game";
const MAIN: &str = "main.tscn";
pub const END: &str = "end of the game";

pub fn from_zip() -> Result<Skipped> {
    play_in_editor_build(&unzipped_game()?)
}

pub fn from_clone() -> Result<Skipped> {
    let (clone, project) = (Scratch::new("clone")?, new_project(GAME, MAIN)?);
    process::run(Command::new("git").args(["clone", "--quiet", &checkout_url()]).arg(&*clone))?;
    process::run(outside_cargo(&clone).args(["xtask", "install"]).arg(&*project))?;
    drop(clone);
    play_in_editor_build(&project)
}

pub fn exported() -> Result<Skipped> {
    let godot = Godot::find()?;
    let Some(template) = godot.release_template() else { return Ok(Some(templates::MISSING)) };
    matches_checkout(&export_and_play(&godot, &template, &unzipped_game()?, EVERYTHING)?)
}

/// Returns what the exported game prints. `filter` is the lines of the preset that say what to export.
pub fn export_and_play(godot: &Godot, template: &Path, project: &Path, filter: &str) -> Result<String> {
    let folder = Scratch::new("exported")?;
    let program = Export { platform: Platform::host()?, template, filter }.run(godot, project, &folder)?;
    play_exported(Command::new(&program), &program)
}

/// `command` starts `program`, by itself or in an emulator.
pub fn play_exported(mut command: Command, program: &Path) -> Result<String> {
    command.env("GODOT_SILENCE_ROOT_WARNING", "1").env("XDG_DATA_HOME", program.with_file_name("")).arg("--no-header");
    play(command)
}

/// A project that holds one folder of the checkout, and starts with a scene in it.
fn new_project(folder: &str, scene: &str) -> Result<Scratch> {
    let project = Scratch::new("project")?;
    files::write(
        &project.join("project.godot"),
        format!("config_version=5\n[application]\nrun/main_scene=\"res://{folder}/{scene}\"\n"),
    )?;
    let game = files::root().join(folder);
    for path in files::list(&game)? {
        files::copy(&game.join(&path), &project.join(folder).join(path))?;
    }
    Ok(project)
}

pub fn unzipped_game() -> Result<Scratch> {
    unzipped(GAME, MAIN)
}

pub fn unzipped(folder: &str, scene: &str) -> Result<Scratch> {
    if !package::zip_path().exists() {
        return Err("there is no zip yet. Run `cargo xtask package` or `cargo xtask package --host`.".into());
    }
    let project = new_project(folder, scene)?;
    archive::extract(&package::zip_path(), &project)?;
    Ok(project)
}

fn play_in_editor_build(project: &Path) -> Result<Skipped> {
    let godot = Godot::find()?;
    without_messages(godot.import(project)?)?;
    matches_checkout(&play(godot.isolated(project))?)
}

pub fn play(mut game: Command) -> Result<String> {
    game.arg("--headless");
    let log = without_messages(process::log(game)?)?;
    if log.trim_end().ends_with(END) { Ok(log) } else { Err(format!("{log}the game did not reach its end").into()) }
}

fn matches_checkout(log: &str) -> Result<Skipped> {
    let test_project = TestProject::prepare(Profile::Release)?;
    let mut game = test_project.godot.isolated(&test_project.folder);
    game.arg(format!("res://{GAME}/{MAIN}"));
    let expected = play(game)?;
    if log != expected {
        return Err(format!("The game printed\n{log}\nbut in the checkout it prints\n{expected}").into());
    }
    print!("{log}");
    Ok(None)
}
