//! The frame round the sections: header, compression and checksum.

use super::{damaged, newer};
use crate::error::{Error, Result};
use crate::grid::{MAX_SIDE, Size};
use miniz_oxide::{deflate, inflate};
use std::borrow::Cow;

const MAGIC: [u8; 4] = *b"CITY";
const VERSION: u16 = 1;
const LENGTH_AT: usize = 6;
const CHECKSUM_BYTES: usize = 4;

/// Above this many bytes a section is compressed for speed rather than size.
const LARGE_SECTION: usize = 4 << 20;

pub struct Writer(Vec<u8>);

impl Writer {
    pub fn new(size: Size, seed: i64) -> Self {
        let [width, height] = [size.width, size.height].map(|side| (side as u16).to_le_bytes());
        Self([&MAGIC[..], &VERSION.to_le_bytes(), &[0; 4], &width, &height, &seed.to_le_bytes()].concat())
    }

    pub fn add(&mut self, tag: u8, content: &[u8]) {
        let packed = deflate::compress_to_vec(content, if content.len() > LARGE_SECTION { 1 } else { 6 });
        self.0.push(tag);
        self.0.extend((content.len() as u32).to_le_bytes());
        self.0.extend((packed.len() as u32).to_le_bytes());
        self.0.extend(packed);
    }

    pub fn finish(self) -> Vec<u8> {
        let Self(mut bytes) = self;
        let length = (bytes.len() + CHECKSUM_BYTES) as u32;
        bytes[LENGTH_AT..][..4].copy_from_slice(&length.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// A stored layout whose frame is sound, and of which nothing has been inflated yet.
pub struct Envelope<'a> {
    pub size: Size,
    pub seed: i64,
    /// In rising order of their tags.
    pub sections: Vec<Section<'a>>,
}

pub struct Section<'a> {
    pub tag: u8,
    /// What it claims to inflate to.
    pub length: usize,
    bytes: &'a [u8],
    is_deflated: bool,
}

impl<'a> Section<'a> {
    pub fn plain(tag: u8, content: &'a [u8]) -> Self {
        Self { tag, length: content.len(), bytes: content, is_deflated: false }
    }

    pub fn content(&self) -> Result<Cow<'a, [u8]>> {
        if !self.is_deflated {
            return Ok(self.bytes.into());
        }
        let content = inflate::decompress_to_vec_with_limit(self.bytes, self.length).ok();
        let whole = content.filter(|content| content.len() == self.length).map(Cow::Owned);
        whole.ok_or_else(|| damaged(format!("section {} does not inflate to its stated length", self.tag)))
    }
}

pub fn open(bytes: &[u8]) -> Result<Envelope<'_>> {
    let mut rest = bytes.strip_prefix(&MAGIC).ok_or_else(|| {
        Error::new("the bytes are not a stored layout, which begins with \"CITY\". Pass what to_bytes() returned.")
    })?;
    let version = u16::from_le_bytes(take(&mut rest)?);
    if version > VERSION {
        return Err(newer(format!("it has format {version}, and this release reads format {VERSION}")));
    }
    if version == 0 {
        return Err(damaged("it claims format 0"));
    }
    let length = u32::from_le_bytes(take(&mut rest)?) as usize;
    if length != bytes.len() {
        let fault = if length > bytes.len() { "is cut short" } else { "has something appended" };
        return Err(damaged(format!("it {fault}, with {} bytes instead of {length}", bytes.len())));
    }
    let (mut rest, checksum) = rest.split_last_chunk::<CHECKSUM_BYTES>().ok_or_else(cut_short)?;
    if crc32fast::hash(&bytes[..length - CHECKSUM_BYTES]) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum does not match"));
    }
    let [width, height] = [take(&mut rest)?, take(&mut rest)?].map(|side| i32::from(u16::from_le_bytes(side)));
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(damaged(format!("it claims {width}×{height} cells, but a side has 1 to {MAX_SIDE}")));
    }
    let seed = i64::from_le_bytes(take(&mut rest)?);
    Ok(Envelope { size: Size::new(width, height), seed, sections: split_sections(rest)? })
}

fn split_sections(mut rest: &[u8]) -> Result<Vec<Section<'_>>> {
    let mut sections: Vec<Section> = Vec::new();
    while !rest.is_empty() {
        let [tag] = take(&mut rest)?;
        if sections.last().is_some_and(|last| last.tag >= tag) {
            return Err(damaged(format!("section {tag} is repeated or out of order")));
        }
        let [length, packed_length] = [take(&mut rest)?, take(&mut rest)?].map(|n| u32::from_le_bytes(n) as usize);
        let bytes = rest.split_off(..packed_length).ok_or_else(cut_short)?;
        sections.push(Section { tag, length, bytes, is_deflated: true });
    }
    Ok(sections)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    *bytes = rest;
    Ok(*first)
}

fn cut_short() -> Error {
    damaged("it is cut short")
}
