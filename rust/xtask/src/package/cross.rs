//! Builds for every platform from one machine.
//!
//! Zig is the linker, since it brings each system's C library, old glibc included. The standard
//! library is built from source, so one toolchain serves all targets.

use crate::files::{self, AtPath};
use crate::platform::Platform;
use crate::{Result, process, python};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const RUST: &str = "1.96.0";
const LINKER: [&str; 2] = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"];
const GLIBC: &str = "2.17";
const MACOS: &str = "11.0";
const PROFILE: [&str; 5] = [
    // Panic messages would hold the builder's folders, and the size would depend on their length.
    "trim-paths='all'",
    // Compiles only the engine classes in use. The Windows linker would keep them all.
    "package.godot-core.hint-mostly-unused=true",
    // Its method tables run once. Optimised for speed they are larger, and take minutes for arm64.
    "package.godot-ffi.opt-level='z'",
    // Each unit has its own copies of generic code.
    "package.city_generator.codegen-units=1",
    // Cargo forgets the profile's `strip` for a package that has settings of its own.
    "package.city_generator.strip=true",
];

pub struct Cross {
    /// Apart from the checkout's `target`, so that a long build blocks no other.
    folder: PathBuf,
    search_path: OsString,
    _lock: std::fs::File,
}

impl Cross {
    pub fn prepare() -> Result<Self> {
        let tools = [rust_programs()?, python::environment("cross", &LINKER)?];
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let search_path = std::env::join_paths(tools.into_iter().chain(std::env::split_paths(&inherited)))?;
        let folder = files::cache().join("cross");
        let lock = files::lock(&folder)?;
        copy_sources(&folder.join("source"))?;
        Ok(Self { folder, search_path, _lock: lock })
    }

    pub fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.join("source")).env("PATH", &self.search_path);
        command
    }

    /// `cargo ACTION` in release, for the platform.
    pub fn cargo(&self, action: &str, platform: Platform) -> Command {
        let target = match platform {
            Platform::LinuxX86 | Platform::LinuxArm => format!("{}.{GLIBC}", triple(platform)),
            Platform::Windows | Platform::MacOs => triple(platform).into(),
        };
        let mut cargo = self.tool("cargo-zigbuild");
        cargo.args([action, "--release", "--locked", "-Zbuild-std", "--target", &target]);
        cargo.args(["-Zprofile-hint-mostly-unused", "-Ztrim-paths"]);
        // Leaves out the reader of backtraces, which finds no names in a stripped library.
        cargo.arg("-Zbuild-std-features=panic-unwind");
        for setting in PROFILE {
            cargo.args(["--config", &format!("profile.release.{setting}")]);
        }
        // CARGO names the everyday toolchain's cargo, which started this program.
        cargo.env_remove("CARGO").env_remove("RUSTC_WORKSPACE_WRAPPER");
        cargo.env("RUSTC_BOOTSTRAP", "1").env("MACOSX_DEPLOYMENT_TARGET", MACOS);
        cargo.envs(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|name| (name, self.folder.join("target"))));
        cargo
    }

    pub fn library(&self, platform: Platform) -> Result<PathBuf> {
        process::progress(&format!("Building for {} (the first time takes minutes)", triple(platform)));
        let mut cargo = self.cargo(if platform == Platform::Windows { "rustc" } else { "zigbuild" }, platform);
        cargo.args(["--package", "city_generator"]);
        if platform == Platform::Windows {
            // cargo-zigbuild drops rustc's list of exports, and the linker then exports everything.
            let exports = self.folder.join("exports.def");
            files::write(&exports, "EXPORTS\ngdext_rust_init\n")?;
            cargo.arg("--").arg(format!("-Clink-arg={}", exports.display()));
        }
        process::run(&mut cargo)?;
        Ok(self.folder.join("target").join(triple(platform)).join("release").join(platform.built_name()))
    }
}

pub fn triple(platform: Platform) -> &'static str {
    match platform {
        Platform::LinuxX86 => "x86_64-unknown-linux-gnu",
        Platform::LinuxArm => "aarch64-unknown-linux-gnu",
        Platform::Windows => "x86_64-pc-windows-gnu",
        Platform::MacOs => "universal2-apple-darwin",
    }
}

/// The folder with the pinned `cargo` and `rustc`, which have the standard library's source.
fn rust_programs() -> Result<PathBuf> {
    if process::exists("micromamba") {
        let folder = files::cached(&files::cache().join(format!("rust-{RUST}")), |folder| {
            process::progress(&format!("Installing Rust {RUST} into {}", folder.display()));
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(folder);
            process::run(create.args(["rust", "rust-src"].map(|package| format!("{package}={RUST}"))))
        })?;
        return Ok(folder.join("bin"));
    }
    let install = ["toolchain", "install", RUST, "--no-self-update", "--profile", "minimal", "--component", "rust-src"];
    process::run(Command::new("rustup").args(install))?;
    let rustc = process::output(Command::new("rustup").args(["which", "--toolchain", RUST, "rustc"]))?;
    Ok(Path::new(rustc.trim()).with_file_name(""))
}

/// Cargo judges by modification times, which mean nothing between checkouts that share the cache.
/// In a copy, a file is new exactly when its content is.
fn copy_sources(copy: &Path) -> Result {
    let mut paths = vec!["Cargo.toml".to_string(), "Cargo.lock".into()];
    for folder in ["rust", "tests"] {
        paths.extend(files::list(&files::root().join(folder))?.iter().map(|path| format!("{folder}/{path}")));
    }
    for stale in files::list(copy)?.iter().filter(|path| !paths.contains(path)) {
        std::fs::remove_file(copy.join(stale)).at(copy)?;
    }
    paths.iter().try_for_each(|path| files::copy(&files::root().join(path), &copy.join(path)))
}
