//! All randomness. Ranges and shuffles are derived here from raw PCG output, because rand's own may
//! change in a minor release and a seed must keep giving the same map.

use crate::grid::Point;
use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// Each stage draws from its own stream, so that changing one never moves another's result.
/// The numbers are part of every seed's meaning.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Terrain = 1,
    Streets = 2,
    Maze = 3,
    Districts = 4,
    Buildings = 5,
    Props = 6,
    Art = 7,
    Spawns = 8,
    Route = 9,
}

/// The root of some randomness. Narrow it by purpose or position, then read one value or a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    pub fn new(seed: i64, stage: Stage) -> Self {
        Self(scramble(seed as u64)).with(stage as i64)
    }

    /// An independent key for each `number`: a purpose, an index or a coordinate.
    #[inline]
    pub fn with(self, number: i64) -> Self {
        Self(scramble(self.0 ^ (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    /// An independent key for each cell of the world.
    #[inline]
    pub fn at(self, cell: Point) -> Self {
        self.with(i64::from(cell.x) << 32 | i64::from(cell.y as u32))
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// From 0 up to but without `bound`; 0 if `bound` is 0.
    #[inline]
    pub fn below(self, bound: u32) -> u32 {
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// From 0 up to but without 1.
    #[inline]
    pub fn unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn stream(self) -> Stream {
        Stream(Pcg64Mcg::new(u128::from(self.0) << 64 | u128::from(scramble(self.0))))
    }
}

/// A bijection in which each input bit affects every output bit (SplitMix64's constants).
#[inline]
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A sequence of random values.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    #[inline]
    pub fn key(&mut self) -> Key {
        Key(self.0.next_u64())
    }

    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.key().below(bound)
    }

    /// From `least` to `most`, both included.
    #[inline]
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1).max(0) as u32) as i32
    }

    #[inline]
    pub fn unit(&mut self) -> f32 {
        self.key().unit()
    }

    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// Picks indices in proportion to their weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// Index `i` owns the 32-bit values from the previous limit up to `limits[i]`.
    limits: Vec<u64>,
}

impl Weights {
    /// `None` unless all weights are finite, none is negative and one is positive.
    pub fn new(weights: impl IntoIterator<Item = f32>) -> Option<Self> {
        let mut total = 0.0;
        let mut sums = Vec::new();
        for weight in weights {
            if !weight.is_finite() || weight < 0.0 {
                return None;
            }
            total += f64::from(weight);
            sums.push(total);
        }
        // Shares are rounded to 1/65536, so that 80 and 20 pick exactly as 0.8 and 0.2 do.
        let limit = |sum: f64| ((sum / total * 65536.0 + 0.5) as u64) << 16;
        (total > 0.0).then(|| Self { limits: sums.into_iter().map(limit).collect() })
    }

    #[inline]
    pub fn pick(&self, key: Key) -> usize {
        self.limits.partition_point(|&limit| limit <= key.bits() >> 32)
    }
}
