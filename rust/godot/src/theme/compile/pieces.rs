//! Reads a list of pieces into slots.

use super::{Compiler, Naming, listed, not_negative, strings};
use crate::runtime::convert::{affine3, choice, tint, vec2};
use crate::theme::piece::{CityPiece, FIT_FILL, NO_TILE, Pieces};
use crate::theme::sprite_sheet::SheetSprite;
use crate::theme::{models, pictures, terrain_tiles};
use city_generator_core::Side;
use city_generator_core::error::check_range;
use city_generator_core::names::same_name;
use city_generator_core::traffic::Vehicle;
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::{Affine2, Vec2};
use city_generator_scene::theme::{
    Art, BLOCK, Entry, Fit, MapCell, Peering, STREET, Shape, Slot, Slots, Tile, Turn, without_loose_corners,
};
use godot::prelude::*;

/// One depiction within a piece: a terrain has many, other art one.
struct Found {
    shape: Shape,
    cell: Option<MapCell>,
    mask: u8,
    weight: f32,
    peering: Option<Peering>,
}

impl Compiler {
    pub(super) fn slots(&mut self, list: &str, pieces: &Pieces, naming: Naming) -> Result<Slots, String> {
        let mut named: Vec<(String, Vec<Entry>)> = Vec::new();
        for (index, piece) in listed(pieces) {
            let piece = piece.bind();
            let fail = |problem: String| format!("{list}[{index}] {problem}");
            let entries = self.entries(&piece, matches!(naming, Naming::Default(STREET | BLOCK))).map_err(fail)?;
            let Some(fit) = entries.first().map(|entry| entry.art.fit) else { continue };
            let name = match (naming, piece.name.get().to_string().trim()) {
                (Naming::Required, "") => return Err(fail("has no name. Name it after what it shows.".into())),
                (Naming::Default(name), "") => name.to_owned(),
                (Naming::Optional, "") => format!("{list}[{index}]"),
                (Naming::Ignored, _) => String::new(),
                (_, name) => name.to_owned(),
            };
            match named.iter_mut().find(|(known, _)| same_name(known, &name)) {
                Some((_, earlier)) if earlier[0].art.fit != fit => {
                    return Err(fail("has another fit than the pieces before it. Give them all the same.".into()));
                }
                Some((_, earlier)) => earlier.extend(entries),
                None => named.push((name, entries)),
            }
        }
        Ok(Slots(named.into_iter().filter_map(|(name, entries)| Some((name, Slot::new(entries)?))).collect()))
    }

    fn entries(&mut self, piece: &CityPiece, is_ground: bool) -> Result<Vec<Entry>, String> {
        let (weight, mask, facing, fit) = numbers(piece).map_err(|problem| format!("cannot be used: its {problem}"))?;
        let (frames, top_speed) = traffic_numbers(piece).map_err(|problem| format!("cannot be used: its {problem}"))?;
        let found = if weight == 0.0 { Vec::new() } else { self.find_art(piece, mask)? };
        if !is_ground && found.iter().any(|found| matches!(found.shape, Shape::None)) {
            return Err("names a tile that has no picture. Name an atlas tile, or set the piece's scene.".into());
        }
        let prop = self.props.position(&[&piece.prop.get().to_string()]);
        if is_ground && !found.is_empty() && prop.is_none() && !piece.prop.get().is_empty() {
            return Err(format!(
                "names prop \"{}\", but props has no art of that name. Add it there.",
                piece.prop.get()
            ));
        }
        let entry = |found: Found| {
            let art = Art {
                turns: if piece.rotates.get() { self.turns(&found.shape, is_ground || piece.flat.get()) } else { &[] },
                shape: if piece.fit.get() == FIT_FILL { self.sized_as_cell(found.shape) } else { found.shape },
                cell: found.cell,
                fit,
                flat: piece.flat.get(),
                tint: tint(piece.tint.get()),
                offset: vec2(piece.offset.get()),
                transform: affine3(piece.transform.get()),
                prop,
                joins: strings(&piece.joins.get()),
                frames,
                top_speed,
                form: Default::default(),
            };
            let weight = (weight * found.weight).clamp(f32::MIN_POSITIVE, f32::MAX);
            Entry { art, mask: found.mask, facing, weight, peering: found.peering }
        };
        Ok(found.into_iter().map(entry).collect())
    }

    fn sized_as_cell(&self, mut shape: Shape) -> Shape {
        if let (Shape::Picture(picture), false) = (&mut shape, self.geometry.isometric) {
            picture.frame = Affine2::from_scale(self.geometry.cell_size / picture.size.max(Vec2::ONE)) * picture.frame;
            picture.size = self.geometry.cell_size;
        }
        shape
    }

