//! The names of towns. No two within 64 counties of each other are the same.

use crate::grid::Point;
use crate::grid::rng::Key;
use crate::layout::wording::plain;

const STEMS: [&str; 128] = [
    "Alder", "Amber", "Apple", "Arrow", "Ash", "Aspen", "Badger", "Barley", "Beacon", "Beech", "Bell", "Birch",
    "Black", "Bram", "Briar", "Bright", "Broad", "Buck", "Cedar", "Chalk", "Cherry", "Clay", "Clear", "Clover", "Cold",
    "Copper", "Corn", "Crane", "Crow", "Deer", "Dove", "Drift", "Dun", "Eagle", "Elder", "Elm", "Ever", "Fair",
    "Falcon", "Fallow", "Fern", "Finch", "Flax", "Flint", "Fox", "Frost", "Glen", "Gold", "Goose", "Gorse", "Green",
    "Grey", "Hare", "Hart", "Haw", "Hay", "Hazel", "Heather", "Hem", "Heron", "High", "Holly", "Honey", "Horn", "Iron",
    "Ivy", "Juniper", "Kettle", "Kings", "Lang", "Larch", "Lark", "Laurel", "Lily", "Linden", "Long", "Maple", "Marl",
    "Meadow", "Merry", "Mill", "Mist", "Moss", "Nettle", "New", "Oak", "Old", "Otter", "Owl", "Pear", "Pine", "Plum",
    "Queens", "Raven", "Red", "Reed", "Robin", "Rook", "Rose", "Rowan", "Rush", "Rye", "Sage", "Salt", "Sand", "Sedge",
    "Shep", "Silver", "Slate", "Sorrel", "Spring", "Stag", "Star", "Stone", "Summer", "Swan", "Tansy", "Thistle",
    "Thorn", "Timber", "Wheat", "White", "Willow", "Wind", "Winter", "Wolf", "Wren", "Yew",
];

const ENDINGS: [&str; 32] = [
    "borough", "bourne", "bridge", "brook", "bury", "by", "combe", "cote", "croft", "dale", "den", "field", "ford",
    "gate", "grove", "ham", "haven", "hurst", "leigh", "mere", "minster", "mont", "stead", "stow", "thorpe", "ton",
    "vale", "wick", "worth", " Cross", " End", " Market",
];

/// The county nearest to `near` whose town has this name. Letter case and spaces do not count.
pub fn county_named(name: &str, near: Point, key: Key) -> Option<Point> {
    let name = plain(name);
    let (ending, stem) = (0..).zip(ENDINGS).find_map(|(index, ending)| {
        let stem = name.strip_suffix(&plain(ending))?;
        Some((index, STEMS.iter().position(|it| it.eq_ignore_ascii_case(stem))?))
    })?;
    let number = (ending * STEMS.len() + stem) as u32;
    let round = |(left, right): (u32, u32), round: i64| (right ^ key.with(round).with(left.into()).below(64), left);
    let (x, y) = (0..4).rev().fold((number / 64, number % 64), round);
    let nearest = |wanted: u32, near: i32| near + (wanted as i32 - near + 32).rem_euclid(64) - 32;
    Some(Point::new(nearest(x, near.x), nearest(y, near.y)))
}

pub fn name_of(county: Point, key: Key) -> String {
    // A Feistel network, which is a bijection: different counties keep different numbers.
    let round = |(left, right): (u32, u32), round: i64| (right, left ^ key.with(round).with(right.into()).below(64));
    let (high, low) = (0..4).fold((county.x as u32 % 64, county.y as u32 % 64), round);
    let number = (high * 64 + low) as usize;
    format!("{}{}", STEMS[number % STEMS.len()], ENDINGS[number / STEMS.len()])
}
