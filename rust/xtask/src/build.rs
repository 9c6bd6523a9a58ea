//! `cargo xtask build`: compiles the extension and puts it where the manifest looks for it.

use crate::platform::Platform;
use crate::{Arguments, Result, files, godot, process};
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

pub fn run(mut arguments: Arguments) -> Result {
    let release = arguments.flag("--release");
    arguments.finish()?;
    library(if release { Profile::Release } else { Profile::Debug })?;
    if !release {
        println!("This library is for debugging, and several times slower. `--release` builds the fast one.");
    }
    godot::register_extension(&files::project())
}

/// Returns the library's path in the project's addon.
pub fn library(profile: Profile) -> Result<PathBuf> {
    let library = files::project().join(files::ADDON).join(Platform::host()?.addon_path());
    files::copy(&compile(profile)?, &library)?;
    Ok(library)
}

/// Returns the library's path in cargo's folder, and leaves the addon as it is.
pub fn compile(profile: Profile) -> Result<PathBuf> {
    let (cargo_profile, folder) = match profile {
        Profile::Debug => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let platform = Platform::host()?;
    process::progress(&format!("Building the {folder} library (the first time takes minutes)"));
    // Every library of the workspace, as `cargo test` builds them. With `--package`, the crates that they share would
    // get other features, and gdext would be built a second time.
    let build = ["build", "--lib", "--profile", cargo_profile];
    process::run(process::cargo().args(build))?;
    let target = files::variable("CARGO_TARGET_DIR").map_or_else(files::target, |folder| files::root().join(folder));
    Ok(target.join(folder).join(platform.built_name()))
}
