//! Pins the default town and each option. `CITY_UPDATE_GOLDEN=1` rewrites the file.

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
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/town.txt");
    if std::env::var_os("CITY_UPDATE_GOLDEN").is_some() {
        std::fs::write(file, &found).unwrap();
    }
    assert_eq!(found, std::fs::read_to_string(file).unwrap().replace('\r', ""), "city, far chunk and maze");
}
