//! One picture or model of a theme as plain data, which any thread may read.

use super::piece::Fit;
use super::turn::Turn;
use godot::prelude::*;

#[derive(Clone, Debug)]
pub struct Art {
    pub shape: Shape,
    pub cell: Option<MapCell>,
    pub fit: Fit,
    /// The ways in which it may be turned.
    pub turns: &'static [Turn],
    pub flat: bool,
    pub tint: Color,
    pub offset: Vector2,
    pub transform: Transform3D,
    /// The index of the prop that stands on it.
    pub prop: Option<usize>,
    /// Other grounds that count as this one in its mask.
    pub joins: Vec<String>,
}

/// Indices point into the arrays of [`super::CompiledTheme`].
#[derive(Clone, Debug)]
pub enum Shape {
    /// A scene tile, which only a TileMapLayer can show.
    None,
    Picture(Picture),
    Model(Model),
    Scene(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub texture: usize,
    pub uv: Rect2,
    /// From the unit square around zero to pixels around the picture's middle.
    pub frame: Transform2D,
    /// Its size with any trimmed margin.
    pub size: Vector2,
    /// Whether it stands on its bottom edge on isometric cells. Tiles bring their own origin.
    pub stands: bool,
    pub modulate: Color,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub meshes: Vec<(usize, Transform3D)>,
    pub bounds: Aabb,
}

/// What a TileMapLayer or a GridMap stores for the art.
#[derive(Clone, Copy, Debug)]
pub enum MapCell {
    Tile(Tile),
    Item(i32),
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub source: i32,
    pub coords: Vector2i,
    pub alternative: i32,
}

impl Art {
    pub fn picture(&self) -> Option<&Picture> {
        match &self.shape {
            Shape::Picture(picture) => Some(picture),
            _ => None,
        }
    }
}
