//! The licences of the crates that are linked into the library.

use crate::files::{self, AtPath};
use crate::{Result, process};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

const INTRODUCTION: &str = "\
Third-party software in City Generator's libraries

The libraries contain the Rust standard library (MIT OR Apache-2.0, https://github.com/rust-lang/rust),
on some systems LLVM's libunwind (Apache-2.0 WITH LLVM-exception, https://llvm.org),
and the crates below, all unmodified. Each crate's source is at the address given.

godot-rust (the godot* crates) is under the Mozilla Public License 2.0, which you can read at
https://mozilla.org/MPL/2.0/. That licence covers godot-rust's own files, not your game. When you
distribute the libraries, pass this file on with them.

";

pub fn text() -> Result<String> {
    let mut tree = process::cargo();
    tree.args(["tree", "--package", "city_generator", "--edges", "normal,no-proc-macro"]);
    let tree = process::output(tree.args(["--prefix", "none", "--no-dedupe", "--format", "{p}|{l}|{r}"]))?;

    let mut text = INTRODUCTION.to_string();
    // Many crates ship the very same text, which is given once.
    let mut licences = BTreeMap::<String, Vec<&str>>::new();
    for line in tree.lines().filter(|line| !line.starts_with("city_generator")).collect::<BTreeSet<_>>() {
        let [package, licence, repository] = line.split('|').collect::<Vec<_>>()[..] else {
            return Err(format!("cannot read this line of `cargo tree`: {line}").into());
        };
        writeln!(text, "{package}: {licence}, {repository}")?;
        for file in licence_files(&source(&package.replace(" v", "-"))?)? {
            licences.entry(files::read(&file)?).or_default().push(package);
        }
    }
    for (licence, packages) in licences {
        write!(text, "\n{}\n{}\n\n{licence}", "=".repeat(80), packages.join(", "))?;
    }
    Ok(text)
}

/// Where cargo has unpacked a crate.
fn source(name_and_version: &str) -> Result<PathBuf> {
    let home = files::variable("CARGO_HOME").or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let registries = home.unwrap_or_default().join("registry/src");
    let mut folders = registries.read_dir().at(&registries)?.flatten().map(|entry| entry.path().join(name_and_version));
    Ok(folders
        .find(|folder| folder.exists())
        .ok_or(format!("{name_and_version} is not in {}", registries.display()))?)
}

fn licence_files(source: &Path) -> Result<Vec<PathBuf>> {
    let is_licence =
        |name: &String| ["LICENSE", "COPYRIGHT", "NOTICE"].iter().any(|s| name.to_uppercase().starts_with(s));
    Ok(files::list(source)?.into_iter().filter(is_licence).map(|name| source.join(name)).collect())
}
