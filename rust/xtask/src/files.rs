//! The project's folders, and file operations whose errors name the file.

use crate::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// The addon's place inside any Godot project.
pub const ADDON: &str = "addons/city_generator";
pub const MANIFEST: &str = "city_generator.gdextension";

pub fn root() -> PathBuf {
    // What `cargo run` says now comes first, since a checkout can be moved after it was built.
    let xtask = variable("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    xtask.ancestors().nth(2).expect("xtask lies in rust/xtask").into()
}

/// An environment variable as a path. An empty one counts as unset.
pub fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Where downloaded tools are kept, for all checkouts.
pub fn cache() -> PathBuf {
    let base = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
    base.or_else(|| Some(std::env::home_dir()?.join(".cache"))).unwrap_or_else(target).join("city_generator")
}

/// Returns the folder, which `fill` makes the first time. A folder whose making failed or was
/// interrupted is never returned, and other processes wait their turn.
pub fn cached(folder: &Path, fill: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
    let _lock = lock(folder)?;
    // A mark rather than a rename, because tools record the path where they were installed.
    let mark = folder.join("complete");
    if !mark.exists() {
        remove_folder(folder)?;
        if let Err(error) = fill(folder) {
            remove_folder(folder)?;
            return Err(error);
        }
        write(&mark, "")?;
    }
    Ok(folder.into())
}

/// Waits until no other process uses the folder, and keeps them out until the result is dropped.
pub fn lock(folder: &Path) -> Result<fs::File> {
    let path = folder.with_added_extension("lock");
    create_parent(&path)?;
    let file = fs::File::create(&path).at(&path)?;
    if file.try_lock().is_err() {
        crate::process::progress(&format!("Waiting for another command that uses {}", folder.display()));
        file.lock().at(&path)?;
    }
    Ok(file)
}

pub fn remove_folder(folder: &Path) -> Result {
    if folder.exists() { fs::remove_dir_all(folder).at(folder) } else { Ok(()) }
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

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).at(path)
}

/// Leaves an equal file untouched, so that nothing is rebuilt. Any other is replaced, never written
/// into, since a running Godot crashes when its library changes under it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    create_parent(path)?;
    let partial = path.with_added_extension("partial");
    fs::write(&partial, content).and_then(|()| fs::rename(&partial, path)).at(path)
}

pub fn copy(from: &Path, to: &Path) -> Result {
    write(to, read_bytes(from)?)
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
