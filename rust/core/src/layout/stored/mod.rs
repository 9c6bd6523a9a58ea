//! The stored form of a layout, and its hash. `docs/stored-format.md` is the specification.

mod changes;
mod check;
mod envelope;
mod sections;

use crate::error::{Error, Result};
use crate::layout::{Layers, Layout};
use xxhash_rust::xxh3::Xxh3Default;

impl Layers {
    /// Equal hashes mean equal content. Neither the seed nor the compressor has a part in it.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3Default::new();
        sections::write(self, |tag, content| hash_section(&mut hasher, tag, &content));
        format!("{:032x}", hasher.digest128())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = envelope::Writer::new(self.size(), self.seed);
        sections::write(self, |tag, content| writer.add(tag, &content));
        writer.finish()
    }
}

impl Layout {
    /// Reads what [`Layers::to_bytes`] wrote. Whatever it accepts is safe to query and to draw.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_envelope(&envelope::open(bytes)?)
    }

    fn from_envelope(envelope: &envelope::Envelope) -> Result<Self> {
        let layers = sections::read(envelope)?;
        check::layers(&layers)?;
        let overlays = |it: &Layers| (it.planned_classes.clone(), it.diagonals.clone(), it.plazas.clone());
        let (stored, layout) = (overlays(&layers), Self::new(layers));
        if stored != overlays(&layout) || layout.heights.iter().any(|heights| !heights.fits(layout.size())) {
            return Err(damaged("a layer from section 11 onwards does not fit its roads and blocks"));
        }
        Ok(layout)
    }
}

fn hash_section(hasher: &mut Xxh3Default, tag: u8, content: &[u8]) {
    hasher.update(&[tag]);
    hasher.update(&(content.len() as u32).to_le_bytes());
    hasher.update(content);
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches('.');
    Error::new(format!("the stored layout is damaged: {cause}. Restore the file, or generate the layout again."))
}

fn newer(evidence: impl std::fmt::Display) -> Error {
    Error::new(format!("the stored layout comes from a newer release: {evidence}. Update City Generator to read it."))
}
