//! Reads a site mask from a texture.

use crate::jobs::lock;
use city_generator_core::site::Mask;
use city_generator_core::{Error, Result, Size};
use godot::classes::image::Format;
use godot::classes::{Os, Texture2D};
use godot::prelude::*;
use std::sync::{Arc, Mutex};

/// The mask as it was when its texture last changed.
///
/// Reading a texture from another thread waits for the main one, which may be waiting for that thread.
/// So it is read ahead of time, on the main thread.
#[derive(Default)]
pub struct MaskCache(Mutex<Option<Arc<Mask>>>);

impl MaskCache {
    /// Returns whether the texture is still to be read, because this is not the main thread.
    pub fn refresh(&self, texture: Option<&Gd<Texture2D>>) -> bool {
        let is_main_thread = Os::singleton().get_thread_caller_id() == Os::singleton().get_main_thread_id();
        *lock(&self.0) = texture.filter(|_| is_main_thread).and_then(|texture| read(texture).ok());
        texture.is_some() && !is_main_thread
    }

    pub fn get(&self, texture: &Gd<Texture2D>) -> Result<Arc<Mask>> {
        let cached = lock(&self.0).clone();
        cached.map_or_else(|| read(texture), Ok)
    }
}

fn read(texture: &Gd<Texture2D>) -> Result<Arc<Mask>> {
    let refuse = |problem: &str| Error::new(format!("site_mask {problem}."));
    let has_no_pixels = || refuse("has no pixels to read. Use an imported image or an ImageTexture");
    let original = texture.get_image().filter(|image| !image.is_empty()).ok_or_else(has_no_pixels)?;
    // Some textures hand out their own image, which must not be converted in place.
    let mut image = original.duplicate_resource();
    if image.is_compressed() && image.decompress() != godot::global::Error::OK {
        return Err(refuse("is compressed in a format that this build of Godot cannot unpack. Import it as Lossless"));
    }
    let (format, channels) = match image.get_format() {
        Format::L8 => (Format::L8, 1),
        Format::R8 | Format::RF | Format::RH => (Format::R8, 1),
        Format::LA8 => (Format::LA8, 2),
        Format::RGB8 => (Format::RGB8, 3),
        _ => (Format::RGBA8, 4),
    };
    image.convert(format);
    let size = Size::new(image.get_width(), image.get_height());
    Mask::from_pixels(size, channels, image.get_data().as_slice()).map(Arc::new).ok_or_else(has_no_pixels)
}
