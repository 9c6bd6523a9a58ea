//! An empty folder outside the checkout, removed when dropped.

use crate::Result;
use crate::files::{self, AtPath};
use std::path::{Path, PathBuf};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(name: &str) -> Result<Self> {
        // With a space, as many users' folders have.
        let folder = std::env::temp_dir().join(format!("city generator-{name}-{}", std::process::id()));
        std::fs::create_dir(&folder).at(&folder)?;
        Ok(Self(folder))
    }
}

impl std::ops::Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Err(error) = files::remove_folder(&self.0) {
            eprintln!("warning: {error}");
        }
    }
}
