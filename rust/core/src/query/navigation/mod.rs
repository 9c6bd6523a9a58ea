//! Navigation polygons for one rectangle of a layout.
//!
//! Each cell is cut into 5×5 tiles: along either axis a margin, a pavement, the middle, a pavement and a margin. Tiles
//! get a [`Surface`], and tiles of one surface are merged into rectangles. An engine joins two polygons where they have
//! an edge with the same two ends, so each rectangle has a vertex wherever a neighbour has one.

mod polygons;
mod surfaces;

use super::roads::WIDEST_ROAD;
use crate::error::{Result, check_range};
use crate::grid::{Point, Position, Rect};
use crate::layout::Layout;
use surfaces::Surroundings;

/// The polygons of a rectangle depend on the cells up to this far beyond it.
pub const NAVIGATION_REACH: i32 = WIDEST_ROAD;

/// Tiles along each side of a cell.
const TILES: usize = 5;

/// From the edge of a road to its kerb, in 256ths of a cell.
const KERB: u16 = 48;

/// The least width of a pavement that can be walked on, in 256ths of a cell.
const LEAST_PAVEMENT: u16 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Along each street, and on plazas.
    Pavement,
    Road,
    /// Passable cells that are neither road nor park.
    OpenGround,
    Park,
    /// Both pavement and road: junctions, open space and trails. It is what joins the pavements.
    Crossing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavigationSettings {
    /// The [`Surface::areas`] to make polygons for.
    pub areas: u32,
    /// How far the polygons keep from all that is not passable, in cells.
    pub margin: f32,
    /// Whether there may be obstacles, in this rectangle or in one that it joins.
    pub has_obstacles: bool,
}

/// The polygons of one surface.
#[derive(Clone, Debug, PartialEq)]
pub struct NavigationMesh {
    pub surface: Surface,
    /// Convex and clockwise, in cells of the layout. The first three vertices of each are not in a line.
    pub polygons: Vec<Vec<Position>>,
    /// On hills, the height of each vertex of each polygon in turn, in cells. Empty on a flat map.
    pub heights: Vec<f32>,
}

impl Surface {
    const ALL: [Self; 5] = [Self::Pavement, Self::Road, Self::OpenGround, Self::Park, Self::Crossing];

    /// Its bits among pavement 1, road 2, open ground 4 and parks 8, which are also its navigation layers.
    pub fn areas(self) -> u32 {
        [1, 2, 4, 8, 1 | 2][self as usize]
    }

    /// What a path pays for each unit of its length here.
    ///
    /// Godot's search also multiplies its estimate of the way that is left by this. So a dearer crossing makes it try
    /// the junctions nearest to the goal first, and it visits a quarter of the polygons.
    pub fn travel_cost(self) -> f32 {
        match self {
            Self::Pavement | Self::Park => 1.0,
            // Alike, so that a path does not shun a trail for the grass beside it.
            Self::Crossing | Self::OpenGround => 1.5,
            Self::Road => 4.0,
        }
    }
}

impl Default for NavigationSettings {
    fn default() -> Self {
        Self { areas: Self::ALL_AREAS, margin: 0.125, has_obstacles: false }
    }
}

impl NavigationSettings {
    const ALL_AREAS: u32 = 15;
    /// No polygon has an edge shorter than this, in cells.
    pub const SHORTEST_EDGE: f32 = 0.05;
    const MARGINS: std::ops::RangeInclusive<f32> = Self::SHORTEST_EDGE..=0.4;

    /// Fails if a value is out of range.
    pub fn new(areas: i64, margin: f32) -> Result<Self> {
        let areas = check_range("navigation_areas", areas, 0..=Self::ALL_AREAS.into())? as u32;
        Ok(Self { areas, margin: check_range("navigation_margin", margin, Self::MARGINS)?, has_obstacles: false })
    }

    /// Where each tile begins within its cell. Whole 256ths are exact wherever the cell lies.
    fn tile_starts(&self) -> [f32; TILES] {
        let margin = (self.margin.max(*Self::MARGINS.start()).min(*Self::MARGINS.end()) * 256.0).ceil() as u16;
        let kerb = KERB.max(margin + LEAST_PAVEMENT);
        [0, margin, kerb, 256 - kerb, 256 - margin].map(|at| f32::from(at) / 256.0)
    }
}

/// One mesh for each surface that the part of `area` inside the map has.
///
/// The meshes of two rectangles that share a whole side join, in one layout or in two chunks. Where the roads are
/// connected, so are pavements and crossings together, unless one of the `obstacles` reaches past the margin. Each of
/// those is the north-west and the south-east corner of a box that no polygon overlaps.
pub fn navigation_meshes(
    layout: &Layout,
    area: Rect,
    settings: &NavigationSettings,
    obstacles: &[[Position; 2]],
) -> Vec<NavigationMesh> {
    let area = area.intersection(layout.size().rect());
    if area.is_empty() {
        return Vec::new();
    }
    let around = Surroundings::new(layout, area);
    let starts = settings.tile_starts();
    let coordinate = |first: i32, tile: i32| (first + tile / TILES as i32) as f32 + starts[tile as usize % TILES];
    let mut meshes = Surface::ALL.map(|surface| NavigationMesh { surface, polygons: Vec::new(), heights: Vec::new() });
    let tile_at = |first: i32, at: f32| {
        (at.floor() as i32 - first) * TILES as i32 + starts.partition_point(|&start| start <= at - at.floor()) as i32
            - 1
    };
    let mut tiles = around.tiles(settings.areas);
    for corners in obstacles {
        let [first, last] = corners.map(|at| Point::new(tile_at(area.x, at.x), tile_at(area.y, at.y)));
        tiles.clear(Rect::spanning(first, last + Point::new(1, 1)));
    }
    let border_vertices = around.border_vertices(settings.has_obstacles);
    polygons::merge(tiles, &border_vertices, layout.heights().is_some(), |surface, vertices| {
        let positions = vertices.iter().map(|at| Position::new(coordinate(area.x, at.x), coordinate(area.y, at.y)));
        let mesh = &mut meshes[surface as usize];
        if let Some(heights) = layout.heights() {
            mesh.heights.extend(positions.clone().map(|at| heights.slope_at(at.x, at.y)));
        }
        mesh.polygons.push(positions.collect());
    });
    meshes.into_iter().filter(|mesh| !mesh.polygons.is_empty()).collect()
}
