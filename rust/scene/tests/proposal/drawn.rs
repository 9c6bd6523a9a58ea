//! Draws roads as squares, as isometric blocks and as models.

use city_generator_scene::proposal::{Bitmap, Model, Surface, Vertex};

pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub road: Rgb,
    pub verge: Rgb,
    /// Half the road's width, in cells.
    pub reach: f32,
    pub has_centre_line: bool,
}

pub const PAINTS: [Paint; 4] = [
    Paint { road: [60, 60, 66], verge: [90, 170, 80], reach: 0.3, has_centre_line: true },
    Paint { road: [110, 110, 110], verge: [215, 210, 190], reach: 0.38, has_centre_line: false },
    Paint { road: [190, 150, 100], verge: [40, 110, 50], reach: 0.2, has_centre_line: false },
    Paint { road: [20, 20, 30], verge: [120, 120, 130], reach: 0.25, has_centre_line: true },
];

impl Paint {
    /// `east` and `south` run from -0.5 to 0.5. Mask 0 is bare ground.
    pub fn is_road(self, mask: u8, east: f32, south: f32) -> bool {
        let step = |along: f32| if along.abs() < self.reach { 0 } else { along.signum() as i32 };
        let neighbours = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        neighbours.iter().position(|&it| it == (step(east), step(south))).map_or(mask != 0, |bit| mask >> bit & 1 == 1)
    }

    fn at(self, mask: u8, east: f32, south: f32) -> Rgb {
        match self.is_road(mask, east, south) {
            true if self.has_centre_line && mask <= 15 && east.abs().min(south.abs()) < 0.02 => [250; 3],
            true => self.road,
            false => self.verge,
        }
    }

    /// The tiles of `masks` in one row.
    pub fn squares(self, masks: &[u8], side: usize) -> Bitmap {
        let along = |pixel: usize| ((pixel % side) as f32 + 0.5) / side as f32 - 0.5;
        bitmap(side * masks.len(), side, |x, y| Some(self.at(masks[x / side], along(x), along(y))))
    }

    pub fn block(self, mask: u8, width: usize, depth: usize) -> Bitmap {
        block(width, depth, [120, 80, 40], |east, south| self.at(mask, east, south))
    }

    /// A grid of squares whose verge stands `kerb` cells above the road. `corner` is its north-west corner.
    pub fn model(self, mask: u8, side: f32, corner: f32, kerb: f32) -> Model {
        let mut triangles = Vec::new();
        for (x, z) in (0..400).map(|at| ((at % 20) as f32 / 20.0, (at / 20) as f32 / 20.0)) {
            let height = if self.is_road(mask, x - 0.475, z - 0.475) { 0.0 } else { kerb * side };
            let color = self.at(mask, x - 0.475, z - 0.475).map(|channel| f32::from(channel) / 255.0);
            let vertex = |dx: f32, dz: f32| Vertex {
                position: [corner + (x + dx) * side, height, corner + (z + dz) * side],
                uv: [0.0; 2],
                color,
            };
            triangles.push([vertex(0.0, 0.0), vertex(0.05, 0.0), vertex(0.0, 0.05)]);
            triangles.push([vertex(0.05, 0.05), vertex(0.05, 0.0), vertex(0.0, 0.05)]);
        }
        let surfaces = vec![Surface { triangles, texture: None }];
        Model { start: [corner, 0.0, corner], size: [side, kerb * side, side], surfaces }
    }
}

/// A diamond with walls `depth` pixels high beneath it.
pub fn block(width: usize, depth: usize, wall: Rgb, top: impl Fn(f32, f32) -> Rgb) -> Bitmap {
    bitmap(width, width / 2 + depth, |x, y| {
        let (right, down) = ((x as f32 + 0.5) / width as f32 - 0.5, (y as f32 + 0.5) * 2.0 / width as f32 - 0.5);
        let edge = 0.5 - right.abs();
        let is_wall = down > edge && down <= edge + depth as f32 * 2.0 / width as f32;
        if down.abs() <= edge + 0.01 { Some(top(down + right, down - right)) } else { is_wall.then_some(wall) }
    })
}

pub fn bitmap(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Option<Rgb>) -> Bitmap {
    let rgba = |at| pixel(at % width, at / width).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
    Bitmap::new(width, height, (0..width * height).flat_map(rgba).collect())
}

pub fn solid(size: [f32; 3]) -> Model {
    Model { start: [-size[0] / 2.0, 0.0, -size[2] / 2.0], size, surfaces: Vec::new() }
}
