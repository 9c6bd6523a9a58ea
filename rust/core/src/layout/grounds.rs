//! The grounds that a game has painted.

use super::Layers;
use crate::grid::{BitGrid, Point, Size};
use serde::{Deserialize, Serialize};

/// The index of a cell that is not painted.
pub const NO_GROUND: u8 = 255;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grounds {
    pub names: Vec<String>,
    /// Per cell an index into `names`, or [`NO_GROUND`].
    pub cells: Vec<u8>,
}

/// The ground of the streets inside a town's wall.
pub const COBBLES: &str = "cobbles";

impl Grounds {
    /// One ground on `cells`. `None` if there are none.
    pub(crate) fn only(name: &str, cells: &BitGrid) -> Option<Self> {
        let indices = || cells.size().rect().cells().map(|cell| if cells.get(cell) { 0 } else { NO_GROUND }).collect();
        cells.any().then(|| Self { names: vec![name.into()], cells: indices() })
    }

    /// Whether they can be those of a map of `size`, as those from a file may not.
    pub(super) fn fit(&self, size: Size) -> bool {
        self.cells.len() == size.area()
            && self.names.len() <= usize::from(NO_GROUND)
            && self.cells.iter().all(|&it| it == NO_GROUND || usize::from(it) < self.names.len())
    }
}

impl Layers {
    #[inline]
    pub fn painted_ground(&self, cell: Point) -> Option<&str> {
        let grounds = self.grounds.as_ref().filter(|_| self.size().contains(cell))?;
        grounds.names.get(usize::from(grounds.cells[self.size().index(cell)])).map(String::as_str)
    }
}
