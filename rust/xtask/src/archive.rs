//! Zip files and checksums.

use crate::Result;
use crate::files::AtPath;
use sha2::{Digest, Sha512};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;

/// The bytes of files, by relative path.
pub type Contents = BTreeMap<String, Vec<u8>>;

pub fn zip(contents: &Contents) -> Result<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in contents {
        writer.start_file(path, SimpleFileOptions::default())?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

pub fn extract(zip: &Path, folder: &Path) -> Result {
    Ok(zip::ZipArchive::new(std::fs::File::open(zip).at(zip)?)?.extract(folder)?)
}

pub fn sha512(bytes: &[u8]) -> String {
    format!("{:x}", Sha512::digest(bytes))
}
