//! Navigation polygons, joined as an engine joins them: where two have an edge with the same ends.

use crate::samples::{any_chunks, any_layout, cases, one_of, open_roads, town};
use city_generator_core::generate::parks::open_parks;
use city_generator_core::generate::terrain::TerrainSettings;
use city_generator_core::grid::{Position, Regions, UnionFind};
use city_generator_core::query::navigation::{NAVIGATION_REACH, NavigationSettings, Surface, navigation_meshes};
use city_generator_core::{Layout, Point, Rect};
use std::collections::{BTreeMap, BTreeSet};

/// In 256ths of a cell.
struct Polygon {
    surface: Surface,
    vertices: Vec<(i32, i32)>,
    bounds: Rect,
}

fn polygons(layouts: &[Layout], patch: i32, settings: &NavigationSettings) -> Vec<Polygon> {
    let mut polygons = Vec::new();
    for layout in layouts {
        let offset = layout.origin - layouts[0].origin;
        let exact = |at: &Position| ((at.x * 256.0) as i32 + offset.x * 256, (at.y * 256.0) as i32 + offset.y * 256);
        for corner in layout.size().rect().cells().filter(|cell| cell.x % patch == 0 && cell.y % patch == 0) {
            for mesh in navigation_meshes(layout, Rect::new(corner.x, corner.y, patch, patch), settings, &[]) {
                for vertices in mesh.polygons.iter().map(|polygon| polygon.iter().map(exact).collect::<Vec<_>>()) {
                    let [least, most] = [vertices.iter().min(), vertices.iter().max()].map(|it| *it.unwrap());
                    let [a, b, c] = [vertices[0], vertices[1], vertices[2]];
                    assert!((b.0 - a.0) * (c.1 - b.1) - (b.1 - a.1) * (c.0 - b.0) > 0, "{vertices:?}");
                    let bounds = Rect::spanning(Point::new(least.0, least.1), Point::new(most.0, most.1));
                    polygons.push(Polygon { surface: mesh.surface, vertices, bounds });
                }
            }
        }
    }
    polygons
}

fn cells_under(bounds: Rect) -> impl Iterator<Item = Point> {
    let cell = |x: i32, y: i32| Point::new(x.div_euclid(256), y.div_euclid(256));
    Rect::spanning(cell(bounds.x, bounds.y), cell(bounds.right() + 255, bounds.bottom() + 255)).cells()
}

/// The island of each polygon among those on `layers`. Checks that polygons which touch share the whole of that edge.
fn islands(polygons: &[Polygon], layers: u32) -> Vec<u32> {
    let (mut sets, mut lines) = (UnionFind::new(polygons.len()), BTreeMap::<_, Vec<_>>::new());
    for (index, polygon) in (0..).zip(polygons).filter(|(_, polygon)| polygon.surface.areas() & layers != 0) {
        for (&a, &b) in polygon.vertices.iter().zip(polygon.vertices.iter().cycle().skip(1)) {
            let (line, from, to) = if a.0 == b.0 { ((0, a.0), a.1, b.1) } else { ((1, a.1), a.0, b.0) };
            lines.entry(line).or_default().push((from.min(to), from.max(to), from < to, index));
        }
    }
    for edges in lines.values_mut() {
        edges.sort_unstable();
        for [one, next] in edges.array_windows().filter(|[one, next]| next.0 < one.1) {
            assert!((one.0, one.1, !one.2) == (next.0, next.1, next.2), "{:?}", polygons[one.3 as usize].vertices);
            sets.join(one.3, next.3);
        }
    }
    sets.into_numbers().0
}

/// Each connected part of the cells must be one island.
fn verify_islands(polygons: &[Polygon], layers: u32, parts: &Regions, seed: i64) {
    let mut found = BTreeMap::new();
    for (polygon, island) in polygons.iter().zip(islands(polygons, layers)) {
        let part = cells_under(polygon.bounds).next().and_then(|cell| parts.at(cell));
        if let Some(part) = part.filter(|_| polygon.surface.areas() & layers != 0) {
            assert_eq!(*found.entry(part).or_insert(island), island, "{seed}: {:?}", polygon.vertices);
        }
    }
    assert_eq!(found.len(), parts.count() as usize, "{seed}");
}

