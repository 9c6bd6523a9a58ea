//! One picture or model of a theme as plain data, which any thread may read.

use super::form::Form;
use super::turn::Turn;
use crate::geometry::PixelRect;
use glam::{Affine2, Affine3A, IVec2, Vec2, Vec4};
use std::sync::OnceLock;

/// Red, green, blue and alpha, where 1 is full.
pub type Color = Vec4;

pub fn color(bytes: [u8; 4]) -> Color {
    Color::from_array(bytes.map(|byte| f32::from(byte) / 255.0))
}

/// How a piece covers the footprint of a building or landmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    EachCell,
    Center,
    Stretch,
    EachWall,
}

#[derive(Clone, Debug)]
pub struct Art {
    pub shape: Shape,
    pub cell: Option<MapCell>,
    pub fit: Fit,
    /// The ways in which it may be turned.
    pub turns: &'static [Turn],
    pub flat: bool,
    pub tint: Color,
    pub offset: Vec2,
    pub transform: Affine3A,
    /// The index of the prop that stands on it.
    pub prop: Option<usize>,
    /// Other grounds that count as this one in its mask.
    pub joins: Vec<String>,
    /// For a vehicle or a person: how many pictures lie side by side. At least 1.
    pub frames: u8,
    /// For a vehicle, in cells a second.
    pub top_speed: f32,
    /// Filled by [`super::Lookup::form`].
    pub form: OnceLock<Form>,
}

/// Indices point into the lists of [`super::Resources`].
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
    /// As shares of the texture's size.
    pub uv: PixelRect,
    /// From the unit square around zero to pixels around the picture's middle.
    pub frame: Affine2,
    /// Its size with any trimmed margin.
    pub size: Vec2,
    /// Whether it stands on its bottom edge on isometric cells. Tiles bring their own origin.
    pub stands: bool,
    pub modulate: Color,
    /// Whether it is a tile with more to it than a batch can keep, such as an animation or collision.
    pub needs_layer: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub meshes: Vec<PlacedMesh>,
    /// The corners of the box round all its meshes, lowest first.
    pub bounds: [glam::Vec3; 2],
    /// The collision shapes that it brings, and where each one is.
    pub own_shapes: Vec<(usize, Affine3A)>,
}

#[derive(Clone, Copy, Debug)]
pub struct PlacedMesh {
    pub mesh: usize,
    pub transform: Affine3A,
    /// Whether each copy needs a node of its own, as one with a visibility range does.
    pub stands_alone: bool,
    /// Whether a far shape can stand for it. Not if it has render layers or a visibility range of its own.
    pub is_replaceable: bool,
}

/// What a TileMapLayer or a GridMap stores for the art.
#[derive(Clone, Copy, Debug)]
pub enum MapCell {
    Tile(Tile),
    Item(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub source: i32,
    pub coords: IVec2,
    pub alternative: i32,
}

impl Art {
    pub fn picture(&self) -> Option<&Picture> {
        match &self.shape {
            Shape::Picture(picture) => Some(picture),
            _ => None,
        }
    }

    /// How high a model reaches once its transform is applied.
    pub fn top(&self) -> Option<f32> {
        let Shape::Model(Model { bounds: [low, high], .. }) = self.shape else { return None };
        let up = glam::Vec3::from(self.transform.matrix3.row(1));
        Some((up * low).max(up * high).element_sum() + self.transform.translation.y)
    }
}
