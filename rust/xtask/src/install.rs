//! `cargo xtask install`: puts the addon into a user's project, and destroys nothing of theirs.

use crate::archive::{self, Contents};
use crate::build::{self, Profile};
use crate::files::{self, AtPath};
use crate::package::addon;
use crate::platform::Platform;
use crate::{Arguments, Result, godot};
use std::path::{Path, PathBuf};

pub fn run(mut arguments: Arguments) -> Result {
    let mut project = PathBuf::from(arguments.word().ok_or("name the project: cargo xtask install PROJECT")?);
    arguments.finish()?;
    if project.ends_with("project.godot") {
        project.pop();
    }
    if !project.join("project.godot").is_file() {
        return Err(format!("{} has no project.godot. Name the folder of a Godot project.", project.display()).into());
    }

    let folder = project.join(files::ADDON);
    let library = (Platform::host()?, build::library(Profile::Release)?);
    merge(&addon::contents(&[library], |path| folder.join(path).exists())?, &folder)?;
    godot::register_extension(&project)?;
    println!("Installed into {}. If the project is open in Godot, reload it.", folder.display());
    Ok(())
}

/// Replaces only files that are still as they were shipped, and removes none.
fn merge(contents: &Contents, folder: &Path) -> Result {
    let record_file = folder.join(addon::RECORD);
    let old_record = if record_file.exists() { files::read(&record_file)? } else { String::new() };
    for (path, ours) in contents {
        let file = folder.join(path);
        let present = file.exists().then(|| files::read_bytes(&file)).transpose()?;
        let is_shipped = |bytes: &[u8]| old_record.contains(&format!("{}  {path}", archive::sha512(bytes)));
        if present.is_none_or(|bytes| bytes == *ours || is_shipped(&bytes)) {
            files::write(&file, ours)?;
        } else if path.starts_with("bin/") {
            // The new library is what was asked for, so here the old file is the one to give way.
            let aside = free_name(&file, "old", None);
            std::fs::rename(&file, &aside).at(&file)?;
            files::write(&file, ours)?;
            println!("Moved a library of unknown origin to {}", aside.display());
        } else {
            let aside = free_name(&file, "new", Some(ours));
            files::write(&aside, ours)?;
            println!("Kept your changed {path}. This version's is {}", aside.display());
        }
    }
    files::write(&record_file, addon::record(contents))
}

/// `FILE.ENDING`, numbered if that is taken by anything but the given content.
fn free_name(file: &Path, ending: &str, content: Option<&Vec<u8>>) -> PathBuf {
    let endings = std::iter::once(ending.to_string()).chain((2..).map(|number| format!("{ending}{number}")));
    let is_free = |name: &PathBuf| !name.exists() || std::fs::read(name).is_ok_and(|bytes| Some(&bytes) == content);
    endings.map(|ending| file.with_added_extension(ending)).find(is_free).expect("the numbers do not end")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn an_update_replaces_ours_and_keeps_all_of_theirs() {
        let folder = Scratch::new("install").unwrap();
        let version = |text: &str| ["bin/a", "bin/b", "plain", "edited"].map(|path| (path.into(), text.into())).into();
        merge(&version("1"), &folder).unwrap();
        for theirs in ["edited", "edited.new", "added", "bin/b"] {
            files::write(&folder.join(theirs), "theirs").unwrap();
        }
        merge(&version("2"), &folder).unwrap();
        merge(&version("2"), &folder).unwrap();

        let found = files::list(&folder).unwrap().into_iter().filter(|path| path != addon::RECORD);
        let found: Vec<_> = found.map(|path| format!("{path}={}", files::read(&folder.join(&path)).unwrap())).collect();
        let expected =
            "added=theirs bin/a=2 bin/b=2 bin/b.old=theirs edited=theirs edited.new=theirs edited.new2=2 plain=2";
        assert_eq!(found.join(" "), expected);
    }
}
