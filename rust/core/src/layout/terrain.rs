//! The terrain of the cells that are neither road nor block.

use super::{CrossingKind, Layers, RoadStyle};
use crate::error::{Error, Result};
use crate::grid::{BitGrid, Point, Rect, Size};
use crate::names::same_name;
use serde::{Deserialize, Serialize};

/// The index of a cell that has no terrain.
pub const NO_TERRAIN: u8 = 255;

/// The generators' own kinds of terrain that are closed, but dry.
const PLAIN_KINDS: [&str; 4] = ["shore", "reserved", "grass", "sewer_wall"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainLayer {
    pub kinds: Vec<TerrainKind>,
    /// Per cell an index into `kinds`, or [`NO_TERRAIN`]. Roads and blocks may have terrain beneath.
    pub cells: Vec<u8>,
    /// The same for the ring of cells round a chunk whose fill continues into its neighbours, so that
    /// shores are drawn right at the seams; otherwise empty. The order is that of [`ring`].
    pub beyond: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainKind {
    pub name: String,
    pub glyph: char,
    pub color: [u8; 4],
    pub passable: bool,
    pub buildable: bool,
    /// `None` leaves it to [`Self::guessed_nature`]. It is stored in a section of its own.
    #[serde(skip)]
    pub nature: Option<Nature>,
}

/// What a terrain is to roads, hills and collision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nature {
    Ground,
    Water,
    Forest,
    Rock,
}

/// The cells just outside a map: the rows above and below with the corners, then the left and right columns.
pub fn ring(size: Size) -> [Rect; 4] {
    let row = |y| Rect::new(-1, y, size.width + 2, 1);
    let column = |x| Rect::new(x, 0, 1, size.height);
    [row(-1), row(size.height), column(-1), column(size.width)]
}

impl Layers {
    /// Whether it is a chunk of a country: no other layout has both streets and terrain that goes on beyond its edge.
    pub fn is_country(&self) -> bool {
        self.road_style == RoadStyle::Street && self.terrain.as_ref().is_some_and(|terrain| !terrain.beyond.is_empty())
    }
}

impl TerrainKind {
    /// One that can be neither walked nor built on.
    pub fn closed(name: &str, glyph: char, color: [u8; 4]) -> Self {
        Self { name: name.into(), glyph, color, passable: false, buildable: false, nature: None }
    }

    #[inline]
    pub fn nature(&self) -> Nature {
        self.nature.unwrap_or_else(|| self.guessed_nature())
    }

    #[inline]
    pub fn is_water(&self) -> bool {
        self.nature() == Nature::Water
    }

    /// Seeds and stored layouts rely on this guess, so it can never change.
    pub(super) fn guessed_nature(&self) -> Nature {
        let name = self.name.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let is_water = |word| ["water", "lake", "river", "sea", "ocean", "pond"].contains(&word);
        if name.split(|letter: char| !letter.is_alphabetic()).any(is_water) {
            Nature::Water
        } else if self.buildable || self.passable || PLAIN_KINDS.iter().any(|plain| same_name(plain, &name)) {
            Nature::Ground
        } else if has(&["mountain", "rock", "cliff", "hill"]) {
            Nature::Rock
        } else if has(&["forest", "tree", "wood"]) {
            Nature::Forest
        } else {
            Nature::Water
        }
    }

    /// What stands in the way of a road: [`Nature::Ground`] for all that can be walked or built on.
    pub(crate) fn obstacle(&self) -> Nature {
        if self.buildable || self.passable { Nature::Ground } else { self.nature() }
    }

    /// What a road needs to get across it.
    pub(crate) fn crossing(&self) -> Option<CrossingKind> {
        match self.obstacle() {
            Nature::Ground => None,
            Nature::Water => Some(CrossingKind::Bridge),
            Nature::Forest => Some(CrossingKind::Path),
            Nature::Rock => Some(CrossingKind::Tunnel),
        }
    }
}

impl TerrainLayer {
    pub fn new(kinds: Vec<TerrainKind>, cells: Vec<u8>) -> Self {
        Self { kinds, cells, beyond: Vec::new() }
    }

    /// The index of a cell's kind in a map of `size` or in the ring beyond it, if it is known and has one.
    #[inline]
    pub fn kind_at(&self, size: Size, cell: Point) -> Option<u8> {
        let kind = if size.contains(cell) {
            self.cells[size.index(cell)]
        } else {
            let strips = ring(size);
            let strip = strips.iter().position(|strip| strip.contains(cell))?;
            let before: usize = strips[..strip].iter().map(|strip| strip.area()).sum();
            *self.beyond.get(before + cell.manhattan_distance(strips[strip].position()) as usize)?
        };
        (kind != NO_TERRAIN).then_some(kind)
    }

    /// Refuses a layer that does not fit a map of `size`, as one from a file may not.
    pub fn check(&self, size: Size) -> Result<()> {
        let (cells, kinds) = (self.cells.len(), self.kinds.len());
        if cells != size.area() {
            return Err(Error::new(format!("the terrain has {cells} cells, but the map has {}.", size.area())));
        }
        if !self.beyond.is_empty() && self.beyond.len() != ring(size).map(Rect::area).iter().sum::<usize>() {
            return Err(Error::new("the terrain beyond the map does not fit round it."));
        }
        if kinds > usize::from(NO_TERRAIN) {
            return Err(Error::new(format!("the terrain has {kinds} types, but may have at most {NO_TERRAIN}.")));
        }
        match self.cells.iter().chain(&self.beyond).find(|&&kind| kind != NO_TERRAIN && usize::from(kind) >= kinds) {
            Some(kind) => Err(Error::new(format!("a cell has terrain type {kind}, but there are only {kinds} types."))),
            None => Ok(()),
        }
    }

    /// The cells whose kind `keep` accepts.
    pub fn select(&self, size: Size, keep: impl Fn(&TerrainKind) -> bool) -> BitGrid {
        let kept: [bool; 256] = std::array::from_fn(|index| self.kinds.get(index).is_some_and(&keep));
        let mut grid = BitGrid::new(size);
        for (row, y) in self.cells.chunks(size.width.max(1) as usize).zip(0..size.height) {
            for (word, cells) in grid.row_mut(y).iter_mut().zip(row.chunks(64)) {
                *word = cells.iter().rev().fold(0, |word, &kind| word << 1 | u64::from(kept[usize::from(kind)]));
            }
        }
        grid
    }
}