    /// A diamond cannot be given a quarter turn, and only a flat one looks right upside down.
    fn turns(&self, shape: &Shape, lies_flat: bool) -> &'static [Turn] {
        match shape {
            _ if !self.geometry.isometric => &[Turn::Quarter, Turn::Half, Turn::ThreeQuarters],
            Shape::Picture(picture) if lies_flat && picture.size.y <= self.geometry.cell_size.y => {
                &[Turn::LeftRight, Turn::UpDown, Turn::Half]
            }
            _ => &[Turn::LeftRight],
        }
    }

    fn find_art(&mut self, piece: &CityPiece, mask: u8) -> Result<Vec<Found>, String> {
        let one = |shape, cell| Ok(vec![Found { shape, cell, mask, weight: 1.0, peering: None }]);
        if self.space == Space::ThreeD {
            if !piece.item.get().is_empty() {
                let (id, mesh) = models::item(self.mesh_library.as_ref(), &piece.item.get())?;
                let model = self.mesh_library.as_ref().map(|it| models::item_model(it, id, mesh, &mut self.resources));
                return one(Shape::Model(model.unwrap_or_default()), Some(MapCell::Item(id)));
            } else if let Some(mesh) = piece.mesh.get() {
                let found = (models::mesh_art(mesh, Vec::new()), Transform3D::IDENTITY);
                return one(Shape::Model(models::model(&[found], &mut self.resources)), None);
            }
        } else if piece.terrain.get() != -1 || piece.tile.get() != NO_TILE {
            return self.find_tiles(piece, mask);
        } else if let Some(sprite) = self.sprite(&piece.sprite.get().to_string())? {
            return one(pictures::sprite_shape(&sprite, &mut self.resources), None);
        } else if let Some(texture) = piece.texture.get() {
            return one(self.pictures.texture_shape(texture, &mut self.resources)?, None);
        }
        let Some(scene) = &piece.scene.get() else { return Ok(Vec::new()) };
        match models::inspect(scene)? {
            content if content.space != self.space => Ok(Vec::new()),
            content if content.is_plain => one(Shape::Model(models::model(&content.meshes, &mut self.resources)), None),
            content => one(Shape::Scene(models::scene_index(scene, &content, &mut self.resources)), None),
        }
    }

    fn find_tiles(&mut self, piece: &CityPiece, mask: u8) -> Result<Vec<Found>, String> {
        let tile_set = &self
            .resources
            .tile_set
            .clone()
            .ok_or("names a tile or terrain, but there is no TileSet. Set tile_set.")?;
        let mut found = |tile: Tile, mask, weight, peering| {
            let shape = pictures::tile_shape(tile_set, tile, &mut self.resources);
            Found { shape, cell: Some(MapCell::Tile(tile)), mask, weight, peering }
        };
        if piece.terrain.get() == -1 {
            return Ok(vec![found(pictures::named_tile(tile_set, piece)?, mask, 1.0, None)]);
        }
        let tiles = terrain_tiles::read(tile_set, piece.terrain_set.get(), piece.terrain.get())?;
        Ok(tiles.into_iter().map(|tile| found(tile.tile, tile.mask, tile.weight, Some(tile.peering))).collect())
    }

    fn sprite(&self, name: &str) -> Result<Option<SheetSprite>, String> {
        if name.trim().is_empty() {
            return Ok(None);
        }
        let sprite = self.sheets.iter().find_map(|sheet| sheet.sprite(name)).ok_or_else(|| {
            let likely = self.sheets.iter().find_map(|sheet| sheet.likely_name(name));
            let fix = likely.map_or("Add its sheet to sheets.".into(), |name| format!("Did you mean \"{name}\"?"));
            format!("names sprite \"{name}\", but no sheet has it. {fix}")
        })?;
        Ok(Some(sprite))
    }
}

fn traffic_numbers(piece: &CityPiece) -> city_generator_core::Result<(u8, f32)> {
    let top_speed = Some(piece.top_speed.get()).filter(|&speed| speed != 0.0).unwrap_or(Vehicle::default().top_speed);
    Ok((check_range("frames", piece.frames.get(), 1..=64)? as u8, check_range("top_speed", top_speed, 0.25..=100.0)?))
}

/// The piece's weight, mask, facing and fit.
fn numbers(piece: &CityPiece) -> Result<(f32, u8, Option<Side>, Fit), String> {
    const FACINGS: [(&str, Option<Side>); 5] = [
        ("FACING_ANY", None),
        ("FACING_NORTH", Some(Side::North)),
        ("FACING_EAST", Some(Side::East)),
        ("FACING_SOUTH", Some(Side::South)),
        ("FACING_WEST", Some(Side::West)),
    ];
    const FITS: [(&str, Fit); 5] = [
        ("FIT_EACH_CELL", Fit::EachCell),
        ("FIT_CENTER", Fit::Center),
        ("FIT_STRETCH", Fit::Stretch),
        ("FIT_EACH_WALL", Fit::EachWall),
        ("FIT_FILL", Fit::Stretch),
    ];
    if !(piece.offset.get().is_finite() && piece.transform.get().is_finite()) {
        return Err("offset or transform holds NaN or infinity. Give it finite numbers.".into());
    }
    let mask = u8::try_from(piece.mask.get())
        .map_err(|_| format!("mask is {}, but it must be 0 to 255.", piece.mask.get()))?;
    Ok((
        not_negative("weight", piece.weight.get())?,
        without_loose_corners(mask),
        choice("facing", piece.facing.get(), &FACINGS).map_err(|error| error.to_string())?,
        choice("fit", piece.fit.get(), &FITS).map_err(|error| error.to_string())?,
    ))
}
