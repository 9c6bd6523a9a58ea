//! A layout as a picture, one pixel a cell.

use crate::grid::Point;
use crate::layout::{Layout, RoadStyle};

const STREET: [u8; 4] = [128, 128, 128, 255];
const TRAIL: [u8; 4] = [222, 196, 140, 255];
const BARRICADE: [u8; 4] = [214, 48, 38, 255];
const UNKNOWN_TERRAIN: [u8; 4] = [52, 106, 160, 255];

impl Layout {
    /// Writes RGBA pixels: grey streets, a colour for each cluster, and terrain in its own colours.
    pub fn write_pixels(&self, bytes: &mut [u8]) {
        let size = self.size();
        let (pixels, _) = bytes.as_chunks_mut::<4>();
        pixels.fill(if self.road_style == RoadStyle::Trail { TRAIL } else { STREET });
        for cell in self.roads.or(&self.blocks).inverted().cells() {
            pixels[size.index(cell)] = self.terrain_at(cell).map_or(UNKNOWN_TERRAIN, |kind| kind.color);
        }
        for cell in self.roads.without(&self.passable).cells() {
            pixels[size.index(cell)] = BARRICADE;
        }
        let colours: Vec<_> = (0..self.clusters().count()).map(cluster_colour).collect();
        self.clusters().for_each_run(|y, run, cluster| {
            pixels[size.index(Point::new(run.start, y))..][..run.len()].fill(colours[cluster as usize]);
        });
        for landmark in self.route.iter().flat_map(|route| &route.landmarks) {
            landmark.rect.intersection(size.rect()).cells().for_each(|cell| pixels[size.index(cell)] = landmark.color);
        }
    }
}

/// Walks through all soft, saturated colours in large steps, so that none is grey and none repeats
/// within the first 600,000 clusters.
fn cluster_colour(cluster: u32) -> [u8; 4] {
    const CHROMAS: std::ops::Range<u32> = 56..120;
    const BRIGHTNESSES: u32 = 40;
    const STEP: u64 = 830_363;
    let hues_in_all: u32 = CHROMAS.map(|chroma| 6 * chroma).sum();
    let index = (u64::from(cluster + 1) * STEP % u64::from(hues_in_all * BRIGHTNESSES)) as u32;
    let high = 208 + index % BRIGHTNESSES;
    let (mut hue, mut chroma) = (index / BRIGHTNESSES, CHROMAS.start);
    while hue >= 6 * chroma {
        hue -= 6 * chroma;
        chroma += 1;
    }
    let low = high - chroma;
    let (rising, falling) = (low + hue % chroma, high - hue % chroma);
    let [red, green, blue] = match hue / chroma {
        0 => [high, rising, low],
        1 => [falling, high, low],
        2 => [low, high, rising],
        3 => [low, falling, high],
        4 => [rising, low, high],
        _ => [high, low, falling],
    };
    [red as u8, green as u8, blue as u8, 255]
}
