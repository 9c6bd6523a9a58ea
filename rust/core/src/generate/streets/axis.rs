//! Where streets stand along one axis. No two are closer than two cells, which rules out 2×2 squares.

use crate::grid::rng::{Key, Stream};

const BLOCKS_PER_QUARTER: std::ops::RangeInclusive<i32> = 3..=5;

#[derive(Clone, Debug)]
pub struct Axis {
    /// Rising. The first and last bound the lattice, and may lie beyond the map.
    lines: Vec<i32>,
    /// The indices of the main streets in `lines`, the first and last included.
    mains: Vec<usize>,
}

impl Axis {
    /// Begins with a main street at `start`.
    pub fn new(start: i32) -> Self {
        Self { lines: vec![start], mains: vec![0] }
    }

    /// Adds a main street at `end`, with `lines * length + extra` blocks before it, rounded down.
    pub fn extend_to(mut self, end: i32, lines: f64, extra: f64, key: Key) -> Self {
        let mut stream = key.stream();
        let (start, first) = (self.lines[self.lines.len() - 1], self.lines.len() - 1);
        let blocks = (lines * f64::from(end - start) + extra) as i32;
        divide(start, end, blocks, &mut stream, &mut self.lines);
        let last = self.lines.len() - 1;
        let mut main = first;
        while last - main > *BLOCKS_PER_QUARTER.end() as usize {
            let most = (*BLOCKS_PER_QUARTER.end()).min((last - main) as i32 - BLOCKS_PER_QUARTER.start());
            main += stream.between(*BLOCKS_PER_QUARTER.start(), most) as usize;
            self.mains.push(main);
        }
        self.mains.push(last);
        self
    }

    pub fn mains(&self) -> impl Iterator<Item = i32> + Clone {
        self.mains.iter().map(|&index| self.lines[index])
    }

    /// The lines from each main street to the next, both included, where that touches `0..length`.
    pub fn spans(&self, length: i32) -> impl Iterator<Item = &[i32]> {
        let spans = self.mains.windows(2).map(|pair| &self.lines[pair[0]..=pair[1]]);
        spans.filter(move |span| span[0] < length && span[span.len() - 1] >= 0)
    }
}

/// Replaces `lines` with a division of the same span as `shared` into `change` more blocks.
pub fn vary(shared: &[i32], change: i32, stream: &mut Stream, lines: &mut Vec<i32>) {
    lines.clear();
    lines.push(shared[0]);
    divide(shared[0], shared[shared.len() - 1], shared.len() as i32 - 1 + change, stream, lines);
    // Two streets that miss each other by one cell look like a mistake.
    for at in 1..lines.len() - 1 {
        let room = lines[at - 1] + 4..=lines[at + 1] - 4;
        if let Some(&near) = shared.iter().find(|&line| (line - lines[at]).abs() == 1 && room.contains(line)) {
            lines[at] = near;
        }
    }
}

/// Appends the lines after `start`, up to `end`, that make about `blocks` blocks of similar width.
fn divide(start: i32, end: i32, blocks: i32, stream: &mut Stream, lines: &mut Vec<i32>) {
    let blocks = blocks.min((end - start) / 2).max(1);
    let slack = i64::from(end - start - 2 * blocks);
    for block in 1..blocks {
        // In 256ths of a block. Less than half a block each way keeps the lines in order.
        let position = i64::from(block * 256 + stream.between(-64, 64));
        lines.push(start + 2 * block + ((slack * position / i64::from(blocks) + 128) >> 8) as i32);
    }
    lines.push(end);
}
