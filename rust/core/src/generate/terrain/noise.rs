//! Fractal noise as a function of world position, and the fill that cuts it into bands.

use super::settings::NOISE_OCTAVES;
use super::{TerrainSettings, shares};
use crate::grid::Point;
use crate::grid::rng::{Key, Stage};
use fastnoise_lite::FastNoiseLite;
use std::sync::OnceLock;

/// An octave is sampled this often per wavelength and interpolated between, which is most of the speed.
const SAMPLES_PER_WAVELENGTH: f32 = 7.0;

pub fn fill(settings: &TerrainSettings, key: Key, origin: Point) -> Vec<u8> {
    let size = settings.size;
    // Waves finer than a cell could not be seen, and far out they would overflow the noise's 32-bit lattice.
    let octaves = settings.noise_octaves.min((settings.noise_scale as u32).ilog2() as i32 + 1);
    let cuts = cuts(settings, octaves);
    let mut noise = Fractal::new(key, settings.noise_scale, octaves, origin.x, size.width);
    let mut cells = vec![0; size.area()];
    for (row, y) in cells.chunks_mut(size.width as usize).zip(0..) {
        let heights = noise.row(origin.y + y);
        if settings.island_falloff > 0.0 {
            sink_edges(heights, inland(y, size.height), settings.island_falloff);
        }
        for &cut in &cuts {
            row.iter_mut().zip(&*heights).for_each(|(cell, &height)| *cell += u8::from(height > cut));
        }
    }
    cells
}

/// 0 at both ends of a row or column and 1 in its middle.
fn inland(at: i32, length: i32) -> f32 {
    let from_middle = (2 * at - (length - 1)) as f32 / (length - 1) as f32;
    1.0 - from_middle * from_middle
}

/// Raises the middle a little and draws the edges down, at full strength to the lowest height there is.
fn sink_edges(heights: &mut [f32], row_inland: f32, strength: f32) {
    const LIFT: f32 = 0.2;
    let width = heights.len() as i32;
    for (height, x) in heights.iter_mut().zip(0..) {
        let seaward = 1.0 - inland(x, width) * row_inland;
        let sunk = strength * seaward * seaward * seaward * seaward;
        *height = (*height + strength * LIFT) * (1.0 - sunk) - sunk;
    }
}

/// The heights above which the second, third and further types begin. They depend on no seed and no
/// map, or chunks would not match.
fn cuts(settings: &TerrainSettings, octaves: i32) -> Vec<f32> {
    let heights = typical_heights(octaves);
    let cut = |&end: &usize| match end {
        0 => f32::NEG_INFINITY,
        shares::WHOLE => f32::INFINITY,
        _ => heights[end * heights.len() / shares::WHOLE],
    };
    shares::ends(settings)[..settings.types.len() - 1].iter().map(cut).collect()
}

/// A sorted sample of the heights that this many octaves add up to.
fn typical_heights(octaves: i32) -> &'static [f32] {
    const SAMPLES: usize = 1 << 14;
    const MOST: usize = *NOISE_OCTAVES.end() as usize;
    static HEIGHTS: [OnceLock<Vec<f32>>; MOST] = [const { OnceLock::new() }; MOST];
    HEIGHTS[octaves as usize - 1].get_or_init(|| {
        let mut random = Key::new(0, Stage::Terrain).stream();
        let source = simplex(random.key());
        let mut anywhere = || f64::from(random.unit()) * 1000.0;
        let mut height = || amplitudes(octaves).map(|part| part * source.get_noise_2d(anywhere(), anywhere())).sum();
        let mut heights: Vec<f32> = (0..SAMPLES).map(|_| height()).collect();
        heights.sort_unstable_by(f32::total_cmp);
        heights
    })
}

/// Each half the one before, and 1 in all.
fn amplitudes(octaves: i32) -> impl Iterator<Item = f32> {
    (0..octaves).rev().map(move |octave| (1 << octave) as f32 / ((1 << octaves) - 1) as f32)
}

fn simplex(key: Key) -> FastNoiseLite {
    let mut source = FastNoiseLite::with_seed(key.bits() as i32);
    source.set_frequency(Some(1.0));
    source
}

/// Heights from -1 to 1 over a fixed range of world columns, a row at a time.
pub struct Fractal {
    octaves: Vec<Octave>,
    heights: Vec<f32>,
}

impl Fractal {
    pub fn new(key: Key, scale: f32, octaves: i32, left: i32, width: i32) -> Self {
        let octave = |(amplitude, number): (f32, i64)| {
            let wavelength = scale / (1 << number) as f32;
            Octave::new(key.with(number), wavelength, amplitude, left, width)
        };
        Self { octaves: amplitudes(octaves).zip(0..).map(octave).collect(), heights: vec![0.0; width as usize] }
    }

    /// Fastest when rows are asked for from top to bottom.
    pub fn row(&mut self, y: i32) -> &mut [f32] {
        self.heights.fill(0.0);
        self.octaves.iter_mut().for_each(|octave| octave.add_row(y, &mut self.heights));
        &mut self.heights
    }
}

struct Octave {
    source: FastNoiseLite,
    frequency: f64,
    /// Simplex noise is 0 at its origin for every seed, so each octave is shifted off it.
    shift: [f64; 2],
    amplitude: f32,
    /// Cells between samples. Samples lie on world multiples of it, so that all chunks share them.
    step: i32,
    left: i32,
    /// The sampled rows above and below the current one, and the number of the upper.
    rows: [Vec<f32>; 2],
    upper: Option<i32>,
}

impl Octave {
    fn new(key: Key, wavelength: f32, amplitude: f32, left: i32, width: i32) -> Self {
        Self {
            source: simplex(key),
            frequency: 1.0 / f64::from(wavelength),
            shift: [0, 1].map(|axis| f64::from(key.with(axis).unit()) * 16.0),
            amplitude,
            step: ((wavelength / SAMPLES_PER_WAVELENGTH) as i32).max(1),
            left,
            rows: [(); 2].map(|()| vec![0.0; width as usize]),
            upper: None,
        }
    }

    fn add_row(&mut self, y: i32, heights: &mut [f32]) {
        let upper = y.div_euclid(self.step);
        if self.upper != Some(upper) {
            if self.upper != Some(upper - 1) {
                self.push_row(upper);
            }
            self.push_row(upper + 1);
            self.upper = Some(upper);
        }
        let part = y.rem_euclid(self.step) as f32 / self.step as f32;
        let [above, below] = &self.rows;
        for (height, (above, below)) in heights.iter_mut().zip(above.iter().zip(below)) {
            *height += above + (below - above) * part;
        }
    }

    /// Makes the lower row the upper, and samples row `number` as the new lower one.
    fn push_row(&mut self, number: i32) {
        let step = self.step;
        let place = |sample: i32, axis: usize| f64::from(sample * step) * self.frequency + self.shift[axis];
        let y = place(number, 1);
        let sample = |column: i32| self.amplitude * self.source.get_noise_2d(place(column, 0), y);
        let (mut column, mut offset) = (self.left.div_euclid(step), self.left.rem_euclid(step));
        let (mut before, mut after) = (sample(column), sample(column + 1));
        let part = 1.0 / step as f32;
        self.rows.swap(0, 1);
        for height in &mut self.rows[1] {
            if offset == step {
                (column, offset) = (column + 1, 0);
                (before, after) = (after, sample(column + 1));
            }
            *height = before + (after - before) * (offset as f32 * part);
            offset += 1;
        }
    }
}
