//! The words from which roads are named.

use crate::error::{Error, Result};
use crate::names::check_name_length;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use unicode_normalization::UnicodeNormalization;

/// Where a pattern takes its word.
pub(crate) const PLACEHOLDER: &str = "%s";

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
pub struct Wording {
    words: Vec<String>,
    patterns: Vec<String>,
    number_first: bool,
}

impl Wording {
    /// `words` are such as "Oak", and `patterns` such as "%s Street". Outer spaces, blank entries and repeats do not
    /// count. Refuses a list that is empty or too long, and a pattern without a place for the word.
    pub fn new(words: Vec<String>, patterns: Vec<String>, number_first: bool) -> Result<Self> {
        check_list("name_words", &words)?;
        check_list("name_patterns", &patterns)?;
        if let Some(pattern) = cleaned(&patterns).into_iter().find(|pattern| !pattern.contains(PLACEHOLDER)) {
            return Err(Error::new(format!(
                "name_patterns has \"{pattern}\", which has no place for a word. Put {PLACEHOLDER} where the word goes."
            )));
        }
        Ok(Self { words, patterns, number_first })
    }

    pub fn english() -> Arc<Self> {
        static ENGLISH: LazyLock<Arc<Wording>> = LazyLock::new(|| {
            let patterns = PATTERNS.split_whitespace().map(|kind| format!("{PLACEHOLDER} {kind}")).collect();
            Arc::new(Wording {
                words: WORDS.split_whitespace().map(String::from).collect(),
                patterns,
                number_first: true,
            })
        });
        Arc::clone(&ENGLISH)
    }

    /// As they were given.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn patterns(&self) -> &[String] {
        &self.patterns
    }

    /// "12 Oak Street", and not "Oak Street 12".
    pub fn number_first(&self) -> bool {
        self.number_first
    }
}

fn check_list(property: &str, entries: &[String]) -> Result<()> {
    if entries.len() > MOST_ENTRIES {
        let count = entries.len();
        return Err(Error::new(format!("{property} has {count} entries, but may have {MOST_ENTRIES}. Remove some.")));
    }
    for (index, entry) in entries.iter().enumerate() {
        check_name_length(format_args!("{property}[{index}]"), entry.trim_matches(is_blank))?;
    }
    if entries.iter().all(|entry| plain(entry).is_empty()) {
        return Err(Error::new(format!("{property} is empty. Give it at least one entry that is not blank.")));
    }
    Ok(())
}

/// The entries of a list that count.
pub(crate) fn cleaned(entries: &[String]) -> Vec<&str> {
    let mut seen = BTreeSet::from([String::new()]);
    entries.iter().map(|entry| entry.trim_matches(is_blank)).filter(|entry| seen.insert(plain(entry))).collect()
}

/// A file that was read as text may begin with a byte order mark.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

pub(crate) fn is_filler(letter: char) -> bool {
    is_blank(letter) || letter == ',' || letter == '.'
}

/// What is left of a name without letter case, spacing and the ways in which keyboards spell one letter.
pub(crate) fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.chars().filter(|&letter| !is_filler(letter)).map(|letter| letter.to_ascii_lowercase()).collect();
    }
    let apostrophe = |letter| if "‘’ʼ´".contains(letter) { '\'' } else { letter };
    // Going through capitals makes "ß" equal to "SS".
    let folded = text.chars().map(apostrophe).nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    let mut plain = String::new();
    for letter in folded.filter(|&letter| !is_filler(letter)) {
        // Greek capitals are written without their accent, and a Turkish "İ" is an "i".
        if !matches!((plain.chars().next_back(), letter), (Some('α'..='ω'), '\u{301}') | (Some('i'), '\u{307}')) {
            plain.push(letter);
        }
    }
    plain
}
