//! What a 3D map needs to follow its hills: the height of each cell, meshes bent to it, and the walls between cells.

mod bend;
mod drape;
mod facets;
mod masonry;
mod sheet;
mod solid;

pub use bend::Bend;
pub use drape::{Draped, DrapedCopy};
pub use masonry::Masonry;

use crate::theme::Lookup;
use city_generator_core::layout::Rounding;
use city_generator_core::layout::terrain::TerrainKind;
use city_generator_core::layout::town::Building;
use city_generator_core::{Layout, Point};
use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

/// As a share of a cell's length. Less than this is a rounding error.
const LEAST_TWIST: f32 = 1e-4;

/// The ground of a layout as it is drawn.
#[derive(Clone, Copy)]
pub struct Relief<'a> {
    pub layout: &'a Layout,
    pub cell_size: Vec2,
    /// If not, a terrain addon draws the ground from the corners' heights, and so there are no terraces.
    pub has_ground: bool,
}

/// The top of one cell, as positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellTop {
    /// Of the north-west corner.
    pub position: Vec2,
    pub size: Vec2,
    /// Clockwise from the north-west.
    pub heights: [f32; 4],
    pub rounding: Rounding,
}

impl<'a> Relief<'a> {
    pub fn new(layout: &'a Layout, lookup: &Lookup) -> Self {
        Self { layout, cell_size: lookup.geometry.cell_size, has_ground: lookup.has_ground }
    }

    #[inline]
    pub fn has_hills(self) -> bool {
        self.layout.heights().is_some()
    }

    /// Whether one flat floor can lie under the whole map.
    #[inline]
    pub fn is_one_floor(self) -> bool {
        self.has_ground && !self.has_hills()
    }

    /// The height of a building's ground floor, as a position.
    #[inline]
    pub fn floor_of(self, building: &Building) -> f32 {
        self.layout.floor_height(building) * self.cell_size.x
    }

    /// Whether the map draws what covers a cell. A terrain addon takes over all but roads, lots and water.
    #[inline]
    pub fn covers(self, cell: Point) -> bool {
        let layout = self.layout;
        self.has_ground
            || layout.roads.get(cell)
            || layout.building_on(cell).is_some()
            || (!layout.blocks.get(cell) && layout.terrain_at(cell).is_some_and(TerrainKind::is_water))
    }

    #[inline]
    pub fn top(self, cell: Point) -> CellTop {
        let heights = match self.layout.heights() {
            Some(slopes) if !self.covers(cell) => slopes.around(cell),
            _ => self.layout.cell_heights(cell),
        };
        let position = Vec2::new(cell.x as f32, cell.y as f32) * self.cell_size;
        let rounding = self.layout.rounding(cell).scaled(self.cell_size.x);
        CellTop { position, size: self.cell_size, heights: heights.map(|height| height * self.cell_size.x), rounding }
    }

    /// The height of a point that counts in cells, as a position. 0 on a flat map.
    #[inline]
    pub fn height_at(self, point: Vec2) -> f32 {
        let in_cells = match self.layout.heights() {
            Some(slopes) if !self.covers(Point::new(point.x as i32, point.y as i32)) => {
                slopes.slope_at(point.x, point.y)
            }
            _ => self.layout.height_at(point.x, point.y),
        };
        in_cells * self.cell_size.x
    }
}

impl CellTop {
    #[inline]
    pub fn is_level(&self) -> bool {
        self.heights.iter().all(|&height| height == self.heights[0]) && self.rounding.is_none()
    }

    /// Whether its two triangles lie in one plane, as those of a road that is level across do.
    #[inline]
    pub fn is_plane(&self) -> bool {
        let [north_west, north_east, south_east, south_west] = self.heights;
        let twist = north_east - north_west - (south_east - south_west);
        twist.abs() <= LEAST_TWIST * self.size.x && self.rounding.is_none()
    }

    #[inline]
    pub fn lowest(&self) -> f32 {
        self.heights.into_iter().fold(f32::MAX, f32::min)
    }

    #[inline]
    pub fn height_at(&self, position: Vec2) -> f32 {
        let within = (position - self.position) / self.size;
        self.rounding.height_at(self.heights, within.x, within.y)
    }

    /// The mean rise for each unit along x and z.
    #[inline]
    pub fn slope(&self) -> Vec2 {
        let [north_west, north_east, south_east, south_west] = self.heights;
        let rises =
            [north_east - north_west + south_east - south_west, south_west - north_west + south_east - north_east];
        Vec2::from_array(rises) / 2.0 / self.size
    }

    /// Slants what lies flat at `position` to this cell's slope. Upright lines stay upright, so pieces that
    /// met on flat ground still meet.
    #[inline]
    pub fn shear_at(&self, position: Vec2) -> Affine3A {
        let slope = self.slope();
        Affine3A {
            matrix3: Mat3A::from_cols(Vec3A::new(1.0, slope.x, 0.0), Vec3A::Y, Vec3A::new(0.0, slope.y, 1.0)),
            translation: Vec3A::NEG_Y * slope.dot(position),
        }
    }

    /// Clockwise from the north-west.
    pub fn corners(&self) -> [Vec3; 4] {
        let at = |corner: usize, across: Vec2| {
            let position = self.position + across * self.size;
            Vec3::new(position.x, self.heights[corner], position.y)
        };
        [at(0, Vec2::ZERO), at(1, Vec2::X), at(2, Vec2::ONE), at(3, Vec2::Y)]
    }

    /// Three corners for each of its triangles, which face up.
    pub fn triangles(self) -> impl Iterator<Item = Vec3> {
        let facets = facets::Facets::of(&self).all.into_iter();
        facets.map(|facet| facet.corners()).flat_map(|corners| [0, 1, 2, 0, 2, 3].map(|corner| corners[corner]))
    }
}
