//! The land that a city may take, and the checks that need a look at it.

use super::area_error;
use crate::error::{Error, Result};
use crate::grid::{BitGrid, Point, Rect, Regions, Side, Size};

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
    /// Fails if there is no room for a block, or if the reserved areas cut the land apart or shut one another in.
    pub(super) fn new(dry: &BitGrid, reserved_areas: &[Rect], source: Source) -> Result<Self> {
        let (land, regions, inland_cells) = Self::measure(dry, reserved_areas);
        if inland_cells.is_empty() {
            return Err(no_room(if dry.shrunk().any() { Source::Rectangle } else { source }));
        }
        if !reserved_areas.is_empty() {
            land.check_not_cut(&Regions::new(dry), &regions, &inland_cells)?;
            // Reserved areas can also wall off an island, since no bridge may cross them.
            let unreserved = Regions::new(&land.reserved.inverted());
            let mut one_for_each = inland_cells;
            one_for_each.sort_by_key(|&cell| unreserved.at(cell));
            one_for_each.dedup_by_key(|cell| unreserved.at(*cell));
            land.check_not_cut(&Regions::new(&BitGrid::filled(dry.size())), &unreserved, &one_for_each)?;
        }
        land.with_gates()
    }

    /// For `ground` that has room for a block, and whose parts bridges can join without crossing a reserved area.
    pub fn bridged(ground: BitGrid, reserved_areas: &[Rect]) -> Result<Self> {
        Self::measure(&ground, reserved_areas).0.with_gates()
    }

    /// The land without its gates, the connected parts of its ground, and an inland cell of each that has one.
    fn measure(dry: &BitGrid, reserved_areas: &[Rect]) -> (Self, Regions, Vec<Point>) {
        let reserved = reserved_cells(dry.size(), reserved_areas);
        let ground = dry.without(&reserved);
        let inland = ground.shrunk();
        let regions = Regions::new(&ground);
        let mut inland_cells = vec![None; regions.count() as usize];
        for cell in inland.map_around(|at| at.centre & !at.north & !at.west).cells() {
            regions.at(cell).into_iter().for_each(|region| inland_cells[region as usize] = Some(cell));
        }
        let masses = regions.select(|region| inland_cells[region as usize].is_some());
        let land =
            Self { ground, inland, masses, reserved, reserved_areas: reserved_areas.to_vec(), gates: Vec::new() };
        (land, regions, inland_cells.into_iter().flatten().collect())
    }

    /// The cells, wet or dry, that a road can reach from the city without crossing a reserved area.
    pub fn open_part(&self) -> BitGrid {
        joined_to(&self.reserved.inverted(), &self.inland)
    }

    /// Refuses if one of the `wholes` holds several of the `parts` that matter, each given by a cell.
    fn check_not_cut(&self, wholes: &Regions, parts: &Regions, part_cells: &[Point]) -> Result<()> {
        let mut part_counts = vec![0; wholes.count() as usize];
        let mut matters = vec![false; parts.count() as usize];
        for (whole, part) in part_cells.iter().filter_map(|&cell| wholes.at(cell).zip(parts.at(cell))) {
            part_counts[whole as usize] += 1;
            matters[part as usize] = true;
        }
        let cut_part = |cell| {
            let (whole, part) = wholes.at(cell).zip(parts.at(cell))?;
            (part_counts[whole as usize] > 1 && matters[part as usize]).then_some(part)
        };
        // The area to name is one that touches two parts, or failing that, one.
        let parts_touched = |area: Rect| {
            let mut touched = surroundings(area).filter_map(cut_part);
            touched.next().map_or(0, |first| 1 + usize::from(touched.any(|other| other != first)))
        };
        let areas = self.reserved_areas.iter().enumerate().rev();
        match areas.map(|(index, &area)| (parts_touched(area), index, area)).max_by_key(|entry| entry.0) {
            Some((1.., index, area)) => {
                Err(area_error(index, area, "cuts the city in two. Leave land on one side of it for a road"))
            }
            _ => Ok(()),
        }
    }

    fn with_gates(self) -> Result<Self> {
        if self.reserved_areas.is_empty() {
            return Ok(self);
        }
        let (open, within_ring) = (self.open_part(), self.inland.grown());
        let gate = |(index, &area): (usize, &Rect)| {
            let middle = Point::new(area.x + area.width / 2, area.y + area.height / 2);
            let free = surroundings(area).filter(|&cell| open.get(cell));
            free.min_by_key(|&cell| (!within_ring.get(cell), !self.masses.get(cell), cell.manhattan_distance(middle)))
                .ok_or_else(|| unreachable_area(index, area))
        };
        let gates = self.reserved_areas.iter().enumerate().map(gate).collect::<Result<_>>()?;
        Ok(Self { gates, ..self })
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

pub fn reserved_cells(size: Size, areas: &[Rect]) -> BitGrid {
    let mut reserved = BitGrid::new(size);
    areas.iter().for_each(|&area| reserved.fill(area, true));
    reserved
}

/// The cells that share a side with `area`.
pub fn surroundings(area: Rect) -> impl Iterator<Item = Point> {
    Side::ALL.into_iter().rev().flat_map(move |side| area.edge(side).cells().map(move |cell| cell.step(side)))
}

fn unreachable_area(index: usize, area: Rect) -> Error {
    area_error(index, area, "is shut in by other reserved areas, so no road can touch it. Leave a gap, or remove it")
}

pub fn no_room(source: Source) -> Error {
    let (subject, fix) = match source {
        Source::Rectangle => ("reserved_areas leave", "Shrink them"),
        Source::Mask => ("site_mask has", "Land is bright and opaque; paint more of it, or enlarge the city"),
        Source::Terrain => ("terrain has", "Make more of its types buildable, or raise their weights"),
        Source::MaskAndTerrain => ("site_mask and terrain share", "Paint more land, or make more types buildable"),
    };
    Error::new(format!("{subject} no land for a city, which needs 3×3 cells of it. {fix}."))
}

/// Those of `cells` that are connected to `part`, which is in one piece.
pub fn joined_to(cells: &BitGrid, part: &BitGrid) -> BitGrid {
    let parts = Regions::new(cells);
    let main = part.cells().next().and_then(|cell| parts.at(cell));
    parts.select(|part| Some(part) == main)
}
