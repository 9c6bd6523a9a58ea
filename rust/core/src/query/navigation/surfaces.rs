//! Which surface each tile has.

use super::polygons::Tiles;
use super::{NAVIGATION_REACH, Surface, TILES};
use crate::grid::{BitGrid, Point, Rect, Side, Size};
use crate::layout::terrain::ring;
use crate::layout::{Layout, RoadStyle};
use crate::query::roads::WIDEST_ROAD;

/// One bit for each of a cell's eight neighbours and the cell itself, in reading order.
type Neighbours = u16;

/// For each tile, the neighbours that lie within a margin of it.
const WITHIN_MARGIN: [Neighbours; TILES * TILES] = neighbours_within(1);

/// For each tile, the neighbours that lie within a margin and a pavement of it.
const WITHIN_KERB: [Neighbours; TILES * TILES] = neighbours_within(2);

const fn neighbours_within(depth: usize) -> [Neighbours; TILES * TILES] {
    let (mut table, mut tile) = ([0; TILES * TILES], 0);
    while tile < table.len() {
        let (x, y) = (tile % TILES, tile / TILES);
        let row = 0b010 | (x < depth) as u16 | ((x >= TILES - depth) as u16) << 2;
        table[tile] = (row * (y < depth) as u16) | row << 3 | (row * (y >= TILES - depth) as u16) << 6;
        tile += 1;
    }
    table
}

/// For each side: the neighbour there, those three with its two flanks, and the tiles along it but for the corners.
const MOUTHS: [(Neighbours, Neighbours, [usize; 3]); 4] =
    [(0o002, 0o007, [1, 2, 3]), (0o040, 0o444, [9, 14, 19]), (0o200, 0o700, [21, 22, 23]), (0o010, 0o111, [5, 10, 15])];

/// An area of a layout and the cells round it.
pub(super) struct Surroundings<'a> {
    layout: &'a Layout,
    area: Rect,
    /// The cell of the layout at which the grids begin.
    corner: Point,
    passable: BitGrid,
    /// The roads that are passable.
    streets: BitGrid,
}

impl<'a> Surroundings<'a> {
    pub fn new(layout: &'a Layout, area: Rect) -> Self {
        let (window, size) = (area.grow(NAVIGATION_REACH), layout.size());
        let corner = window.position();
        let mut passable = layout.passable.cropped(window);
        let mut streets = layout.roads.cropped(window).and(&passable);
        if let Some(heights) = layout.heights() {
            let off_road = passable.without(&streets);
            let cliffs = off_road.cells().filter(|&cell| heights.is_too_steep_to_walk(cell + corner));
            cliffs.for_each(|cell| passable.set(cell, false));
        }
        for &cell in layout.roads_beyond.iter().filter(|&&cell| window.contains(cell) && !size.contains(cell)) {
            passable.set(cell - corner, true);
            streets.set(cell - corner, true);
        }
        if let Some(terrain) = &layout.terrain {
            for cell in ring(size).into_iter().flat_map(|strip| strip.intersection(window).cells()) {
                if terrain.kind_at(size, cell).is_some_and(|kind| terrain.kinds[usize::from(kind)].passable) {
                    passable.set(cell - corner, true);
                }
            }
        }
        Self { layout, area, corner, passable, streets }
    }

    /// The tiles of the area. Those of a surface that is not among `areas` are left empty.
    pub fn tiles(&self, areas: u32) -> Tiles {
        let mut tiles = Tiles::new(Size::new(self.area.width * TILES as i32, self.area.height * TILES as i32));
        let inner = Rect { x: NAVIGATION_REACH, y: NAVIGATION_REACH, ..self.area };
        for cell in self.passable.cells().filter(|&cell| inner.contains(cell)) {
            let (passable, first) = (neighbours(&self.passable, cell), cell - inner.position());
            let surfaces = self.surfaces(cell);
            for y in 0..TILES {
                let row = Rect::new(first.x * TILES as i32, first.y * TILES as i32 + y as i32, TILES as i32, 1);
                for (target, tile) in tiles.row_mut(row).iter_mut().zip(y * TILES..) {
                    let is_clear = passable & WITHIN_MARGIN[tile] == WITHIN_MARGIN[tile];
                    *target = (is_clear && surfaces[tile].areas() & areas != 0).then_some(surfaces[tile]);
                }
            }
        }
        tiles
    }

