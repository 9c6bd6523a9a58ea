//! Runs GDScript tests in Godot.
//!
//! After a script error or a panic Godot exits with 0 or hangs, so the verdict comes from its log.

mod suite;
mod verdict;

use crate::godot::display::Display;
use crate::process::{Heard, Watched};
use crate::tally::Tally;
use crate::test_project::TestProject;
use crate::{Result, files};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use suite::Mode;
pub use suite::{Suite, Test};
pub use verdict::is_message;
use verdict::{Verdict, event};

const TIME_LIMIT: Duration = Duration::from_secs(300);
/// A script error can leave an `await` waiting for ever, and the test has failed by then.
const TIME_LIMIT_AFTER_SCRIPT_ERROR: Duration = Duration::from_secs(10);

/// One test in a process of its own.
pub fn run_alone(test_project: &TestProject, test: Test, tally: &mut Tally) -> Result {
    Suite::group(vec![test], &test_project.godot).iter().try_for_each(|suite| run(test_project, suite, 0, tally))
}

/// Keeps every core busy. Tests spend much of their time waiting for frames, so there is one more lane than cores.
pub fn run_side_by_side(test_project: &TestProject, tests: Vec<Test>, tally: &mut Tally) -> Result {
    let waiting = Mutex::new(Suite::group(tests, &test_project.godot).into_iter());
    let next = || waiting.lock().ok()?.next();
    let verbose = tally.verbose;
    let run_lane = |lane| {
        let mut tally = Tally { verbose, ..Tally::default() };
        while let Some(suite) = next() {
            if let Err(error) = run(test_project, &suite, lane, &mut tally) {
                tally.fail(&suite.name(), &error.to_string());
            }
        }
        tally
    };
    let lane_count = std::thread::available_parallelism()?.get() + 1;
    std::thread::scope(|scope| {
        let lanes: Vec<_> = (0..lane_count).map(|lane| scope.spawn(move || run_lane(lane))).collect();
        lanes.into_iter().for_each(|lane| tally.add(lane.join().expect("a lane reports its errors in its tally")));
    });
    Ok(())
}

fn run(test_project: &TestProject, suite: &Suite, lane: usize, tally: &mut Tally) -> Result {
    let in_window = matches!(suite.mode, Mode::Editor | Mode::Window);
    let display = in_window.then(Display::open).flatten();
    if in_window && display.is_none() {
        suite.tests.iter().for_each(|test| tally.skip(&test.name(), "needs a display or Xvfb"));
        return Ok(());
    }

    // A crash or a hang costs one test: the rest go on in a new process.
    let mut remaining = suite.tests.as_slice();
    while !remaining.is_empty() {
        // Each lane has a `user://` of its own.
        let home = files::target().join(format!("godot_home_{lane}"));
        let mut godot = test_project.godot.with_home(&test_project.folder, &home);
        match &display {
            Some(display) => display.attach(&mut godot),
            None => _ = godot.arg("--headless"),
        }
        suite.mode.configure(&mut godot);
        godot.args(["res://tests/harness/launcher.tscn", "--"]);
        // The scenes and dialogs that one file leaves open in the editor would disturb the next.
        let together = remaining.iter().take_while(|it| suite.mode != Mode::Editor || it.script == remaining[0].script);
        let together = &remaining[..together.count()];
        godot.args(together.iter().map(|test| format!("{}:{}", test.script, test.function)));
        match watch(godot, suite, together, tally)? {
            0 => break,
            begun => remaining = remaining.get(begun..).unwrap_or_default(),
        }
    }
    Ok(())
}

/// Follows one process to its end and returns how many of `tests` it began.
fn watch(godot: Command, suite: &Suite, tests: &[Test], tally: &mut Tally) -> Result<usize> {
    let mut godot = Watched::start(godot)?;
    let mut outside = Verdict::outside_tests();
    let mut current: Option<(String, Verdict)> = None;
    let (mut begun, mut done, mut began_at) = (0, false, Instant::now());
    let mut deadline = Instant::now() + TIME_LIMIT;
    let trouble = loop {
        let line = match godot.listen(deadline.saturating_duration_since(Instant::now()))? {
            Heard::Line(line) if Instant::now() < deadline => line,
            Heard::Line(_) | Heard::Silence => break Some("timed out".into()),
            Heard::Exit(status) if status.success() && done && begun == tests.len() => break None,
            Heard::Exit(status) => break Some(format!("Godot ended early or badly ({status})")),
        };
        if line.starts_with("SCRIPT ERROR") {
            deadline = deadline.min(Instant::now() + TIME_LIMIT_AFTER_SCRIPT_ERROR);
        }
        if let Some(("begin" | "end" | "attempt" | "note", _)) = event(&line) {
            deadline = Instant::now() + TIME_LIMIT;
        }
        match event(&line) {
            Some(("begin", _)) => {
                current = tests.get(begun).map(|test| (test.name() + suite.mode.remark(), Verdict::default()));
                (begun, began_at) = (begun + 1, Instant::now());
            }
            Some(("end", checks)) => {
                if let Some((name, verdict)) = current.take() {
                    verdict.record(&name, checks != "0", tally);
                    tally.times.push((began_at.elapsed(), name));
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
        outside.record(&suite.name(), true, tally);
    }
    Ok(begun)
}
