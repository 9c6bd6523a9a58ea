//! Showing a whole town, against the library of the first release, which drew it without patches.

use crate::godot::Godot;
use crate::prove::{checkout_url, outside_cargo};
use crate::{Result, files, process};
use std::path::Path;
use std::process::Command;

pub const NAME: &str = "whole_town_against_the_first_release";
const COMMIT: &str = "79729f4";
const SCRIPT: &str = "tests/bench/show_town.gd";
const TARGET: f64 = 1.25;
const TURNS: usize = 3;

/// `project` holds today's library. Needs the repository's history.
pub fn run(godot: &Godot, project: &Path) -> Result {
    let released = files::cached(&files::cache().join(COMMIT), |folder| {
        process::run(Command::new("git").args(["clone", "--quiet", &checkout_url()]).arg(folder))?;
        process::run(Command::new("git").current_dir(folder).args(["checkout", "--quiet", COMMIT]))?;
        process::run(outside_cargo(folder).args(["xtask", "build", "--release"]))
    })?;
    let mut best = [[f64::INFINITY; 2]; 2];
    for _ in 0..TURNS {
        for (best, project) in best.iter_mut().zip([project, &released.join("godot_project")]) {
            best.iter_mut().zip(milliseconds(godot, project)?).for_each(|(best, ms)| *best = best.min(ms));
        }
    }
    let ratios = [0, 1].map(|space| {
        let (now, then) = (best[0][space], best[1][space]);
        let row = format!("A whole 256×256 town in {}D against the first release", space + 2);
        println!("        {row}: {:.2} × the time  (at most {TARGET})  {now:.0} ms against {then:.0} ms", now / then);
        now / then
    });
    if ratios.iter().all(|&ratio| ratio <= TARGET) { Ok(()) } else { Err("a whole town misses its target".into()) }
}

/// In 2D and in 3D.
fn milliseconds(godot: &Godot, project: &Path) -> Result<[f64; 2]> {
    let mut command = godot.isolated(project);
    command.args(["--headless", "--script"]).arg(files::root().join(SCRIPT));
    let log = process::log(command)?;
    let times: Vec<f64> = log.lines().filter_map(|line| line.split_once('\t')?.1.parse().ok()).collect();
    Ok(times.try_into().map_err(|_| format!("cannot read the timings:\n{log}"))?)
}
