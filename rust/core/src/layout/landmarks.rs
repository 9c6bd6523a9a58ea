//! The game's own places, and the exits of a route map.

use super::{Layers, RoadStyle};
use crate::error::{Error, Result};
use crate::grid::{BitGrid, MAX_SIDE, Point, Rect, Side, Size, cells};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub exits: Vec<(Side, Point)>,
    pub landmarks: Vec<Landmark>,
}

/// A rectangle of block cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub name: String,
    pub glyph: char,
    pub color: [u8; 4],
    /// Its cells in this layout.
    pub rect: Rect,
    /// `None` if it is `rect` and faces south. It is stored in a section of its own.
    #[serde(skip)]
    pub(super) plot: Option<Plot>,
}

/// All the cells of a landmark, of which some may lie in the next chunk, and the side that is its front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub rect: Rect,
    pub facing: Side,
}

impl Plot {
    /// The cells before its front.
    pub fn front(self) -> Rect {
        cells::moved(self.rect.edge(self.facing), self.facing.offset())
    }

    /// The middle one of those.
    pub fn entrance(self) -> Point {
        let front = self.front();
        Point::new(front.x + front.width / 2, front.y + front.height / 2)
    }

    /// Its own cell behind the entrance.
    pub fn door(self) -> Point {
        self.entrance().step(self.facing.opposite())
    }

    pub fn moved(self, by: Point) -> Self {
        Self { rect: cells::moved(self.rect, by), ..self }
    }
}

impl Landmark {
    /// The part of `plot` that lies in a map of `size`.
    pub fn new(name: &str, glyph: char, color: [u8; 4], plot: Plot, size: Size) -> Self {
        let rect = plot.rect.intersection(size.rect());
        let plot = Some(plot).filter(|&plot| plot != Plot { rect, facing: Side::South });
        Self { name: name.into(), glyph, color, rect, plot }
    }

    pub fn plot(&self) -> Plot {
        self.plot.unwrap_or(Plot { rect: self.rect, facing: Side::South })
    }

    /// The same landmark in a map of `size`, in which its cells have moved `by` so much.
    pub fn moved(&self, by: Point, size: Size) -> Self {
        Self::new(&self.name, self.glyph, self.color, self.plot().moved(by), size)
    }
}

impl Layers {
    pub fn landmarks(&self) -> &[Landmark] {
        self.route.as_ref().map_or(&[], |route| &route.landmarks)
    }

    pub fn landmark_cells(&self) -> BitGrid {
        cells::covered(self.size(), self.landmarks().iter().map(|it| it.rect))
    }

    /// The cells that hills keep level: the landmarks of a city, and the street before each.
    pub(crate) fn forecourts(&self) -> BitGrid {
        let fronts = self.landmarks().iter().filter(|_| self.road_style == RoadStyle::Street);
        let (plots, fronts): (Vec<_>, Vec<_>) = fronts.map(|it| (it.rect, it.plot().front())).unzip();
        cells::covered(self.size(), fronts).and(&self.roads).or(&cells::covered(self.size(), plots))
    }
}

impl Route {
    /// Refuses exits and landmarks that lie outside a map of `size`, as those from a file may.
    pub fn check(&self, size: Size) -> Result<()> {
        if let Some((_, cell)) = self.exits.iter().find(|&&(_, cell)| !size.contains(cell)) {
            return Err(Error::new(format!("the exit at ({}, {}) lies outside the map.", cell.x, cell.y)));
        }
        let fits = |it: &Landmark| {
            let whole = it.plot().rect;
            size.rect().encloses(it.rect)
                && size.rect().grow(MAX_SIDE).encloses(whole)
                && (whole == it.rect || whole.intersection(size.rect()) == it.rect)
        };
        if let Some(landmark) = self.landmarks.iter().find(|landmark| !fits(landmark)) {
            return Err(Error::new(format!("the landmark {:?} lies outside the map.", landmark.name)));
        }
        // Overlapping landmarks would make drawing them take longer than the map's size warrants.
        if self.landmarks.iter().map(|landmark| landmark.rect.area() as u64).sum::<u64>() > size.area() as u64 {
            return Err(Error::new("the landmarks cover more cells than the map has."));
        }
        Ok(())
    }
}
