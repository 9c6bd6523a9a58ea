//! Pins each fill, both presets and their far chunks.

use crate::golden_file::check_golden;
use crate::samples::{FILLS, islands, landmark, plain, route};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::{Point, Size};
use std::fmt::Write;

#[test]
fn golden_hashes() {
    let [weighted, noise, regions] = FILLS.map(|fill| plain(fill, Size::new(97, 70), &[3.0, 1.0, 4.0, 2.0]));
    let landmarks = vec![landmark("inn", 'I', Size::new(3, 2), 5)];
    let cases = [
        ("default", TerrainSettings::default()),
        ("weighted", weighted),
        ("noise", noise.clone()),
        ("fine_noise", TerrainSettings { noise_scale: 70.5, noise_octaves: 8, ..noise.clone() }),
        ("islands", islands()),
        ("regions", regions),
        ("trails", TerrainSettings { paths: true, landmarks, ..noise }),
        ("route", route()),
        ("noise_route", TerrainSettings { fill: Fill::Noise, exits: [Some(9), None, Some(9), None], ..route() }),
    ];
    let mut lines = String::new();
    for (name, settings) in cases {
        for seed in [1, -7_000_000_000] {
            writeln!(lines, "{name} {seed} {}", settings.generate(seed).unwrap().hash()).unwrap();
        }
        if settings.check_endless().is_ok() {
            let chunk = settings.generate_chunk(1, Point::new(-10_000_000, 3)).unwrap();
            writeln!(lines, "{name} far_chunk {}", chunk.hash()).unwrap();
        }
    }
    check_golden("terrain", &lines);
}
