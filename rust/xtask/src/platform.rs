//! The platforms that the addon's manifest knows.

use crate::Result;
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    LinuxX86,
    LinuxArm,
    Windows,
    MacOs,
}

impl Platform {
    pub const ALL: [Self; 4] = [Self::LinuxX86, Self::LinuxArm, Self::Windows, Self::MacOs];

    pub fn host() -> Result<Self> {
        match (OS, ARCH) {
            ("linux", "x86_64") => Ok(Self::LinuxX86),
            ("linux", "aarch64") => Ok(Self::LinuxArm),
            ("windows", "x86_64") => Ok(Self::Windows),
            ("macos", _) => Ok(Self::MacOs),
            _ => Err(format!("the addon's manifest has no entry for {OS} on {ARCH}").into()),
        }
    }

    /// The name that cargo gives the library.
    pub fn built_name(self) -> &'static str {
        match self {
            Self::LinuxX86 | Self::LinuxArm => "libcity_generator.so",
            Self::Windows => "city_generator.dll",
            Self::MacOs => "libcity_generator.dylib",
        }
    }

    /// The library's path inside the addon, as the manifest has it.
    pub fn addon_path(self) -> &'static str {
        match self {
            Self::LinuxX86 => "bin/libcity_generator.linux.x86_64.so",
            Self::LinuxArm => "bin/libcity_generator.linux.arm64.so",
            Self::Windows => "bin/city_generator.windows.x86_64.dll",
            Self::MacOs => "bin/libcity_generator.macos.dylib",
        }
    }
}
