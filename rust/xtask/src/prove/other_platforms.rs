//! The core's golden hashes on arm64 under qemu and on Windows under Wine.

use super::Skipped;
use crate::package::cross::Cross;
use crate::platform::Platform;
use crate::{Result, files, process};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const ARM_LIBRARIES: &str = "/usr/aarch64-linux-gnu";

pub fn arm64() -> Result<Skipped> {
    if !process::exists("qemu-aarch64") || !Path::new(ARM_LIBRARIES).exists() {
        return Ok(Some("needs Debian's qemu-user and libc6-arm64-cross"));
    }
    golden_hashes(&Cross::prepare()?, Platform::LinuxArm, "qemu-aarch64", |cargo| {
        cargo.env("QEMU_LD_PREFIX", ARM_LIBRARIES);
    })
}

pub fn windows() -> Result<Skipped> {
    if !process::exists("wine") {
        return Ok(Some("needs Wine"));
    }
    let variables = wine_variables()?;
    golden_hashes(&Cross::prepare()?, Platform::Windows, "wine", |cargo| _ = cargo.envs(variables.clone()))
}

/// A library of Windows that Rust needs and Wine 8 lacks.
pub fn missing_windows_library() -> Result<PathBuf> {
    const NAME: &str = "bcryptprimitives.dll";
    let folder = files::cached(&files::cache().join("wine"), |folder| {
        std::fs::create_dir(folder)?;
        let cross = Cross::prepare()?;
        let mut compile = cross.tool("python");
        compile.args(["-m", "ziglang", "cc", "-target", "x86_64-windows-gnu", "-shared", "-ladvapi32", "-o"]);
        process::run(compile.arg(folder.join(NAME)).arg("tests/install/bcryptprimitives.c"))
    })?;
    Ok(folder.join(NAME))
}

/// Gives Wine a home in the cache, and the library that it lacks.
pub fn wine_variables() -> Result<[(&'static str, OsString); 3]> {
    let wine = missing_windows_library()?.with_file_name("");
    Ok([("WINEPREFIX", wine.join("prefix").into()), ("WINEPATH", wine.into()), ("WINEDEBUG", "-all".into())])
}

fn golden_hashes(cross: &Cross, platform: Platform, runner: &str, set_up: impl Fn(&mut Command)) -> Result<Skipped> {
    let mut cargo = cross.cargo("test", platform)?;
    cargo.env(format!("CARGO_TARGET_{}_RUNNER", platform.triple().to_uppercase().replace('-', "_")), runner);
    set_up(cargo.args(["--package", "city_generator_core", "--tests", "golden"]));
    let output = process::spawn(cargo.stdout(std::process::Stdio::piped()))?.wait_with_output()?;
    let log = String::from_utf8_lossy(&output.stdout);
    let passed: Vec<_> = log.lines().filter(|line| line.trim_end().ends_with("... ok")).collect();
    if !output.status.success() || passed.is_empty() {
        return Err(format!("{log}the golden tests failed, or none ran").into());
    }
    passed.iter().for_each(|line| println!("{line}"));
    Ok(None)
}
