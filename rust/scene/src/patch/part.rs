//! What becomes one node, as plain data. Positions are local to the layout.

use super::solids::Solid;
use crate::placing::Placeholder;
use crate::relief::{Draped, Masonry};
use crate::theme::{Bounds, Color, Tile, Turn};
use city_generator_core::query::navigation::NavigationMesh;
use city_generator_core::{Point, Rect};
use glam::{Affine2, Affine3A, IVec2, Vec2, Vec3};

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Tiles(Tiles),
    StandingTiles(StandingTiles),
    Sprites(Sprites),
    Meshes(Meshes),
    Draped(Draped),
    Masonry(Masonry),
    Scene(Instance),
    Placeholder(Placeholder),
    Far(FarShapes),
    Occluders(Occluders),
    Body(Body),
    /// A static body whose shapes follow the art.
    Solids(Vec<Solid>),
    Navigation(NavigationMesh),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileLayer {
    Ground,
    Roads,
}

impl TileLayer {
    pub fn name(self) -> &'static str {
        ["Ground", "Roads"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    pub layer: TileLayer,
    pub z_index: i32,
    pub y_sorted: bool,
    pub cells: Vec<TileCell>,
}

/// The six numbers of a cell in `tile_map_data`: x, y, source, atlas x, atlas y and alternative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileCell(pub [i16; 6]);

impl TileCell {
    /// `coords` lie in the 16-bit range.
    #[inline]
    pub fn new([x, y]: [i64; 2], tile: Tile, turn: Turn) -> Self {
        let alternative = tile.alternative as i16 | turn.tile_flags() as i16;
        Self([x as i16, y as i16, tile.source as i16, tile.coords.x as i16, tile.coords.y as i16, alternative])
    }

    pub fn coords(self) -> IVec2 {
        IVec2::new(self.0[0].into(), self.0[1].into())
    }
}

/// Tiles of buildings or props that have one depth, and more to them than a batch of pictures can keep.
#[derive(Clone, Debug, PartialEq)]
pub struct StandingTiles {
    pub z_index: i32,
    /// Where they are sorted.
    pub position: Vec2,
    /// Moves them from their cells to pixels round `position`.
    pub transform: Affine2,
    pub tint: Color,
    pub cells: Vec<TileCell>,
}

/// Pictures of one depth and texture. The lists have an entry for each.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprites {
    pub z_index: i32,
    /// `None` for plain colours.
    pub texture: Option<usize>,
    pub position: Vec2,
    /// Clockwise from the top left, relative to `position`.
    pub corners: Vec<[[f32; 2]; 4]>,
    pub uvs: Vec<[[f32; 2]; 4]>,
    pub colors: Vec<[f32; 4]>,
}

/// One entry of a MultiMesh's buffer: the three rows of a transform, and a colour.
pub type MeshCopy = [[f32; 4]; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Meshes {
    /// `None` for plain coloured squares.
    pub mesh: Option<usize>,
    pub transform: Affine3A,
    pub copies: Vec<MeshCopy>,
    /// The square whose [`FarShapes`] replace it at a distance.
    pub square: Option<Point>,
    /// Set where it lies on the ground and detail goes by distance: its shadow would cost a draw call and show nothing.
    pub is_shadowless: bool,
}

/// What is seen of a square from afar. It comes before the meshes that it replaces.
#[derive(Clone, Debug, PartialEq)]
pub struct FarShapes {
    /// Its north-west cell.
    pub square: Point,
    pub middle: Vec3,
    /// The distance from `middle` from which it is seen.
    pub begin: f32,
    pub quads: Vec<FarQuad>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FarQuad {
    /// Clockwise, and on a wall from the top left.
    pub corners: [Vec3; 4],
    pub color: Vec3,
    /// How many there are across and up. Zero if it is no wall.
    pub windows: Vec2,
}

/// The insides of the buildings of a square.
#[derive(Clone, Debug, PartialEq)]
pub struct Occluders {
    pub square: Point,
    pub boxes: Vec<Bounds>,
}

/// One of the theme's scenes.
#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    pub scene: usize,
    pub pose: Pose,
    /// The door of the building that it stands for. An index would change with every edit elsewhere.
    pub door: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    TwoD { transform: Affine2, z_index: i32, tint: Color },
    ThreeD(Affine3A),
}

/// A static body.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub walls: Vec<Rect>,
    /// In cells; used in 3D.
    pub wall_height: f32,
    pub floor: Option<Rect>,
    /// On hills, the lowest and the highest ground under each wall, as positions. Empty on a flat map.
    pub wall_spans: Vec<[f32; 2]>,
    /// In place of `floor` where that is not one flat rectangle: three positions for each triangle.
    pub floor_faces: Vec<Vec3>,
}
