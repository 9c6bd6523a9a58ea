//! Reads the `<TextureAtlas>` XML that sprite packs come with.

use crate::geometry::PixelRect;
use glam::Vec2;
use roxmltree::{Document, Node, ParsingOptions};
use std::collections::BTreeMap;

/// Tens of thousands of sprites.
pub const MAX_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Where its pixels are in the sheet.
    pub region: PixelRect,
    /// What the packer trimmed from the upright sprite, as in Godot's AtlasTexture.
    pub margin: PixelRect,
    /// Whether the packer gave it a quarter turn clockwise.
    pub is_turned: bool,
}

/// An error begins with the line, where there is one.
pub fn read(xml: &str, image_size: Vec2) -> Result<BTreeMap<String, Sprite>, String> {
    if xml.len() as u64 > MAX_BYTES {
        return Err(too_large(xml.len() as u64));
    }
    let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..ParsingOptions::default() };
    // XML forbids anything before a declaration, but an edit easily leaves a blank line there.
    let body = xml.trim_start_matches(|first: char| first.is_whitespace() || first == '\u{feff}');
    let skipped_lines = xml[..xml.len() - body.len()].matches('\n').count();
    let document = Document::parse_with_options(body, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let cut_short = matches!(error, UnclosedRootNode | UnexpectedEndOfStream);
        let line = if cut_short { body.lines().count() } else { error.pos().row as usize } + skipped_lines;
        format!("line {line} is not valid XML ({error}). Mend it or export the sheet again.")
    })?;
    let root = document.root_element();
    if !is_named(root, "TextureAtlas") {
        return Err(format!("its root is <{}>, but a sheet needs <TextureAtlas>.", root.tag_name().name()));
    }
    let mut sprites = BTreeMap::new();
    for node in root.children().filter(|&node| is_named(node, "SubTexture")) {
        add_sprite(node, image_size, &mut sprites).map_err(|problem| {
            format!("line {}: {problem}", document.text_pos_at(node.range().start).row as usize + skipped_lines)
        })?;
    }
    if sprites.is_empty() {
        return Err("it has no <SubTexture> with a size. Export the sheet in the Starling or Sparrow format.".into());
    }
    Ok(sprites)
}

pub fn too_large(bytes: u64) -> String {
    format!("it has {bytes} bytes, but the limit is {MAX_BYTES}. Split the sheet.")
}

fn is_named(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|found| found.name().eq_ignore_ascii_case(name)).map(|found| found.value().trim())
}

fn add_sprite(node: Node, image_size: Vec2, sprites: &mut BTreeMap<String, Sprite>) -> Result<(), String> {
    let name = attribute(node, "name").ok_or("a SubTexture has no name. Give it one.")?;
    let number = |key: &str, default: Option<f32>| match attribute(node, key) {
        None => default.ok_or(format!("\"{name}\" has no {key}. Give it x, y, width and height.")),
        Some(text) => (text.parse().ok().filter(|value: &f32| value.is_finite()))
            .ok_or(format!("{key} of \"{name}\" is \"{text}\", but it must be a number of pixels.")),
    };
    let size = Vec2::new(number("width", None)?, number("height", None)?);
    // Godot would show an empty region as the whole sheet.
    if size.x == 0.0 || size.y == 0.0 {
        return Ok(());
    }
    let region = PixelRect { position: Vec2::new(number("x", None)?, number("y", None)?), size };
    if size.min(region.position).min_element() < 0.0 || (region.position + size).cmpgt(image_size).any() {
        return Err(format!(
            "\"{name}\" is {}×{} at ({}, {}), which is outside the {}×{} image. Use the texture made for this XML.",
            size.x, size.y, region.position.x, region.position.y, image_size.x, image_size.y
        ));
    }
    let is_turned = attribute(node, "rotated").is_some_and(|value| value.eq_ignore_ascii_case("true") || value == "1");
    let upright = if is_turned { Vec2::new(size.y, size.x) } else { size };
    let margin = PixelRect {
        position: -Vec2::new(number("frameX", Some(0.0))?, number("frameY", Some(0.0))?),
        size: Vec2::new(number("frameWidth", Some(upright.x))?, number("frameHeight", Some(upright.y))?) - upright,
    };
    match sprites.insert(name.to_owned(), Sprite { region, margin, is_turned }) {
        Some(earlier) if earlier.region != region => Err(format!("\"{name}\" is the name of two sprites. Rename one.")),
        _ => Ok(()),
    }
}
