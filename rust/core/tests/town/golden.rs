//! Pins the default town and mixes of its options, each as a city, a far chunk and a maze.

use crate::golden_file::check_golden;
use crate::{city, random_town};
use city_generator_core::Point;
use city_generator_core::rng::{Key, Stage};
use city_generator_core::town::TownSettings;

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
