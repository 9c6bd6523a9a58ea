//! What a layout tells of its hills.

use super::{CityLayout, own_point};
use crate::runtime::convert::packed;
use crate::runtime::report::OrReport;
use city_generator_core::error::check_range;
use city_generator_core::{Error, Size};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

#[godot_api(secondary)]
impl CityLayout {
    /// The height of each corner of the cells, in cells. There are (width + 1) × (height + 1), and the north-west
    /// corner of a cell is at `y * (width + 1) + x`. Without hills, all are 0.
    #[func]
    fn get_heights(&self) -> PackedFloat32Array {
        self.scaled_heights(1.0)
    }

    /// The height of what you stand on at a point, in cells: a road, a slope, a terrace or a building's ground floor.
    /// (0.5, 0.5) is the middle of the first cell. Outside the map it is the height of the nearest edge.
    #[func]
    fn get_height_at(&self, point: Vector2) -> f32 {
        own_point(self.layout(), "point", point).map_or(0.0, |point| self.layout().height_at(point.x, point.y))
    }

    /// The height of a building's ground floor, in cells. It is that of the road at its door. Logs an error and
    /// returns 0 if there is no such building.
    #[func]
    fn get_floor_height(&self, index: i64) -> f32 {
        let buildings = self.layout().town.as_ref().map_or(&[][..], |town| &town.buildings);
        let index = match buildings.len() {
            0 => Err(Error::new("the layout has no buildings. Set the generator's buildings.")),
            count => check_range("index", index, 0..=count as i64 - 1),
        };
        index.or_report(Self::CLASS).map_or(0.0, |index| self.layout().floor_height(&buildings[index as usize]))
    }

    /// `get_heights()` times `scale`, as an image in `FORMAT_RF` with a pixel for each corner. Pass the size of a cell
    /// in metres to get what a terrain addon imports. Null for a layout without cells.
    #[func]
    fn get_height_image(&self, #[opt(default = 1.0)] scale: f32) -> Option<Gd<Image>> {
        let (Size { width, height }, heights) = (self.layout().size(), self.scaled_heights(scale));
        (!self.is_empty())
            .then(|| Image::create_from_data(width + 1, height + 1, false, Format::RF, &heights.to_byte_array()))?
    }
}

impl CityLayout {
    fn scaled_heights(&self, scale: f32) -> PackedFloat32Array {
        let Size { width, height } = self.layout().size();
        let count = if self.is_empty() { 0 } else { Size::new(width + 1, height + 1).area() };
        packed(count, |values| match self.layout().heights() {
            Some(heights) => values.iter_mut().zip(heights.all()).for_each(|(value, height)| *value = height * scale),
            None => values.fill(0.0),
        })
    }
}
