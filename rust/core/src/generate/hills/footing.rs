//! What roads and water ask of the corners that they stand on.

use super::slopes::Slopes;
use crate::grid::{Around, BitGrid, Point, Rect, Size};
use crate::layout::terrain::TerrainKind;
use crate::layout::{Layers, Layout, STEPS_PER_CELL};

/// How far round a cell its kind of road is decided.
const MARGIN: i32 = 8;

/// How much the ground may rise along the first cell beside a road or water, and along those further away.
const VERGE: i32 = STEPS_PER_CELL / 2;
const BEYOND_VERGE: i32 = 2 * STEPS_PER_CELL;

/// All grids count corners, from the north-west corner of a window of the map.
pub struct Footing {
    pub road: BitGrid,
    pub water: BitGrid,
    /// The corners that are to be as high as their neighbour to the east, and to the south.
    ties: [BitGrid; 2],
}

pub fn water_cells(layers: &Layers) -> BitGrid {
    match &layers.terrain {
        Some(terrain) => terrain.select(layers.size(), TerrainKind::is_water).without(&layers.blocks),
        None => BitGrid::new(layers.size()),
    }
}

/// The corners of the set cells. Those beyond the grid's last row and column are left out.
pub fn corners_of(cells: &BitGrid) -> BitGrid {
    cells.map_around(|at| at.centre | at.west | at.north | at.north_west)
}

/// The rectangle of corners that belongs to a rectangle of cells.
pub fn with_last_corners(cells: Rect) -> Rect {
    Rect { width: cells.width + 1, height: cells.height + 1, ..cells }
}

impl Footing {
    pub fn new(layout: &Layout, water: &BitGrid, window: Rect) -> Self {
        let frame = window.grow(MARGIN);
        let (own_roads, water) = (layout.roads.cropped(frame), water.cropped(frame));
        let mut roads = own_roads.clone();
        for &cell in layout.roads_beyond.iter().filter(|&&cell| frame.contains(cell)) {
            roads.set(cell - frame.position(), true);
        }
        let diagonals = layout.diagonals.as_ref().map(|diagonals| diagonals.cropped(frame));
        let forecourts = (!layout.landmarks().is_empty()).then(|| layout.forecourts().cropped(frame));
        let [flat, own_roads] =
            [&water, &own_roads].map(|cells| forecourts.iter().fold(cells.clone(), |all, it| all.or(it)));
        let [along_x, along_y] = level_cells(&roads, diagonals).map(|level| level.and(&own_roads).or(&flat));
        let ties = [along_x.map_around(|at| at.centre | at.north), along_y.map_around(|at| at.centre | at.west)];
        let corners = with_last_corners(Rect { x: MARGIN, y: MARGIN, ..window });
        Self {
            road: corners_of(&own_roads).cropped(corners),
            water: corners_of(&water).cropped(corners),
            ties: ties.map(|ties| ties.cropped(corners)),
        }
    }

    pub fn size(&self) -> Size {
        self.road.size()
    }

    /// The corners of roads and water.
    pub fn graded(&self) -> BitGrid {
        self.road.or(&self.water)
    }

    /// What roads and water keep to. The grade also holds across the ground between them, so that an edit can lay a
    /// road anywhere without moving the others.
    pub fn level_slopes(&self, grade: i32) -> Slopes {
        Slopes::new(&self.ties, 0, grade)
    }

    /// What the other ground keeps to, so that no cliff stands right beside a road.
    pub fn verge_slopes(&self, grade: i32) -> Slopes {
        let graded = self.graded();
        let sides = [graded.map_around(|at| at.centre | at.east), graded.map_around(|at| at.centre | at.south)];
        Slopes::new(&sides, VERGE.max(grade), BEYOND_VERGE)
    }
}

/// The outermost corners of a grid.
pub fn outline(size: Size) -> BitGrid {
    let mut outline = BitGrid::filled(size);
    outline.fill(Rect::spanning(Point::new(1, 1), Point::new(size.width - 1, size.height - 1)), false);
    outline
}

/// The road cells that do not rise from west to east, and those that do not rise from north to south.
///
/// A straight road is level across, and a junction or a lone bend both ways. Steps and open space are neither: they
/// would join into one flat shelf across the hill.
fn level_cells(roads: &BitGrid, diagonals: Option<BitGrid>) -> [BitGrid; 2] {
    let squares = roads.map_around(|at| at.centre & at.east & at.south & at.south_east);
    let wide = corners_of(&squares);
    let narrow = roads.without(&wide);
    let (across, down) = (|at: Around| at.east | at.west, |at: Around| at.north | at.south);

    let junctions = roads.map_around(Around::three_or_more_sides).and(&narrow);
    let bends = roads.map_around(|at| across(at) & down(at)).and(&narrow).without(&junctions);
    let lone_bends = bends.map_around(|at| at.centre & !(across(at) | down(at)));
    let narrow_x = roads.map_around(|at| !across(at)).and(&narrow);
    let narrow_y = roads.map_around(|at| !down(at)).and(&narrow);

    // A road is at most three cells wide, so four wide cells in a line show which way it runs.
    let starts_x = wide.map_around(|at| at.west & at.centre & at.east).map_around(|at| at.centre & at.east);
    let starts_y = wide.map_around(|at| at.north & at.centre & at.south).map_around(|at| at.centre & at.south);
    let runs_x = starts_x.map_around(|at| at.centre | at.west).map_around(|at| at.centre | across(at));
    let runs_y = starts_y.map_around(|at| at.centre | at.north).map_around(|at| at.centre | down(at));
    let open = corners_of(&wide.shrunk().map_around(|at| at.centre & at.east & at.south & at.south_east)).grown();
    let straight = diagonals.iter().fold(wide.without(&open), |wide, diagonals| wide.without(diagonals));
    let mouths = narrow.map_around(across).without(&runs_x).or(&narrow.map_around(down).without(&runs_y));
    let wide_flats = runs_x.combine(&runs_y, |x, y| !(x ^ y)).or(&mouths).and(&straight);

    let flats = junctions.or(&lone_bends).or(&wide_flats);
    [narrow_x.or(&runs_y.and(&straight)).or(&flats), narrow_y.or(&runs_x.and(&straight)).or(&flats)]
}
