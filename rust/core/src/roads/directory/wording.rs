//! The words from which roads are named.

use crate::error::{Error, Result};
use crate::names::check_name_length;
use std::collections::BTreeSet;

/// Where a pattern takes its word.
pub(super) const PLACEHOLDER: &str = "%s";

const MOST_ENTRIES: usize = 10_000;

// A seed keeps its names, so these lists can never change.
const PATTERNS: &str = "Street Road Lane Way Drive Row Avenue Terrace Walk Place Parade Rise";
const WORDS: &str = "Abbey Acorn Alder Amber Anchor Apple Archer Ash Aspen Autumn Badger Baker Barley Beacon Beech Bell \
    Birch Bishop Blossom Bramble Brewer Brick Bridge Brook Candle Canal Castle Cedar Chalk Chapel Cherry Chestnut Church \
    Cliff Clock Clover Cobble College Comet Cooper Copper Coral Corn Cotton Crane Crown Cypress Daisy Dawn Deer Dove \
    Draper Eagle Elder Elm Ember Falcon Farm Fern Ferry Field Finch Fir Fisher Flint Forest Forge Fountain Fox Frost \
    Garden Garnet Glass Glover Granite Grove Guild Harbour Hare Harp Harvest Hawk Hawthorn Hazel Heather Heron Hill Holly \
    Honey Hunter Iris Iron Ivy Jade Jasmine Juniper Kestrel Kiln King Knight Lake Lantern Larch Lark Laurel Lavender \
    Lemon Library Lilac Lily Linden Lion Magnolia Magpie Mallow Manor Maple Marble Market Marsh Mason Meadow Mill Mint \
    Moon Moss Mulberry Myrtle Nettle Oak Olive Opal Orchard Otter Owl Palace Park Peach Pearl Pebble Pepper Pine Plum \
    Pond Poplar Poppy Potter Primrose Quarry Queen Rain Raven Reed Ridge River Robin Rose Rowan Ruby Saddler Saffron \
    Sage Salt School Shepherd Silk Silver Slate Smith Sparrow Spring Spruce Stable Star Station Stone Summer Sunset \
    Swallow Swan Sycamore Tailor Tanner Temple Thistle Thyme Timber Tower Tulip Union Valley Vine Violet Walnut Weaver \
    Well Wheat Willow Windmill Winter Wool Wren Yew";

/// How roads are named and addresses are written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wording {
    /// Such as "Oak". Outer spaces, blank entries and repeats do not count, here and in `patterns`.
    pub words: Vec<String>,
    /// Such as "%s Street", where `%s` stands for a word.
    pub patterns: Vec<String>,
    /// "12 Oak Street", and not "Oak Street 12".
    pub number_first: bool,
}

/// Neither is empty.
pub(super) struct Lists<'a> {
    pub words: Vec<&'a str>,
    pub patterns: Vec<&'a str>,
}

impl Default for Wording {
    fn default() -> Self {
        Self {
            words: WORDS.split_whitespace().map(String::from).collect(),
            patterns: PATTERNS.split_whitespace().map(|kind| format!("{PLACEHOLDER} {kind}")).collect(),
            number_first: true,
        }
    }
}

impl Wording {
    /// Refuses a list that is empty or too long, and a pattern without a place for the word.
    pub fn check(&self) -> Result<()> {
        self.lists().map(drop)
    }

    pub(super) fn lists(&self) -> Result<Lists<'_>> {
        let (words, patterns) = (cleaned("name_words", &self.words)?, cleaned("name_patterns", &self.patterns)?);
        match patterns.iter().find(|pattern| !pattern.contains(PLACEHOLDER)) {
            Some(pattern) => Err(Error::new(format!(
                "name_patterns has \"{pattern}\", which has no place for a word. Put {PLACEHOLDER} where the word goes."
            ))),
            None => Ok(Lists { words, patterns }),
        }
    }
}

fn cleaned<'a>(property: &str, entries: &'a [String]) -> Result<Vec<&'a str>> {
    if entries.len() > MOST_ENTRIES {
        let count = entries.len();
        return Err(Error::new(format!("{property} has {count} entries, but may have {MOST_ENTRIES}. Remove some.")));
    }
    let (mut kept, mut seen) = (Vec::new(), BTreeSet::from([String::new()]));
    for (index, entry) in entries.iter().enumerate() {
        let entry = entry.trim_matches(is_blank);
        check_name_length(format_args!("{property}[{index}]"), entry)?;
        if seen.insert(plain(entry)) {
            kept.push(entry);
        }
    }
    if kept.is_empty() {
        return Err(Error::new(format!("{property} is empty. Give it at least one entry that is not blank.")));
    }
    Ok(kept)
}

/// A file that was read as text may begin with a byte order mark.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

pub(super) fn is_filler(letter: char) -> bool {
    is_blank(letter) || letter == ',' || letter == '.'
}

/// What is left of a name without letter case and spacing. Going through capitals makes "ß" equal to "SS".
pub(super) fn plain(text: &str) -> String {
    let letters = text.chars().filter(|&letter| !is_filler(letter));
    if text.is_ascii() {
        return letters.map(|letter| letter.to_ascii_lowercase()).collect();
    }
    // The dot that is left of a Turkish "İ" goes too.
    letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase).filter(|&letter| letter != '\u{307}').collect()
}
