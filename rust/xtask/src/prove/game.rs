//! The game in `tests/install`, played in new projects and exported. It prints hashes of what it
//! generates and paints, which must equal those from the checkout's own project.

use super::{Skipped, checkout_url, outside_cargo};
use crate::build::Profile;
use crate::engine_tests::is_message;
use crate::godot::Godot;
use crate::scratch::Scratch;
use crate::test_project::TestProject;
use crate::{Result, archive, files, package, process};
use std::path::Path;
use std::process::Command;

const GAME: &str = "tests/install/game";
const MAIN: &str = "main.tscn";
pub const NO_TEMPLATE: &str = "needs the export template that comes with the Godot fetched from Debian";
const END: &str = "end of the game";

pub fn from_zip() -> Result<Skipped> {
    play_in_editor_build(&unzipped(GAME, MAIN)?)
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
    let Some(template) = godot.release_template() else { return Ok(Some(NO_TEMPLATE)) };
    let everything = "export_filter=\"all_resources\"\ninclude_filter=\"\"";
    matches_checkout(&export_and_play(&godot, &template, &unzipped(GAME, MAIN)?, everything)?)
}

/// Returns what the exported game prints. `filter` is the lines of the preset that say what to export.
pub fn export_and_play(godot: &Godot, template: &Path, project: &Path, filter: &str) -> Result<String> {
    let game = Scratch::new("exported")?;
    let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x86_64" };
    let presets = format!(
        "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\n{filter}\nexclude_filter=\"\"\n\
         [preset.0.options]\ncustom_template/release={template:?}\nbinary_format/architecture=\"{architecture}\"\n"
    );
    files::write(&project.join("export_presets.cfg"), presets)?;
    without_messages(godot.import(project)?)?;
    let mut export = godot.isolated(project);
    export.args(["--headless", "--export-release", "Linux"]).arg(game.join("game"));
    without_messages(process::log(export)?)?;

    let mut program = Command::new(game.join("game"));
    program.env("GODOT_SILENCE_ROOT_WARNING", "1").env("XDG_DATA_HOME", &*game).arg("--no-header");
    play(program)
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

fn play(mut game: Command) -> Result<String> {
    game.arg("--headless");
    let log = without_messages(process::log(game)?)?;
    if log.trim_end().ends_with(END) { Ok(log) } else { Err(format!("{log}the game did not reach its end").into()) }
}

fn without_messages(log: String) -> Result<String> {
    if log.lines().any(is_message) { Err(log.into()) } else { Ok(log) }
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
