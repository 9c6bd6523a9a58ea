//! `cargo xtask demo`: builds the library and starts the demo app.

use crate::build::Profile;
use crate::godot::display::{self, Display};
use crate::test_project::TestProject;
use crate::{Arguments, Result, process, web};

pub fn run(mut arguments: Arguments) -> Result {
    let profile = if arguments.flag("--debug") { Profile::Debug } else { Profile::Release };
    if arguments.flag("--web") {
        return web::demo::serve(profile, arguments.rest());
    }
    let mut words = arguments.rest();
    let screenshot = words.iter().position(|word| word == "--screenshot");
    if let Some(file) = screenshot.and_then(|index| words.get_mut(index + 1)) {
        // Godot works in the project's folder, not in the one where the name was typed.
        *file = std::path::absolute(&file)?.display().to_string();
    }

    let test_project = TestProject::prepare(profile)?;
    let mut godot = test_project.godot.command(&test_project.folder);
    let display = if words.iter().any(|word| word == "--print") {
        None
    } else if display::desktop_available() {
        Some(Display::Desktop)
    } else {
        screenshot.and_then(|_| Display::open())
    };
    match &display {
        Some(display) => display.attach(&mut godot),
        None => _ = godot.arg("--headless"),
    }
    let status = process::spawn(godot.arg("--").args(words))?.wait()?;
    if status.success() { Ok(()) } else { Err(format!("the demo failed ({status})").into()) }
}
