//! What the user can say about a landmark.

use crate::error::{Error, Result, check_range};
use crate::grid::{MAX_SIDE, Point, Side, Size, WORLD_LIMIT};
use crate::layout::landmarks::{Landmark, Plot};
use crate::names::check_name_length;
use std::ops::RangeInclusive;

pub const LANDMARK_COUNTS: RangeInclusive<i32> = 0..=1024;

#[derive(Clone, Debug, PartialEq)]
pub struct LandmarkType {
    pub name: String,
    pub glyph: char,
    pub color: [u8; 4],
    /// With its front to the south.
    pub size: Size,
    pub count: i32,
    pub placement: LandmarkPlacement,
    /// The fewest cells between it and any other landmark.
    pub spacing: i32,
    pub rotates: bool,
    pub passable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandmarkPlacement {
    Centre,
    Outskirts,
    Anywhere,
    Shore,
    /// With its top left corner on this cell.
    Fixed(Point),
}

impl Default for LandmarkType {
    fn default() -> Self {
        Self {
            name: String::new(),
            glyph: 'L',
            color: [224, 82, 82, 255],
            size: Size::new(2, 2),
            count: 1,
            placement: LandmarkPlacement::Anywhere,
            spacing: 0,
            rotates: false,
            passable: false,
        }
    }
}

impl LandmarkType {
    pub(crate) fn on(&self, plot: Plot, map: Size) -> Landmark {
        Landmark::new(&self.name, self.glyph, self.color, plot, map)
    }

    pub(crate) fn fixed_cell(&self) -> Option<Point> {
        if let LandmarkPlacement::Fixed(cell) = self.placement { Some(cell) } else { None }
    }

    /// Its plots with the top left corner on `corner`, one for each way that it may face.
    pub(crate) fn plots_at(&self, corner: Point) -> impl Iterator<Item = Plot> + use<> {
        let Size { width, height } = self.size;
        let sides = [Side::South, Side::North, Side::East, Side::West];
        let ways = if self.rotates && self.fixed_cell().is_none() { 4 } else { 1 + usize::from(self.rotates) };
        sides.into_iter().take(ways).map(move |facing| {
            let (width, height) = if facing.offset().x == 0 { (width, height) } else { (height, width) };
            Plot { rect: crate::grid::Rect::new(corner.x, corner.y, width, height), facing }
        })
    }

    fn check(&self) -> Result<()> {
        check_name_length("name", &self.name)?;
        check_range("size.x", self.size.width, 1..=MAX_SIDE)?;
        check_range("size.y", self.size.height, 1..=MAX_SIDE)?;
        check_range("spacing", self.spacing, 0..=MAX_SIDE)?;
        check_range("count", self.count, LANDMARK_COUNTS)?;
        let Some(cell) = self.fixed_cell() else { return Ok(()) };
        check_range("cell.x", cell.x.into(), -WORLD_LIMIT..=WORLD_LIMIT)?;
        check_range("cell.y", cell.y.into(), -WORLD_LIMIT..=WORLD_LIMIT)?;
        if self.count > 1 {
            return Err(Error::new(format!(
                "count is {}, but PLACEMENT_FIXED has one cell. Set count to 1, and add an entry for each place.",
                self.count
            )));
        }
        Ok(())
    }
}

pub(crate) fn check_landmarks(landmarks: &[LandmarkType]) -> Result<()> {
    let mut total = 0;
    for (index, landmark) in landmarks.iter().enumerate() {
        landmark.check().map_err(|error| error.within(format!("landmarks[{index}]")))?;
        total = check_range("the sum of the landmarks' counts", total + landmark.count, LANDMARK_COUNTS)?;
    }
    Ok(())
}
