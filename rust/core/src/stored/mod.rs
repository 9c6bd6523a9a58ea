//! The stored form of a layout, and its hash. `docs/stored-format.md` is the specification.

mod changes;
mod check;
mod envelope;
mod sections;

use crate::error::{Error, Result};
use crate::layout::{ExtraLayers, Layers, Layout};
use xxhash_rust::xxh3::Xxh3Default;

impl Layers {
    /// The hash of a layout that has these layers and no [`ExtraLayers`].
    pub fn hash(&self) -> String {
        hash(self, &ExtraLayers::default())
    }

    /// The stored form of a layout that has these layers and no [`ExtraLayers`].
    pub fn to_bytes(&self) -> Vec<u8> {
        to_bytes(self, &ExtraLayers::default())
    }
}

impl Layout {
    /// Equal hashes mean equal content. Neither the seed nor the compressor has a part in it.
    pub fn hash(&self) -> String {
        hash(self, self.extra())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        to_bytes(self, self.extra())
    }

    /// Reads what [`Self::to_bytes`] wrote. Whatever it accepts is safe to query and to draw.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let envelope = envelope::open(bytes)?;
        let (layers, extra) = (sections::read(&envelope)?, sections::read_extra(&envelope)?);
        check::layers(&layers)?;
        check::extra(&extra, &layers)?;
        Ok(Self::with_extra(layers, extra))
    }
}

fn hash(layers: &Layers, extra: &ExtraLayers) -> String {
    let mut hasher = Xxh3Default::new();
    sections::write(layers, extra, |tag, content| hash_section(&mut hasher, tag, content));
    format!("{:032x}", hasher.digest128())
}

fn hash_section(hasher: &mut Xxh3Default, tag: u8, content: &[u8]) {
    hasher.update(&[tag]);
    hasher.update(&(content.len() as u32).to_le_bytes());
    hasher.update(content);
}

fn to_bytes(layers: &Layers, extra: &ExtraLayers) -> Vec<u8> {
    let mut writer = envelope::Writer::new(layers.size(), layers.seed);
    sections::write(layers, extra, |tag, content| writer.add(tag, content));
    writer.finish()
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches('.');
    Error::new(format!("the stored layout is damaged: {cause}. Restore the file, or generate the layout again."))
}

fn newer(evidence: impl std::fmt::Display) -> Error {
    Error::new(format!("the stored layout comes from a newer release: {evidence}. Update City Generator to read it."))
}
