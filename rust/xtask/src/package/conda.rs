//! Tools from conda-forge, each in a folder of the cache.

use crate::{Result, files, process};
use std::path::PathBuf;
use std::process::Command;

/// Returns the folder that holds the packages, which have one version. Needs micromamba.
pub fn environment(packages: &[&str], version: &str) -> Result<PathBuf> {
    files::cached(&files::cache().join(format!("{}-{version}", packages[0])), |folder| {
        process::progress(&format!("Installing {} {version} into {}", packages[0], folder.display()));
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(folder);
        process::run(create.args(packages.iter().map(|package| format!("{package}={version}"))))
    })
}
