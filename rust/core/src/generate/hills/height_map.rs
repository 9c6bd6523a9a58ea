//! A picture of the ground, which is stretched over the map.

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::layout::{HEIGHT_LIMIT, STEPS_PER_CELL};

#[derive(Clone, Debug, PartialEq)]
pub struct HeightMap {
    size: Size,
    pixels: Vec<f32>,
    /// The pixel that is furthest from zero.
    extreme: f32,
}

impl HeightMap {
    /// `pixels` are in reading order, and 1 stands for `max_height`. Fails if there are none, if they do not fill
    /// `size`, or if one is not finite. The error continues a sentence that begins with the picture's name.
    pub fn new(size: Size, pixels: Vec<f32>) -> std::result::Result<Self, String> {
        if size.rect().is_empty() || pixels.len() as u64 != size.width as u64 * size.height as u64 {
            return Err("has no pixels to read. Use an imported image or an ImageTexture".into());
        }
        if let Some(index) = pixels.iter().position(|pixel| !pixel.is_finite()) {
            let (at, value) = (size.point(index), if pixels[index].is_nan() { "NaN" } else { "infinity" });
            return Err(format!("holds {value} at pixel ({}, {}). Give every pixel a finite value", at.x, at.y));
        }
        let extreme = pixels.iter().fold(0.0_f32, |most, &pixel| if pixel.abs() > most.abs() { pixel } else { most });
        Ok(Self { size, pixels, extreme })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn pixels(&self) -> &[f32] {
        &self.pixels
    }

    pub(super) fn check(&self, max_height: f32) -> Result<()> {
        if (self.extreme * max_height).abs() <= HEIGHT_LIMIT as f32 {
            return Ok(());
        }
        Err(Error::new(format!(
            "height_map holds the value {}, which a max_height of {max_height} puts more than {HEIGHT_LIMIT} cells \
             from zero. Lower max_height.",
            self.extreme
        )))
    }

    /// The heights of a grid of `corners`, whose outermost ones lie on the outermost pixels.
    pub(super) fn stretched(&self, corners: Size, max_height: f32) -> Vec<i32> {
        let between = |corner: i32, corners: i32, pixels: i32| {
            let at = f64::from(corner) * f64::from(pixels - 1) / f64::from(corners - 1);
            (at as usize, (at as usize + 1).min(pixels as usize - 1), at - f64::from(at as i32))
        };
        let columns: Vec<_> = (0..corners.width).map(|x| between(x, corners.width, self.size.width)).collect();
        let (scale, limit) = (f64::from(max_height) * f64::from(STEPS_PER_CELL), HEIGHT_LIMIT * STEPS_PER_CELL);
        let row = |y: usize| &self.pixels[y * self.size.width as usize..][..self.size.width as usize];
        let mut heights = Vec::with_capacity(corners.area());
        for (above, below, down) in (0..corners.height).map(|y| between(y, corners.height, self.size.height)) {
            heights.extend(columns.iter().map(|&(left, right, across)| {
                let blend =
                    |row: &[f32]| f64::from(row[left]) + (f64::from(row[right]) - f64::from(row[left])) * across;
                let (above, below) = (blend(row(above)), blend(row(below)));
                (((above + (below - above) * down) * scale) as i32).clamp(-limit, limit)
            }));
        }
        heights
    }
}
