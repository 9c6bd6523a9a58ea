//! Godot from Debian's signed packages, unpacked into the cache without root.

use crate::files::{self, AtPath};
use crate::{Result, process};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The first suite with Godot 4. It is newer than most systems, so its C library comes along.
const SUITE: &str = "forky";
const PACKAGES: [&str; 6] =
    ["godot", "godot-template-release", "libgl1", "libglx-mesa0", "libgl1-mesa-dri", "patchelf"];
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const EDITOR: &str = "root/usr/bin/godot";
pub const RELEASE_TEMPLATE: &str = "root/usr/bin/godot-template-release";

/// The Debian mirror that this machine's apt uses, if any.
pub fn mirror() -> Option<String> {
    let list = ["indextargets", "--no-release-info", "--format", "$(REPO_URI) $(COMPONENT)"];
    let sources = process::output(Command::new("apt-get").args(list)).ok()?;
    let mirror = sources.lines().filter_map(|line| line.strip_suffix(" main")).find(|uri| uri.ends_with("/debian/"))?;
    Path::new(KEYRING).exists().then(|| mirror.into())
}

/// Returns the path of a script that starts the editor.
pub fn fetch(mirror: &str, cache: &Path) -> Result<PathBuf> {
    let folder = files::cached(&cache.join(format!("godot-{SUITE}")), |folder| {
        process::progress(&format!("Fetching Godot from Debian's packages into {}", folder.display()));
        unpack(mirror, None, &PACKAGES, folder)?;
        make_runnable(folder)
    });
    let advice = |error| format!("{error}\nGodot was not fetched. Try again, or set GODOT to a Godot 4 editor.");
    Ok(folder.map_err(advice)?.join("godot"))
}

/// Returns a folder with [`RELEASE_TEMPLATE`] for arm64, whose `root` has the libraries that it needs.
pub fn fetch_arm64_template(mirror: &str) -> Result<PathBuf> {
    files::cached(&files::cache().join(format!("godot-{SUITE}-arm64")), |folder| {
        process::progress(&format!("Fetching Godot for arm64 from Debian's packages into {}", folder.display()));
        unpack(mirror, Some("arm64"), &["godot-template-release"], folder)?;
        // Programs name their loader by this path, which no package holds.
        process::run(Command::new("ln").args(["-sfT", "usr/lib"]).arg(folder.join("root/lib")))
    })
}

/// Puts the packages, with all that they depend on, into `root` in the folder.
fn unpack(mirror: &str, architecture: Option<&str>, packages: &[&str], folder: &Path) -> Result {
    let apt = folder.join("apt");
    download(mirror, architecture, packages, &apt)?;
    process::progress("Unpacking Godot");
    for package in files::list(&apt.join("archives"))?.iter().filter(|file| file.ends_with(".deb")) {
        let package = apt.join("archives").join(package);
        process::run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(folder.join("root")))?;
    }
    files::remove_folder(&apt)
}

/// Runs apt with state of its own, in which nothing is installed, so every dependency is fetched.
fn download(mirror: &str, architecture: Option<&str>, packages: &[&str], state: &Path) -> Result {
    files::write(&state.join("sources.list"), format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"))?;
    files::write(&state.join("status"), "")?;
    for folder in ["lists/partial", "archives/partial"] {
        std::fs::create_dir_all(state.join(folder)).at(state)?;
    }
    let user = process::output(Command::new("id").arg("-un"))?;
    let state = state.display();
    let mut options = vec![
        format!("Dir::Etc::SourceList={state}/sources.list"),
        "Dir::Etc::SourceParts=-".into(),
        format!("Dir::State={state}"),
        format!("Dir::State::status={state}/status"),
        format!("Dir::Cache={state}"),
        format!("APT::Sandbox::User={}", user.trim()),
        "Debug::NoLocking=true".into(),
    ];
    if let Some(architecture) = architecture {
        options.extend(["Architecture", "Architectures"].map(|key| format!("APT::{key}={architecture}")));
    }
    let apt = || {
        let mut apt = Command::new("apt-get");
        apt.args(options.iter().flat_map(|option| ["--option", option]));
        apt
    };
    process::run(apt().args(["update", "--error-on=any"]))?;
    process::run(apt().args(["install", "--yes", "--download-only", "--no-install-recommends"]).args(packages))
}

/// Ties the programs to the unpacked libraries. `LD_LIBRARY_PATH` would hand the newer C library to
/// every program that Godot starts as well.
fn make_runnable(folder: &Path) -> Result {
    let libraries = folder.join(format!("root/usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let names = files::list(&libraries)?;
    let loader = names.iter().find(|name| name.starts_with("ld-linux")).ok_or("the packages hold no loader")?;
    let loader = libraries.join(loader);
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&libraries).arg(folder.join("root/usr/bin/patchelf"));
        command
    };
    let search_path = std::env::join_paths([libraries.clone(), libraries.join("pulseaudio")])?;
    for program in [EDITOR, RELEASE_TEMPLATE] {
        let mut patch = patchelf();
        patch.arg("--set-interpreter").arg(&loader).args(["--force-rpath", "--set-rpath"]).arg(&search_path);
        process::run(patch.arg(folder.join(program)))?;
    }
    // These name a search path of their own, which would hide the program's.
    for name in names.iter().filter(|name| name.starts_with("libpulse") || name.starts_with("libLLVM")) {
        process::run(patchelf().arg("--remove-rpath").arg(libraries.join(name)))?;
    }

    let launcher = folder.join("godot");
    let drivers = libraries.strip_prefix(folder)?.join("dri");
    // The system's Mesa would cut the index of a shared shader cache to its own size, which crashes this one.
    let script = format!(
        r#"#!/bin/sh
here=$(dirname "$(realpath "$0")")
export LIBGL_DRIVERS_PATH="$here/{}" MESA_SHADER_CACHE_DIR="$here/shader_cache"
exec "$here/{EDITOR}" "$@"
"#,
        drivers.display()
    );
    files::write(&launcher, script)?;
    process::run(Command::new("chmod").arg("+x").arg(&launcher))?;
    process::run(Command::new(&launcher).args(["--headless", "--version"]))
}
