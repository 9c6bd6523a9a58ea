//! `cargo xtask guard`: the checks that only read the source, and so take a moment.

mod imports;
mod pins;

use crate::tally::Tally;
use crate::{Arguments, Result};

pub fn run(arguments: Arguments) -> Result {
    arguments.finish()?;
    let mut tally = Tally::default();
    record(&mut tally);
    tally.finish()
}

pub fn record(tally: &mut Tally) {
    tally.record("what shapes a map is pinned", pins::check());
    tally.record("imports run one way", imports::check());
}

/// Fails with the advice and a line for each fault, if there is one.
fn verdict(advice: &str, faults: Vec<String>) -> Result {
    if faults.is_empty() { Ok(()) } else { Err(format!("{advice}\n{}", faults.join("\n")).into()) }
}
