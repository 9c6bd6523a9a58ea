//! The difference between two layouts, as the bytes in which their sections differ. It holds results and not calls,
//! so replaying it needs no generator and covers every layer. `docs/stored-format.md` is the specification.

use super::envelope::{Envelope, Section};
use super::sections;
use crate::error::{Error, Result};
use crate::layout::Layout;
use miniz_oxide::{deflate, inflate};
use std::collections::HashMap;
use xxhash_rust::xxh3::Xxh3Default;

const MAGIC: [u8; 4] = *b"CEDT";
const VERSION: u16 = 1;

/// The length of the pieces by which moved content is found again, and of the shortest copy.
const BLOCK: usize = 16;
/// After a copy this long, the two sections are taken to be in step.
const LONG_COPY: usize = 256;

/// Content that an edit has moved is first looked for among so many bytes ahead, and twice as many each time that as
/// many have not been found. So the work follows the size of the edit.
const FIRST_SIGHT: usize = 256;

/// Bytes of its own, then where in the base's section to copy from, and how much.
type Step<'a> = (&'a [u8], u32, u32);

struct Sections(Vec<(u8, Vec<u8>)>);

impl Sections {
    fn of(layout: &Layout) -> Self {
        let mut all = Vec::new();
        sections::write(layout, |tag, content| all.push((tag, content)));
        Self(all)
    }

    fn content(&self, tag: u8) -> &[u8] {
        self.0.iter().find(|section| section.0 == tag).map_or(&[], |section| &section.1)
    }

    /// The layout's hash, as bytes.
    fn digest(&self) -> [u8; 16] {
        let mut hasher = Xxh3Default::new();
        self.0.iter().for_each(|(tag, content)| super::hash_section(&mut hasher, *tag, content));
        hasher.digest128().to_be_bytes()
    }
}

