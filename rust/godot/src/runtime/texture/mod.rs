//! The field behind a texture whose pixels are settings, such as a mask. Any thread may ask for them.
//!
//! Only the main thread can read a texture: another one would wait for the main thread, which may be waiting for
//! it. So the pixels are read ahead of time. A copy is saved with the resource, for a thread that has just loaded it,
//! and for a dedicated server whose textures were stripped.
//!
//! The owner has two methods, `_on_texture_changed` and `_read_textures`, which call [`on_change`] and [`read_all`].

mod pixels;

use super::jobs::lock;
use super::main_thread::{DeferredCall, is_main_thread};
use super::notify::{announce_change, rewatch_with};
use city_generator_core::{Error, Result};
use godot::classes::file_access::CompressionMode;
use godot::classes::image::Format;
use godot::classes::{Image, Texture2D};
use godot::prelude::*;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long a thread waits for the main one before it gives up, and before it takes the saved copy.
const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_WITH_A_COPY: Duration = Duration::from_millis(250);

/// A larger copy is left out if the pixels are to be had elsewhere, since it would bloat the scene.
const MOST_COPIED_BYTES: usize = 64 * 1024;

/// The formats that a saved copy may have, with the bytes of a pixel.
const COPY_FORMATS: [(Format, usize); 4] = [(Format::L8, 1), (Format::RGB8, 3), (Format::RGBA8, 4), (Format::RF, 4)];
const LONGEST_SIDE: i32 = 16384;

/// What a generator needs of a picture.
pub trait FromImage: Sized {
    /// `image` is unpacked, has pixels and may be changed. An error continues a sentence that names the property.
    fn from_image(image: Gd<Image>) -> std::result::Result<Self, String>;

    /// A plain image that gives the same again, in `L8`, `RGB8`, `RGBA8` or `RF`.
    fn to_image(&self) -> Option<Gd<Image>>;
}

pub struct TextureSetting<T> {
    property: &'static str,
    state: Mutex<State<T>>,
}

struct State<T> {
    texture: Option<Gd<Texture2D>>,
    /// `None` until the main thread has read the texture.
    reading: Option<Result<Arc<T>>>,
    saved_copy: VarDictionary,
}

impl<T: FromImage> TextureSetting<T> {
    pub fn new(property: &'static str) -> Self {
        Self { property, state: Mutex::new(State { texture: None, reading: None, saved_copy: VarDictionary::new() }) }
    }

    pub fn texture(&self) -> Option<Gd<Texture2D>> {
        lock(&self.state).texture.clone()
    }

    pub fn set_texture(&self, owner: &Gd<Resource>, texture: Option<Gd<Texture2D>>) {
        // The export to a dedicated server swaps an embedded texture for a placeholder, and saves what is left.
        let is_stripping = super::is_editor() && texture.as_ref().is_some_and(is_placeholder);
        let saved_copy = if is_stripping { self.saved_copy() } else { VarDictionary::new() };
        let old =
            std::mem::replace(&mut *lock(&self.state), State { texture: texture.clone(), reading: None, saved_copy });
        rewatch_with(&owner.callable("_on_texture_changed"), &old.texture, &texture);
        read_soon(owner, &[self]);
        announce_change(owner);
    }

