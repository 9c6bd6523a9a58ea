//! `cargo xtask package`: the zip that users install.

pub mod addon;
pub mod cross;
mod notices;

use crate::build::{self, Profile};
use crate::platform::Platform;
use crate::{Arguments, Result, archive, files};
use cross::Cross;
use std::path::PathBuf;

const LARGEST_LIBRARY: usize = 8_000_000;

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
        if size > LARGEST_LIBRARY {
            return Err(format!("{path} has {size} bytes, but it may have {LARGEST_LIBRARY}").into());
        }
    }
    contents.insert(addon::RECORD.into(), addon::record(&contents).into());
    let contents = contents.into_iter().map(|(path, bytes)| (format!("{}/{path}", files::ADDON), bytes)).collect();
    files::write(&zip_path(), archive::zip(&contents)?)?;
    println!("Wrote {}", zip_path().display());
    Ok(())
}
