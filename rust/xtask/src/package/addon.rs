//! The files that make up the addon as a user gets it.

use super::notices;
use crate::archive::{self, Contents};
use crate::platform::Platform;
use crate::{Result, files};
use std::path::PathBuf;

/// Checksums of the files as shipped, by which a later `install` tells what the user has changed.
pub const RECORD: &str = ".shipped.sha512";

/// The manifest names these libraries, and those that `already_there` accepts.
pub fn contents(libraries: &[(Platform, PathBuf)], already_there: impl Fn(&str) -> bool) -> Result<Contents> {
    let folder = files::project().join(files::ADDON);
    let mut contents = Contents::new();
    for path in files::list(&folder)?.into_iter().filter(|path| !path.starts_with("bin/")) {
        contents.insert(path.clone(), files::read_bytes(&folder.join(path))?);
    }
    for (platform, library) in libraries {
        contents.insert(platform.addon_path().into(), files::read_bytes(library)?);
    }
    let manifest = files::read(&folder.join(files::MANIFEST))?;
    let manifest = without_missing_libraries(&manifest, |path| contents.contains_key(path) || already_there(path));
    contents.insert(files::MANIFEST.into(), manifest.into());
    contents.insert("LICENSE.txt".into(), files::read_bytes(&files::root().join("LICENSE"))?);
    contents.insert("THIRD_PARTY_NOTICES.txt".into(), notices::text()?.into());
    Ok(contents)
}

/// In the format of `sha512sum`.
pub fn record(contents: &Contents) -> String {
    contents.iter().map(|(path, bytes)| format!("{}  {path}\n", archive::sha512(bytes))).collect()
}

/// Godot refuses to export for a platform whose library is named but absent.
fn without_missing_libraries(manifest: &str, exists: impl Fn(&str) -> bool) -> String {
    let is_missing = |line: &str| line.split('"').nth(1).is_some_and(|path| path.starts_with("bin/") && !exists(path));
    manifest.split_inclusive('\n').filter(|line| !is_missing(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_names_each_platform_and_only_when_it_is_packed() {
        let manifest = files::read(&files::project().join(files::ADDON).join(files::MANIFEST)).unwrap();
        for packed in Platform::ALL {
            let trimmed = without_missing_libraries(&manifest, |path| path == packed.addon_path());
            assert!(trimmed.contains("entry_symbol") && trimmed.contains(packed.addon_path()));
            assert_eq!(trimmed.matches("bin/").count(), 1);
        }
    }
}