    /// `None` without a texture. Fails if it has no usable pixels, or if the main thread does not get to read them.
    pub fn get(&self) -> Result<Option<Arc<T>>> {
        let asked = Instant::now();
        loop {
            if is_main_thread() {
                self.read();
            }
            let mut state = lock(&self.state);
            let Some(texture) = &state.texture else { return Ok(None) };
            let has_copy = !state.saved_copy.is_empty();
            let takes_copy = has_copy && (is_placeholder(texture) || asked.elapsed() > PATIENCE_WITH_A_COPY);
            match &state.reading {
                Some(Ok(data)) => return Ok(Some(Arc::clone(data))),
                _ if takes_copy => {
                    let reading = self.decode(&state.saved_copy);
                    return state.reading.insert(reading).clone().map(Some);
                }
                Some(Err(error)) => return Err(error.clone()),
                None if asked.elapsed() > PATIENCE => {
                    return Err(self.refuse(
                        "can only be read by the main thread, which is busy or waiting. Assign it on the main \
                         thread, or let frames pass while this thread runs",
                    ));
                }
                None => drop(state),
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// What is saved with the resource: the picture's size, format and compressed pixels, or nothing.
    pub fn saved_copy(&self) -> VarDictionary {
        if is_main_thread() {
            self.read();
        }
        let state = lock(&self.state);
        let Some(Ok(data)) = &state.reading else { return state.saved_copy.clone() };
        let copy = data.to_image().and_then(|image| {
            let pixels = image.get_data().compress(CompressionMode::ZSTD).ok()?;
            let is_needed = pixels.len() <= MOST_COPIED_BYTES || !state.texture.as_ref().is_some_and(can_be_made_again);
            is_needed.then(
                || vdict! { "size" => image.get_size(), "format" => image.get_format().ord(), "pixels" => &pixels },
            )
        });
        copy.unwrap_or_default()
    }

    pub fn set_saved_copy(&self, copy: &VarDictionary) {
        lock(&self.state).saved_copy = copy.duplicate_shallow();
    }

    fn decode(&self, copy: &VarDictionary) -> Result<Arc<T>> {
        let image = || {
            let size: Vector2i = copy.get("size")?.try_to().ok()?;
            let number: i32 = copy.get("format")?.try_to().ok()?;
            let (format, bytes) = COPY_FORMATS.into_iter().find(|(format, _)| format.ord() == number)?;
            let packed: PackedByteArray = copy.get("pixels")?.try_to().ok()?;
            let is_sized = [size.x, size.y].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
            let length = (is_sized && !packed.is_empty()).then(|| size.x as usize * size.y as usize * bytes)?;
            let pixels = packed.decompress(length, CompressionMode::ZSTD).ok().filter(|found| found.len() == length)?;
            Image::create_from_data(size.x, size.y, false, format, &pixels)
        };
        let image = image().ok_or_else(|| self.refuse("has a damaged copy in its file. Assign the texture again"))?;
        T::from_image(image).map(Arc::new).map_err(|problem| self.refuse(&problem))
    }

    fn read_pixels(&self, texture: &Gd<Texture2D>) -> Result<Arc<T>> {
        let image = pixels::pixels_of(texture).map_err(|problem| self.refuse(problem))?;
        T::from_image(image).map(Arc::new).map_err(|problem| self.refuse(&problem))
    }

    fn refuse(&self, problem: &str) -> Error {
        Error::new(format!("{} {problem}.", self.property))
    }
}

/// A [`TextureSetting`] of any kind.
pub trait Readable {
    /// Drops what was read and saved, because the texture has changed.
    fn forget(&self);

    /// On the main thread: reads the texture, unless that is done.
    fn read(&self);
}

impl<T: FromImage> Readable for TextureSetting<T> {
    fn forget(&self) {
        let mut state = lock(&self.state);
        if !state.texture.as_ref().is_some_and(is_placeholder) {
            (state.reading, state.saved_copy) = (None, VarDictionary::new());
        }
    }

    fn read(&self) {
        let unread = Some(lock(&self.state)).filter(|state| !matches!(state.reading, Some(Ok(_))));
        let Some(texture) = unread.and_then(|state| state.texture.clone()) else { return };
        // Without the lock, since reading may run a script, or make the texture announce a change.
        let reading = self.read_pixels(&texture);
        let mut state = lock(&self.state);
        if state.texture.as_ref() == Some(&texture) {
            state.reading = Some(reading);
        }
    }
}

/// The body of the owner's `_on_texture_changed`.
pub fn on_change(owner: &Gd<Resource>, settings: &[&dyn Readable]) {
    settings.iter().for_each(|setting| setting.forget());
    read_soon(owner, settings);
    announce_change(owner);
}

/// The body of the owner's `_read_textures`.
pub fn read_all(owner: &Gd<Resource>, settings: &[&dyn Readable]) {
    if DeferredCall::new(owner, "_read_textures").begin() {
        read_soon(owner, settings);
    }
}

fn read_soon(owner: &Gd<Resource>, settings: &[&dyn Readable]) {
    if is_main_thread() {
        settings.iter().for_each(|setting| setting.read());
    } else {
        DeferredCall::new(owner, "_read_textures").post_to_main_thread();
    }
}

fn can_be_made_again(texture: &Gd<Texture2D>) -> bool {
    let has_own_file = !texture.get_path().is_empty() && !texture.get_path().contains("::");
    !is_placeholder(texture) && (has_own_file || texture.is_class("NoiseTexture2D"))
}

fn is_placeholder(texture: &Gd<Texture2D>) -> bool {
    texture.is_class("PlaceholderTexture2D")
}
