//! Exporting a project as a game.

use super::Godot;
use crate::engine_tests::is_message;
use crate::platform::Platform;
use crate::{Result, files, process};
use std::path::{Path, PathBuf};

pub const EVERYTHING: &str = "export_filter=\"all_resources\"\ninclude_filter=\"\"";
/// The keyboard is for typing on a phone.
const WEB_OPTIONS: &str = "variant/extensions_support=true\nhtml/experimental_virtual_keyboard=true";

pub struct Export<'a> {
    pub platform: Platform,
    pub template: &'a Path,
    /// The lines of the preset that say what to export.
    pub filter: &'a str,
}

impl Export<'_> {
    /// Writes the game into `folder`, and returns the file that starts it. Fails on any error or warning, and unless
    /// the game gets the platform's library and no other.
    pub fn run(&self, godot: &Godot, project: &Path, folder: &Path) -> Result<PathBuf> {
        let Self { platform, template, filter } = *self;
        let web = |threads| format!("{WEB_OPTIONS}\nvariant/thread_support={threads}");
        let (name, file, options) = match platform {
            Platform::LinuxX86 => ("Linux", "game", "binary_format/architecture=\"x86_64\"".into()),
            Platform::LinuxArm => ("Linux", "game", "binary_format/architecture=\"arm64\"".into()),
            Platform::Windows => ("Windows Desktop", "game.exe", "application/modify_resources=false".into()),
            Platform::Web | Platform::WebThreads => ("Web", "index.html", web(platform == Platform::WebThreads)),
            _ => return Err(format!("exporting for {} is not supported", platform.name()).into()),
        };
        let presets = format!(
            "[preset.0]\nname=\"Game\"\nplatform=\"{name}\"\nrunnable=true\n{filter}\nexclude_filter=\"\"\n\
             [preset.0.options]\ncustom_template/release={template:?}\n{options}\n"
        );
        files::write(&project.join("export_presets.cfg"), presets)?;
        without_messages(godot.import(project)?)?;
        let mut export = godot.isolated(project);
        export.args(["--headless", "--export-release", "Game"]).arg(folder.join(file));
        without_messages(process::log(export)?)?;

        let mut libraries = Platform::ALL.map(Platform::file_name).to_vec();
        libraries.retain(|library| folder.join(library).exists());
        if libraries != [platform.file_name()] {
            return Err(format!("the game got the libraries {libraries:?}, and not {}", platform.file_name()).into());
        }
        Ok(folder.join(file))
    }
}

/// Fails if Godot's log holds an error or a warning.
pub fn without_messages(log: String) -> Result<String> {
    if log.lines().any(is_message) { Err(log.into()) } else { Ok(log) }
}
