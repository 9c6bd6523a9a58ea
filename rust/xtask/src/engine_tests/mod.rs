//! Runs GDScript tests in Godot.
//!
//! After a script error or a panic Godot exits with 0 or hangs, so the verdict comes from its log.

mod verdict;

use crate::godot::display::Display;
use crate::process::{Heard, Watched};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Result, files};
use std::process::Command;
use std::time::{Duration, Instant};
pub use verdict::is_message;
use verdict::{Verdict, event};

const TIME_LIMIT: Duration = Duration::from_secs(300);
/// A script error can leave an `await` waiting for ever, and the test has failed by then.
const TIME_LIMIT_AFTER_SCRIPT_ERROR: Duration = Duration::from_secs(10);

/// Functions of one script, which share a process.
pub struct Suite {
    /// Relative to the project.
    pub script: String,
    pub functions: Vec<String>,
}

impl Suite {
    pub fn single(script: &str, function: &str) -> Self {
        Self { script: script.into(), functions: vec![function.into()] }
    }

    /// The `PREFIX*` functions of the `PREFIX*.gd` files, where either name contains the filter.
    pub fn discover(test_project: &TestProject, folder: &str, prefix: &str, filter: &str) -> Result<Vec<Self>> {
        let mut suites = Vec::new();
        for file in files::list(&test_project.folder.join(folder))? {
            if !(file.starts_with(prefix) && file.ends_with(".gd")) {
                continue;
            }
            let script = format!("{folder}/{file}");
            let functions: Vec<String> = files::read(&test_project.folder.join(&script))?
                .lines()
                .filter_map(|line| Some(line.strip_prefix("func ")?.split_once('(')?.0))
                .filter(|name| name.starts_with(prefix))
                .filter(|name| format!("{file}:{name}").contains(filter))
                .map(String::from)
                .collect();
            if !functions.is_empty() {
                suites.push(Self { script, functions });
            }
        }
        Ok(suites)
    }

    fn uses_physics(&self) -> bool {
        self.script.ends_with("_physics.gd")
    }

    fn file(&self) -> &str {
        self.script.rsplit('/').next().unwrap_or_default()
    }
}

pub fn run(test_project: &TestProject, suite: &Suite, tally: &mut Tally) -> Result {
    run_as(test_project, suite, suite.file(), tally)?;
    // Jolt is part of the engine since 4.4.
    if !suite.uses_physics() || test_project.godot.version < (4, 4) {
        return Ok(());
    }
    let settings = test_project.folder.join("override.cfg");
    let before = if settings.exists() { files::read(&settings)? } else { String::new() };
    files::write(&settings, format!("{before}\n[physics]\n3d/physics_engine=\"Jolt Physics\"\n"))?;
    let outcome = run_as(test_project, suite, &format!("{} (Jolt)", suite.file()), tally);
    files::write(&settings, before).and(outcome)
}

fn run_as(test_project: &TestProject, suite: &Suite, name: &str, tally: &mut Tally) -> Result {
    let in_editor = suite.script.ends_with("_editor.gd");
    let in_window = in_editor || suite.script.ends_with("_window.gd");
    let display = in_window.then(Display::open).flatten();
    if in_window && display.is_none() {
        for function in &suite.functions {
            tally.skip(&format!("{}:{function}", suite.file()), "needs a display or Xvfb");
        }
        return Ok(());
    }

    // A crash or a hang costs one test: the rest go on in a new process.
    let mut remaining = suite.functions.as_slice();
    while !remaining.is_empty() {
        let mut godot = test_project.godot.isolated(&test_project.folder);
        match &display {
            Some(display) => display.attach(&mut godot),
            None => _ = godot.arg("--headless"),
        }
        godot.envs(suite.script.ends_with("_nothreads.gd").then_some(("CITY_GENERATOR_NO_THREADS", "1")));
        godot.args(suite.uses_physics().then_some(["--fixed-fps", "60"]).into_iter().flatten());
        godot.args(in_editor.then_some("--editor"));
        godot.args(["res://tests/harness/launcher.tscn", "--"]);
        godot.arg(format!("res://{}", suite.script)).args(remaining);
        match watch(godot, name, tally)? {
            0 => break,
            begun => remaining = remaining.get(begun..).unwrap_or_default(),
        }
    }
    Ok(())
}

/// Follows one process to its end and returns how many tests it began.
fn watch(godot: Command, file: &str, tally: &mut Tally) -> Result<usize> {
    let mut godot = Watched::start(godot)?;
    let mut outside = Verdict::outside_tests();
    let mut current: Option<(String, Verdict)> = None;
    let (mut begun, mut done) = (0, false);
    let mut deadline = Instant::now() + TIME_LIMIT;
    let trouble = loop {
        let line = match godot.listen(deadline.saturating_duration_since(Instant::now()))? {
            Heard::Line(line) if Instant::now() < deadline => line,
            Heard::Line(_) | Heard::Silence => break Some("timed out".into()),
            Heard::Exit(status) if status.success() && done && begun > 0 => break None,
            Heard::Exit(status) => break Some(format!("Godot ended early or badly ({status})")),
        };
        if line.starts_with("SCRIPT ERROR") {
            deadline = deadline.min(Instant::now() + TIME_LIMIT_AFTER_SCRIPT_ERROR);
        }
        if let Some(("begin" | "end" | "attempt" | "note", _)) = event(&line) {
            deadline = Instant::now() + TIME_LIMIT;
        }
        match event(&line) {
            Some(("begin", function)) => {
                begun += 1;
                current = Some((format!("{file}:{function}"), Verdict::default()));
            }
            Some(("end", checks)) => {
                if let Some((name, verdict)) = current.take() {
                    verdict.record(&name, checks != "0", tally);
                }
            }
            Some(("note", text)) => println!("        {text}"),
            Some(("done", _)) => done = true,
            _ => current.as_mut().map_or(&mut outside, |(_, verdict)| verdict).read(&line),
        }
    };
    if let Some(trouble) = trouble {
        current.as_mut().map_or(&mut outside, |(_, verdict)| verdict).fail(trouble);
    }
    if let Some((name, verdict)) = current {
        verdict.record(&name, true, tally);
    }
    if outside.has_failed() {
        outside.record(file, true, tally);
    }
    Ok(begun)
}
