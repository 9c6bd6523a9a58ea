//! What the words in a name say about the art, however a pack spells and joins them.

pub const DEAD_END: u8 = 4;
pub const STRAIGHT: u8 = 5;
pub const BEND: u8 = 12;
pub const T_JUNCTION: u8 = 14;
pub const CROSSROADS: u8 = 15;

type Vocabulary<T> = &'static [(T, &'static str)];

/// The rarer kinds come first, since packs call a bridge `road_bridge`.
const ROADS: Vocabulary<&str> = &[
    ("bridge", "bridge"),
    ("tunnel", "tunnel"),
    ("sewer", "sewer"),
    ("street", "road street asphalt tarmac highway"),
    ("trail", "trail path"),
];
const SHAPES: Vocabulary<u8> = &[
    (DEAD_END, "end deadend culdesac"),
    (T_JUNCTION, "t tee tjunction tsplit tcross tintersection split threeway 3way"),
    (CROSSROADS, "x crossroad cross fourway 4way"),
    (BEND, "bend corner curve curved turn"),
    (STRAIGHT, "straight horizontal vertical"),
];
/// Packs disagree on whether these have three arms or four.
const JUNCTIONS: &str = "junction intersection crossing";
const GROUNDS: Vocabulary<&str> = &[
    ("water", "water sea ocean"),
    ("sand", "sand beach desert"),
    ("forest", "forest"),
    ("mountain", "mountain"),
    ("park", "park"),
    ("yard", "yard garden"),
    ("grass", "grass lawn meadow"),
    ("block", "block ground pavement concrete sidewalk plaza"),
];
const PROPS: Vocabulary<&str> = &[
    ("traffic_light", "trafficlight stoplight"),
    ("street_light", "streetlight streetlamp lamppost lightpost lamp lantern light"),
    ("tree", "tree pine oak palm"),
    ("bench", "bench"),
    ("manhole", "manhole"),
    ("rubble", "rubble debris"),
    ("wreck", "wreck"),
];
/// With the default building type that each stands for, if any.
const BUILDINGS: Vocabulary<&str> = &[
    ("town_hall", "townhall cityhall"),
    ("house", "house home cottage villa"),
    ("apartments", "apartment"),
    ("shop", "shop store"),
    ("office", "office"),
    ("tower", "tower skyscraper"),
    ("factory", "factory"),
    ("warehouse", "warehouse"),
    ("", "building bld bldg"),
];
/// Art that a city has no place for, though its other words may sound as if it had.
const OTHER_THINGS: &str = "wall fence door window stair sign river rail railway track car truck vehicle cone";
const FILLERS: &str = "tile sprite mesh model sm env prop png";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hints {
    pub road: Option<&'static str>,
    /// A road's mask, in the direction that the name gives or else the most usual one.
    pub mask: Option<u8>,
    /// Whether it could be a T-junction as well as a crossroads.
    pub is_any_junction: bool,
    pub ground: Option<&'static str>,
    pub prop: Option<&'static str>,
    /// The building's type, which may be empty.
    pub building: Option<&'static str>,
    pub is_roof: bool,
    pub is_other_thing: bool,
    /// How many words it has beyond those, such as `slant` or `broken`. The plainest name is the plainest art.
    pub extra_words: usize,
}

impl Hints {
    pub fn read(name: &str, group: &str) -> Self {
        let mut hints = Self::of_words(&words(name));
        if hints.says_nothing() {
            let group = Self::of_words(&words(group));
            hints.road = group.road.filter(|_| hints.mask.is_some());
            hints.building = group.building;
            hints.prop = group.prop;
        }
        if hints.says_nothing() && hints.mask.is_some() && hints.extra_words == 0 {
            hints.road = Some("street");
        }
        hints
    }

    pub fn says_nothing(&self) -> bool {
        self.road.or(self.ground).or(self.prop).or(self.building).is_none() && !self.is_roof && !self.is_other_thing
    }

