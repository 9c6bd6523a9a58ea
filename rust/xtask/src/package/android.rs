//! Linking for Android: with Google's NDK if there is one, else against stubs of the system's libraries.
//!
//! A stub has the names of a library and none of its code. That is all that the linker takes from the NDK's too.

use super::cross::Cross;
use crate::platform::Platform;
use crate::{Result, archive, files, process};
use std::path::{Path, PathBuf};

const API_LEVEL: u32 = 24;
/// Android 15 runs on pages of this size too, and loads no library that is aligned to less.
pub const PAGE_BYTES: u64 = 16384;
const SYMBOLS: &str = include_str!("android_symbols.txt");
const UNWINDER_SOURCES: [&str; 5] =
    ["libunwind.cpp", "UnwindLevel1.c", "UnwindLevel1-gcc-ext.c", "UnwindRegistersRestore.S", "UnwindRegistersSave.S"];

/// Each system library with its symbols, where those of variables end in `*`.
pub fn system_libraries() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    let sections = SYMBOLS.split('[').skip(1).filter_map(|section| section.split_once(']'));
    sections.map(|(library, symbols)| (library, symbols.split_whitespace()))
}

/// The flags for rustc.
pub fn flags(cross: &Cross, platform: Platform) -> Result<Vec<String>> {
    let options = [format!("-zmax-page-size={PAGE_BYTES}"), format!("--soname={}", platform.file_name())];
    let options = options.into_iter().chain(["--no-undefined".into()]);
    if let Some(ndk) = files::variable("ANDROID_NDK_HOME") {
        let linker = format!("-Clinker={}", ndk_compiler(&ndk, platform)?.display());
        return Ok(options.map(|option| format!("-Clink-arg=-Wl,{option}")).chain([linker]).collect());
    }
    process::progress("ANDROID_NDK_HOME is not set, so the library is linked against stubs");
    let stubs = format!("-Lnative={}", stubs(cross, platform)?.display());
    let linker = ["-Clinker=rust-lld".into(), "-Clinker-flavor=ld.lld".into(), stubs];
    Ok(options.map(|option| format!("-Clink-arg={option}")).chain(linker).collect())
}

fn ndk_compiler(ndk: &Path, platform: Platform) -> Result<PathBuf> {
    let name = format!("bin/{}{API_LEVEL}-clang{}", platform.triple(), if cfg!(windows) { ".cmd" } else { "" });
    let hosts = ndk.join("toolchains/llvm/prebuilt").read_dir().into_iter().flatten().flatten();
    let compiler = hosts.map(|host| host.path().join(&name)).find(|compiler| compiler.exists());
    Ok(compiler.ok_or(format!("{} has no {name}. Point ANDROID_NDK_HOME at an NDK, or unset it.", ndk.display()))?)
}

/// A folder with what Rust's standard library links to.
fn stubs(cross: &Cross, platform: Platform) -> Result<PathBuf> {
    let name = format!("{}-stubs-{}", platform.name(), &archive::sha512(SYMBOLS.as_bytes())[..8]);
    // Zig has no headers of Android's. The unwinder uses only what musl declares in the same way, and `errno`.
    let target = platform.triple().replace("android", "musl");
    files::cached(&files::cache().join(name), |folder| {
        let zig = |tool: &str| {
            let mut zig = cross.tool("python");
            zig.current_dir(folder).args(["-m", "ziglang", tool]);
            zig
        };
        let libraries = system_libraries().map(|(library, symbols)| (library, symbols.map(definition).collect()));
        // The standard library asks for liblog, and calls nothing in it.
        for (library, assembly) in libraries.chain([("liblog.so", String::new())]) {
            files::write(&folder.join("stub.s"), assembly)?;
            let options = ["-target", &target, "-shared", "-nostdlib", "stub.s", "-o", library];
            process::run(zig("cc").args(options).arg(format!("-Wl,-soname,{library}")))?;
        }

        // Android has no unwinder for libraries to use, and without one a panic would end the game.
        let unwinder = cross.rust_source()?.join("src/llvm-project/libunwind");
        for source in UNWINDER_SOURCES {
            let is_cpp = source.ends_with(".cpp");
            let mut compile = zig("cc");
            compile.args(["-target", &target, "-c", "-O2", "-g0", "-fPIC", "-funwind-tables", "-fvisibility=hidden"]);
            compile.args(["-DNDEBUG", "-D_LIBUNWIND_IS_NATIVE_ONLY", "-D_LIBUNWIND_HIDE_SYMBOLS", "-D_GNU_SOURCE"]);
            compile.arg("-D__errno_location=__errno");
            compile.args(if is_cpp { &["-nostdinc++", "-fno-exceptions", "-fno-rtti"][..] } else { &["-fexceptions"] });
            compile.arg("-I").arg(unwinder.join("include")).arg(unwinder.join("src").join(source));
            process::run(compile.arg("-o").arg(format!("{source}.o")))?;
        }
        process::run(zig("ar").args(["rcs", "libunwind.a"]).args(UNWINDER_SOURCES.map(|source| format!("{source}.o"))))
    })
}

fn definition(symbol: &str) -> String {
    let (section, name, kind) = match symbol.strip_suffix('*') {
        Some(variable) => (".data", variable, "object"),
        None => (".text", symbol, "function"),
    };
    format!("{section}\n.globl {name}\n.type {name}, %{kind}\n{name}: .quad 0\n")
}
