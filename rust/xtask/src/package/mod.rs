//! `cargo xtask package`: the zip that users install.

pub mod addon;
mod android;
mod conda;
pub mod cross;
mod emscripten;
pub mod inspect;
mod notices;

use crate::build::{self, Profile};
use crate::platform::Platform;
use crate::{Arguments, Result, archive, files};
use cross::Cross;
use std::path::PathBuf;

/// For each architecture in a library.
const MOST_BYTES: usize = 12_000_000;

pub fn zip_path() -> PathBuf {
    files::target().join(concat!("dist/city_generator-", env!("CARGO_PKG_VERSION"), ".zip"))
}

pub fn run(mut arguments: Arguments) -> Result {
    let with_host = arguments.flag("--host");
    let named = std::iter::from_fn(|| arguments.word()).map(|name| Platform::named(&name));
    let named = named.collect::<Result<Vec<_>>>()?;
    arguments.finish()?;

    let mut libraries = Vec::new();
    if with_host {
        libraries.push((Platform::host()?, build::library(Profile::Release)?));
    }
    if !(with_host && named.is_empty()) {
        let cross = Cross::prepare()?;
        for platform in Platform::ALL.into_iter().filter(|platform| named.is_empty() || named.contains(platform)) {
            libraries.push((platform, cross.library(platform)?));
        }
    }
    let mut contents = addon::contents(&libraries, |_| false)?;
    for (platform, _) in libraries {
        let (path, size) = (platform.addon_path(), contents[platform.addon_path()].len());
        println!("{path}: {:.1} MB", size as f64 / 1e6);
        inspect::library(platform, &contents[path])?.iter().for_each(|line| println!("    {line}"));
        let limit = MOST_BYTES * if platform == Platform::MacOs { 2 } else { 1 };
        if size > limit {
            return Err(format!("{path} has {size} bytes, but it may have {limit}").into());
        }
    }
    contents.insert(addon::RECORD.into(), addon::record(&contents).into());
    let contents = contents.into_iter().map(|(path, bytes)| (format!("{}/{path}", files::ADDON), bytes)).collect();
    files::write(&zip_path(), archive::zip(&contents)?)?;
    println!("Wrote {}", zip_path().display());
    Ok(())
}
