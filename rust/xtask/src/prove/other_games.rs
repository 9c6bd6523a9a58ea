//! The game in `tests/install`, exported from the zip for other platforms and played there: in a browser, under qemu
//! and under Wine. It must print what it prints on this machine. A browser also opens every page of the demo.

use super::game::{self, END};
use super::{Skipped, other_platforms};
use crate::engine_tests::is_message;
use crate::godot::export::{EVERYTHING, Export, without_messages};
use crate::godot::{Godot, debian, templates};
use crate::package::inspect;
use crate::platform::Platform;
use crate::scratch::Scratch;
use crate::web::browser;
use crate::web::server::Server;
use crate::{Result, files, process};
use std::path::Path;
use std::process::Command;

const NOT_IN_ZIP: &str = "the zip has no library for it. `cargo xtask package` builds them all";

pub fn web(platform: Platform) -> Result<Skipped> {
    let godot = Godot::find()?;
    let Some(program) = browser::find() else { return Ok(Some(browser::MISSING)) };
    let Some(template) = templates::find(&godot, platform) else { return Ok(Some(templates::MISSING)) };
    let play = |page: &Path| {
        let server = Server::start(&page.with_file_name(""), 0)?;
        let is_last = |line: &str| line == END || is_message(line) || line.starts_with("Uncaught");
        let log = without_messages(browser::console(program.clone(), &server.url(), is_last)?)?;
        // The browser remarks on the speed of WebGL.
        Ok(log.split_inclusive('\n').filter(|line| !line.starts_with("[.WebGL")).collect::<String>())
    };
    if let Some(reason) = compare(&godot, platform, &template, play)? {
        return Ok(Some(reason));
    }
    let (project, folder) = (game::unzipped("tests/install/demo", "tour.tscn")?, Scratch::new("exported")?);
    for path in files::list(&files::project())?.iter().filter(|path| path.starts_with("demo/")) {
        files::copy(&files::project().join(path), &project.join(path))?;
    }
    let log = play(&Export { platform, template: &template, filter: EVERYTHING }.run(&godot, &project, &folder)?)?;
    print!("{log}");
    if log.trim_end().ends_with(END) { Ok(None) } else { Err("the tour of the demo ended early".into()) }
}

pub fn arm64() -> Result<Skipped> {
    let Some(mirror) = debian::mirror().filter(|_| process::exists("qemu-aarch64")) else {
        return Ok(Some("needs Debian, with qemu-user"));
    };
    let system = debian::fetch_arm64_template(&mirror)?;
    compare(&Godot::find()?, Platform::LinuxArm, &system.join(debian::RELEASE_TEMPLATE), |program| {
        let mut qemu = Command::new("qemu-aarch64");
        qemu.arg("-L").arg(system.join("root")).arg(program);
        game::play_exported(qemu, program)
    })
}

pub fn windows() -> Result<Skipped> {
    let godot = Godot::find()?;
    if !process::exists("wine") {
        return Ok(Some("needs Wine"));
    }
    let Some(template) = templates::find(&godot, Platform::Windows) else { return Ok(Some(templates::MISSING)) };
    compare(&godot, Platform::Windows, &template, |program| {
        // Godot does not search PATH for what an extension needs.
        let library = other_platforms::missing_windows_library()?;
        files::copy(&library, &program.with_file_name(library.file_name().unwrap_or_default()))?;
        let mut wine = Command::new("wine");
        wine.envs(other_platforms::wine_variables()?).arg(program);
        game::play_exported(wine, program)
    })
}

/// For the platforms where no game can be played here.
pub fn headers(platforms: &[Platform]) -> Result<Skipped> {
    let project = game::unzipped_game()?;
    for &platform in platforms {
        let library = project.join(files::ADDON).join(platform.addon_path());
        if !library.exists() {
            return Ok(Some(NOT_IN_ZIP));
        }
        inspect::library(platform, &files::read_bytes(&library)?)?.iter().for_each(|line| println!("{line}"));
    }
    Ok(None)
}

/// `play` gets the file that starts the game, and returns what that prints.
fn compare(
    godot: &Godot,
    platform: Platform,
    template: &Path,
    play: impl FnOnce(&Path) -> Result<String>,
) -> Result<Skipped> {
    let (project, folder) = (game::unzipped_game()?, Scratch::new("exported")?);
    if !project.join(files::ADDON).join(platform.addon_path()).exists() {
        return Ok(Some(NOT_IN_ZIP));
    }
    let program = Export { platform, template, filter: EVERYTHING }.run(godot, &project, &folder)?;
    let expected = game::play(godot.isolated(&project))?;
    let log = play(&program)?;
    // The engine introduces itself first, in other words on each platform.
    if !log.ends_with(&expected) {
        return Err(format!("The game printed\n{log}\nbut on this machine it prints\n{expected}").into());
    }
    print!("{log}");
    Ok(None)
}
