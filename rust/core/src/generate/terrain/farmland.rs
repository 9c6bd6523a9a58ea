//! The terrain of farmland. A seed keeps its map, so these can never change.

use super::TerrainType;

pub fn meadow(weight: f32) -> TerrainType {
    TerrainType::new("grass", '.', [140, 201, 104, 255], weight)
}

/// What fields grow.
pub fn crops() -> [TerrainType; 3] {
    [
        TerrainType::new("wheat", '"', [232, 200, 104, 255], 0.0),
        TerrainType::new("crops", ';', [168, 196, 80, 255], 0.0),
        TerrainType::new("ploughed", '=', [164, 122, 84, 255], 0.0),
    ]
}

/// One that stands alone, or in a hedge.
pub fn tree() -> TerrainType {
    TerrainType::new("tree", 't', [47, 134, 85, 255], 0.0).solid()
}
