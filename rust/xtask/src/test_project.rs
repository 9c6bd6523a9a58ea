//! `target/test_project`: a copy of `godot_project` with `tests` inside it, where Godot is run.
//!
//! A copy, because links need privileges on Windows. Only changed files are copied, and the editor
//! is started to import only when one of them needs it.

use crate::build::{self, Profile};
use crate::files::{self, AtPath};
use crate::godot::Godot;
use crate::platform::Platform;
use crate::{Result, manual, process};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Kinds of file that a game loads as they are.
const NEVER_IMPORTED: [&str; 10] = ["tres", "tscn", "txt", "json", "md", "py", "rs", "so", "dll", "dylib"];

pub struct TestProject {
    pub godot: Godot,
    pub folder: PathBuf,
}

impl TestProject {
    pub fn prepare(profile: Profile) -> Result<Self> {
        let godot = Godot::find()?;
        let library = match profile {
            // In `godot_project` it would make the editor slow long after the tests.
            Profile::Debug => build::compile(profile)?,
            Profile::Release => build::library(profile)?,
        };
        let folder = files::target().join("test_project");
        let imported = folder.join(".godot/imported_by_xtask");
        if mirror(&sources(&godot, library)?, &folder)? && imported.exists() {
            fs::remove_file(&imported).at(&imported)?;
        }
        if !imported.exists() {
            process::progress("Importing");
            godot.import(&folder)?;
            files::write(&imported, "")?;
        }
        Ok(Self { godot, folder })
    }
}

fn sources(godot: &Godot, library: PathBuf) -> Result<BTreeMap<String, PathBuf>> {
    let mut sources = BTreeMap::new();
    for (prefix, folder) in [("", files::project()), ("tests/", files::root().join("tests"))] {
        for path in files::list(&folder)? {
            sources.insert(format!("{prefix}{path}"), folder.join(path));
        }
    }
    sources.insert(format!("{}/{}", files::ADDON, Platform::host()?.addon_path()), library);
    let mut generated = manual::scripts()?;
    // The editor compiles every script that it can see, and one broken test would fail its tests.
    let hidden = ["tests/bench", "tests/engine", "tests/soak", manual::FOLDER];
    generated.extend(hidden.map(|folder| (format!("{folder}/.gdignore"), String::new())));
    let mut settings = String::from("[physics]\n3d/physics_engine.jolt=\"Jolt Physics\"\n");
    // Older engines cannot exempt the tests' folder alone.
    if godot.version < (4, 6) {
        settings += "[debug]\ngdscript/warnings/untyped_declaration=0\n";
    }
    generated.push(("override.cfg".into(), settings));
    for (path, text) in generated {
        let file = files::target().join("generated").join(&path);
        files::write(&file, text)?;
        sources.insert(path, file);
    }
    Ok(sources)
}

/// Makes the folder equal to the sources, and says whether that calls for an import.
fn mirror(sources: &BTreeMap<String, PathBuf>, folder: &Path) -> Result<bool> {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let mut import = false;
    for path in files::list(folder)? {
        if !sources.contains_key(files::sidecar_owner(&path).unwrap_or(&path)) {
            let stale = folder.join(path);
            fs::remove_file(&stale).at(&stale)?;
        }
    }
    for (path, source) in sources {
        let copy = folder.join(path);
        // Godot rewrites its own files in the copy, which is no reason to import again.
        let outdated = if path == "project.godot" || files::sidecar_owner(path).is_some() {
            modified(source) > modified(&copy)
        } else {
            modified(source) != modified(&copy)
        };
        if outdated {
            files::copy(source, &copy)?;
            let time = modified(source).unwrap_or_else(SystemTime::now);
            fs::File::options().write(true).open(&copy).and_then(|file| file.set_modified(time)).at(&copy)?;
            import |= needs_import(source)?;
        }
    }
    Ok(import)
}

fn needs_import(path: &Path) -> Result<bool> {
    Ok(match path.extension().and_then(|extension| extension.to_str()) {
        Some("gd") => files::read(path)?.contains("class_name "),
        Some(extension) => !NEVER_IMPORTED.contains(&extension),
        None => false,
    })
}
