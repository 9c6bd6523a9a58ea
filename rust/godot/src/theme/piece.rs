//! One picture or mesh of a theme, and what it means.

use crate::runtime::list::{List, ListSetting};
use crate::runtime::setting::Setting;
use city_generator_scene::theme::Fit;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;

/// One tile, sprite, mesh or scene of a `CityTheme`, and what it shows.
///
/// Give it one kind of art. Pieces of a list that agree in `name`, `mask` and `facing` are variants,
/// chosen by `weight` from the seed and the cell. A piece without art is ignored.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityPiece {
    /// What it shows: a kind of road, ground, terrain, prop, landmark or roof. Empty means `street` in
    /// `roads` and `block` in `grounds`. Letter case does not matter.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_piece_name, set = set_piece_name, hint = ENUM_SUGGESTION, hint_string = NAME_SUGGESTIONS)]
    pub name: Setting<StringName>,
    /// The neighbours into which the same road, ground or building continues, as the art is drawn. A
    /// corner counts only together with both its sides. Where no piece has a mask, the nearest is used.
    #[export]
    #[var(set, hint = FLAGS, hint_string = "North,East,South,West,North East,South East,South West,North West")]
    pub mask: Setting<i64>,
    /// The way that a prop, door or building faces as it is drawn: one of the `FACING_*` constants.
    #[export(enum = (Any, North, East, South, West))]
    #[var(set)]
    pub facing: Setting<i64>,
    /// Whether it may be turned to fill masks and facings that have no piece of their own. On isometric
    /// cells it is mirrored instead.
    #[export]
    #[var(set)]
    pub rotates: Setting<bool>,
    /// How often it is chosen among its variants. 0 turns it off.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    pub weight: Setting<f32>,

    /// The index of a terrain of the theme's TileSet, or -1. The piece then stands for all its tiles,
    /// with masks from their peering bits and weights from their probability.
    #[export_group(name = "2D Art")]
    #[export(range = (-1.0, 64.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(-1))]
    pub terrain: Setting<i64>,
    /// The index of the terrain set that holds `terrain`.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    #[var(set)]
    pub terrain_set: Setting<i64>,
    /// The atlas coordinates of a tile of the theme's TileSet, or (-1, -1).
    #[export]
    #[var(set)]
    #[init(val = Setting::new(NO_TILE))]
    pub tile: Setting<Vector2i>,
    /// The ID of the source that holds `tile`.
    #[export]
    #[var(set)]
    pub tile_source: Setting<i64>,
    /// The alternative of `tile`.
    #[export]
    #[var(set)]
    pub tile_alternative: Setting<i64>,
    /// The name of a sprite in one of the theme's `sheets`.
    #[export]
    #[var(set)]
    pub sprite: Setting<GString>,
    /// A picture of its own. Like a sprite, it is centred on a square cell and stands with its bottom
    /// centre on the bottom corner of an isometric one.
    #[export]
    #[var(set)]
    pub texture: Setting<Option<Gd<Texture2D>>>,

    /// The name of an item of the theme's MeshLibrary.
    #[export_group(name = "3D Art")]
    #[export]
    #[var(set)]
    pub item: Setting<GString>,
    /// A mesh whose origin is the middle of the cell's floor.
    #[export]
    #[var(set)]
    pub mesh: Setting<Option<Gd<Mesh>>>,
    /// A scene with a Node2D or Node3D root. One that holds nothing but meshes, such as an imported
    /// model, is drawn in batches, with the settings of its nodes. Any other is instantiated for each use.
    #[export_group(name = "Scene")]
    #[export]
    #[var(set)]
    pub scene: Setting<Option<Gd<PackedScene>>>,

    /// How it covers a building or landmark: one of the `FIT_*` constants. Its variants must agree.
    #[export_group(name = "Placement")]
    #[export]
    #[var(set, hint = ENUM, hint_string = "Each Cell,Center,Stretch,Each Wall,Fill")]
    pub fit: Setting<i64>,
    /// Whether a 2D prop lies on the ground, under everything that stands.
    #[export]
    #[var(set)]
    pub flat: Setting<bool>,
    /// Moves 2D art, in pixels. A road or ground tile uses its texture origin instead.
    #[export]
    #[var(set)]
    pub offset: Setting<Vector2>,
    /// Moves, turns or scales 3D art. A GridMap uses the item's own transform instead.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Transform3D::IDENTITY))]
    pub transform: Setting<Transform3D>,
    /// Multiplies the colours. A mesh's material must use vertex colours as albedo, and a road or ground
    /// tile uses its own modulate instead.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Color::WHITE))]
    pub tint: Setting<Color>,
    /// For a road or ground: the name of one of the theme's `props` to stand in the middle of the cell.
    #[export]
    #[var(set)]
    pub prop: Setting<StringName>,
    /// For a ground: the names of other grounds that count as this one in its mask.
    #[export]
    #[var(set)]
    pub joins: Setting<PackedStringArray>,

    base: Base<Resource>,
}

