//! A picture of where the land is.

use crate::grid::{BitGrid, Point, Rect, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    land: BitGrid,
}

impl Mask {
    /// `None` for a grid without cells.
    pub fn new(land: BitGrid) -> Option<Self> {
        (land.size().area() > 0).then_some(Self { land })
    }

    /// Reads 8-bit pixels of 1 to 4 channels: grey, grey and alpha, RGB or RGBA. A pixel is land if it
    /// is at least half bright and half opaque. `None` if `bytes` holds no such picture.
    pub fn from_pixels(size: Size, channels: usize, bytes: &[u8]) -> Option<Self> {
        fn read<const CHANNELS: usize>(
            size: Size,
            bytes: &[u8],
            is_land: impl Fn([u8; CHANNELS]) -> bool,
        ) -> Option<BitGrid> {
            let pixels = bytes.as_chunks::<CHANNELS>().0.get(..size.area())?;
            Some(BitGrid::from_fn(size, |cell| is_land(pixels[size.index(cell)])))
        }
        // Rec. 709 weights in 256ths, so that a grey pixel reads the same in every format.
        let is_bright = |red: u8, green: u8, blue: u8| {
            54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue) >= 128 * 256
        };
        Self::new(match channels {
            _ if size.rect().is_empty() => None,
            1 => read(size, bytes, |[grey]| grey >= 128),
            2 => read(size, bytes, |[grey, alpha]| grey >= 128 && alpha >= 128),
            3 => read(size, bytes, |[red, green, blue]| is_bright(red, green, blue)),
            4 => read(size, bytes, |[red, green, blue, alpha]| is_bright(red, green, blue) && alpha >= 128),
            _ => None,
        }?)
    }

    /// Each cell takes the pixel under its centre.
    pub fn scaled_to(&self, size: Size) -> BitGrid {
        let source = self.land.size();
        // The first cell whose centre lies on `pixel` or after it.
        let first_cell = |pixel: i32, pixels: i32, cells: i32| {
            ((2 * i64::from(pixel) * i64::from(cells) + i64::from(pixels) - 1) / (2 * i64::from(pixels))) as i32
        };
        let mut land = BitGrid::new(size);
        for pixel_y in 0..source.height {
            let [top, bottom] = [pixel_y, pixel_y + 1].map(|pixel| first_cell(pixel, source.height, size.height));
            for run in self.land.runs(pixel_y).take_while(|_| top < bottom) {
                let [left, right] = [run.start, run.end].map(|pixel| first_cell(pixel, source.width, size.width));
                land.fill(Rect::spanning(Point::new(left, top), Point::new(right, bottom)), true);
            }
        }
        land
    }
}
