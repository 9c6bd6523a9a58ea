//! `cargo xtask build`: compiles the extension and puts it where the manifest looks for it.

use crate::platform::Platform;
use crate::{Arguments, Result, files, godot, process};

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

pub fn run(mut arguments: Arguments) -> Result {
    let release = arguments.flag("--release");
    arguments.finish()?;
    library(if release { Profile::Release } else { Profile::Debug })?;
    godot::register_extension(&files::project())
}

pub fn library(profile: Profile) -> Result {
    let (cargo_profile, folder) = match profile {
        Profile::Debug => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let platform = Platform::host()?;
    process::progress(&format!("Building the {folder} library (the first time takes minutes)"));
    let build = ["build", "--package", "city_generator", "--profile", cargo_profile];
    process::run(process::cargo().args(build))?;
    let target = std::env::var_os("CARGO_TARGET_DIR");
    let target = target.map_or_else(files::target, |folder| files::root().join(folder));
    files::copy(
        &target.join(folder).join(platform.built_name()),
        &files::project().join(files::ADDON).join(platform.addon_path()),
    )
}
