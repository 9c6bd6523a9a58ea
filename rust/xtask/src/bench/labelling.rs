//! Cluster labelling against OpenCV, cc3d and imageproc. The timing is done in `rust/rivals`.

use crate::scratch::Scratch;
use crate::{Result, files, process, python};
use std::process::Command;

pub const NAME: &str = "labelling_against_rivals";
const LEAST_RATIO: f64 = 0.85;
const PACKAGES: [&str; 2] = ["opencv-python-headless==5.1.0.95", "connected-components-3d==4.1.1"];

struct Timing<'a> {
    name: &'a str,
    ms: f64,
    clusters: &'a str,
}

pub fn run() -> Result {
    let python = python::environment("rivals", &PACKAGES)?.join("python");
    let scratch = Scratch::new("labelling")?;
    let grid = scratch.join("grid");
    let mut lines = process::output(
        process::cargo().args(["run", "--release", "--package", "rivals", "--bin", "labelling"]).arg(&grid),
    )?;
    lines += &process::output(Command::new(python).arg(files::root().join("rust/rivals/label.py")).arg(&grid))?;

    let timings = lines.lines().map(parse).collect::<Option<Vec<_>>>().unwrap_or_default();
    let (ours, rivals) = timings.split_first().ok_or_else(|| format!("cannot read the timings:\n{lines}"))?;
    if rivals.iter().any(|rival| rival.clusters != ours.clusters) {
        return Err(format!("the libraries disagree on the number of clusters:\n{lines}").into());
    }
    let ratio = rivals.iter().map(|rival| rival.ms).fold(f64::INFINITY, f64::min) / ours.ms;
    let detail: Vec<_> = timings.iter().map(|timing| format!("{} {:.2} ms", timing.name, timing.ms)).collect();
    println!(
        "        Labelling against the fastest rival: {ratio:.2} x  (at least {LEAST_RATIO})  {}",
        detail.join(", ")
    );
    if ratio >= LEAST_RATIO { Ok(()) } else { Err("labelling is beyond its limit".into()) }
}

fn parse(line: &str) -> Option<Timing<'_>> {
    let mut fields = line.split('\t');
    Some(Timing { name: fields.next()?, ms: fields.next()?.parse().ok()?, clusters: fields.next()? })
}
