//! Tools from PyPI, each set in a virtual environment in the cache.

use crate::{Result, files, process};
use std::path::PathBuf;
use std::process::Command;

/// Returns the folder that holds `python` and the packages' programs.
pub fn environment(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let folder = files::cached(&files::cache().join(format!("python-{name}")), |folder| {
        process::progress(&format!("Installing {} into {}", packages.join(" "), folder.display()));
        let advice = |error| format!("{error}. This step needs Python 3 with its venv module.").into();
        process::run(Command::new(python).args(["-m", "venv"]).arg(folder)).map_err(advice)
    })?;
    // Every time, so that a changed version takes effect. With nothing to do it needs no network.
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
    process::run(Command::new(folder.join(programs).join("python")).args(install).args(packages))?;
    Ok(folder.join(programs))
}
