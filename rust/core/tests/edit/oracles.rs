//! What holds for every edited layout, found out cell by cell.

use city_generator_core::layout::RoadStyle;
use city_generator_core::layout::maze::WallKind;
use city_generator_core::layout::town::{Building, Prop, PropKind};
use city_generator_core::{BitGrid, Cell, Layout, Point, Rect, Side};
use std::collections::{HashMap, HashSet, VecDeque};

/// The steps from `start` to each of the `cells` that can be reached.
pub fn flood(cells: &BitGrid, start: Point) -> HashMap<Point, usize> {
    let mut front: VecDeque<_> = cells.get(start).then_some((start, 0)).into_iter().collect();
    let mut steps: HashMap<_, _> = front.iter().copied().collect();
    while let Some((cell, step)) = front.pop_front() {
        for next in cell.neighbours() {
            if cells.get(next) && !steps.contains_key(&next) {
                steps.insert(next, step + 1);
                front.push_back((next, step + 1));
            }
        }
    }
    steps
}

pub fn is_one_piece(cells: &BitGrid) -> bool {
    cells.cells().next().is_none_or(|first| flood(cells, first).len() == cells.count())
}

/// The top left cells of the 2×2 squares of road.
pub fn squares(layout: &Layout) -> HashSet<Point> {
    layout.roads.cells().filter(|at| Rect::new(at.x, at.y, 2, 2).cells().all(|cell| layout.roads.get(cell))).collect()
}

pub fn buildings(layout: &Layout) -> &[Building] {
    layout.town.as_ref().map_or(&[], |town| &town.buildings)
}

pub fn props(layout: &Layout) -> &[Prop] {
    layout.town.as_ref().map_or(&[], |town| &town.props)
}

pub fn count(layout: &Layout, name: &str) -> i64 {
    let name_of = |building: &Building| &layout.town.as_ref().unwrap().type_names[usize::from(building.kind)];
    buildings(layout).iter().filter(|building| name_of(building) == name).count() as i64
}

pub fn touches(one: Rect, other: Rect) -> bool {
    !one.intersection(other).is_empty()
}

/// Everything about a cell but its props.
pub fn state(layout: &Layout, cell: Point) -> impl PartialEq + std::fmt::Debug {
    let town = layout.town.as_ref();
    let building = town.and_then(|town| town.building_at(cell).map(|index| town.buildings[index]));
    let terrain = layout.terrain.as_ref().and_then(|terrain| terrain.kind_at(layout.size(), cell));
    let (district, park) =
        (town.and_then(|town| town.district_at(cell)), town.is_some_and(|town| town.parks.get(cell)));
    (layout.cell(cell), layout.passable.get(cell), building, terrain, district, park)
}

/// Outside `area` nothing differs, not even the order of buildings and props.
pub fn check_same_outside(before: &Layout, after: &Layout, area: Rect) {
    for cell in before.size().rect().cells().filter(|&cell| !area.contains(cell)) {
        assert_eq!(state(before, cell), state(after, cell), "{cell:?} is outside {area:?}");
    }
    let [old, new] = [before, after].map(|it| buildings(it).iter().filter(|it| !touches(it.rect, area)));
    assert!(old.eq(new), "the buildings outside {area:?}");
    let [old, new] = [before, after].map(|it| props(it).iter().filter(|it| !area.contains(it.cell)));
    assert!(old.eq(new), "the props outside {area:?}");
}

pub fn check(layout: &Layout) {
    assert!(is_one_piece(&layout.roads), "the roads are in pieces:\n{}", layout.to_text());
    assert!(!layout.roads.and(&layout.blocks).any());
    assert_eq!(Layout::from_bytes(&layout.to_bytes()).unwrap().hash(), layout.hash());
    let mut crossed = HashSet::new();
    for crossing in &layout.crossings {
        assert!(is_one_piece(&BitGrid::from_fn(layout.size(), |cell| crossing.cells.contains(&cell))));
        assert!(!crossing.cells.is_empty() && crossing.cells.iter().all(|&cell| crossed.insert(cell)));
    }
    for cell in layout.size().rect().cells() {
        let terrain = layout.terrain.as_ref();
        let ground = terrain.and_then(|it| Some(&it.kinds[usize::from(it.kind_at(layout.size(), cell)?)]));
        let is_water = ground.is_some_and(|kind| ["water", "lake"].contains(&kind.name.as_str()));
        match layout.cell(cell) {
            Cell::Terrain => assert!(ground.is_some(), "{cell:?} has no terrain"),
            Cell::Block => assert!(!is_water, "{cell:?} is a block in water"),
            Cell::Road => assert!(!is_water || crossed.contains(&cell) || layout.road_style == RoadStyle::Trail),
        }
    }
    check_town(layout, &crossed);
    check_maze(layout);
}

