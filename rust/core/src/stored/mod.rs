//! The stored form of a layout, and its hash.

use crate::layout::Layers;

impl Layers {
    /// Equal hashes mean equal content. The seed is no part of it.
    pub fn hash(&self) -> String {
        let streets = (self.origin, &self.roads, &self.blocks, &self.passable, self.road_style, &self.roads_beyond);
        let rest = (&self.crossings, &self.terrain, &self.route, &self.town, &self.maze);
        let bytes = postcard::to_stdvec(&(streets, rest)).expect("a Vec accepts any bytes");
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&bytes))
    }
}
