//! Any road cells as a graph: straight streets, and the junctions between them.

use crate::grid::{BitGrid, Point, Rect, Regions, Side, set_bits};
use crate::layout::maze::Street;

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
            for_each_width(roads, runs_east, |kerbs, width| {
                let first = streets.len();
                list_streets(kerbs, runs_east, width, &mut streets);
                if width == 1 {
                    junction_cells = junction_cells.without(kerbs);
                    return;
                }
                for street in streets.split_off(first) {
                    // A small square looks like a street from both directions.
                    if junction_cells.count_in(street.rect) == street.rect.area() {
                        junction_cells.fill(street.rect, false);
                        streets.push(street);
                    }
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

/// Calls `visit(kerbs, width)` with the northmost or westmost cells of the streets that are `width` wide.
fn for_each_width(roads: &BitGrid, runs_east: bool, mut visit: impl FnMut(&BitGrid, i32)) {
    let across = if runs_east { Side::South } else { Side::East };
    let through = roads.map_around(|at| at.centre & if runs_east { at.west & at.east } else { at.north & at.south });
    // The cells from which the road runs through for at least `width` cells across.
    let mut kerbs = through.without(&looking(roads, across, -1));
    for width in 1..=WIDEST_STREET {
        visit(&kerbs.without(&looking(roads, across, width)), width);
        kerbs = kerbs.and(&looking(&through, across, width));
        if !kerbs.any() {
            break;
        }
    }
}

fn list_streets(kerbs: &BitGrid, runs_east: bool, width: i32, streets: &mut Vec<Street>) {
    let size = kerbs.size();
    let mut add = |rect| streets.push(Street { rect, runs_east });
    if runs_east {
        for y in 0..size.height {
            kerbs.runs(y).for_each(|run| add(Rect::new(run.start, y, run.len() as i32, width)));
        }
        return;
    }
    // No street begins in the top row or ends in the bottom row, as it has road at both ends.
    let mut tops = vec![0; size.width as usize];
    for y in 1..size.height {
        for ((&above, &level), left) in kerbs.row(y - 1).iter().zip(kerbs.row(y)).zip((0..).step_by(64)) {
            set_bits(level & !above).for_each(|bit| tops[(left + bit) as usize] = y);
            for x in set_bits(above & !level).map(|bit| left + bit) {
                add(Rect::new(x, tops[x as usize], width, y - tops[x as usize]));
            }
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
