//! Counts results and prints the last line of a run.

use crate::Result;
use std::fmt;

#[derive(Default)]
pub struct Tally {
    /// Whether to show what a passing test printed.
    pub verbose: bool,
    pub passed: usize,
    pub skipped: usize,
    pub failed: Vec<String>,
}

/// The error of a run that has printed its failures already.
#[derive(Debug)]
pub struct Failed;

impl fmt::Display for Failed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a check failed")
    }
}

impl std::error::Error for Failed {}

impl Tally {
    pub fn pass(&mut self, name: &str) {
        println!("ok      {name}");
        self.passed += 1;
    }

    pub fn skip(&mut self, name: &str, reason: &str) {
        println!("skipped {name}: {reason}");
        self.skipped += 1;
    }

    pub fn fail(&mut self, name: &str, details: &str) {
        println!("FAILED  {name}");
        details.lines().for_each(|line| println!("        {line}"));
        self.failed.push(name.into());
    }

    pub fn record(&mut self, name: &str, outcome: Result) {
        match outcome {
            Ok(()) => self.pass(name),
            Err(error) => self.fail(name, &error.to_string()),
        }
    }

    pub fn finish(self) -> Result {
        if self.passed + self.skipped + self.failed.len() == 0 {
            return Err("nothing matches the filter".into());
        }
        println!();
        self.failed.iter().for_each(|name| println!("FAILED  {name}"));
        if self.skipped > 0 {
            println!("{} skipped", self.skipped);
        }
        println!("{} passed, {} failed", self.passed, self.failed.len());
        if self.failed.is_empty() { Ok(()) } else { Err(Failed.into()) }
    }
}
