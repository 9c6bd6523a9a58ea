//! `CityTheme.add_art()`: reads a pack of art, asks what each part shows, and fills the theme's empty places.

mod files;
mod looks;
mod pack;
mod pieces;
mod tiles;

use super::piece::CityPiece;
use super::{CityTheme, terrain_tiles};
use crate::runtime::main_thread::is_main_thread;
use crate::runtime::report;
use city_generator_scene::geometry::Space;
use city_generator_scene::proposal::{CellShape, Proposal, propose};
use godot::classes::tile_set::TileShape;
use godot::global::Error;
use godot::prelude::*;
use pack::Pack;

/// The code for a script, and the cause and the fix for a person.
type Refusal = (Error, String);

#[godot_api(secondary)]
impl CityTheme {
    /// Looks through `art`, and adds the roads, grounds, props and buildings that it recognises. It goes by terrain
    /// bits, by names and by what the art looks like. It adds only what the theme does not have yet. If the theme has
    /// no road or ground, it also measures the size of a cell.
    ///
    /// `art` can be a `TileSet`, `MeshLibrary`, `CitySpriteSheet`, `Texture2D`, `Mesh` or `PackedScene`. It can also
    /// be the path of such a file or of a folder, or an array of these.
    ///
    /// If it fails, it logs an error and changes nothing. `ERR_INVALID_DATA` means that `art` cannot be read.
    /// `ERR_ALREADY_IN_USE` means that it has a second TileSet or MeshLibrary. `ERR_CANT_RESOLVE` means that none of
    /// the single files was recognised. `ERR_UNAVAILABLE` means that you did not call it on the main thread.
    #[func]
    fn add_art(&self, art: Variant) -> Error {
        self.try_add_art(&art).err().map_or(Error::OK, |(code, message)| {
            report::error(Self::CLASS, message);
            code
        })
    }

    /// For the theme editor: like `add_art()`, but it returns the message, or an empty string.
    #[func]
    fn _add_art_quietly(&self, art: Variant) -> GString {
        self.try_add_art(&art).err().map(|(_, message)| GString::from(&message)).unwrap_or_default()
    }

    /// For the theme editor: a `piece` for everything in `art`, with its `label`, the `list` that it seems to
    /// belong in, and a `cost` that is lowest for the likeliest. What cannot be read is left out.
    #[func]
    fn _list_art(&self, art: VarArray, in_3d: bool) -> Array<VarDictionary> {
        let (mut pack, space) = (Pack::for_theme(self), if in_3d { Space::ThreeD } else { Space::TwoD });
        pack.slices_sheets = false;
        art.iter_shared().for_each(|source| _ = pack.add(&source));
        let (found, proposal) = (pack.found(space), self.propose(&pack, space));
        let cell = proposal.cell.unwrap_or_else(|| self.cell(&pack, space));
        let entry = |(index, guess): (usize, &Option<_>)| {
            let (meaning, cost) = guess.as_ref().map_or((None, 0.0), |(meaning, cost)| (Some(meaning), *cost));
            let mut entry = VarDictionary::new();
            entry.set("piece", &pieces::piece(found, index, meaning, cell));
            entry.set("label", found.candidates[index].name.as_str());
            entry.set("list", meaning.map_or("", pieces::list_of));
            entry.set("cost", cost);
            entry
        };
        proposal.guesses.iter().enumerate().map(entry).collect()
    }

    /// For the theme editor: a piece for each tile of the terrain that `piece` names. None if there is no such terrain.
    #[func]
    fn _list_terrain_tiles(&self, piece: Option<Gd<CityPiece>>) -> Array<Gd<CityPiece>> {
        let Some((piece, tile_set)) = piece.zip(self.tile_set.get()) else { return Array::new() };
        let (set, terrain) = (piece.bind().terrain_set.get(), piece.bind().terrain.get());
        let one = |found: terrain_tiles::TerrainTile| {
            let single = piece.duplicate_resource();
            let it = single.bind();
            it.terrain.set(-1);
            it.terrain_set.set(0);
            it.tile.set(Vector2i::from_array(found.tile.coords.to_array()));
            it.tile_source.set(found.tile.source.into());
            it.tile_alternative.set(found.tile.alternative.into());
            it.mask.set(found.mask.into());
            it.weight.set(it.weight.get() * found.weight);
            single.clone()
        };
        terrain_tiles::read(&tile_set, set, terrain).into_iter().flatten().map(one).collect()
    }
}

impl CityTheme {
    fn try_add_art(&self, art: &Variant) -> Result<(), Refusal> {
        // Any other thread would wait for the main one, which may be waiting for it.
        if !is_main_thread() {
            let message = "add_art() reads pixels and meshes, which only the main thread may do. Call it there.";
            return Err((Error::ERR_UNAVAILABLE, message.into()));
        }
        let mut pack = Pack::for_theme(self);
        pack.add(art)?;
        let proposals = [Space::TwoD, Space::ThreeD].map(|space| (space, self.propose(&pack, space)));
        if !pack.has_library && proposals.iter().all(|(_, it)| it.pieces.is_empty() && it.styles.is_empty()) {
            let message = "none of this art was recognised. Name it like road_straight, grass, house or tree, or \
                           choose its places in the theme editor. Make a TileSet of a sheet of tiles.";
            return Err((Error::ERR_CANT_RESOLVE, message.into()));
        }
        let mut this = self.base().clone();
        this.set("tile_set", &pack.tile_set.to_variant());
        this.set("mesh_library", &pack.mesh_library.to_variant());
        this.set("sheets", &pack.sheets.to_variant());
        for (space, proposal) in proposals {
            match (proposal.cell, space) {
                (Some(cell), Space::ThreeD) => this.set("cell_size_3d", &cell.size[0].to_variant()),
                (Some(cell), Space::TwoD) if pack.tile_set.is_none() => {
                    this.set("cell_size", &Vector2::from_array(cell.size).to_variant());
                    this.set("isometric", &cell.isometric.to_variant());
                    this.set("ground_depth", &cell.ground_depth.to_variant());
                }
                _ => {}
            }
            pieces::add_missing(&mut this, pack.found(space), &proposal, self.cell(&pack, space));
        }
        Ok(())
    }

    fn propose(&self, pack: &Pack, space: Space) -> Proposal {
        let covers_cells = |list| {
            let pieces = pieces::listed::<CityPiece>(&self.base(), list);
            pieces.iter().any(|piece| pieces::has_art_for(piece, space))
        };
        let is_known =
            space == Space::TwoD && pack.tile_set.is_some() || covers_cells("roads") || covers_cells("grounds");
        propose(&pack.found(space).candidates, is_known.then(|| self.cell(pack, space)))
    }

    fn cell(&self, pack: &Pack, space: Space) -> CellShape {
        let (size, isometric) = match (space, &pack.tile_set) {
            (Space::ThreeD, _) => return CellShape::square(self.cell_size_3d.get()),
            (_, Some(tiles)) => (tiles.get_tile_size().to_vector2(), tiles.get_tile_shape() == TileShape::ISOMETRIC),
            (_, None) => (self.cell_size.get(), self.isometric.get()),
        };
        CellShape { size: size.to_array(), isometric, ground_depth: self.ground_depth.get() }
    }
}

fn unreadable(message: impl Into<String>) -> Refusal {
    (Error::ERR_INVALID_DATA, message.into())
}
