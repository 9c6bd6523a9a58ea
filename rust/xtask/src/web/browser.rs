//! Plays a page in Chromium without a window, and reads its console.

use crate::process::{self, Heard, Watched};
use crate::scratch::Scratch;
use crate::{Result, files};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

pub const MISSING: &str = "needs Chromium or Chrome, on PATH or named by CHROMIUM";
/// Without a graphics card, the tour of the demo is slow.
const TIME_LIMIT: Duration = Duration::from_secs(1800);
const OPTIONS: [&str; 11] = [
    "--headless",
    "--window-size=480,360",
    "--enable-logging=stderr",
    // WebGL on a machine without a graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    // The rest keep the browser from calling its maker.
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub fn find() -> Option<PathBuf> {
    let on_path = ["chromium", "chromium-browser", "google-chrome"].into_iter().find(|name| process::exists(name));
    files::variable("CHROMIUM").or(on_path.map(PathBuf::from))
}

/// Returns what the page logs, up to the first line that `is_last` accepts.
pub fn console(browser: PathBuf, url: &str, is_last: impl Fn(&str) -> bool) -> Result<String> {
    let profile = Scratch::new("browser")?;
    let mut command = Command::new(browser);
    command.args(OPTIONS).arg(format!("--user-data-dir={}", profile.display()));
    // Chromium does not start as root with its sandbox.
    let is_root = process::output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0");
    command.args(is_root.then_some("--no-sandbox")).arg(url);

    let (mut running, mut log, deadline) = (Watched::start(command)?, String::new(), Instant::now() + TIME_LIMIT);
    loop {
        match running.listen(deadline.saturating_duration_since(Instant::now()))? {
            Heard::Line(line) => {
                let Some(message) = console_message(&line) else { continue };
                log += &format!("{message}\n");
                if is_last(message) {
                    return Ok(log);
                }
            }
            Heard::Exit(status) => return Err(format!("{log}the browser ended early ({status})").into()),
            Heard::Silence => return Err(format!("{log}the page hangs").into()),
        }
    }
}

/// Of a message with several lines, the first.
fn console_message(line: &str) -> Option<&str> {
    let (_, message) = line.split_once("] \"").filter(|(origin, _)| origin.contains(":CONSOLE"))?;
    Some(message.rsplit_once("\", source: ").map_or(message, |(message, _)| message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_console_is_read() {
        let line = r#"[7:7:1227/1400.1:INFO:CONSOLE:452] "tiles: "9"", source: http://127.0.0.1/index.js (452)"#;
        assert_eq!(console_message(line), Some(r#"tiles: "9""#));
        assert_eq!(console_message(r#"[7:7:1227/1400.1:INFO:CONSOLE(1)] "Uncaught Error"#), Some("Uncaught Error"));
        assert_eq!(console_message(r#"[7:7:1227/1400.1:ERROR:bus.cc:408] "no bus""#), None);
    }
}