    fn of_words(words: &[String]) -> Self {
        let pairs = words.windows(2).map(<[String]>::concat);
        let terms: Vec<_> = words.iter().cloned().chain(pairs).collect();
        let has = |list: &str| terms.iter().any(|term| is_in(list, term));
        let find = |vocabulary: Vocabulary<&'static str>| vocabulary.iter().find(|it| has(it.1)).map(|it| it.0);
        let shape = SHAPES.iter().find(|it| has(it.1)).map(|it| it.0);
        let sides = Some(words.iter().map(|word| sides(word)).fold(0, |all, more| all | more)).filter(|&it| it != 0);
        let mask = match (shape, sides) {
            (Some(CROSSROADS), Some(sides)) if sides.count_ones() == 3 => Some(sides),
            // Beside a shape, a lone letter is often the camera's direction.
            (Some(shape), sides) => sides.filter(|sides| super::turns_of(shape).contains(sides)).or(Some(shape)),
            (None, sides) if has(JUNCTIONS) => sides.filter(|sides| sides.count_ones() > 2).or(Some(CROSSROADS)),
            (None, sides) => sides.filter(|sides| sides.count_ones() > 1),
        };
        let is_extra = |word: &&String| {
            let named = [ROADS, GROUNDS, PROPS, BUILDINGS].into_iter().flatten().map(|it| it.1);
            let mut lists = named.chain(SHAPES.iter().map(|it| it.1)).chain([FILLERS, "dead way three four"]);
            let is_junction = shape != Some(STRAIGHT) && is_in(JUNCTIONS, word);
            let is_label = word.len() == 1 || word.starts_with(char::is_numeric) || self::sides(word) != 0;
            !is_label && !is_junction && !lists.any(|list| is_in(list, word))
        };
        let (is_other_thing, is_roof) = (has(OTHER_THINGS), has("roof rooftop"));
        let is_whole = !is_other_thing && !is_roof;
        let (prop, building) = (find(PROPS).filter(|_| is_whole), find(BUILDINGS).filter(|_| is_whole));
        let road = find(ROADS).filter(|_| is_whole && building.is_none() && (prop.is_none() || mask.is_some()));
        Self {
            road,
            mask,
            is_any_junction: shape.is_none() && mask == Some(CROSSROADS) && has(JUNCTIONS),
            ground: find(GROUNDS).filter(|_| is_whole && road.or(building).is_none()),
            prop: prop.filter(|_| road.or(building).is_none()),
            building,
            is_roof,
            is_other_thing,
            extra_words: words.iter().filter(is_extra).count() + usize::from(road.and(prop).is_some()),
        }
    }
}

/// The side of a tile, where a name has it as in `town_16x16`.
pub fn stated_tile_side(name: &str) -> Option<usize> {
    words(name).windows(3).find(|it| it[1] == "x" && it[0] == it[2]).and_then(|it| it[0].parse().ok())
}

fn is_in(list: &str, term: &str) -> bool {
    list.split(' ').any(|word| word == term || word.len() > 2 && term.strip_suffix('s') == Some(word))
}

/// The sides that a word such as `north` or `nes` names, or 0.
fn sides(word: &str) -> u8 {
    let spelled = ["north up top", "east right", "south down bottom", "west left"];
    if let Some(side) = spelled.iter().position(|list| list.split(' ').any(|known| known == word)) {
        return 1 << side;
    }
    let bits = word.chars().try_fold(0u8, |bits, letter| Some(bits | 1 << "nesw".find(letter)?));
    bits.filter(|bits| bits.count_ones() as usize == word.len()).unwrap_or(0)
}

/// Splits `SM_RoadTJunction02` into `sm road t junction 02`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut text = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
        let ends_capitals = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (before.is_lowercase() || ends_capitals)
            || letter.is_numeric() != before.is_numeric()
        {
            text.push(' ');
        }
        text.extend(letter.to_lowercase());
    }
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
