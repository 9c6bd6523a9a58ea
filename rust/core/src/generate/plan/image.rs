//! A small picture that is stretched over the map.

use crate::grid::{Point, Size};

/// How far a pixel may be from a colour and still count as it, as the sum of the channels' differences.
const COLOR_TOLERANCE: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanImage {
    size: Size,
    pixels: Vec<[u8; 4]>,
}

impl PlanImage {
    /// Reads 8-bit pixels of 1 to 4 channels: grey, grey and alpha, RGB or RGBA. `None` if `bytes` holds no such
    /// picture.
    pub fn from_pixels(size: Size, channels: usize, bytes: &[u8]) -> Option<Self> {
        if size.rect().is_empty() || !(1..=4).contains(&channels) {
            return None;
        }
        let pixels = bytes.get(..size.area().checked_mul(channels)?)?.chunks(channels).map(|pixel| {
            let alpha = if channels.is_multiple_of(2) { pixel[channels - 1] } else { u8::MAX };
            let [red, green, blue] = if channels < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
            [red, green, blue, alpha]
        });
        Some(Self { size, pixels: pixels.collect() })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Four bytes for each pixel, in reading order.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// How opaque the picture is over a cell of a `map`, and its darkness times that, blended between pixels.
    pub(super) fn shade_at(&self, cell: Point, map: Size) -> (f32, f32) {
        let between = |at: i32, cells: i32, pixels: i32| {
            let position = ((at as f32 + 0.5) * pixels as f32 / cells as f32 - 0.5).clamp(0.0, (pixels - 1) as f32);
            let (first, part) = (position as i32, position - (position as i32) as f32);
            [(first, 1.0 - part), ((first + 1).min(pixels - 1), part)]
        };
        let (mut cover, mut darkness) = (0.0, 0.0);
        for (y, down) in between(cell.y, map.height, self.size.height) {
            for (x, across) in between(cell.x, map.width, self.size.width) {
                let [red, green, blue, alpha] = self.pixels[self.size.index(Point::new(x, y))].map(f32::from);
                let weight = across * down * alpha / 255.0;
                cover += weight;
                // The same weights as a mask's, so that a grey pixel reads the same in every format.
                darkness += weight * (1.0 - (54.0 * red + 183.0 * green + 19.0 * blue) / (256.0 * 255.0));
            }
        }
        (cover, darkness)
    }

    /// The index of the colour that the pixel over a cell of a `map` has, if it is opaque and near to any.
    pub(super) fn color_at(&self, cell: Point, map: Size, colors: &[[u8; 3]]) -> Option<usize> {
        let under = |at: i32, cells: i32, pixels: i32| {
            ((2 * i64::from(at) + 1) * i64::from(pixels) / (2 * i64::from(cells))) as i32
        };
        let at = Point::new(under(cell.x, map.width, self.size.width), under(cell.y, map.height, self.size.height));
        let pixel = self.pixels[self.size.index(at)];
        let distance = |color: &[u8; 3]| color.iter().zip(pixel).map(|(&a, b)| u32::from(a.abs_diff(b))).sum::<u32>();
        let (distance, index) = colors.iter().map(distance).zip(0..).min()?;
        (pixel[3] >= 128 && distance <= COLOR_TOLERANCE).then_some(index)
    }
}
