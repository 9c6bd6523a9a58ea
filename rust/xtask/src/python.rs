//! Tools from PyPI, each set in a virtual environment in the cache.

use crate::{Result, archive, files, process};
use std::path::PathBuf;
use std::process::Command;

/// Returns the folder that holds `python` and the packages' programs.
pub fn environment(packages: &[&str]) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let list = packages.join(" ");
    let name = format!("python-{}", &archive::sha512(list.as_bytes())[..8]);
    let folder = files::cached(&files::cache().join(name), |folder| {
        process::progress(&format!("Installing {list} into {}", folder.display()));
        process::run(Command::new(python).args(["-m", "venv"]).arg(folder))
            .map_err(|error| format!("{error}. This step needs Python 3 with its venv module."))?;
        process::run(Command::new(folder.join(programs).join("python")).args(["-m", "pip", "install"]).args(packages))
    })?;
    Ok(folder.join(programs))
}
