//! The three fills, hybrids and the island falloff.

use crate::checker::Map;
use crate::samples::{FILLS, plain, route};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::{Cell, Point, Size};

const SQUARE: Size = Size::new(300, 300);

fn share(cells: &[u8], terrain: usize) -> f32 {
    cells.iter().filter(|&&cell| usize::from(cell) == terrain).count() as f32 / cells.len() as f32
}

/// The share of equal cells among those `step` apart in the flat array.
fn alike(cells: &[u8], step: usize) -> f32 {
    cells.iter().zip(&cells[step..]).filter(|(a, b)| a == b).count() as f32 / (cells.len() - step) as f32
}

#[test]
fn shares_follow_the_weights() {
    for (fill, tolerance) in FILLS.into_iter().zip([0.01, 0.05, 0.1]) {
        for weights in [&[1.0, 1.0][..], &[80.0, 20.0], &[3.0, 1.0, 4.0, 2.0], &[0.0, 1.0, 0.0, 2.0, 0.0]] {
            for seed in 0..4 {
                let cells = plain(fill, SQUARE, weights).ground(seed).unwrap().cells;
                for (terrain, weight) in weights.iter().enumerate() {
                    let miss = (share(&cells, terrain) - weight / weights.iter().sum::<f32>()).abs();
                    assert!(miss <= tolerance * f32::from(*weight > 0.0), "{fill:?} {weights:?} seed {seed}: {miss}");
                }
            }
        }
    }
}

#[test]
fn weights_are_relative() {
    for fill in FILLS {
        let cells = |weights: [f32; 2]| plain(fill, Size::new(100, 100), &weights).ground(5).unwrap().cells;
        assert_eq!(cells([80.0, 20.0]), cells([0.8, 0.2]));
        assert_eq!(cells([f32::MAX, f32::MAX]), cells([1e-40, 1e-40]));
    }
}

#[test]
fn neighbours_are_alike_in_noise_and_regions_and_independent_in_the_weighted_fill() {
    for (fill, expected) in FILLS.into_iter().zip([0.49..0.51, 0.9..1.0, 0.9..1.0]) {
        for seed in 0..5 {
            let cells = plain(fill, SQUARE, &[1.0, 1.0]).ground(seed).unwrap().cells;
            for step in [1, 300] {
                assert!(expected.contains(&alike(&cells, step)), "{fill:?} seed {seed}: {}", alike(&cells, step));
            }
        }
    }
}

#[test]
fn larger_scales_and_regions_and_fewer_octaves_are_smoother() {
    let smoothness = |settings: TerrainSettings| alike(&settings.ground(3).unwrap().cells, 1);
    let [noise, regions] = [Fill::Noise, Fill::Regions].map(|fill| plain(fill, SQUARE, &[1.0, 1.0]));
    let usual = smoothness(noise.clone());
    assert!(smoothness(TerrainSettings { noise_scale: 80.0, ..noise.clone() }) > usual);
    assert!(smoothness(TerrainSettings { noise_octaves: 1, ..noise }) > usual);
    assert!(smoothness(TerrainSettings { region_size: 40, ..regions.clone() }) > smoothness(regions));
}

#[test]
fn noise_puts_the_types_in_bands() {
    let settings = TerrainSettings { noise_scale: 100.0, ..plain(Fill::Noise, SQUARE, &[1.0; 4]) };
    let cells = settings.ground(8).unwrap().cells;
    assert!(cells.chunks(300).all(|row| row.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1)));
}

#[test]
fn a_full_falloff_surrounds_the_land_with_the_first_type() {
    let size = Size::new(90, 61);
    let settings = TerrainSettings { island_falloff: 1.0, ..plain(Fill::Noise, size, &[1.0, 9.0]) };
    for seed in 0..20 {
        let cells = settings.ground(seed).unwrap().cells;
        assert!(size.rect().cells().all(|cell| size.rect().grow(-1).contains(cell) || cells[size.index(cell)] == 0));
        assert!(share(&cells, 1) > 0.4);
    }
}

#[test]
fn all_255_types_appear() {
    for fill in FILLS {
        let mut cells = plain(fill, Size::new(300, 300), &[1.0; 255]).ground(1).unwrap().cells;
        cells.sort_unstable();
        cells.dedup();
        assert_eq!(cells.len(), 255, "{fill:?}");
    }
}

#[test]
fn a_hybrid_is_strewn_with_its_types_in_proportion() {
    let mut settings = plain(Fill::Weighted, SQUARE, &[1.0, 0.0, 0.0]);
    settings.types[0].scatter_types = ["b", "c", "c"].map(String::from).into();
    settings.types[0].scatter_ratio = 0.3;
    let cells = settings.ground(4).unwrap().cells;
    for (terrain, expected) in [0.7, 0.1, 0.2].into_iter().enumerate() {
        assert!((share(&cells, terrain) - expected).abs() < 0.01);
    }
}

#[test]
fn required_regions_are_separate_even_for_a_type_that_covers_nearly_all() {
    for weights in [[99.0, 1.0], [1.0, 0.0], [1.0, 1.0]] {
        let mut settings = TerrainSettings { region_size: 8, ..plain(Fill::Regions, Size::new(48, 48), &weights) };
        settings.types.iter_mut().for_each(|terrain| terrain.min_regions = 5);
        for seed in 0..100 {
            let map = Map::new(&settings.generate(seed).unwrap().to_text());
            for glyph in ['a', 'b'] {
                assert!(map.pieces(glyph).iter().filter(|piece| piece.len() >= 16).count() >= 5, "seed {seed}");
            }
        }
    }
}

#[test]
fn default_settings_run_the_fill_alone() {
    let layout = TerrainSettings::default().generate(1).unwrap();
    assert!(layout.route.is_none());
    assert!(layout.size().rect().cells().all(|cell| layout.cell(cell) == Cell::Terrain));
    assert_eq!(layout.terrain.as_ref().unwrap().cells, TerrainSettings::default().ground(1).unwrap().cells);
}

#[test]
fn the_ground_for_a_city_has_no_border_and_needs_no_room_for_paths() {
    let ground = route().ground(1).unwrap();
    assert_ne!(ground.kinds[usize::from(ground.cells[route().size.index(Point::ZERO)])].name, "boulder");
    for fill in FILLS {
        let tiny = TerrainSettings { paths: true, ..plain(fill, Size::new(3, 3), &[1.0, 1.0]) };
        assert_eq!(tiny.ground(1).unwrap().cells.len(), 9);
    }
}
