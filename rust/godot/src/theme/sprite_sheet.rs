//! A texture with the XML that names its sprites.

use crate::runtime::convert::{rect2, vec2};
use crate::runtime::main_thread::is_main_thread;
use crate::runtime::notify::announce_change;
use crate::runtime::report;
use crate::runtime::setting::Setting;
use city_generator_scene::theme::atlas_xml::{self, Sprite};
use godot::classes::file_access::ModeFlags;
use godot::classes::{AtlasTexture, FileAccess, ImageTexture, Texture2D};
use godot::global::ClockDirection;
use godot::prelude::*;
use std::collections::BTreeMap;

const CLASS: &str = "CitySpriteSheet";

/// A sprite sheet together with its `TextureAtlas` XML file. Many art packs come in this form.
///
/// Add it to the `sheets` of a `CityTheme`, and put the names of its sprites into `CityPiece.sprite`. The text of the
/// XML is saved with the sheet, so an exported game does not need the XML file.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CitySpriteSheet {
    /// The picture of the sheet. The `imagePath` in the XML file is ignored.
    #[export]
    #[var(set)]
    texture: Setting<Option<Gd<Texture2D>>>,
    /// The path of the XML file. The file must be UTF-8, and no larger than 4 MiB. It is read when you set this
    /// property and when the sheet is loaded.
    #[export(file = "*.xml")]
    #[var(set)]
    atlas_path: Setting<GString>,
    /// A saved copy of the XML text. It is used if the file does not exist.
    #[var(get, set, usage_flags = [STORAGE])]
    atlas_xml: PhantomVar<GString>,

    /// What reading the file gave; `None` if there is no file.
    file_text: Setting<Option<Result<GString, String>>>,
    saved_text: Setting<GString>,
    base: Base<Resource>,
}

notifying_setters!(CitySpriteSheet {} watch {
    set_texture(texture: Option<Gd<Texture2D>>),
} also {
    #[func]
    fn set_atlas_path(&self, value: GString) {
        if value != self.atlas_path.get() && !self.atlas_path.get().is_empty() {
            self.saved_text.set(GString::new());
        }
        self.file_text.set(read_file(&value));
        self.atlas_path.set(value);
        announce_change(&self.base());
    }

    #[func]
    fn get_atlas_xml(&self) -> GString {
        self.file_text.get().and_then(Result::ok).unwrap_or_else(|| self.saved_text.get())
    }

    #[func]
    fn set_atlas_xml(&self, value: GString) {
        self.saved_text.set(value);
        announce_change(&self.base());
    }
});

#[godot_api(secondary)]
impl CitySpriteSheet {
    /// Returns the sorted names of all sprites, except those with the size 0. If the sheet cannot be read, it logs an
    /// error and returns an empty array.
    #[func]
    fn get_sprite_names(&self) -> PackedStringArray {
        let names = self.read().map(|sheet| sheet.sprites.keys().map(GString::from).collect());
        names.map_err(|message| report::error(CLASS, message)).unwrap_or_default()
    }

    /// Returns one sprite as a texture. A sprite that lies on its side in the sheet is turned upright. If no sprite
    /// has this name, it logs an error and returns null.
    #[func]
    fn get_sprite(&self, name: GString) -> Option<Gd<AtlasTexture>> {
        let found = self.read().and_then(|sheet| {
            let unknown = || format!("{} has no sprite \"{name}\". See get_sprite_names().", self.label());
            sheet.sprite(&name.to_string()).ok_or_else(unknown)?.to_texture()
        });
        found.map_err(|message| report::error(CLASS, message)).ok()
    }
}

pub struct Sheet {
    texture: Gd<Texture2D>,
    sprites: BTreeMap<String, Sprite>,
}

pub struct SheetSprite {
    pub texture: Gd<Texture2D>,
    pub sprite: Sprite,
}

impl SheetSprite {
    pub fn to_texture(&self) -> Result<Gd<AtlasTexture>, String> {
        let mut texture = AtlasTexture::new_gd();
        texture.set_atlas(&self.texture);
        texture.set_region(rect2(self.sprite.region));
        // An AtlasTexture cannot turn its region, so a turned sprite gets an atlas of its own.
        if self.sprite.is_turned {
            let mut image = is_main_thread().then(|| texture.get_image()).flatten().ok_or(
                "a sprite that is stored rotated needs the sheet's pixels. Ask for it on the main thread, \
                 or export the sheet without rotation.",
            )?;
            image.rotate_90(ClockDirection::COUNTERCLOCKWISE);
            texture.set_atlas(ImageTexture::create_from_image(&image).as_ref());
            texture.set_region(Rect2::new(Vector2::ZERO, image.get_size().to_vector2()));
        }
        texture.set_margin(rect2(self.sprite.margin));
        Ok(texture)
    }
}

impl Sheet {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().map(String::as_str)
    }

    pub fn sprite(&self, name: &str) -> Option<SheetSprite> {
        Some(SheetSprite { texture: self.texture.clone(), sprite: *self.sprites.get(name.trim())? })
    }

    /// The name that someone who typed `name` probably meant.
    pub fn likely_name(&self, name: &str) -> Option<&str> {
        let typed = name.trim().to_lowercase();
        self.sprites.keys().find(|known| known.to_lowercase().contains(&typed)).map(String::as_str)
    }
}

impl CitySpriteSheet {
    pub fn read(&self) -> Result<Sheet, String> {
        let label = self.label();
        let xml = match &self.file_text.get() {
            Some(text) => text.clone().map_err(|problem| format!("{label}: {problem}"))?,
            None if !self.saved_text.get().is_empty() => self.saved_text.get(),
            None if self.atlas_path.get().is_empty() => {
                return Err("atlas_path is empty. Choose the sheet's XML file.".into());
            }
            None => return Err(format!("{label} does not exist. Set atlas_path to the sheet's XML file.")),
        };
        let texture = self.texture.get().ok_or(format!("{label} has no image. Set the sheet's texture."))?;
        let sprites = atlas_xml::read(&xml.to_string(), vec2(texture.get_size()));
        Ok(Sheet { texture, sprites: sprites.map_err(|problem| format!("{label}: {problem}"))? })
    }

    pub fn fingerprint(&self) -> VarArray {
        let unreadable = matches!(self.file_text.get(), Some(Err(_)));
        VarArray::from(vslice![self.texture.get(), self.atlas_path.get(), self.get_atlas_xml(), unreadable])
    }

    fn label(&self) -> String {
        if self.atlas_path.get().is_empty() { "atlas_xml".into() } else { format!("\"{}\"", self.atlas_path.get()) }
    }
}

fn read_file(path: &GString) -> Option<Result<GString, String>> {
    let mut file = FileAccess::open(path, ModeFlags::READ)?;
    let length = file.get_length();
    if length > atlas_xml::MAX_BYTES {
        return Some(Err(atlas_xml::too_large(length)));
    }
    Some(match std::str::from_utf8(file.get_buffer(length as i64).as_slice()) {
        Ok(text) if !text.contains('\0') => Ok(text.trim_start_matches('\u{feff}').into()),
        _ => Err("it is not UTF-8 text. Save it as UTF-8.".into()),
    })
}
