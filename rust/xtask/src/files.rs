//! The project's folders, and file operations whose errors name the file.

use crate::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// The addon's place inside any Godot project.
pub const ADDON: &str = "addons/city_generator";
pub const MANIFEST: &str = "city_generator.gdextension";

pub fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).expect("xtask lies in rust/xtask").into()
}

pub fn target() -> PathBuf {
    root().join("target")
}

pub fn project() -> PathBuf {
    root().join("godot_project")
}

pub trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for std::io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| format!("{}: {error}", path.display()).into())
    }
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).at(path)
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result {
    create_parent(path)?;
    fs::write(path, content).at(path)
}

/// Copies with the modification time. The old file is replaced, never written into, since a
/// running Godot crashes when its library changes under it.
pub fn copy(from: &Path, to: &Path) -> Result {
    create_parent(to)?;
    let partial = to.with_added_extension("partial");
    fs::copy(from, &partial).at(from)?;
    let modified = fs::metadata(from).and_then(|file| file.modified()).at(from)?;
    let opened = fs::File::options().write(true).open(&partial);
    opened.and_then(|file| file.set_modified(modified)).at(to)?;
    fs::rename(&partial, to).at(to)
}

fn create_parent(path: &Path) -> Result {
    path.parent().map_or(Ok(()), |parent| fs::create_dir_all(parent).at(parent))
}

/// The files below a folder as sorted relative paths with `/`, without Godot's `.godot` cache.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    if !folder.exists() {
        return Ok(found);
    }
    for entry in fs::read_dir(folder).at(folder)? {
        let entry = entry.at(folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !entry.path().is_dir() {
            found.push(name);
        } else if name != ".godot" {
            found.extend(list(&entry.path())?.iter().map(|below| format!("{name}/{below}")));
        }
    }
    found.sort();
    Ok(found)
}

/// The file that a `.uid` or `.import` of Godot's describes.
pub fn sidecar_owner(path: &str) -> Option<&str> {
    path.strip_suffix(".uid").or_else(|| path.strip_suffix(".import"))
}
