//! The land that a city may take, and the checks that need a look at it.

use super::area_error;
use crate::bits::BitGrid;
use crate::error::{Error, Result};
use crate::grid::{Point, Rect, Side};
use crate::views::Regions;

/// What decided where the land is, for the error if there is none.
#[derive(Clone, Copy)]
pub enum Source {
    Rectangle,
    Mask,
    Terrain,
    MaskAndTerrain,
}

pub struct Land {
    /// Dry cells that are not reserved, islets included.
    pub ground: BitGrid,
    /// Ground with ground all around it: where a block can stand inside a ring.
    pub inland: BitGrid,
    /// The land masses that have an inland cell.
    pub masses: BitGrid,
    pub reserved: BitGrid,
    pub reserved_areas: Vec<Rect>,
    /// For each reserved area, a cell beside it that must be road: on the city's land if there is any.
    pub gates: Vec<Point>,
}

impl Land {
    pub(super) fn new(dry: &BitGrid, reserved_areas: &[Rect], source: Source) -> Result<Self> {
        let mut reserved = BitGrid::new(dry.size());
        reserved_areas.iter().for_each(|&area| reserved.fill(area, true));
        let ground = dry.without(&reserved);
        let inland = ground.shrunk();
        if !inland.any() {
            return Err(no_room(if dry.shrunk().any() { Source::Rectangle } else { source }));
        }
        let regions = Regions::new(&ground);
        let mut inland_cells = vec![None; regions.count() as usize];
        for cell in inland.map_around(|at| at.centre & !at.north & !at.west).cells() {
            regions.at(cell).into_iter().for_each(|region| inland_cells[region as usize] = Some(cell));
        }
        let masses = regions.select(|region| inland_cells[region as usize].is_some());
        let mut land =
            Self { ground, inland, masses, reserved, reserved_areas: reserved_areas.to_vec(), gates: Vec::new() };
        if !reserved_areas.is_empty() {
            let inland_cells: Vec<Point> = inland_cells.into_iter().flatten().collect();
            land.check_not_cut(&Regions::new(dry), &regions, &inland_cells)?;
            // Reserved areas can also wall off an island, since no bridge may cross them.
            let unreserved = Regions::new(&land.reserved.inverted());
            let mut one_for_each = inland_cells.clone();
            one_for_each.sort_by_key(|&cell| unreserved.at(cell));
            one_for_each.dedup_by_key(|cell| unreserved.at(*cell));
            land.check_not_cut(&Regions::new(&BitGrid::filled(dry.size())), &unreserved, &one_for_each)?;
            land.gates = land.choose_gates(|cell| unreserved.at(cell) == unreserved.at(inland_cells[0]))?;
        }
        Ok(land)
    }

    /// Refuses if one of the `wholes` holds several of the `pieces` that matter, each given by a cell.
    fn check_not_cut(&self, wholes: &Regions, pieces: &Regions, piece_cells: &[Point]) -> Result<()> {
        let mut piece_counts = vec![0; wholes.count() as usize];
        let mut matters = vec![false; pieces.count() as usize];
        for (whole, piece) in piece_cells.iter().filter_map(|&cell| wholes.at(cell).zip(pieces.at(cell))) {
            piece_counts[whole as usize] += 1;
            matters[piece as usize] = true;
        }
        let cut_piece = |cell| {
            let (whole, piece) = wholes.at(cell).zip(pieces.at(cell))?;
            (piece_counts[whole as usize] > 1 && matters[piece as usize]).then_some(piece)
        };
        // The area to name is one that touches two pieces, or failing that, one.
        let pieces_touched = |area: Rect| {
            let mut touched = surroundings(area).filter_map(cut_piece);
            touched.next().map_or(0, |first| 1 + usize::from(touched.any(|other| other != first)))
        };
        let areas = self.reserved_areas.iter().enumerate().rev();
        match areas.map(|(index, &area)| (pieces_touched(area), index, area)).max_by_key(|entry| entry.0) {
            Some((1.., index, area)) => {
                Err(area_error(index, area, "cuts the city in two. Leave land on one side of it for a road"))
            }
            _ => Ok(()),
        }
    }

    fn choose_gates(&self, is_reachable: impl Fn(Point) -> bool) -> Result<Vec<Point>> {
        let within_ring = self.inland.grown();
        let gate = |(index, &area): (usize, &Rect)| {
            let middle = Point::new(area.x + area.width / 2, area.y + area.height / 2);
            let free = surroundings(area).filter(|&cell| is_reachable(cell));
            free.min_by_key(|&cell| (!within_ring.get(cell), !self.masses.get(cell), cell.manhattan_distance(middle)))
                .ok_or_else(|| unreachable_area(index, area))
        };
        self.reserved_areas.iter().enumerate().map(gate).collect()
    }

    /// A cell well inside the land, for the two roads of a cross to meet at.
    pub fn heart(&self) -> Point {
        let size = self.inland.size();
        let (half, mut seen) = (self.inland.count().div_ceil(2), 0);
        let middle_row = (0..size.height).find(|&y| {
            seen += self.inland.count_in(Rect::new(0, y, size.width, 1));
            seen >= half
        });
        let y = middle_row.unwrap_or_default();
        let widest = self.inland.runs(y).max_by_key(|run| run.len()).unwrap_or_default();
        Point::new((widest.start + widest.end) / 2, y)
    }
}

/// The cells that share a side with `area`.
pub fn surroundings(area: Rect) -> impl Iterator<Item = Point> {
    Side::ALL.into_iter().rev().flat_map(move |side| area.edge(side).cells().map(move |cell| cell.step(side)))
}

pub fn unreachable_area(index: usize, area: Rect) -> Error {
    area_error(index, area, "is shut in by other reserved areas, so no road can touch it. Leave a gap, or remove it")
}

fn no_room(source: Source) -> Error {
    let (subject, fix) = match source {
        Source::Rectangle => ("reserved_areas leave", "Shrink them"),
        Source::Mask => ("site_mask has", "Land is bright and opaque; paint more of it, or enlarge the city"),
        Source::Terrain => ("terrain has", "Make more of its types buildable, or raise their weights"),
        Source::MaskAndTerrain => ("site_mask and terrain share", "Paint more land, or make more types buildable"),
    };
    Error::new(format!("{subject} no land for a city, which needs 3×3 cells of it. {fix}."))
}