fn check_town(layout: &Layout, crossed: &HashSet<Point>) {
    let Some(town) = &layout.town else { return };
    let is_road = |cell| layout.roads.get(cell) || layout.roads_beyond.contains(&cell);
    let is_street = |cell| layout.roads.get(cell) && layout.passable.get(cell) && !crossed.contains(&cell);
    let is_land = |cell| layout.blocks.get(cell) && layout.maze.iter().all(|maze| !maze.alleys.get(cell));
    let is_open = |cell| is_land(cell) && town.building_at(cell).is_none();
    let mut doorsteps = HashSet::new();
    for building in &town.buildings {
        assert!(building.rect.cells().all(is_land), "{building:?}");
        doorsteps.extend(building.facing.map(|side| building.door.step(side)));
    }
    assert_eq!(doorsteps.iter().find(|&&cell| !is_road(cell)), None, "a door faces no road");
    for cell in layout.size().rect().cells() {
        assert!(town.district_at(cell).is_none() || layout.blocks.get(cell), "district at {cell:?}");
        assert!(!town.parks.get(cell) || is_open(cell), "park at {cell:?}");
    }
    let mut seen = HashSet::new();
    for prop in &town.props {
        assert!(seen.insert((prop.cell, prop.kind, prop.facing)), "{prop:?} is doubled");
        let (cell, Some(kind)) = (prop.cell, PropKind::ALL.get(usize::from(prop.kind))) else {
            assert!(is_open(prop.cell), "{prop:?} is in a park or on a plaza");
            continue;
        };
        let is_junction = |cell: Point| cell.neighbours().into_iter().filter(|&next| is_road(next)).count() >= 3;
        let behind = cell.step(prop.facing.opposite());
        let is_in_place = match kind {
            _ if layout.plazas.as_ref().is_some_and(|plazas| plazas.get(cell)) => is_open(cell),
            PropKind::Tree => is_open(cell),
            _ if !is_street(cell) => false,
            PropKind::Sidewalk => !is_road(cell.step(prop.facing)),
            PropKind::Crosswalk => is_junction(cell.step(prop.facing)),
            PropKind::TrafficLight => is_junction(cell),
            PropKind::StreetLight => !is_road(behind),
            PropKind::Bench => !is_road(behind) && !doorsteps.contains(&cell),
            PropKind::Manhole => true,
        };
        assert!(is_in_place, "{kind:?} {prop:?}");
    }
}

/// For a town that had a sidewalk on every kerb, and a district on every block cell.
pub fn check_furnished(layout: &Layout) {
    let town = layout.town.as_ref().unwrap();
    let sidewalks: HashSet<_> = town.props.iter().filter(|it| it.kind == 0).map(|it| (it.cell, it.facing)).collect();
    let crossed: HashSet<_> = layout.crossings.iter().flat_map(|crossing| &crossing.cells).collect();
    for cell in layout.roads.and(&layout.passable).cells().filter(|cell| !crossed.contains(cell)) {
        for side in Side::ALL {
            let is_kerb = !layout.roads.get(cell.step(side)) && !layout.roads_beyond.contains(&cell.step(side));
            assert_eq!(sidewalks.contains(&(cell, side)), is_kerb, "{cell:?} {side:?}");
        }
    }
    assert_eq!(layout.blocks.cells().find(|&cell| town.district_at(cell).is_none()), None);
}

fn check_maze(layout: &Layout) {
    let Some(maze) = &layout.maze else { return };
    let mut barricades: Vec<_> = maze.barricades.iter().map(|barricade| barricade.cell).collect();
    barricades.sort_by_key(|cell| (cell.y, cell.x));
    assert_eq!(barricades, layout.roads.without(&layout.passable).cells().collect::<Vec<_>>());
    assert!(!maze.alleys.without(&layout.blocks).any());
    for wall in &maze.walls {
        let mut cells = wall.street.rect.cells();
        match wall.kind {
            WallKind::Barricade => assert!(cells.any(|cell| barricades.contains(&cell)), "{wall:?}"),
            _ => assert!(cells.all(|cell| !layout.roads.get(cell)), "{wall:?}"),
        }
    }
    let steps = flood(&layout.passable, maze.start).get(&maze.goal).copied();
    assert_eq!(layout.maze_route().len(), steps.map_or(0, |steps| steps + 1));
    let leads_down = |&cell: &Point| layout.passable.get(cell) && maze.sewer.iter().all(|sewer| sewer.get(cell));
    assert!(maze.manholes.iter().all(leads_down));
    let drawn: HashSet<_> =
        props(layout).iter().filter(|it| it.kind == PropKind::Manhole as u8).map(|it| it.cell).collect();
    assert!(drawn.iter().all(|cell| maze.manholes.contains(cell)));
}
