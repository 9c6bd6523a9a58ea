//! Traffic against SUMO, and against itself with ten times the cars. The timing is done in `rust/rivals`.

use crate::scratch::Scratch;
use crate::{Result, files, process, python};
use std::process::Command;

pub const NAME: &str = "traffic_against_sumo";
const LEAST_RATIO: f64 = 30.0;
/// Each car has the same work, but the larger town does not fit into the processor's cache.
const MOST_GROWTH: f64 = 55.0;
const PACKAGES: [&str; 1] = ["eclipse-sumo==1.29.0"];

pub fn run() -> Result {
    let (python, scratch) = (python::environment("sumo", &PACKAGES)?.join("python"), Scratch::new("sumo")?);
    let mut lines =
        process::output(process::cargo().args(["run", "--release", "--package", "rivals", "--bin", "traffic"]))?;
    lines += &process::output(Command::new(python).arg(files::root().join("rust/rivals/sumo_rate.py")).arg(&*scratch))?;
    let numbers: Vec<f64> = lines.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let [cars, ours, more_cars, ours_with_more, _, sumo] = numbers[..] else {
        return Err(format!("cannot read the rates:\n{lines}").into());
    };
    let (ratio, growth) = (ours / sumo, 10.0 * ours / ours_with_more);
    println!(
        "        {cars} cars against SUMO: {ratio:.1} x  (at least {LEAST_RATIO})  {ours:.0} against {sumo:.0} moves a second"
    );
    println!("        Ten times the cars: {growth:.1} x the time  (at most {MOST_GROWTH})  measured with {more_cars}");
    if ratio >= LEAST_RATIO && growth <= MOST_GROWTH { Ok(()) } else { Err("traffic is beyond its limit".into()) }
}
