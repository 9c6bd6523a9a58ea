//! The static body of a patch.

use super::part::Body;
use crate::geometry::Space;
use crate::placing::Contents;
use crate::relief::Relief;
use crate::theme::Lookup;
use city_generator_core::grid::cells::moved;
use city_generator_core::grid::merged_rectangles;
use city_generator_core::{BitGrid, Point, Rect};

/// How the cells that are not passable are made solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walls {
    /// In cells; used in 3D.
    pub height: f32,
    /// Whether the cells round the drawn area get walls too. Beyond a map's edge nothing is passable.
    pub enclose: bool,
    /// Whether the art decides what is solid, and not the cells. Only in 3D.
    pub follow_art: bool,
    /// False if each building gets a body of its own.
    pub has_buildings: bool,
    /// Whether the posts of signals and signs are solid. Only a live map draws them.
    pub has_posts: bool,
}

/// `None` if the patch has nothing solid.
pub fn body(patch: Contents, walls: Walls, lookup: &Lookup) -> Option<Body> {
    let (rect, area) = (patch.rect, patch.area());
    let (mut cells, start) = walled_cells(patch, walls);
    for building in patch.buildings().filter(|_| !walls.has_buildings) {
        cells.fill(moved(building.rect, Point::ZERO - start), false);
    }
    let is_open =
        |cell| patch.layout.passable.get(cell) || !walls.has_buildings && patch.layout.building_on(cell).is_some();
    let rects: Vec<_> = merged_rectangles(cells).into_iter().map(|wall| moved(wall, start)).collect();
    let relief = Some(Relief::new(patch.layout, lookup)).filter(|_| lookup.space == Space::ThreeD);
    let uneven = relief.filter(|relief| !relief.is_one_floor());
    let body = Body {
        wall_spans: uneven.iter().flat_map(|relief| rects.iter().map(|&wall| relief.span(wall))).collect(),
        floor_faces: uneven.map(|it| it.faces(rect, is_open)).unwrap_or_default(),
        walls: rects,
        wall_height: walls.height,
        // One box for all the patches, since a rolling body catches on the seam between two.
        floor: (relief.is_some() && uneven.is_none() && rect.position() == area.position()).then_some(area),
    };
    (body.floor.is_some() || !body.walls.is_empty() || !body.floor_faces.is_empty()).then_some(body)
}

/// The cells of the patch that are not passable, with any that enclose it, and where that grid starts.
pub fn walled_cells(patch: Contents, walls: Walls) -> (BitGrid, Point) {
    let (rect, area) = (patch.rect, patch.area());
    let reach = |is_at_edge: bool| i32::from(is_at_edge && walls.enclose);
    let start = rect.position() - Point::new(reach(rect.x == area.x), reach(rect.y == area.y));
    let beyond = Point::new(reach(rect.right() == area.right()), reach(rect.bottom() == area.bottom()));
    let open = patch.layout.passable.cropped(Rect::spanning(start, Point::new(rect.right(), rect.bottom()) + beyond));
    (open.inverted(), start)
}
