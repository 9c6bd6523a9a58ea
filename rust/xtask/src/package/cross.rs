//! Builds for every platform from one machine.
//!
//! Zig is the linker for the desktops, since it brings each one's C library, old glibc included. The standard
//! library is built from source, so one toolchain serves all targets.

use super::{android, conda, emscripten, inspect};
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
const PROFILE: [&str; 2] = [
    // Panic messages would hold the builder's folders, and the size would depend on their length.
    "trim-paths='all'",
    // Compiles only the engine classes in use. The Windows linker would keep them all.
    "package.godot-core.hint-mostly-unused=true",
];

pub struct Cross {
    /// Apart from the checkout's `target`, so that a long build blocks no other.
    folder: PathBuf,
    /// The folders with the programs, which come before `PATH`.
    tools: Vec<PathBuf>,
    _lock: std::fs::File,
}

impl Cross {
    pub fn prepare() -> Result<Self> {
        let tools = vec![rust_programs()?, python::environment("cross", &LINKER)?];
        let folder = files::cache().join("cross");
        let lock = files::lock(&folder)?;
        copy_sources(&folder.join("source"))?;
        Ok(Self { folder, tools, _lock: lock })
    }

    pub fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.join("source")).env("PATH", self.search_path(None));
        command
    }

    fn search_path(&self, more: Option<PathBuf>) -> OsString {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = self.tools.iter().cloned().chain(more).chain(std::env::split_paths(&inherited));
        std::env::join_paths(folders).unwrap_or(inherited)
    }

    /// The source that comes with the toolchain.
    pub fn rust_source(&self) -> Result<PathBuf> {
        let sysroot = process::output(self.tool("rustc").args(["--print", "sysroot"]))?;
        Ok(Path::new(sysroot.trim()).join("lib/rustlib/src/rust"))
    }

    /// `cargo ACTION` in release, for the platform.
    pub fn cargo(&self, action: &str, platform: Platform) -> Result<Command> {
        let (mut cargo, flags) = match platform {
            Platform::LinuxX86 | Platform::LinuxArm | Platform::Windows => (self.tool("cargo-zigbuild"), Vec::new()),
            Platform::MacOs => {
                // Signing an exported game adds to the header. The install name would be the builder's path.
                let options = ["-headerpad,0x1000".into(), format!("-install_name,{}", inspect::install_name())];
                (self.tool("cargo-zigbuild"), options.map(|option| format!("-Clink-arg=-Wl,{option}")).into())
            }
            Platform::AndroidArm | Platform::AndroidX86 => (self.tool("cargo"), android::flags(self, platform)?),
            Platform::Web | Platform::WebThreads => (self.cargo_with_emscripten()?, emscripten::flags(platform)),
        };
        let target = match platform {
            Platform::LinuxX86 | Platform::LinuxArm => format!("{}.{GLIBC}", platform.triple()),
            _ => platform.triple().into(),
        };
        cargo.args([action, "--release", "--locked", "--target", &target]);
        cargo.args(["-Zprofile-hint-mostly-unused", "-Ztrim-paths"]);
        // Both leave out the reader of backtraces, which finds no names in a stripped library.
        if matches!(platform, Platform::Web | Platform::WebThreads) {
            cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
            cargo.args(["--features", emscripten::features(platform)]);
        } else {
            cargo.args(["-Zbuild-std", "-Zbuild-std-features=panic-unwind"]);
        }
        for setting in PROFILE {
            cargo.args(["--config", &format!("profile.release.{setting}")]);
        }
        if !flags.is_empty() {
            // Unlike RUSTFLAGS, this can hold paths with spaces.
            cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        }
        // CARGO names the everyday toolchain's cargo, which started this program.
        cargo.env_remove("CARGO").env_remove("RUSTC_WORKSPACE_WRAPPER");
        cargo.env("RUSTC_BOOTSTRAP", "1").env("MACOSX_DEPLOYMENT_TARGET", MACOS);
        cargo.envs(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|name| (name, self.target_folder(platform))));
        Ok(cargo)
    }

    fn cargo_with_emscripten(&self) -> Result<Command> {
        let mut cargo = self.tool("cargo");
        if let Some(emscripten::Installed { programs, binaryen }) = emscripten::install()? {
            cargo.env("PATH", self.search_path(Some(programs))).env("EM_BINARYEN_ROOT", binaryen);
        }
        Ok(cargo)
    }

    /// The two libraries for the web have one triple, and would overwrite each other.
    fn target_folder(&self, platform: Platform) -> PathBuf {
        self.folder.join(if platform == Platform::WebThreads { "target-threads" } else { "target" })
    }

    pub fn library(&self, platform: Platform) -> Result<PathBuf> {
        process::progress(&format!("Building for {} (the first time takes minutes)", platform.name()));
        let action = match platform {
            Platform::Windows => "rustc",
            Platform::LinuxX86 | Platform::LinuxArm | Platform::MacOs => "zigbuild",
            _ => "build",
        };
        let mut cargo = self.cargo(action, platform)?;
        cargo.args(["--package", "city_generator"]);
        if platform == Platform::Windows {
            // cargo-zigbuild drops rustc's list of exports, and the linker then exports everything.
            let exports = self.folder.join("exports.def");
            files::write(&exports, "EXPORTS\ngdext_rust_init\n")?;
            cargo.arg("--").arg(format!("-Clink-arg={}", exports.display()));
        }
        process::run(&mut cargo)?;
        Ok(self.target_folder(platform).join(platform.triple()).join("release").join(platform.built_name()))
    }
}

/// The folder with the pinned `cargo` and `rustc`, which have the standard library's source.
fn rust_programs() -> Result<PathBuf> {
    if process::exists("micromamba") {
        return Ok(conda::environment(&["rust", "rust-src"], RUST)?.join("bin"));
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
