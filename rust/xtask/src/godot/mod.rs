//! Finding and starting Godot.

pub mod debian;
pub mod display;
pub mod export;
mod official;
pub mod templates;

use crate::platform::Platform;
use crate::{Result, files, process};
use std::path::{Path, PathBuf};
use std::process::Command;

const OLDEST: (u32, u32) = (4, 3);

pub struct Godot {
    program: PathBuf,
    pub version: (u32, u32),
    /// A limit on allocated memory, used or not, in bytes.
    pub memory_cap: Option<u64>,
}

impl Godot {
    /// From `GODOT`, `PATH` or the cache, in that order. Failing those, it is downloaded.
    pub fn find() -> Result<Self> {
        if let Some(program) = files::variable("GODOT") {
            let advice = |error| format!("{error}. Point GODOT at a Godot 4 editor, or unset it to have one fetched.");
            return Ok(Self::at(program).map_err(advice)?);
        }
        for name in ["godot", "godot4"].into_iter().filter(|name| process::exists(name)) {
            match Self::at(name.into()) {
                Ok(godot) => return Ok(godot),
                Err(error) => process::progress(&format!("{error}. Looking for another")),
            }
        }
        let cache = files::cache();
        Self::at(match debian::mirror() {
            Some(mirror) => debian::fetch(&mirror, &cache)?,
            None => official::Release::pinned()?.fetch(&cache)?,
        })
    }

    fn at(mut program: PathBuf) -> Result<Self> {
        if program.extension().is_some_and(|extension| extension == "app") {
            program.push("Contents/MacOS/Godot");
        }
        // Godot 3 prints its version and then exits with an error, so the status says nothing.
        let answer = Command::new(&program).args(["--headless", "--version"]).output();
        let answer = answer.map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        let version = usable_version(&String::from_utf8_lossy(&answer.stdout));
        Ok(Self {
            version: version.map_err(|error| format!("{} {error}", program.display()))?,
            program,
            memory_cap: None,
        })
    }

    /// The export template for this machine.
    pub fn release_template(&self) -> Option<PathBuf> {
        let from_debian = Some(self.program.with_file_name(debian::RELEASE_TEMPLATE));
        from_debian.filter(|template| template.exists()).or_else(|| templates::find(self, Platform::host().ok()?))
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        if let Some(bytes) = self.memory_cap {
            command = Command::new("prlimit");
            command.arg(format!("--data={bytes}")).arg(&self.program);
        }
        command.env("GODOT_SILENCE_ROOT_WARNING", "1").arg("--no-header").arg("--path").arg(project);
        command
    }

    /// A command that leaves the user's editor settings, caches and `user://` folders alone.
    pub fn isolated(&self, project: &Path) -> Command {
        self.with_home(project, &files::target().join("godot_home"))
    }

    /// The same, with the settings and `user://` kept in `home`.
    pub fn with_home(&self, project: &Path, home: &Path) -> Command {
        let mut command = self.command(project);
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"] {
            command.env(variable, home);
        }
        // All share the help that the import has cached. Without it, an editor first shows our classes undescribed.
        command.env("XDG_CACHE_HOME", files::target().join("godot_cache"));
        command
    }

    /// Returns the editor's log.
    pub fn import(&self, project: &Path) -> Result<String> {
        register_extension(project)?;
        let mut command = self.isolated(project);
        command.args(["--headless", "--import"]);
        process::log(command)
    }
}

fn usable_version(answer: &str) -> Result<(u32, u32)> {
    let parse = |line: &str| {
        let mut numbers = line.split('.').map(|number| number.parse().ok());
        Some((numbers.next()??, numbers.next()??))
    };
    match answer.lines().find_map(parse) {
        Some(version) if version >= OLDEST => Ok(version),
        Some((major, minor)) => {
            Err(format!("is Godot {major}.{minor}, but the addon needs {}.{} or later", OLDEST.0, OLDEST.1).into())
        }
        None => Err("does not answer --version as Godot does".into()),
    }
}

/// Tells Godot of the extension before its next scan. Otherwise a game does not know the classes,
/// and the first headless import aborts as it quits.
pub fn register_extension(project: &Path) -> Result {
    let list = project.join(".godot/extension_list.cfg");
    let entry = format!("res://{}/{}", files::ADDON, files::MANIFEST);
    let known = if list.exists() { files::read(&list)? } else { String::new() };
    let others = known.lines().filter(|line| *line != entry);
    files::write(&list, others.chain([entry.as_str(), ""]).collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_engines_and_other_programs_are_refused_by_name() {
        assert_eq!(usable_version("4.3.stable.official.77dcf97d8\r\n").unwrap(), (4, 3));
        assert_eq!(usable_version("a warning\n4.10.1.stable\n").unwrap(), (4, 10));
        let refusal = |answer| usable_version(answer).unwrap_err().to_string();
        assert_eq!(refusal("4.2.2.stable"), "is Godot 4.2, but the addon needs 4.3 or later");
        assert!(refusal("3.5.stable").contains("Godot 3.5"));
        assert!(refusal("").contains("does not answer"));
    }
}
