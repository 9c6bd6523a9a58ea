//! Gives each line a name that no other line of the layout has.

use super::line::{Course, Line};
use crate::grid::Point;
use crate::layout::Layout;
use crate::layout::wording::{PLACEHOLDER, Wording, cleaned, plain};
use crate::query::roads::Purpose;
use std::collections::BTreeMap;

#[derive(Debug)]
pub(super) struct Names {
    /// In the order of the lines.
    by_line: Vec<(Line, String)>,
    by_plain_name: BTreeMap<String, Line>,
}

impl Names {
    pub fn new(wording: &Wording, layout: &Layout, mut lines: Vec<Line>) -> Self {
        let (mut words, patterns) = (cleaned(wording.words()), cleaned(wording.patterns()));
        let key = Purpose::Names.key(layout.seed);
        key.stream().shuffle(&mut words);
        let (word_count, pattern_count) = (words.len() as i64, patterns.len() as i64);
        // Each course has a quarter of the names, and its lines take them in turn.
        let period = (word_count * pattern_count / 4).max(1);
        lines.sort_unstable();
        lines.dedup();
        let mut names = Self { by_line: Vec::with_capacity(lines.len()), by_plain_name: BTreeMap::new() };
        for line in lines {
            let in_world = i64::from(line.course.across(layout.origin)) + i64::from(line.across);
            let number = line.course as i64 * period + in_world.rem_euclid(period);
            let round = number / word_count;
            let word = (number + i64::from(key.with(round).below(word_count as u32))) % word_count;
            let pattern = (round + i64::from(key.with(-1 - word).below(pattern_count as u32))) % pattern_count;
            let base = patterns[pattern as usize].replace(PLACEHOLDER, words[word as usize]);
            // A map with more lines than names uses them again, as "Oak Street II".
            let corner = Point::new(-1, if line.course == Course::SouthEast { layout.size().height } else { -1 });
            let mut repeat = (i64::from(line.across - line.course.across(corner)) / period) as usize;
            let name = loop {
                let name = if repeat == 0 { base.clone() } else { format!("{base} {}", roman(repeat + 1)) };
                if *names.by_plain_name.entry(plain(&name)).or_insert(line) == line {
                    break name;
                }
                // Only a user's lists can spell one name in two ways, or have fewer names than there are courses.
                repeat = 2 * repeat + 1;
            };
            names.by_line.push((line, name));
        }
        names
    }

    pub fn of(&self, line: Line) -> &str {
        self.by_line.binary_search_by_key(&line, |(line, _)| *line).map_or("", |index| &self.by_line[index].1)
    }

    pub fn find(&self, name: &str) -> Option<Line> {
        self.by_plain_name.get(&plain(name)).copied()
    }
}

fn roman(mut number: usize) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let signs = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
    if number >= 4000 {
        return format!("{}-{}", roman(number / 1000), roman(number % 1000));
    }
    let mut text = String::new();
    for (value, sign) in values.into_iter().zip(signs) {
        text += &sign.repeat(number / value);
        number %= value;
    }
    text
}
