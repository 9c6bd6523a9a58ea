//! A site mask as a picture.

use crate::runtime::convert::packed;
use crate::runtime::texture::FromImage;
use city_generator_core::Size;
use city_generator_core::generate::site::Mask;
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use std::sync::Arc;

pub struct SiteMask {
    pub mask: Arc<Mask>,
    size: Size,
}

impl FromImage for SiteMask {
    fn from_image(mut image: Gd<Image>) -> Result<Self, String> {
        let (format, channels) = match image.get_format() {
            Format::L8 => (Format::L8, 1),
            Format::R8 | Format::RF | Format::RH => (Format::R8, 1),
            Format::LA8 => (Format::LA8, 2),
            Format::RGB8 => (Format::RGB8, 3),
            _ => (Format::RGBA8, 4),
        };
        image.convert(format);
        let size = Size::new(image.get_width(), image.get_height());
        let mask = Mask::from_pixels(size, channels, image.get_data().as_slice());
        let mask = mask.ok_or("has no pixels to read. Use an imported image or an ImageTexture")?;
        Ok(Self { mask: Arc::new(mask), size })
    }

    fn to_image(&self) -> Option<Gd<Image>> {
        let pixels = packed(self.size.area(), |pixels| self.mask.scaled_to(self.size).add_to_bytes(pixels, u8::MAX));
        Image::create_from_data(self.size.width, self.size.height, false, Format::L8, &pixels)
    }
}
