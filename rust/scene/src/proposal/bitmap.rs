//! The pixels of a sprite, and the outline of what they show.

/// Red, green and blue times alpha, and alpha, each from 0 to 1.
pub type Color = [f32; 4];

/// The largest difference in any channel.
pub fn distance(one: Color, other: Color) -> f32 {
    let apart = |channel: usize| (one[channel] - other[channel]).abs();
    apart(0).max(apart(1)).max(apart(2)).max(apart(3))
}

pub fn mean(colors: impl IntoIterator<Item = Color>) -> Color {
    let add = |(sum, count): (Color, f32), color: Color| (std::array::from_fn(|at| sum[at] + color[at]), count + 1.0);
    let (sum, count) = colors.into_iter().fold(([0.0; 4], 0.0), add);
    sum.map(|channel| channel / count.max(1.0))
}

#[derive(Clone, Default)]
pub struct Bitmap {
    width: usize,
    height: usize,
    rgba: Vec<u8>,
}

/// The box round a sprite's opaque pixels.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub top: f32,
    pub width: f32,
    pub height: f32,
    /// Where the upright edge on the left begins. On an isometric block that is the corner of its top.
    pub shoulder: f32,
    /// The length of that edge.
    pub wall: f32,
    /// Height over width of the diamond that it stands on, if it does.
    pub diamond: Option<f32>,
    /// Whether its edges fade out, so that neighbours must overlap to leave no seam.
    pub is_soft: bool,
}

impl Bitmap {
    /// Four bytes for each pixel, in reading order. Pixels that `rgba` lacks are transparent.
    pub fn new(width: usize, height: usize, mut rgba: Vec<u8>) -> Self {
        rgba.resize(width * height * 4, 0);
        Self { width, height, rgba }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// A copy of `size` pixels from `corner`, of which only those in the rectangle `shown` keep their colour.
    pub fn cut(&self, corner: [i64; 2], size: [usize; 2], shown: [std::ops::Range<i64>; 2]) -> Self {
        let mut part = Self::new(size[0], size[1], Vec::new());
        let [columns, rows] = [0, 1].map(|axis| {
            let end = shown[axis].end.min(self.size()[axis] as i64).min(corner[axis] + size[axis] as i64);
            shown[axis].start.max(corner[axis]).max(0)..end
        });
        for y in rows.filter(|_| !columns.is_empty()) {
            let from = (y as usize * self.width + columns.start as usize) * 4;
            let to = ((y - corner[1]) as usize * size[0] + (columns.start - corner[0]) as usize) * 4;
            let length = (columns.end - columns.start) as usize * 4;
            part.rgba[to..to + length].copy_from_slice(&self.rgba[from..from + length]);
        }
        part
    }

    pub fn is_blank(&self) -> bool {
        self.rgba.chunks(4).all(|pixel| pixel[3] == 0)
    }

    /// Transparent outside.
    pub(super) fn at(&self, x: f32, y: f32) -> Color {
        if !(x >= 0.0 && y >= 0.0 && x < self.width as f32 && y < self.height as f32) {
            return [0.0; 4];
        }
        let pixel = &self.rgba[(y as usize * self.width + x as usize) * 4..];
        let alpha = f32::from(pixel[3]) / 255.0;
        let scale = alpha / 255.0;
        [f32::from(pixel[0]) * scale, f32::from(pixel[1]) * scale, f32::from(pixel[2]) * scale, alpha]
    }

    /// `None` if nothing is opaque.
    pub(super) fn outline(&self) -> Option<Outline> {
        let alpha = |x: usize, y: usize| self.rgba[(y * self.width + x) * 4 + 3];
        let in_row = |y| ends(self.width, |x| alpha(x, y) > 127);
        let in_column = |x| ends(self.height, |y| alpha(x, y) > 127);
        let (top, bottom) = ends(self.height, |y| in_row(y).is_some())?;
        let (left, right) = ends(self.width, |x| in_column(x).is_some())?;
        let ((shoulder, foot), (tip_left, tip_right)) = (in_column(left)?, in_row(bottom)?);
        let width = (right + 1 - left) as f32;
        let has_tip = (tip_right - tip_left) as f32 <= width * 0.15
            && (tip_left + tip_right).abs_diff(left + right) as f32 <= width * 0.15;
        let ratio = 2.0 * (bottom + 1 - foot) as f32 / width;
        Some(Outline {
            top: top as f32,
            width,
            height: (bottom + 1 - top) as f32,
            shoulder: shoulder as f32,
            wall: (foot - shoulder) as f32,
            diamond: (has_tip && (0.35..0.75).contains(&ratio)).then_some(ratio),
            is_soft: (0..self.height).any(|y| (1..255).contains(&alpha((3 * left + right) / 4, y))),
        })
    }
}

/// The first and the last number below `count` that pass.
fn ends(count: usize, passes: impl Fn(usize) -> bool) -> Option<(usize, usize)> {
    (0..count).find(|&at| passes(at)).zip((0..count).rfind(|&at| passes(at)))
}
