//! Pins the default town and mixes of its options, each as a city, a far chunk and a maze.

use crate::golden_file::check_golden;
use crate::{city, random_town};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::{Point, Size};

#[test]
fn golden_towns() {
    let mut random = Key::new(0, Stage::Art).stream();
    let mixed = (0..12).map(|index| (format!("mixed_{index}"), random_town(&mut random)));
    let line = |(name, rules)| {
        let mut settings = city(64, rules);
        let [finite, chunk] = [settings.generate(1), settings.generate_chunk(1, Point::new(-15_000_000, 5))];
        settings.maze = Some(Default::default());
        let hashes = [finite, chunk, settings.generate(1)].map(|layout| layout.unwrap().hash());
        format!("{name} {}\n", hashes.join(" "))
    };
    let found: String = [("default".into(), TownSettings::default())].into_iter().chain(mixed).map(line).collect();
    check_golden("town", &found);
}

/// Many types that compete for too few lots. The hashes are those of trying every cell for every type.
#[test]
fn golden_least_counts() {
    let mut random = Key::new(1, Stage::Art).stream();
    let line = |index: i64| {
        let mut rules = random_town(&mut random);
        let (largest, most) = ([3, 7, 12][index as usize % 3], [1, 3, 60, 900][index as usize % 4]);
        for number in 0..random.between(3, 40) {
            let mut kind = rules.types[random.below(rules.types.len() as u32) as usize].clone();
            kind.name = format!("required {number}");
            kind.min_size = Size::new(random.between(1, largest), random.between(1, largest));
            kind.max_size = Size::new(kind.min_size.width + random.between(0, 2), kind.min_size.height + 1);
            (kind.min_count, kind.max_count) = (random.between(1, most).into(), -1);
            rules.types.push(kind);
        }
        let mut settings = city(random.between(32, 110), rules);
        let [finite, chunk] = [settings.generate(index), settings.generate_chunk(index, Point::new(-1, 0))];
        settings.maze = Some(Default::default());
        let hashes = [finite, chunk, settings.generate(index)].map(|layout| layout.unwrap().hash()[..12].to_owned());
        format!("crowded_{index} {}\n", hashes.join(" "))
    };
    check_golden("town_least_counts", &(0..60).map(line).collect::<String>());
}
