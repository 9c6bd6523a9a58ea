//! One picture or mesh of a theme, and what it means.

use crate::runtime::list::{List, ListSetting};
use crate::runtime::setting::Setting;
use city_generator_scene::theme::Fit;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;

/// One tile, sprite, mesh or scene in a `CityTheme`.
///
/// Give it one kind of art, and a `name` that says what it shows. For variety, add several pieces with the same
/// `name`, `mask` and `facing`. These are called variants, and each cell picks one of them. The same seed always
/// gives the same picks. A piece without art is ignored.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityPiece {
    /// What the piece shows: a kind of road, ground, terrain, prop, landmark or roof. An empty name means `street` in
    /// the list `roads`, and `block` in the list `grounds`. Capital letters make no difference.
    #[export]
    // `Resource` has `get_name()` and `set_name()` already, for `resource_name`.
    #[var(get = get_piece_name, set = set_piece_name, hint = ENUM_SUGGESTION, hint_string = NAME_SUGGESTIONS)]
    pub name: Setting<StringName>,
    /// The sides on which the road, ground or building continues in your art. For example, a straight road has north
    /// and south. A corner counts only if the two sides next to it are set too. If no piece has the mask that a cell
    /// needs, the most similar piece is used.
    #[export]
    #[var(set, hint = FLAGS, hint_string = "North,East,South,West,North East,South East,South West,North West")]
    pub mask: Setting<i64>,
    /// The direction in which the prop, door or building faces in your art. Use one of the `FACING_*` constants.
    #[export(enum = (Any, North, East, South, West))]
    #[var(set)]
    pub facing: Setting<i64>,
    /// If true, the piece is also turned, to draw the masks and directions that have no piece of their own. On
    /// isometric cells it is mirrored instead.
    #[export]
    #[var(set)]
    pub rotates: Setting<bool>,
    /// How often it is chosen among its variants. At 0 it is never used.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    pub weight: Setting<f32>,

    /// The index of a terrain in the theme's TileSet, or -1 for none. The piece then stands for all tiles of that
    /// terrain. Their peering bits give the masks, and their probability gives the weights.
    #[export_group(name = "2D Art")]
    #[export(range = (-1.0, 64.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(-1))]
    pub terrain: Setting<i64>,
    /// The index of the terrain set that holds `terrain`.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    #[var(set)]
    pub terrain_set: Setting<i64>,
    /// The atlas coordinates of a tile in the theme's TileSet, or (-1, -1) for none.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(NO_TILE))]
    pub tile: Setting<Vector2i>,
    /// The ID of the source that holds `tile`.
    #[export]
    #[var(set)]
    pub tile_source: Setting<i64>,
    /// The ID of the alternative tile, or 0 for the tile itself.
    #[export]
    #[var(set)]
    pub tile_alternative: Setting<i64>,
    /// The name of a sprite in one of the theme's `sheets`.
    #[export]
    #[var(set)]
    pub sprite: Setting<GString>,
    /// A picture to draw. On a square cell it is centred. On an isometric cell, the middle of its bottom edge stands
    /// on the bottom corner of the cell. A `sprite` is placed in the same way.
    #[export]
    #[var(set)]
    pub texture: Setting<Option<Gd<Texture2D>>>,

    /// The name of an item of the theme's MeshLibrary.
    #[export_group(name = "3D Art")]
    #[export]
    #[var(set)]
    pub item: Setting<GString>,
    /// A mesh to draw. Its origin is placed on the ground, in the middle of the cell.
    #[export]
    #[var(set)]
    pub mesh: Setting<Option<Gd<Mesh>>>,
    /// A scene to draw. Its root must be a Node2D or a Node3D. A scene that holds only meshes, such as an imported
    /// model, is drawn in fast batches with the settings of its nodes. Any other scene gets one instance for each
    /// place where it is used.
    #[export_group(name = "Scene")]
    #[export]
    #[var(set)]
    pub scene: Setting<Option<Gd<PackedScene>>>,

    /// How the piece covers a building or landmark that is larger than one cell. Use one of the `FIT_*` constants.
    /// All variants of a piece must have the same value.
    #[export_group(name = "Placement")]
    #[export]
    #[var(set, hint = ENUM, hint_string = "Each Cell,Center,Stretch,Each Wall,Fill")]
    pub fit: Setting<i64>,
    /// If true, a 2D prop lies on the ground and is drawn under everything that stands.
    #[export]
    #[var(set)]
    pub flat: Setting<bool>,
    /// Moves 2D art by this many pixels. For a road or ground tile, change the tile's texture origin instead.
    #[export]
    #[var(set)]
    pub offset: Setting<Vector2>,
    /// Moves, turns or scales 3D art. A GridMap ignores it, and uses the transform of the item.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Transform3D::IDENTITY))]
    pub transform: Setting<Transform3D>,
    /// A colour that multiplies the colours of the art. For a mesh, turn on "Use as Albedo" under "Vertex Color" in
    /// its material. For a road or ground tile, change the tile's modulate instead.
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Color::WHITE))]
    pub tint: Setting<Color>,
    /// The name of one of the theme's `props`, which then stands in the middle of each cell of this road or ground.
    /// For example, a forest is a flat ground with a tree.
    #[export]
    #[var(set)]
    pub prop: Setting<StringName>,
    /// The names of other grounds that this ground continues into. No edge is drawn between them.
    #[export]
    #[var(set)]
    pub joins: Setting<PackedStringArray>,

    /// For a vehicle or person in 2D: how many frames lie side by side in the picture, from 1 to 64. They play while it
    /// moves. A vehicle with exactly two shows the second while it brakes.
    #[export_group(name = "Traffic")]
    #[export(range = (1.0, 64.0, 1.0))]
    #[var(set)]
    #[init(val = Setting::new(1))]
    pub frames: Setting<i64>,
    /// The greatest speed of a vehicle in cells per second, from 0.25 up. At 0 it is as fast as the road allows.
    #[export(range = (0.0, 2.0, 0.05))]
    #[var(set)]
    pub top_speed: Setting<f32>,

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
    set_frames(frames: i64),
    set_top_speed(top_speed: f32),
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

    /// The art looks right in every direction.
    #[constant]
    const FACING_ANY: i64 = 0;
    /// The art faces up in 2D, up and right on isometric cells, and -Z in 3D.
    #[constant]
    const FACING_NORTH: i64 = 1;
    /// The art faces right in 2D, down and right on isometric cells, and +X in 3D.
    #[constant]
    const FACING_EAST: i64 = 2;
    /// The art faces down in 2D, down and left on isometric cells, and +Z in 3D.
    #[constant]
    const FACING_SOUTH: i64 = 3;
    /// The art faces left in 2D, up and left on isometric cells, and -X in 3D.
    #[constant]
    const FACING_WEST: i64 = 4;
    /// Each cell of the building gets one copy, which is chosen by `mask`.
    #[constant]
    const FIT_EACH_CELL: i64 = Fit::EachCell as i64;
    /// One copy stands in the middle of the building.
    #[constant]
    const FIT_CENTER: i64 = Fit::Center as i64;
    /// One copy is stretched over the whole building. Make the art as large as one cell.
    #[constant]
    const FIT_STRETCH: i64 = Fit::Stretch as i64;
    /// Each outer side of each cell gets one copy, which is chosen by `facing`. A door replaces one of the copies.
    #[constant]
    const FIT_EACH_WALL: i64 = Fit::EachWall as i64;
    /// Works like `FIT_STRETCH`, but on square 2D cells the picture can have any size. It covers the building
    /// exactly.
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
            it.frames.get(),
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
            it.top_speed.get(),
        ];
        VarArray::from(values).to_variant()
    };
    pieces.get().0.iter_shared().map(|piece| piece.map(of).unwrap_or_default()).collect()
}
