//! Any road cells as a graph: straight streets, and the junctions between them.

use crate::bits::BitGrid;
use crate::grid::{Point, Rect, Side};
use crate::layout::maze::Street;
use crate::views::Regions;

/// Wider road is open space, which the maze leaves open.
pub const WIDEST_STREET: i32 = 6;

/// A street has no side road, and road across its full width at both ends. So closing it anywhere leaves
/// no way past, not even at a corner. All other road cells form junctions: bends, dead ends and squares too.
pub struct StreetGraph {
    pub streets: Vec<Street>,
    /// The junctions at both ends of each street.
    pub ends: Vec<[u32; 2]>,
    pub junctions: Regions,
    /// Junction `n` has the exits from `first_exit[n]` up to `first_exit[n + 1]`.
    first_exit: Vec<u32>,
    exits: Vec<Exit>,
}

#[derive(Clone, Copy, Default)]
pub struct Exit {
    pub street: u32,
    /// The junction at the street's other end.
    pub to: u32,
}

impl StreetGraph {
    pub fn new(roads: &BitGrid) -> Self {
        let mut junction_cells = roads.clone();
        let mut streets = Vec::new();
        for runs_east in [true, false] {
            for_each_street(roads, runs_east, |street, width| {
                // A small square looks like a street from both directions.
                if width < 3 || junction_cells.count_in(street.rect) == street.rect.area() {
                    junction_cells.fill(street.rect, false);
                    streets.push(street);
                }
            });
        }
        let junctions = Regions::new(&junction_cells);
        let junction_at = |street: &Street, along| {
            junctions.at(street.part(along, 1).position()).expect("a street ends at junctions")
        };
        let ends: Vec<_> =
            streets.iter().map(|street| [junction_at(street, -1), junction_at(street, street.length())]).collect();
        let (first_exit, exits) = list_exits(&ends, junctions.count() as usize);
        Self { streets, ends, junctions, first_exit, exits }
    }

    pub fn junction_count(&self) -> usize {
        self.junctions.count() as usize
    }

    #[inline]
    pub fn exits(&self, junction: usize) -> &[Exit] {
        &self.exits[self.first_exit[junction] as usize..self.first_exit[junction + 1] as usize]
    }
}

/// Calls `visit(street, width)`.
fn for_each_street(roads: &BitGrid, runs_east: bool, mut visit: impl FnMut(Street, i32)) {
    let (along, across) = if runs_east { (Side::East, Side::South) } else { (Side::South, Side::East) };
    let through = roads.map_around(|at| at.centre & if runs_east { at.west & at.east } else { at.north & at.south });
    // The cells at one kerb from which the road runs through for at least `width` cells across.
    let mut kerbs = through.without(&looking(roads, across, -1));
    for width in 1..=WIDEST_STREET {
        let sections = kerbs.without(&looking(roads, across, width));
        sections.without(&looking(&sections, along, -1)).cells().for_each(|first| {
            let (mut length, mut next) = (1, first.step(along));
            while sections.get(next) {
                (length, next) = (length + 1, next.step(along));
            }
            let (columns, rows) = if runs_east { (length, width) } else { (width, length) };
            visit(Street { rect: Rect::new(first.x, first.y, columns, rows), runs_east }, width);
        });
        kerbs = kerbs.and(&looking(&through, across, width));
        if !kerbs.any() {
            break;
        }
    }
}

/// What each cell sees `distance` cells towards `side`.
fn looking(grid: &BitGrid, side: Side, distance: i32) -> BitGrid {
    let (Point { x, y }, size) = (side.offset(), grid.size());
    grid.cropped(Rect::new(x * distance, y * distance, size.width, size.height))
}

fn list_exits(ends: &[[u32; 2]], junction_count: usize) -> (Vec<u32>, Vec<Exit>) {
    let mut first_exit = vec![0; junction_count + 1];
    ends.as_flattened().iter().for_each(|&junction| first_exit[junction as usize] += 1);
    let mut total = 0;
    for entry in &mut first_exit {
        total += *entry;
        *entry = total;
    }
    let mut exits = vec![Exit::default(); total as usize];
    for (street, &[a, b]) in (0..).zip(ends) {
        for (from, to) in [(a, b), (b, a)] {
            first_exit[from as usize] -= 1;
            exits[first_exit[from as usize] as usize] = Exit { street, to };
        }
    }
    (first_exit, exits)
}
