//! A map that a player can read: roads by their class, buildings, parks, water, fields and relief.

use super::chunks::World;
use crate::error::{Error, Result, check_range};
use crate::grid::{MAX_SIDE, Point, Rect, Size, cells};
use crate::layout::{Cell, Layout, RoadClass, RoadStyle};

/// From so many cells to a pixel on, buildings are too small to see, and are not made.
const SKETCH_SCALE: i32 = 3;

type Colour = [u8; 3];

const STREETS: [Colour; 3] = [[252, 250, 244], [255, 214, 102], [245, 152, 66]];
const TRAIL: Colour = [222, 196, 140];
const BARRICADE: Colour = [214, 48, 38];
const YARD: Colour = [205, 201, 186];
const BUILT_UP: Colour = [184, 168, 158];
const BUILDINGS: [Colour; 2] = [[164, 136, 124], [126, 112, 120]];
const PARK: Colour = [132, 192, 116];
const PLAZA: Colour = [228, 220, 200];
const WALL: Colour = [84, 78, 76];
const SEA: Colour = [74, 168, 220];

impl World {
    /// The size and the RGBA bytes of a picture of `area`. What lies outside a finite map is transparent.
    pub fn picture(&self, area: Rect, cells_per_pixel: i64) -> Result<(Size, Vec<u8>)> {
        self.check_area(area)?;
        let scale = check_range("cells_per_pixel", cells_per_pixel, 1..=256)? as i32;
        let [width, height] = [area.width, area.height].map(|side| (side as u32).div_ceil(scale as u32) as i32);
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(Error::new(format!(
                "the picture would have {width}×{height} pixels, but each side needs 1 to {MAX_SIDE}. Change the size of \
                 area, or cells_per_pixel."
            )));
        }
        let size = Size::new(width, height);
        let mut canvas = Canvas { area, scale, size, pixels: vec![[0; 4]; size.area()], weights: vec![0; size.area()] };
        match self {
            Self::Finite(layout) => canvas.paint(layout),
            Self::Endless(endless) => {
                for coords in endless.chunks_under(area) {
                    canvas.paint(&*if scale < SKETCH_SCALE {
                        endless.chunk(coords)
                    } else {
                        endless.far_view(coords)
                    }?);
                }
            }
        }
        Ok((size, canvas.pixels.into_flattened()))
    }
}

struct Canvas {
    area: Rect,
    scale: i32,
    size: Size,
    pixels: Vec<[u8; 4]>,
    /// A pixel across a seam takes its colour from the chunk that has more to show there.
    weights: Vec<u16>,
}

impl Canvas {
    fn paint(&mut self, layout: &Layout) {
        let (scale, corner) = (self.scale, self.area.position() - layout.origin);
        let part = cells::moved(self.area, Point::ZERO - layout.origin).intersection(layout.size().rect());
        if part.is_empty() {
            return;
        }
        let pixel_of = |x: i32, y: i32| Point::new((x - corner.x) / scale, (y - corner.y) / scale);
        let pixels =
            Rect::spanning(pixel_of(part.x, part.y), pixel_of(part.right() - 1, part.bottom() - 1) + Point::new(1, 1));
        for pixel in pixels.cells() {
            let block =
                Rect::new(corner.x + pixel.x * scale, corner.y + pixel.y * scale, scale, scale).intersection(part);
            let (mut sums, mut total) = ([0; 3], 0);
            let mut add = |cell: Point, weight: u32| {
                sums.iter_mut()
                    .zip(colour(layout, cell))
                    .for_each(|(sum, channel)| *sum += weight * u32::from(channel));
                total += weight;
            };
            // A few samples give the ground. A main road must stay a line, however far out the picture is.
            let stride = (scale as usize / 2).max(1);
            for y in (block.y..block.bottom()).step_by(stride) {
                (block.x..block.right()).step_by(stride).for_each(|x| add(Point::new(x, y), 1));
            }
            let major = layout.road_classes().major();
            if scale > 1 && 2 * major.count_in(block) >= scale as usize {
                block.cells().find(|&cell| major.get(cell)).into_iter().for_each(|cell| add(cell, 10));
            }
            let (index, light) = (self.size.index(pixel), light(layout, block));
            if total as u16 > self.weights[index] {
                let [red, green, blue] = sums.map(|sum| (sum as f32 / total as f32 * light) as u8);
                (self.pixels[index], self.weights[index]) = ([red, green, blue, 255], total as u16);
            }
        }
        for landmark in layout.landmarks().iter().filter(|it| cells::overlap(it.rect, part)) {
            let [red, green, blue, _] = landmark.color;
            for cell in landmark.rect.intersection(part).cells() {
                let index = self.size.index(pixel_of(cell.x, cell.y));
                (self.pixels[index], self.weights[index]) = ([red, green, blue, 255], u16::MAX);
            }
        }
    }
}

fn colour(layout: &Layout, cell: Point) -> Colour {
    let rgb = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
    match layout.cell(cell) {
        Cell::Road if !layout.passable.get(cell) => BARRICADE,
        Cell::Road if layout.road_style == RoadStyle::Trail => TRAIL,
        Cell::Road => STREETS[layout.road_classes().at(cell) as usize - RoadClass::Local as usize],
        Cell::Terrain => layout.terrain_at(cell).map_or(SEA, |kind| rgb(kind.color)),
        Cell::Block => match (layout.building_on(cell), &layout.town) {
            (Some(building), _) => BUILDINGS[usize::from(building.floors > 3)].map(|it| it - building.style % 4 * 6),
            _ if layout.is_on_wall_line(cell) => WALL,
            _ if layout.plazas.as_ref().is_some_and(|plazas| plazas.get(cell)) => PLAZA,
            (_, Some(town)) => {
                if town.parks.get(cell) {
                    PARK
                } else {
                    YARD
                }
            }
            (_, None) => BUILT_UP,
        },
    }
}

/// Slopes that face north-west are lighter, as on a printed map.
fn light(layout: &Layout, block: Rect) -> f32 {
    layout.heights().map_or(1.0, |heights| {
        let rise = heights.at(Point::new(block.right(), block.bottom())) - heights.at(block.position());
        1.0 + (2.4 * rise / (block.width + block.height) as f32).clamp(-0.3, 0.2)
    })
}
