//! A density or district map as a picture.

use crate::runtime::texture::FromImage;
use city_generator_core::Size;
use city_generator_core::generate::plan::PlanImage;
use city_generator_core::grid::MAX_SIDE;
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use std::sync::Arc;

pub struct PaintedMap(pub Arc<PlanImage>);

impl FromImage for PaintedMap {
    fn from_image(mut image: Gd<Image>) -> Result<Self, String> {
        let size @ Size { width, height } = Size::new(image.get_width(), image.get_height());
        if width.max(height) > MAX_SIDE {
            return Err(format!("has {width}×{height} pixels, but may have at most {MAX_SIDE} a side. Scale it down"));
        }
        // A picture with a red channel alone is grey.
        let is_grey = matches!(image.get_format(), Format::R8 | Format::RF | Format::RH);
        image.convert(if is_grey { Format::R8 } else { Format::RGBA8 });
        let map = PlanImage::from_pixels(size, if is_grey { 1 } else { 4 }, image.get_data().as_slice());
        Ok(Self(Arc::new(map.ok_or("has no pixels to read. Use an imported image or an ImageTexture")?)))
    }

    fn to_image(&self) -> Option<Gd<Image>> {
        let Size { width, height } = self.0.size();
        Image::create_from_data(width, height, false, Format::RGBA8, &self.0.rgba().into())
    }
}
