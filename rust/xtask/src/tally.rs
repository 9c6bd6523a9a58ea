//! Counts results and prints the last line of a run.

use crate::Result;
use std::fmt;
use std::time::Duration;

const SLOWEST_SHOWN: usize = 10;

#[derive(Default)]
pub struct Tally {
    /// Whether to show what a passing test printed.
    pub verbose: bool,
    pub passed: usize,
    pub skipped: usize,
    pub failed: Vec<String>,
    pub times: Vec<(Duration, String)>,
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
        // In one piece, since other tests print at the same time.
        println!("FAILED  {name}{}", String::from_iter(details.lines().map(|line| format!("\n        {line}"))));
        self.failed.push(name.into());
    }

    pub fn record(&mut self, name: &str, outcome: Result) {
        match outcome {
            Ok(()) => self.pass(name),
            Err(error) => self.fail(name, &error.to_string()),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.passed += other.passed;
        self.skipped += other.skipped;
        self.failed.extend(other.failed);
        self.times.extend(other.times);
    }

    pub fn print_slowest(&mut self) {
        if self.times.len() > SLOWEST_SHOWN {
            self.times.sort();
            println!("\nThe slowest engine tests:");
            for (time, name) in self.times.iter().rev().take(SLOWEST_SHOWN) {
                println!("{:5.1} s {name}", time.as_secs_f32());
            }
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
