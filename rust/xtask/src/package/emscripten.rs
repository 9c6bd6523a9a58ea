//! Emscripten, which links the libraries for the web.

use super::conda;
use crate::platform::Platform;
use crate::{Result, process};
use std::path::PathBuf;

const VERSION: &str = "4.0.9";
/// The one that conda-forge installs with Emscripten is too old for it.
const BINARYEN: &str = "121";

/// Where the tools are, unless they are on `PATH`.
pub struct Installed {
    pub programs: PathBuf,
    pub binaryen: PathBuf,
}

/// `None` if the user has an Emscripten of their own.
pub fn install() -> Result<Option<Installed>> {
    if process::exists("emcc") {
        return Ok(None);
    }
    if !process::exists("micromamba") {
        return Err(format!("the web needs Emscripten. Put emcc {VERSION} or later on PATH, or micromamba.").into());
    }
    let programs = conda::environment(&["emscripten"], VERSION)?.join("bin");
    Ok(Some(Installed { programs, binaryen: conda::environment(&["binaryen"], BINARYEN)? }))
}

/// The flags for rustc.
pub fn flags(platform: Platform) -> Vec<String> {
    // Godot's templates cannot unwind, and they bring the C library.
    let always =
        ["-Cpanic=abort", "-Clink-arg=-sSIDE_MODULE=2", "-Zlink-native-libraries=no", "-Zdefault-visibility=hidden"];
    let threads = ["-Clink-arg=-pthread", "-Ctarget-feature=+atomics"];
    let threads = threads.into_iter().filter(|_| platform == Platform::WebThreads);
    always.into_iter().chain(threads).map(String::from).collect()
}

/// The features of the bindings. Those for threads cannot look up the engine's methods as they are needed.
pub fn features(platform: Platform) -> &'static str {
    match platform {
        Platform::WebThreads => "godot/experimental-threads",
        _ => "godot/experimental-wasm-nothreads,godot/lazy-function-tables",
    }
}
