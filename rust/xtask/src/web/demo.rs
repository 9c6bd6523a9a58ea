//! `cargo xtask demo --web`: exports the demo for a browser, and serves it.

use super::server::Server;
use crate::build::{self, Profile};
use crate::files::{self, AtPath};
use crate::godot::export::{EVERYTHING, Export};
use crate::godot::{Godot, templates};
use crate::package::cross::Cross;
use crate::platform::Platform;
use crate::scratch::Scratch;
use crate::{Result, process};
use std::path::Path;

const PORT: u16 = 8060;
const NO_ARGUMENTS: &str = "\"args\":[]";

/// `profile` is that of the editor's library, and `words` are the demo's own arguments. Runs until it is interrupted.
pub fn serve(profile: Profile, words: Vec<String>) -> Result {
    if let Some(word) = words.iter().find(|word| word.starts_with("--print") || word.starts_with("--screenshot")) {
        return Err(format!("a browser cannot do {word}. Leave out that or --web.").into());
    }
    let godot = Godot::find()?;
    let template = templates::find(&godot, Platform::Web).ok_or(format!("--web {}.", templates::MISSING))?;
    let project = demo_project(profile)?;

    process::progress("Exporting");
    let folder = files::target().join("web_demo");
    files::remove_folder(&folder)?;
    std::fs::create_dir_all(&folder).at(&folder)?;
    let export = Export { platform: Platform::Web, template: &template, filter: EVERYTHING };
    pass_arguments(&export.run(&godot, &project, &folder)?, &words)?;
    drop(project);

    let server = Server::start(&folder, PORT)?;
    println!("Open {} in a browser. The files are in {}. Ctrl+C stops.", server.url(), folder.display());
    loop {
        std::thread::park();
    }
}

/// The demo and the addon, with a library for the editor and one for the browser.
fn demo_project(profile: Profile) -> Result<Scratch> {
    let libraries =
        [(Platform::host()?, build::compile(profile)?), (Platform::Web, Cross::prepare()?.library(Platform::Web)?)];
    let project = Scratch::new("web-demo")?;
    for path in files::list(&files::project())?.iter().filter(|path| !path.starts_with("art_source/")) {
        files::copy(&files::project().join(path), &project.join(path))?;
    }
    for (platform, library) in libraries {
        files::copy(&library, &project.join(files::ADDON).join(platform.addon_path()))?;
    }
    Ok(project)
}

/// A page holds its game's command line in the settings that it starts the engine with.
fn pass_arguments(page: &Path, words: &[String]) -> Result {
    let html = files::read(page)?;
    if !html.contains(NO_ARGUMENTS) {
        return Err(format!("{} has no place for the demo's arguments", page.display()).into());
    }
    let words: String = words.iter().map(|word| format!(",{word:?}").replace('<', "\\x3c")).collect();
    files::write(page, html.replace(NO_ARGUMENTS, &format!("\"args\":[\"--\"{words}]")))
}