impl Layout {
    /// What [`Self::apply_edit`] needs to turn this layout into `result`, which has its size.
    pub(crate) fn changes_to(&self, result: &Self) -> Vec<u8> {
        let (old, new) = (Sections::of(self), Sections::of(result));
        let listed: Vec<_> = new.0.iter().map(|(tag, content)| (*tag, steps(old.content(*tag), content))).collect();
        let body = deflate::compress_to_vec(&postcard::to_stdvec(&listed).expect("a Vec accepts any bytes"), 6);
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &old.digest(), &new.digest(), &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Replays what `Edit::to_bytes` wrote for a layout with this one's hash. Fails if the bytes are
    /// cut, altered, from a newer release or meant for another layout.
    pub fn apply_edit(&self, bytes: &[u8]) -> Result<Self> {
        let (base_digest, result_digest, body) = open(bytes)?;
        let old = Sections::of(self);
        if old.digest() != *base_digest {
            return Err(Error::new(format!(
                "the edit was made for the layout with the hash {:032x}, but this one has {}. Apply it to that \
                 layout, and apply several edits in the order in which they were made.",
                u128::from_be_bytes(*base_digest),
                self.hash()
            )));
        }
        let new = self.replay(&old, body).filter(|new| new.digest() == *result_digest);
        let new = new.ok_or_else(|| damaged("its changes do not give the layout that it names"))?;
        let sections = new.0.iter().map(|(tag, content)| Section::plain(*tag, content)).collect();
        Self::from_envelope(&Envelope { size: self.size(), seed: self.seed, sections })
            .inspect(|edited| edited.set_wording(self.wording()))
    }

    /// Reads one step at a time, so that memory is bounded by the map's size whatever the bytes claim.
    fn replay(&self, old: &Sections, body: &[u8]) -> Option<Sections> {
        // An unknown section is let through, for the layout's reader to name as coming from a newer release.
        let limit = |tag| sections::byte_limit(tag, self.size()).unwrap_or(self.size().area() * 8 + 1024);
        let mut room: usize = (0..=u8::MAX).filter_map(|tag| sections::byte_limit(tag, self.size())).sum();
        let body = inflate::decompress_to_vec_with_limit(body, room).ok()?;
        let (count, mut rest) = postcard::take_from_bytes::<u32>(&body).ok()?;
        let mut new = Vec::new();
        for _ in 0..u8::try_from(count).ok()? {
            let (tag, steps): (u8, u32);
            ((tag, steps), rest) = postcard::take_from_bytes(rest).ok()?;
            let mut content = Vec::new();
            for _ in 0..steps {
                let (own, from, length): Step;
                ((own, from, length), rest) = postcard::take_from_bytes(rest).ok()?;
                let copied = old.content(tag).get(from as usize..)?.get(..length as usize)?;
                room = room.checked_sub(own.len() + copied.len())?;
                content.extend_from_slice(own);
                content.extend_from_slice(copied);
                (content.len() <= limit(tag)).then_some(())?;
            }
            new.push((tag, content));
        }
        (rest.is_empty() && new.is_sorted_by(|one, next| one.0 < next.0)).then_some(Sections(new))
    }
}

/// The hashes of the base and of the result, and the compressed steps.
fn open(bytes: &[u8]) -> Result<(&[u8; 16], &[u8; 16], &[u8])> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(&MAGIC).ok_or_else(|| {
        Error::new("the bytes are not an edit, which begins with \"CEDT\". Pass what CityEdit.to_bytes() returned.")
    })?;
    let (rest, checksum) = rest.split_last_chunk::<4>().ok_or_else(cut_short)?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum does not match, so it is cut short or altered"));
    }
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = u16::from_le_bytes(*version);
    if version != VERSION {
        return Err(Error::new(format!(
            "the edit has format {version}, and this release reads format {VERSION}. Update City Generator to read it."
        )));
    }
    let (base, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (result, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    Ok((base, result, body))
}

fn damaged(cause: &str) -> Error {
    Error::new(format!("the edit is damaged: {cause}. Restore the file, or send the edit again."))
}

fn common_length(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.as_chunks::<BLOCK>().0.iter().zip(other.as_chunks::<BLOCK>().0);
    let whole = BLOCK * blocks.take_while(|(one, other)| one == other).count();
    whole + one[whole..].iter().zip(&other[whole..]).take_while(|(one, other)| one == other).count()
}

/// Describes `new` by copies from `old`, and bytes of its own between them.
fn steps<'a>(old: &[u8], new: &'a [u8]) -> Vec<Step<'a>> {
    if old == new {
        return vec![(&[], 0, new.len() as u32)];
    }
    let (mut blocks, mut indexed) = (HashMap::<&[u8], usize>::new(), 0);
    let (mut steps, mut done, mut at, mut shift, mut in_step) = (Vec::new(), 0, 0, 0_isize, 0_usize);
    while at + BLOCK <= new.len() {
        let here = in_step.saturating_add_signed(shift) / BLOCK * BLOCK;
        let sight = (here + (FIRST_SIGHT + 2 * (at - in_step)).next_power_of_two()).min(old.len() / BLOCK * BLOCK);
        indexed = here.max(indexed);
        blocks.extend((indexed..sight).step_by(BLOCK).map(|from| (&old[from..][..BLOCK], from)));
        indexed = sight.max(indexed);
        let same = |from: usize| common_length(&old[from.min(old.len())..], &new[at..]);
        let places = [blocks.get(&new[at..at + BLOCK]).copied(), at.checked_add_signed(shift)];
        let Some((length, from)) =
            places.into_iter().flatten().map(|from| (same(from), from)).max().filter(|it| it.0 >= BLOCK)
        else {
            at += 1;
            continue;
        };
        let before = old[..from].iter().rev().zip(new[done..at].iter().rev()).take_while(|(a, b)| a == b).count();
        steps.push((&new[done..at - before], (from - before) as u32, (length + before) as u32));
        if length >= LONG_COPY {
            (shift, in_step) = (from as isize - at as isize, at + length);
        }
        at += length;
        done = at;
    }
    steps.push((&new[done..], 0, 0));
    steps
}