#[test]
fn polygons_cover_what_is_passable_but_for_a_margin_and_pavements_connect() {
    for (seed, mut random) in cases(150) {
        let mut layout = any_layout(seed, &mut random);
        if layout.town.is_some() && random.chance(0.5) {
            let mut layers = (*layout).clone();
            open_parks(&mut layers);
            layout = Layout::new(layers);
        }
        let margin = one_of(&mut random, &[0.125, 0.125, 0.0625, 0.375]);
        let settings = NavigationSettings { margin, ..Default::default() };
        let polygons = polygons(std::slice::from_ref(&layout), one_of(&mut random, &[1, 5, 16, 32]), &settings);
        let (margin, mut with_pavement) = ((settings.margin * 256.0) as i32, BTreeSet::new());
        for polygon in &polygons {
            assert!(cells_under(polygon.bounds.grow(margin)).all(|cell| layout.passable.get(cell)), "{seed}");
            if polygon.surface.areas() & 1 != 0 {
                with_pavement.extend(cells_under(polygon.bounds).map(|cell| (cell.x, cell.y)));
            }
        }
        let cell_area = |cell: Point| -> usize {
            let bands = [(-1, margin), (0, 256 - 2 * margin), (1, margin)];
            let is_clear =
                |x, y| [(x, 0), (0, y), (x, y)].iter().all(|&(x, y)| layout.passable.get(cell + Point::new(x, y)));
            let parts = bands
                .iter()
                .flat_map(|&(x, width)| bands.map(|(y, height)| i32::from(is_clear(x, y)) * width * height));
            parts.sum::<i32>() as usize
        };
        let covered: usize = polygons.iter().map(|polygon| polygon.bounds.area()).sum();
        assert_eq!(covered, layout.passable.cells().map(cell_area).sum::<usize>(), "{seed}");
        verify_islands(&polygons, 1, &open_roads(&layout), seed);
        verify_islands(&polygons, 15, &Regions::new(&layout.passable), seed);
        for building in layout.town.iter().flat_map(|town| &town.buildings) {
            let front = building.facing.map(|side| building.door.step(side));
            let front = front.filter(|&front| layout.passable.get(front));
            assert!(front.is_none_or(|front| with_pavement.contains(&(front.x, front.y))), "{seed}");
        }
    }
}

#[test]
fn the_polygons_of_chunks_join() {
    for (seed, mut random) in cases(60) {
        let mut chunks = any_chunks(seed, &mut random);
        for chunk in chunks.iter_mut().filter(|_| seed % 2 == 0) {
            let mut layers = (**chunk).clone();
            open_parks(&mut layers);
            *chunk = Layout::new(layers);
        }
        let polygons = polygons(&chunks, one_of(&mut random, &[16, 32]), &NavigationSettings::default());
        for layers in [1, 15] {
            let islands = polygons.iter().zip(islands(&polygons, layers));
            let on_layers = islands.filter(|(polygon, _)| polygon.surface.areas() & layers != 0);
            assert_eq!(on_layers.map(|(_, island)| island).collect::<BTreeSet<_>>().len(), 1, "{seed}");
        }
    }
}

#[test]
fn open_ground_joins_across_terrain_chunks() {
    let settings = TerrainSettings::default();
    let chunks = [0, 1].map(|x| settings.generate_chunk(3, Point::new(x, 0)).unwrap());
    let width = chunks[0].size().width;
    let size = city_generator_core::Size::new(2 * width, chunks[0].size().height);
    let passable = |at: Point| chunks[(at.x / width) as usize].passable.get(Point::new(at.x % width, at.y));
    let parts = Regions::new(&city_generator_core::BitGrid::from_fn(size, passable));
    assert!(parts.count() > 0);
    verify_islands(&polygons(&chunks, 16, &NavigationSettings::default()), 15, &parts, 3);
}

#[test]
fn a_street_has_a_road_between_two_pavements_and_areas_choose_among_them() {
    let layouts = [town(64).generate(1).unwrap()];
    let (layout, mut settings) = (&layouts[0], NavigationSettings::default());
    let all = polygons(&layouts, 64, &settings);
    let graph = layout.road_graph();
    assert!(all.len() < 4 * graph.streets.len() + graph.junctions.len());
    for polygon in all.iter().filter(|polygon| polygon.surface == Surface::Crossing) {
        assert!(cells_under(polygon.bounds).all(|cell| ![5, 10].contains(&layout.roads.sides(cell))));
    }
    for areas in 0..16 {
        settings.areas = areas;
        let expected = all.iter().filter(|polygon| polygon.surface.areas() & areas != 0).map(|polygon| polygon.bounds);
        assert!(polygons(&layouts, 64, &settings).iter().map(|polygon| polygon.bounds).eq(expected));
    }
}

#[test]
fn a_patch_depends_only_on_the_cells_within_reach() {
    for (seed, mut random) in cases(40) {
        let layout = any_layout(seed, &mut random);
        let (area, mut layers) = (Rect::new(6, 6, 8, 8), (*layout).clone());
        for cell in layout.size().rect().cells().filter(|&cell| !area.grow(NAVIGATION_REACH).contains(cell)) {
            let is_road = random.chance(0.5);
            layers.roads.set(cell, is_road);
            layers.passable.set(cell, is_road);
        }
        let meshes = |layout: &Layout| navigation_meshes(layout, area, &NavigationSettings::default(), &[]);
        assert_eq!(meshes(&layout), meshes(&Layout::new(layers)), "{seed}");
    }
}
