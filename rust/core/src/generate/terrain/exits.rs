//! Where the paths leave the map.

use super::TerrainSettings;
use super::plots::Plots;
use crate::grid::rng::Key;
use crate::grid::{Point, Side};

/// In the order of [`Side::ALL`].
pub type Exits = [(Side, Point); 4];

/// One exit on each side. An unpinned one depends only on the seam that it crosses, so the chunks on
/// both sides of the seam agree on it.
pub fn place(settings: &TerrainSettings, plots: &Plots, key: Key, origin: Point) -> Exits {
    let (width, height) = (settings.size.width, settings.size.height);
    Side::ALL.map(|side| {
        let (axis, seam) = match side {
            Side::North => (0, Point::ZERO),
            Side::South => (0, Point::new(0, height)),
            Side::West => (1, Point::ZERO),
            Side::East => (1, Point::new(width, 0)),
        };
        let (least, most) = settings.exit_range(side).into_inner();
        let corner = (most - least) / 6;
        let drawn =
            least + corner + key.with(axis).at(origin + seam).below((most - least + 1 - 2 * corner) as u32) as i32;
        // No lane can lie right beside a line between plots, and the path would begin with a kink.
        let line = plots.lines[axis as usize].iter().copied().find(|line| (line - drawn).abs() == 1);
        let along = settings.exits[side as usize].map(|pin| pin as i32).or(line).unwrap_or(drawn);
        let cell = match side {
            Side::North => Point::new(along, 0),
            Side::South => Point::new(along, height - 1),
            Side::West => Point::new(0, along),
            Side::East => Point::new(width - 1, along),
        };
        (side, cell)
    })
}
