//! One cell of art seen from straight above, whether it is a square, a diamond or a model.

use super::Look;
use super::bitmap::{Bitmap, Color, distance, mean};
use super::cell::CellShape;

pub const SIDE: usize = 32;
/// The row that stands for an edge. The outermost one often has a seam or an outline.
pub const RIM: usize = 1;
const FAR_RIM: usize = SIDE - 1 - RIM;

pub struct TopView {
    /// In reading order, from the north-west.
    pub colors: Vec<Color>,
    /// In cells. Empty for a picture.
    heights: Vec<f32>,
    /// How far its top is from that of level ground, in cells.
    pub rise: f32,
}

/// The indices along a side, which is 0 for north and counts clockwise. They end at that side's corner.
pub fn edge(side: usize) -> impl Iterator<Item = usize> + Clone {
    (RIM..=FAR_RIM).map(move |along| {
        let back = SIDE - 1 - along;
        let (x, y) = [(along, RIM), (FAR_RIM, along), (back, FAR_RIM), (RIM, back)][side];
        y * SIDE + x
    })
}

impl TopView {
    /// `None` unless it covers one cell. It must also lie flat, unless it is known to be a road.
    pub fn of(look: &Look, cell: CellShape, is_road: bool) -> Option<Self> {
        let [cell_width, cell_height] = cell.size;
        let is_about = |length: f32, wanted: f32| (length / wanted - 1.0).abs() < 0.1;
        let view = match look {
            Look::Tile { bitmap, middle } => Self::of_bitmap(bitmap, *middle, cell),
            Look::Sprite(bitmap) if cell.isometric => {
                let [width, height] = bitmap.size().map(|side| side as f32);
                let outline = bitmap.outline().filter(|outline| is_about(outline.width, cell_width))?;
                let middle = [width / 2.0, height - cell.ground_depth - cell_height / 2.0];
                let rise = (middle[1] - cell_height / 2.0 - outline.top).abs() / cell_height;
                (is_road || rise < 0.08).then(|| Self { rise, ..Self::of_bitmap(bitmap, middle, cell) })?
            }
            Look::Sprite(bitmap) => {
                let [width, height] = bitmap.size().map(|side| side as f32);
                let fits = is_about(width, cell_width) && is_about(height, cell_height);
                fits.then(|| Self::of_bitmap(bitmap, [width / 2.0, height / 2.0], cell))?
            }
            Look::Model(model) if is_about(model.width(), cell_width) => {
                let rise = model.size[1] / cell_width;
                let tops = (is_road || rise < 0.25).then(|| model.seen_from_above(cell_width, SIDE))?;
                let heights = tops.iter().map(|top| top.1.max(model.start[1]) / cell_width).collect();
                Self { colors: tops.iter().map(|top| top.0).collect(), heights, rise }
            }
            _ => return None,
        };
        Some(view)
    }

    pub fn of_bitmap(bitmap: &Bitmap, middle: [f32; 2], cell: CellShape) -> Self {
        let sample = |index: usize| {
            let [east, south] = [index % SIDE, index / SIDE].map(|at| (at as f32 + 0.5) / SIDE as f32 - 0.5);
            let [x, y] = if cell.isometric { [(east - south) / 2.0, (east + south) / 2.0] } else { [east, south] };
            bitmap.at(middle[0] + x * cell.size[0], middle[1] + y * cell.size[1])
        };
        Self { colors: (0..SIDE * SIDE).map(sample).collect(), heights: Vec::new(), rise: 0.0 }
    }

    /// How much the middle of a side differs from its ends. A road that leaves there lies between kerbs.
    pub fn contrast(&self, side: usize) -> f32 {
        let edge = Vec::from_iter(edge(side));
        let apart = |one: usize, other: usize| {
            // A kerb counts in full, and a lamp post no more than that.
            let step = self.heights.get(one).map_or(0.0, |height| (height - self.heights[other]).abs() * 10.0);
            distance(self.colors[one], self.colors[other]) + step.min(0.2)
        };
        let middle = &edge[edge.len() / 3..edge.len() * 2 / 3];
        let sum: f32 = middle.iter().map(|&at| apart(at, edge[0]) + apart(at, edge[edge.len() - 1])).sum();
        sum / (2 * middle.len()) as f32
    }

    /// Its colour, and how far any part strays from that. Fine grain does not count.
    pub fn evenness(&self) -> (Color, f32) {
        const PART: usize = 5;
        let starts = (RIM..FAR_RIM).step_by(PART);
        let part = |x, y| mean((0..PART * PART).map(|at| self.colors[(y + at / PART) * SIDE + x + at % PART]));
        let parts = Vec::from_iter(starts.clone().flat_map(|y| starts.clone().map(move |x| part(x, y))));
        let color = mean(parts.iter().copied());
        (color, parts.iter().map(|&part| distance(part, color)).fold(0.0, f32::max))
    }
}