    fn surfaces(&self, cell: Point) -> [Surface; TILES * TILES] {
        let (layout, in_layout) = (self.layout, cell + self.corner);
        let whole = |surface| [surface; TILES * TILES];
        if !self.streets.get(cell) {
            let is_plaza = layout.plazas.as_ref().is_some_and(|plazas| plazas.get(in_layout));
            let is_park = layout.town.as_ref().is_some_and(|town| town.parks.get(in_layout));
            return whole(match (is_plaza, is_park) {
                (true, _) => Surface::Pavement,
                (_, true) => Surface::Park,
                _ => Surface::OpenGround,
            });
        }
        if layout.road_style != RoadStyle::Street {
            return whole(Surface::Crossing);
        }
        let streets = neighbours(&self.streets, cell);
        let with_kerbs = WITHIN_KERB.map(|near| if streets & near == near { Surface::Road } else { Surface::Pavement });
        if self.has_kerbs(cell) {
            return with_kerbs;
        }
        // A narrow street reaches into the margin of its junction, which leaves the junction one rectangle.
        let mut surfaces = whole(Surface::Crossing);
        for (_, _, tiles) in MOUTHS.into_iter().filter(|&(street, side, _)| streets & side == street) {
            tiles.into_iter().for_each(|tile| surfaces[tile] = with_kerbs[tile]);
        }
        surfaces
    }

    /// Whether a street cell has a road between pavements. Every loop of road has a corner that leads east and south,
    /// so a crossing there joins the two pavements of a loop that has no junction.
    fn has_kerbs(&self, cell: Point) -> bool {
        let (streets, sides) = (&self.streets, self.streets.sides(cell));
        let bend = Side::ALL.into_iter().find(|side| sides == side.bit() | side.clockwise().bit());
        match bend {
            Some(_) if self.layout.is_diagonal(cell + self.corner) => false,
            Some(side) => side != Side::East && !streets.get(cell.step(side).step(side.clockwise())),
            None if sides.count_ones() <= 2 => true,
            None => self.is_in_wide_street(cell, Side::North) || self.is_in_wide_street(cell, Side::East),
        }
    }

    /// Whether the road from kerb to kerb, measured towards `side`, goes on at its full width both ways.
    fn is_in_wide_street(&self, cell: Point, side: Side) -> bool {
        let beside = |side: Side| {
            let cells = std::iter::successors(Some(cell.step(side)), move |cell| Some(cell.step(side)));
            cells.take(WIDEST_ROAD as usize).take_while(|&cell| self.streets.get(cell))
        };
        let across = beside(side).chain(beside(side.opposite())).chain([cell]);
        let both_ways = side.clockwise().bit() | side.clockwise().opposite().bit();
        (2..=WIDEST_ROAD as usize).contains(&across.clone().count())
            && across.into_iter().all(|cell| self.streets.sides(cell) & both_ways == both_ways)
    }

    /// The corners of tiles on the area's border at which a surface can change on either side of it. They follow from
    /// the cells that touch the border, which is all that a chunk knows of its neighbour. An obstacle may be anywhere.
    pub fn border_vertices(&self, has_obstacles: bool) -> BitGrid {
        let (area, tiles) = (self.area, TILES as i32);
        let mut vertices = BitGrid::new(Size::new(area.width * tiles + 1, area.height * tiles + 1));
        let corners = Rect::new(0, 0, area.width + 1, area.height + 1);
        for side in Side::ALL {
            let along = side.clockwise().offset();
            for corner in corners.edge(side).cells() {
                let cells = Rect::new(corner.x + NAVIGATION_REACH - 1, corner.y + NAVIGATION_REACH - 1, 2, 2);
                let is_even = self.passable.count_in(cells) == 4 && self.streets.count_in(cells).is_multiple_of(4);
                let is_end = corner.x % area.width == 0 && corner.y % area.height == 0;
                let reach = if is_even && !has_obstacles { i32::from(is_end) } else { 2 };
                for step in -reach..=reach {
                    vertices
                        .set(Point::new(corner.x * tiles + along.x * step, corner.y * tiles + along.y * step), true);
                }
            }
        }
        vertices
    }
}

fn neighbours(cells: &BitGrid, cell: Point) -> Neighbours {
    (0..9).map(|bit| Neighbours::from(cells.get(cell + Point::new(bit % 3 - 1, bit / 3 - 1))) << bit).sum()
}
