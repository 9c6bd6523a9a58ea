//! Finding and starting Godot.

pub mod display;

use crate::process::{Heard, Watched};
use crate::{Result, files};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub struct Godot {
    program: PathBuf,
}

impl Godot {
    pub fn find() -> Result<Self> {
        let program = std::env::var_os("GODOT").unwrap_or("godot".into()).into();
        Ok(Self { program })
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--no-header").arg("--path").arg(project);
        command
    }

    /// A command that leaves the user's editor settings and `user://` folders alone.
    pub fn isolated(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"] {
            command.env(variable, files::target().join("godot_home"));
        }
        command
    }

    pub fn import(&self, project: &Path) -> Result {
        register_extension(project)?;
        let mut command = self.isolated(project);
        command.args(["--headless", "--import"]);
        let mut editor = Watched::start(command)?;
        let mut log = String::new();
        loop {
            match editor.listen(Duration::from_secs(300))? {
                Heard::Line(line) => log += &(line + "\n"),
                Heard::Exit(status) if status.success() => return Ok(()),
                Heard::Exit(status) => return Err(format!("{log}import failed ({status})").into()),
                Heard::Silence => return Err(format!("{log}import hangs").into()),
            }
        }
    }
}

/// Tells Godot of the extension before its first scan. Otherwise a game does not know the classes,
/// and the first headless import aborts as it quits.
pub fn register_extension(project: &Path) -> Result {
    let list = project.join(".godot/extension_list.cfg");
    if list.exists() {
        return Ok(());
    }
    files::write(&list, format!("res://{}/{}\n", files::ADDON, files::MANIFEST))
}
