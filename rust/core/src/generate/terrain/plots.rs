//! A grid of plots over the map. Each landmark and each required region stays inside a plot of its
//! own, so the lines between the plots are always free for paths, and whether all fit is known
//! before any seed is drawn.

use super::TerrainSettings;
use super::settings::PATH_INSET;
use crate::error::{Error, Result};
use crate::grid::{Point, Rect, Size};

pub struct Plots {
    /// The columns and the rows that bound the plots. Neighbours share a line.
    pub lines: [Vec<i32>; 2],
}

impl Plots {
    /// One plot for each region.
    pub fn for_regions(settings: &TerrainSettings) -> Self {
        Self::new(settings, |_, span| (span + settings.region_size / 2) / settings.region_size)
    }

    /// The regions' plots if any region is required, or else as many as the landmarks' size allows.
    pub fn for_sites(settings: &TerrainSettings) -> Self {
        const UNUSED_PLOT: i32 = 9;
        if settings.required_regions().any(|count| count > 0) {
            return Self::for_regions(settings);
        }
        let sizes = settings.landmarks.iter().filter(|landmark| landmark.count > 0).map(|landmark| landmark.size);
        let pitch = |axis: usize| sizes.clone().map(|size| [size.width, size.height][axis] + 1).max();
        Self::new(settings, |axis, span| span / pitch(axis).unwrap_or(UNUSED_PLOT))
    }

    fn new(settings: &TerrainSettings, count: impl Fn(usize, i32) -> i32) -> Self {
        let inset = match (settings.paths, !settings.has_border()) {
            (true, _) => PATH_INSET,
            (false, false) => 1,
            (false, true) => -1,
        };
        let lines = [0, 1].map(|axis| {
            let span = [settings.size.width, settings.size.height][axis] - 1 - 2 * inset;
            let count = count(axis, span).max(1);
            (0..=count).map(|line| inset + span * line / count).collect()
        });
        Self { lines }
    }

    /// How many plots there are each way.
    pub fn grid(&self) -> Size {
        Size::new(self.lines[0].len() as i32 - 1, self.lines[1].len() as i32 - 1)
    }

    /// The column (`axis` 0) or row (1) of plots that is nearest to a column or row of cells.
    pub fn at(&self, axis: usize, cell: i32) -> i32 {
        let lines = &self.lines[axis];
        lines[1..lines.len() - 1].partition_point(|&line| line <= cell) as i32
    }

    /// The cells of a plot, without its bounding lines.
    pub fn inside(&self, plot: Point) -> Rect {
        let ([columns, rows], x, y) = (&self.lines, plot.x as usize, plot.y as usize);
        Rect::new(columns[x] + 1, rows[y] + 1, columns[x + 1] - columns[x] - 1, rows[y + 1] - rows[y] - 1)
    }

    pub fn check_room(&self, settings: &TerrainSettings) -> Result<()> {
        let (Size { width, height }, grid) = (settings.size, self.grid());
        let regions: usize = settings.required_regions().sum();
        // Lines are rounded down, so the first plot is the smallest.
        let room = self.inside(Point::ZERO);
        for (index, landmark) in settings.landmarks.iter().enumerate().filter(|(_, landmark)| landmark.count > 0) {
            if landmark.size.width > room.width || landmark.size.height > room.height {
                return Err(Error::new(format!(
                    "landmarks[{index}].size is {}×{}, but the {width}×{height} map is too small: it has room for \
                     {}×{}. Make the landmark smaller, or raise {}map_width and map_height.",
                    landmark.size.width,
                    landmark.size.height,
                    room.width.max(0),
                    room.height.max(0),
                    if regions > 0 { "region_size, " } else { "" },
                )));
            }
        }
        let landmarks: usize = settings.landmarks.iter().map(|landmark| landmark.count as usize).sum();
        let places = if room.is_empty() { 0 } else { grid.area() };
        if landmarks + regions > places {
            let (wanted, fix) = match regions {
                0 => (String::new(), ""),
                _ => (format!(" and {regions} regions"), ", min_regions or region_size"),
            };
            return Err(Error::new(format!(
                "map_width and map_height are {width}×{height}, too small for {landmarks} landmarks{wanted}: there \
                 is room for {places}. Enlarge the map, or lower a landmark's count{fix}."
            )));
        }
        let apart: usize = settings.required_regions().map(|count| count.saturating_sub(1)).sum();
        if apart > Size::new((grid.width + 1) / 2, (grid.height + 1) / 2).area() {
            return Err(Error::new(format!(
                "map_width and map_height are {width}×{height}, too small to keep {regions} regions apart. Enlarge \
                 the map, or lower min_regions or region_size."
            )));
        }
        Ok(())
    }
}
