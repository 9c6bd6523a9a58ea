//! Judges one test by the lines that Godot logged while it ran.

use crate::tally::Tally;

const MOST_LINES_SHOWN: usize = 60;

/// Splits a line from `tests/harness/protocol.gd` into its event and its text.
pub fn event(line: &str) -> Option<(&str, &str)> {
    let line = line.strip_prefix("@@")?;
    Some(line.split_once(' ').unwrap_or((line, "")))
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Level {
    Error,
    Warning,
}

pub fn is_message(line: &str) -> bool {
    level(line).is_some()
}

fn level(line: &str) -> Option<Level> {
    match line.split_once(':')?.0.trim_start_matches("USER ") {
        "ERROR" | "SCRIPT ERROR" | "SHADER ERROR" => Some(Level::Error),
        "WARNING" => Some(Level::Warning),
        _ => None,
    }
}

/// What the engine says of this machine's graphics as it starts. The editor probes for Vulkan even
/// when it draws with OpenGL.
fn is_driver_noise(level: Level, line: &str) -> bool {
    match level {
        Level::Warning => !line.contains("leak") && !line.contains("res://"),
        Level::Error => line.contains("VK_KHR") || line.contains("Condition \"err != OK\""),
    }
}

#[derive(Default)]
pub struct Verdict {
    outside_tests: bool,
    expected: Vec<(Level, String)>,
    /// The soak's latest call, which the addon's classes may refuse in their own words.
    attempt: Option<String>,
    /// Set while the lines of an expected message, and of its backtrace, go by.
    inside_expected: bool,
    failed: bool,
    skipped: Option<String>,
    shown: Vec<String>,
}

impl Verdict {
    /// For what is logged while the engine starts and quits, leaks above all.
    pub fn outside_tests() -> Self {
        Self { outside_tests: true, ..Self::default() }
    }

    pub fn read(&mut self, line: &str) {
        match (event(line), level(line)) {
            (Some(("expect_error", text)), _) => self.expected.push((Level::Error, text.into())),
            (Some(("expect_warning", text)), _) => self.expected.push((Level::Warning, text.into())),
            (Some(("attempt", call)), _) => self.attempt = Some(call.into()),
            (Some(("skip", reason)), _) => self.skipped = Some(reason.into()),
            (Some((_, text)), _) => self.fail(text.replace("\\n", "\n")),
            (None, Some(level)) => self.read_message(level, line),
            (None, None) if self.inside_expected && line.starts_with([' ', '\t']) => {}
            (None, None) => self.shown.push(line.into()),
        }
    }

    fn read_message(&mut self, level: Level, line: &str) {
        let announced = |(kind, text): &(Level, String)| *kind == level && line.contains(text);
        if let Some(index) = self.expected.iter().position(announced) {
            self.expected.remove(index);
            self.inside_expected = true;
            return;
        }
        let is_refusal = line.split_once(": ").is_some_and(|(_, message)| message.starts_with("City"));
        self.inside_expected =
            (self.attempt.is_some() && is_refusal) || (self.outside_tests && is_driver_noise(level, line));
        if !self.inside_expected {
            self.fail(format!("unexpected {line}"));
        }
    }

    pub fn fail(&mut self, reason: String) {
        self.failed = true;
        self.shown.push(reason);
        self.shown.extend(self.attempt.iter().map(|call| format!("   during {call}")));
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn record(mut self, name: &str, checked_something: bool, tally: &mut Tally) {
        for (level, text) in std::mem::take(&mut self.expected) {
            self.fail(format!("missing {level:?} that contains \"{text}\""));
        }
        if !checked_something && !self.failed && self.skipped.is_none() {
            self.fail("the test checks nothing".into());
        }
        if self.shown.len() > MOST_LINES_SHOWN {
            let middle = MOST_LINES_SHOWN - 10..self.shown.len() - 10;
            let gap = format!("... {} more lines", middle.len());
            self.shown.splice(middle, [gap]);
        }
        if self.failed {
            return tally.fail(name, &self.shown.join("\n"));
        }
        match self.skipped {
            Some(reason) => tally.skip(name, &reason),
            None => tally.pass(name),
        }
        if tally.verbose {
            self.shown.iter().for_each(|line| println!("        {line}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(mut verdict: Verdict, log: &[&str], checked_something: bool) -> bool {
        let mut tally = Tally::default();
        log.iter().for_each(|line| verdict.read(line));
        verdict.record("an example", checked_something, &mut tally);
        tally.failed.is_empty()
    }

    #[test]
    fn each_message_must_be_announced_once_and_come_once() {
        let passes = |log: &[&str]| passes(Verdict::default(), log, true);
        let (announcement, error) = ("@@expect_error too wide", "ERROR: it is too wide");
        assert!(passes(&[announcement, error, "   at: generate"]));
        assert!(passes(&[announcement, error, announcement, error]));
        assert!(passes(&["@@expect_warning gap", "USER WARNING: a gap"]));
        assert!(!passes(&[announcement]));
        assert!(!passes(&[error, announcement]));
        assert!(!passes(&[announcement, error, error]));
        assert!(!passes(&[announcement, "WARNING: it is too wide"]));
        assert!(!passes(&["SCRIPT ERROR: Invalid call."]));
        assert!(passes(&["@@attempt generate()", "ERROR: CityGenerator: too wide"]));
        assert!(!passes(&["@@attempt generate()", "ERROR: [panic src/lib.rs:1] CityGenerator::generate"]));
        assert!(!passes(&["@@fail got 1, expected 2"]));
    }

    #[test]
    fn a_test_must_check_something_or_skip() {
        assert!(!passes(Verdict::default(), &[], false));
        assert!(passes(Verdict::default(), &["@@skip no data"], false));
    }

    #[test]
    fn leaks_fail_but_driver_warnings_do_not() {
        assert!(passes(Verdict::outside_tests(), &["WARNING: Could not set V-Sync mode"], true));
        assert!(!passes(Verdict::outside_tests(), &["WARNING: ObjectDB instances leaked at exit"], true));
    }
}
