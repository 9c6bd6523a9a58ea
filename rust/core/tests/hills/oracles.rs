use city_generator_core::{Layout, Point, Side};

pub fn corners(layout: &Layout, cell: Point) -> [f32; 4] {
    layout.heights().unwrap().around(cell)
}

pub fn is_level(corners: [f32; 4]) -> bool {
    corners.iter().all(|&height| height == corners[0])
}

pub fn is_water(layout: &Layout, cell: Point) -> bool {
    layout.terrain_at(cell).is_some_and(|kind| kind.name == "water") && !layout.blocks.get(cell)
}

fn cells_at(corner: Point) -> [Point; 4] {
    [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|(x, y)| corner + Point::new(x, y))
}

pub fn check_grade(layout: &Layout, max_grade: f32, case: &str) {
    for cell in layout.roads.cells() {
        let heights = corners(layout, cell);
        let rise = (0..4).map(|side| (heights[side] - heights[(side + 1) % 4]).abs()).fold(0.0, f32::max);
        assert!(rise <= max_grade, "the road at {cell:?} rises by {rise}, {case}");
    }
}

/// Whether the cell is road one cell wide.
pub fn is_narrow(layout: &Layout, cell: Point) -> bool {
    let is_square = |x, y| cells_at(cell + Point::new(x, y)).iter().all(|&cell| layout.roads.get(cell));
    layout.roads.get(cell) && ![(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().any(|(x, y)| is_square(x, y))
}

/// For a road one cell wide: whether it is flat if it is a junction, and level across if it is straight.
pub fn lies_well(layout: &Layout, cell: Point) -> bool {
    let heights @ [north_west, north_east, south_east, south_west] = corners(layout, cell);
    match layout.roads.sides(cell) {
        sides if sides.count_ones() >= 3 => is_level(heights),
        0b0101 => north_west == north_east && south_west == south_east,
        0b1010 => north_west == south_west && north_east == south_east,
        _ => true,
    }
}

pub fn check_water(layout: &Layout, case: &str) {
    for cell in layout.size().rect().cells().filter(|&cell| is_water(layout, cell)) {
        assert!(is_level(corners(layout, cell)), "the water at {cell:?} is not level, {case}");
    }
}

/// Each door is as high as its road, and neither a street nor a corner that is free to move lies above a floor.
pub fn check_buildings(layout: &Layout, case: &str) {
    let heights = layout.heights().unwrap();
    for building in layout.town.iter().flat_map(|town| &town.buildings) {
        let floor = layout.floor_height(building);
        if let Some(Point { x, y }) =
            building.facing.filter(|&side| layout.roads.get(building.door.step(side))).map(Side::offset)
        {
            let sill = [building.door.x as f32 + 0.5 + x as f32 / 2.0, building.door.y as f32 + 0.5 + y as f32 / 2.0];
            assert!((layout.height_at(sill[0], sill[1]) - floor).abs() < 1e-3, "{building:?}, {case}");
        }
        for (cell, side) in
            Side::ALL.into_iter().flat_map(|side| building.rect.edge(side).cells().map(move |cell| (cell, side)))
        {
            let street = cell.step(side);
            let is_crossing = layout.crossings.iter().any(|crossing| crossing.cells.contains(&street));
            if building.facing.is_some() && layout.roads.get(street) && !is_crossing {
                let at = [(cell.x + street.x + 1) as f32 / 2.0, (cell.y + street.y + 1) as f32 / 2.0];
                assert!(layout.height_at(at[0], at[1]) < floor + 0.04, "a street passes above {building:?}, {case}");
            }
        }
        for cell in building.rect.cells() {
            assert_eq!(layout.height_at(cell.x as f32 + 0.3, cell.y as f32 + 0.6), floor);
            for corner in cells_at(cell + Point::new(1, 1)) {
                let holds = |cell| {
                    layout.roads.get(cell)
                        || is_water(layout, cell)
                        || (layout.is_chunk() && !layout.size().contains(cell))
                };
                assert!(
                    heights.at(corner) <= floor || cells_at(corner).into_iter().any(holds),
                    "{building:?} is buried, {case}"
                );
            }
        }
    }
}
