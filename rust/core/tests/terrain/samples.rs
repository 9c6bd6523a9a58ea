//! Settings that several tests use.

use city_generator_core::Size;
use city_generator_core::generate::landmarks::LandmarkType;
use city_generator_core::generate::terrain::{Fill, TerrainSettings, TerrainType};

pub const FILLS: [Fill; 3] = [Fill::Weighted, Fill::Noise, Fill::Regions];

/// Plain types with the glyphs a, b, c and so on.
pub fn plain(fill: Fill, size: Size, weights: &[f32]) -> TerrainSettings {
    let types =
        weights.iter().zip('a'..).map(|(&weight, glyph)| TerrainType::new(&glyph.to_string(), glyph, [0; 4], weight));
    TerrainSettings { size, fill, types: types.collect(), ..TerrainSettings::default() }
}

pub fn landmark(name: &str, glyph: char, size: Size, count: i32) -> LandmarkType {
    LandmarkType { name: name.into(), glyph, color: [0; 4], size, count, ..Default::default() }
}

/// The `route` preset. The engine tests hold the `.tres` files to the same golden hashes.
pub fn route() -> TerrainSettings {
    let terrain = |name, glyph, color, weight, min_regions| TerrainType {
        min_regions,
        ..TerrainType::new(name, glyph, color, weight)
    };
    let hybrid = |base, names: &[&str], scatter_ratio| TerrainType {
        scatter_types: names.iter().map(|&name| name.into()).collect(),
        scatter_ratio,
        ..base
    };
    TerrainSettings {
        size: Size::new(80, 21),
        fill: Fill::Regions,
        types: vec![
            terrain("clearing", '.', [168, 212, 122, 255], 3.0, 2),
            terrain("tall_grass", ',', [89, 168, 74, 255], 4.0, 2),
            terrain("tree", '^', [36, 97, 59, 255], 2.0, 1).solid(),
            hybrid(terrain("rock", 'o', [153, 148, 138, 255], 0.0, 1).solid(), &["clearing"], 0.6),
            hybrid(terrain("grass", '.', [148, 199, 107, 255], 1.5, 1), &["tree", "tree", "rock", "tall_grass"], 0.18),
            terrain("lake", '~', [74, 143, 209, 255], 0.7, 0).solid(),
            terrain("boulder", '%', [107, 97, 92, 255], 0.0, 0).solid(),
        ],
        region_size: 9,
        border_terrain: "boulder".into(),
        paths: true,
        path_terrain: "clearing".into(),
        landmarks: vec![
            LandmarkType { color: [224, 82, 82, 255], ..landmark("healing_centre", 'C', Size::new(2, 2), 1) },
            LandmarkType { color: [74, 94, 224, 255], ..landmark("shop", 'M', Size::new(2, 2), 1) },
        ],
        ..TerrainSettings::default()
    }
}

/// The `islands` preset.
pub fn islands() -> TerrainSettings {
    let mut forest = TerrainType::new("forest", '^', [46, 112, 64, 255], 0.7);
    forest.kind.buildable = false;
    TerrainSettings {
        size: Size::new(128, 96),
        fill: Fill::Noise,
        types: vec![
            TerrainType::new("water", '~', [59, 125, 191, 255], 6.0).solid(),
            TerrainType::new("sand", ':', [227, 209, 153, 255], 1.2),
            TerrainType::new("grass", '.', [115, 179, 92, 255], 2.0),
            forest,
            TerrainType::new("mountain", 'A', [140, 135, 128, 255], 0.1).solid(),
        ],
        noise_scale: 38.0,
        noise_octaves: 4,
        island_falloff: 1.0,
        ..TerrainSettings::default()
    }
}
