//! What a body needs to follow the hills.

use super::{Masonry, Relief};
use city_generator_core::{Point, Rect};
use glam::Vec3;

impl Relief<'_> {
    /// Three positions for each triangle of those `cells` that `wants` accepts, and of the walls that hold them up.
    pub fn faces(self, cells: Rect, wants: impl Fn(Point) -> bool) -> Vec<Vec3> {
        let wants = |cell: Point| wants(cell) && self.covers(cell);
        let tops = cells.cells().filter(|&cell| wants(cell)).flat_map(|cell| self.top(cell).triangles());
        tops.chain(Masonry::of(self, cells, wants).faces()).collect()
    }

    /// The lowest and the highest ground of some cells, as positions. No floor or terrace lies outside that.
    pub fn span(self, cells: Rect) -> [f32; 2] {
        let Some(heights) = self.layout.heights() else { return [0.0; 2] };
        let floors = cells.cells().filter_map(|cell| Some(self.layout.floor_height(self.layout.building_on(cell)?)));
        let span = floors.fold(heights.span(cells), |[low, high], floor| [low.min(floor), high.max(floor)]);
        span.map(|height| height * self.cell_size.x)
    }
}
