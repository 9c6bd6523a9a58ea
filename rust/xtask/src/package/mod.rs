//! `cargo xtask package`: the zip that users install.

pub mod addon;
pub mod cross;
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
    let host_only = arguments.flag("--host");
    arguments.finish()?;

    let libraries = if host_only {
        vec![(Platform::host()?, build::library(Profile::Release)?)]
    } else {
        let cross = Cross::prepare()?;
        Platform::ALL.into_iter().map(|platform| Ok((platform, cross.library(platform)?))).collect::<Result<_>>()?
    };
    let mut contents = addon::contents(&libraries, |_| false)?;
    for (platform, _) in libraries {
        let (path, size) = (platform.addon_path(), contents[platform.addon_path()].len());
        println!("{path}: {:.1} MB", size as f64 / 1e6);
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
