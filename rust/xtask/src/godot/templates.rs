//! Finding the export templates that Godot's editor installs.

use super::Godot;
use crate::platform::Platform;
use crate::{files, process};
use std::path::PathBuf;
use std::process::Command;

pub const MISSING: &str = "needs Godot's export templates. Install them with Editor > Manage Export Templates, or set \
                           GODOT_TEMPLATES to a folder that holds them";

/// The release template for the platform, or else the debug one.
pub fn find(godot: &Godot, platform: Platform) -> Option<PathBuf> {
    let folder = files::variable("GODOT_TEMPLATES").or_else(|| installed(godot))?;
    let name = |kind| match platform {
        Platform::LinuxX86 => Some(format!("linux_{kind}.x86_64")),
        Platform::LinuxArm => Some(format!("linux_{kind}.arm64")),
        Platform::Windows => Some(format!("windows_{kind}_x86_64.exe")),
        Platform::Web => Some(format!("web_dlink_nothreads_{kind}.zip")),
        Platform::WebThreads => Some(format!("web_dlink_{kind}.zip")),
        Platform::MacOs | Platform::AndroidArm | Platform::AndroidX86 => None,
    };
    let paths = ["release", "debug"].into_iter().filter_map(name).map(|name| folder.join(name));
    paths.filter_map(|path| std::path::absolute(path).ok()).find(|path| path.exists())
}

/// The editor's folder for the templates of its own version.
fn installed(godot: &Godot) -> Option<PathBuf> {
    let data = match std::env::consts::OS {
        "windows" => files::variable("APPDATA")?.join("Godot"),
        "macos" => std::env::home_dir()?.join("Library/Application Support/Godot"),
        _ => files::variable("XDG_DATA_HOME").or(Some(std::env::home_dir()?.join(".local/share")))?.join("godot"),
    };
    let answer = process::output(Command::new(&godot.program).args(["--headless", "--version"])).ok()?;
    Some(data.join("export_templates").join(folder_name(answer.lines().last()?)?))
}

/// The numbers of a version, and the word after them.
fn folder_name(version: &str) -> Option<String> {
    let parts: Vec<_> = version.split('.').collect();
    Some(parts[..=parts.iter().position(|part| part.parse::<u32>().is_err())?].join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_is_named_without_the_build() {
        assert_eq!(folder_name("4.6.3.stable.debian4.6.3+ds-2").unwrap(), "4.6.3.stable");
        assert_eq!(folder_name("4.3.stable.official.77dcf97d8").unwrap(), "4.3.stable");
    }
}
