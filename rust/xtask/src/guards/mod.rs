//! `cargo xtask guard`: the checks that only read the source, and so take a moment.

pub mod core_api;
mod crate_source;
mod imports;
mod pins;
mod signatures;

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
    tally.record("the core keeps its released items", core_api::check());
    tally.record("imports run one way in rust/godot", imports::check_godot());
    tally.record("imports have no circle in rust/scene", imports::check_scene());
}

/// Fails with the advice and a line for each fault, if there is one.
fn verdict(advice: &str, faults: Vec<String>) -> Result {
    if faults.is_empty() { Ok(()) } else { Err(format!("{advice}\n{}", faults.join("\n")).into()) }
}
