//! The platforms that the addon's manifest knows.

use crate::Result;
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    LinuxX86,
    LinuxArm,
    Windows,
    MacOs,
    AndroidArm,
    AndroidX86,
    Web,
    WebThreads,
}

impl Platform {
    pub const ALL: [Self; 8] = [
        Self::LinuxX86,
        Self::LinuxArm,
        Self::Windows,
        Self::MacOs,
        Self::AndroidArm,
        Self::AndroidX86,
        Self::Web,
        Self::WebThreads,
    ];

    pub fn host() -> Result<Self> {
        match (OS, ARCH) {
            ("linux", "x86_64") => Ok(Self::LinuxX86),
            ("linux", "aarch64") => Ok(Self::LinuxArm),
            ("windows", "x86_64") => Ok(Self::Windows),
            ("macos", _) => Ok(Self::MacOs),
            _ => Err(format!("the addon's manifest has no entry for {OS} on {ARCH}").into()),
        }
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::LinuxX86 => "linux-x86_64",
            Self::LinuxArm => "linux-arm64",
            Self::Windows => "windows",
            Self::MacOs => "macos",
            Self::AndroidArm => "android-arm64",
            Self::AndroidX86 => "android-x86_64",
            Self::Web => "web",
            Self::WebThreads => "web-threads",
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|platform| platform.name() == name);
        Ok(known
            .ok_or(format!("there is no platform `{name}`. There are: {}.", Self::ALL.map(Self::name).join(", ")))?)
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::LinuxX86 => "x86_64-unknown-linux-gnu",
            Self::LinuxArm => "aarch64-unknown-linux-gnu",
            Self::Windows => "x86_64-pc-windows-gnu",
            Self::MacOs => "universal2-apple-darwin",
            Self::AndroidArm => "aarch64-linux-android",
            Self::AndroidX86 => "x86_64-linux-android",
            Self::Web | Self::WebThreads => "wasm32-unknown-emscripten",
        }
    }

    /// The name that cargo gives the library.
    pub fn built_name(self) -> &'static str {
        match self {
            Self::LinuxX86 | Self::LinuxArm | Self::AndroidArm | Self::AndroidX86 => "libcity_generator.so",
            Self::Windows => "city_generator.dll",
            Self::MacOs => "libcity_generator.dylib",
            Self::Web | Self::WebThreads => "city_generator.wasm",
        }
    }

    /// The library's name in the addon, and beside an exported game.
    pub fn file_name(self) -> &'static str {
        self.addon_path().trim_start_matches("bin/")
    }

    /// The library's path inside the addon, as the manifest has it.
    pub fn addon_path(self) -> &'static str {
        match self {
            Self::LinuxX86 => "bin/libcity_generator.linux.x86_64.so",
            Self::LinuxArm => "bin/libcity_generator.linux.arm64.so",
            Self::Windows => "bin/city_generator.windows.x86_64.dll",
            Self::MacOs => "bin/libcity_generator.macos.dylib",
            Self::AndroidArm => "bin/libcity_generator.android.arm64.so",
            Self::AndroidX86 => "bin/libcity_generator.android.x86_64.so",
            Self::Web => "bin/city_generator.web.nothreads.wasm",
            Self::WebThreads => "bin/city_generator.web.threads.wasm",
        }
    }
}