/// It is drawn as [`Fit::Stretch`], once the picture has the size of a cell.
pub const FIT_FILL: i64 = 4;

pub const NO_TILE: Vector2i = Vector2i::new(-1, -1);

const NAME_SUGGESTIONS: &str = "street,trail,sewer,bridge,path,tunnel,ferry,block,lot,yard,park,alley,road,\
    water,sand,grass,forest,mountain,lake,tall_grass,clearing,rock,boulder,reserved,shore,sewer_wall,tree,sidewalk,\
    crosswalk,traffic_light,street_light,bench,manhole,fire,rubble,wreck,healing_centre,shop";

pub type Pieces = List<Option<Gd<CityPiece>>>;
pub type PiecesSetting = ListSetting<Option<Gd<CityPiece>>>;

notifying_setters!(CityPiece {
    set_piece_name(name: StringName),
    set_mask(mask: i64),
    set_facing(facing: i64),
    set_rotates(rotates: bool),
    set_weight(weight: f32),
    set_terrain(terrain: i64),
    set_terrain_set(terrain_set: i64),
    set_tile(tile: Vector2i),
    set_tile_source(tile_source: i64),
    set_tile_alternative(tile_alternative: i64),
    set_sprite(sprite: GString),
    set_item(item: GString),
    set_fit(fit: i64),
    set_flat(flat: bool),
    set_offset(offset: Vector2),
    set_transform(transform: Transform3D),
    set_tint(tint: Color),
    set_prop(prop: StringName),
    set_joins(joins: PackedStringArray),
} watch {
    set_texture(texture: Option<Gd<Texture2D>>),
    set_mesh(mesh: Option<Gd<Mesh>>),
    set_scene(scene: Option<Gd<PackedScene>>),
} also {
    #[func]
    fn get_piece_name(&self) -> StringName {
        self.name.get()
    }

    /// It looks right whichever way it should face.
    #[constant]
    const FACING_ANY: i64 = 0;
    /// It faces up, up and right on isometric cells, or -Z.
    #[constant]
    const FACING_NORTH: i64 = 1;
    /// It faces right, down and right on isometric cells, or +X.
    #[constant]
    const FACING_EAST: i64 = 2;
    /// It faces down, down and left on isometric cells, or +Z.
    #[constant]
    const FACING_SOUTH: i64 = 3;
    /// It faces left, up and left on isometric cells, or -X.
    #[constant]
    const FACING_WEST: i64 = 4;
    /// One copy on each cell of the footprint, chosen by `mask`.
    #[constant]
    const FIT_EACH_CELL: i64 = Fit::EachCell as i64;
    /// One copy in the middle of the footprint.
    #[constant]
    const FIT_CENTER: i64 = Fit::Center as i64;
    /// One copy, made for one cell and scaled to the footprint.
    #[constant]
    const FIT_STRETCH: i64 = Fit::Stretch as i64;
    /// One copy for each outer side of each cell, chosen by `facing`. A door takes the place of one.
    #[constant]
    const FIT_EACH_WALL: i64 = Fit::EachWall as i64;
    /// Like `FIT_STRETCH`, but on square 2D cells the picture may be of any size, and covers the footprint exactly.
    #[constant]
    const FIT_FILL: i64 = FIT_FILL;
});

/// Changes whenever the list or one of its pieces does.
pub fn fingerprint(pieces: &PiecesSetting) -> VarArray {
    let of = |piece: Gd<CityPiece>| {
        let it = piece.bind();
        let numbers = [
            it.mask.get(),
            it.facing.get(),
            it.terrain.get(),
            it.terrain_set.get(),
            it.tile_source.get(),
            it.tile_alternative.get(),
            it.fit.get(),
        ];
        let values = vslice![
            PackedInt64Array::from(numbers),
            it.name.get(),
            it.rotates.get(),
            it.weight.get(),
            it.tile.get(),
            it.sprite.get(),
            it.texture.get(),
            it.item.get(),
            it.mesh.get(),
            it.scene.get(),
            it.flat.get(),
            it.offset.get(),
            it.transform.get(),
            it.tint.get(),
            it.prop.get(),
            it.joins.get(),
        ];
        VarArray::from(values).to_variant()
    };
    pieces.get().0.iter_shared().map(|piece| piece.map(of).unwrap_or_default()).collect()
}
