//! Somewhere for a real window to open.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub fn desktop_available() -> bool {
    let set = |name| crate::files::variable(name).is_some();
    !cfg!(target_os = "linux") || set("DISPLAY") || set("WAYLAND_DISPLAY")
}

pub enum Display {
    Desktop,
    Virtual { server: Child, number: String },
}

impl Display {
    /// Prefers Xvfb, where the user's pointer cannot disturb a test. A build server's Windows or
    /// macOS desktop has no OpenGL, so it counts as none.
    pub fn open() -> Option<Self> {
        let desktop = desktop_available() && std::env::var_os("CI").is_none();
        Self::start_xvfb().or(desktop.then_some(Self::Desktop))
    }

    fn start_xvfb() -> Option<Self> {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let number = BufReader::new(server.stdout.take()?).lines().next()?.ok()?;
        Some(Self::Virtual { server, number })
    }

    pub fn attach(&self, godot: &mut Command) {
        godot.args(["--audio-driver", "Dummy"]);
        if let Self::Virtual { number, .. } = self {
            godot.env("DISPLAY", format!(":{number}")).args(["--display-driver", "x11"]);
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Self::Virtual { server, .. } = self {
            let _ = server.kill();
            let _ = server.wait();
        }
    }
}
