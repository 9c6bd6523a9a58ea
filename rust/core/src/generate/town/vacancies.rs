//! How much room each part of a town has left, so that a required type looks only where it may fit.

use super::construction::Construction;
use super::lots::Room;
use crate::grid::{BitGrid, Point, Rect, Size};
use crate::layout::town::Obstacle;

/// A tile has more cells than a town has types, so asking every tile about every type costs less than the cells.
const TILE_SIDE: i32 = 16;

/// Cuts a centre's area into square tiles.
#[derive(Clone, Copy)]
struct Tiling {
    area: Rect,
    size: Size,
}

pub(super) struct Vacancies {
    /// The cells at which a lot may begin, taken or not, in reading order.
    pub starts: Vec<Point>,
    tiling: Tiling,
    groups: Vec<Vec<Group>>,
    /// The tiles that may have less room than was measured.
    outdated: BitGrid,
    /// How far from its start the least lot of any type reaches.
    reach: i32,
}

/// The starts of one tile that have the same district and, where that matters, the same cluster.
struct Group {
    district_and_cluster: (usize, usize),
    member: Point,
    count: usize,
    room: Room,
}

/// Where one type may fit.
pub(super) struct Prospects {
    tiling: Tiling,
    tiles: BitGrid,
    /// The number of starts in its districts.
    pub suitable_starts: usize,
    /// The latest test at which it fails anywhere else.
    pub cause: Obstacle,
}

impl Tiling {
    fn of(self, cell: Point) -> Point {
        Point::new((cell.x - self.area.x) / TILE_SIDE, (cell.y - self.area.y) / TILE_SIDE)
    }

    fn cells(self, tile: Point) -> Rect {
        let (x, y) = (self.area.x + tile.x * TILE_SIDE, self.area.y + tile.y * TILE_SIDE);
        Rect::new(x, y, TILE_SIDE, TILE_SIDE).intersection(self.area)
    }

    fn meeting(self, cells: Rect) -> Rect {
        let cells = cells.intersection(self.area);
        let last = self.of(Point::new(cells.right() - 1, cells.bottom() - 1));
        if cells.is_empty() { cells } else { Rect::spanning(self.of(cells.position()), last + Point::new(1, 1)) }
    }
}

impl Vacancies {
    pub fn survey(town: &Construction, area: Rect) -> Self {
        let [across, down] = [area.width, area.height].map(|side| (side + TILE_SIDE - 1) / TILE_SIDE);
        let (tiling, needed) = (Tiling { area, size: Size::new(across, down) }, town.catalog.most_needed);
        Self {
            starts: area.cells().filter(|&cell| town.is_start(cell)).collect(),
            tiling,
            groups: tiling.size.rect().cells().map(|tile| measure(town, tiling.cells(tile))).collect(),
            outdated: BitGrid::new(tiling.size),
            reach: needed.width.max(needed.height) - 1,
        }
    }

    pub fn note_built(&mut self, rect: Rect) {
        self.outdated.fill(self.tiling.meeting(rect.grow(self.reach)), true);
    }

    pub fn prospects(&mut self, town: &Construction, kind: u8) -> Prospects {
        let (tiling, tables) = (self.tiling, &town.catalog.kinds[usize::from(kind)]);
        let obstacle = |group: &Group| {
            if !tables.districts[group.district_and_cluster.0] {
                Some(Obstacle::District)
            } else if town.styles.as_ref().is_some_and(|styles| !styles.can_claim(group.member, kind)) {
                Some(Obstacle::Cluster)
            } else {
                (!group.room.holds(tables.of.min_size)).then_some(Obstacle::Room)
            }
        };
        let mut prospects =
            Prospects { tiling, tiles: BitGrid::new(tiling.size), suitable_starts: 0, cause: Obstacle::NoStreet };
        for (tile, groups) in tiling.size.rect().cells().zip(&mut self.groups) {
            // Room only shrinks, so an outdated refusal still holds.
            if self.outdated.get(tile) && groups.iter().any(|group| obstacle(group).is_none()) {
                *groups = measure(town, tiling.cells(tile));
                self.outdated.set(tile, false);
            }
            for group in groups.iter() {
                match obstacle(group) {
                    Some(obstacle) => prospects.cause = prospects.cause.max(obstacle),
                    None => prospects.tiles.set(tile, true),
                }
                prospects.suitable_starts +=
                    if tables.districts[group.district_and_cluster.0] { group.count } else { 0 };
            }
        }
        prospects
    }
}

fn measure(town: &Construction, tile: Rect) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for cell in tile.cells().filter(|&cell| town.is_start(cell)) {
        let district_and_cluster =
            (town.district_at(cell), town.styles.as_ref().map_or(0, |styles| styles.index(cell)));
        let index = groups.iter().position(|it| it.district_and_cluster == district_and_cluster).unwrap_or_else(|| {
            groups.push(Group { district_and_cluster, member: cell, count: 0, room: Room::default() });
            groups.len() - 1
        });
        groups[index].count += 1;
        if town.occupancy.is_free(cell) {
            town.occupancy.measure(town.spot_at(cell), town.catalog.most_needed, &mut groups[index].room);
        }
    }
    groups
}

impl Prospects {
    pub fn any(&self) -> bool {
        self.tiles.any()
    }

    /// Whether the type may fit at a cell of the area.
    pub fn covers(&self, cell: Point) -> bool {
        self.tiles.get(self.tiling.of(cell))
    }

    /// The parts of a row or column of cells where the type may fit, in reading order.
    pub fn parts_of(&self, line: Rect) -> impl Iterator<Item = Rect> {
        let tiles = self.tiling.meeting(line).cells().filter(|&tile| self.tiles.get(tile));
        tiles.map(move |tile| self.tiling.cells(tile).intersection(line))
    }

    /// The radii of the square rings round `anchor` that pass a place where the type may fit, rising.
    pub fn radii(&self, anchor: Point) -> impl Iterator<Item = i32> + use<> {
        let mut passes = vec![false; self.tiling.area.width.max(self.tiling.area.height) as usize];
        for cells in self.tiles.cells().map(|tile| self.tiling.cells(tile)) {
            let (near, far) = (cells.position() - anchor, Point::new(cells.right() - 1, cells.bottom() - 1) - anchor);
            let least = near.x.max(near.y).max(-far.x).max(-far.y).max(0);
            let most = far.x.max(far.y).max(-near.x).max(-near.y);
            passes[least as usize..=most as usize].fill(true);
        }
        (0..).zip(passes).filter_map(|(radius, passes)| passes.then_some(radius))
    }
}
