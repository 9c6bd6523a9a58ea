use crate::oracles::*;
use crate::samples::*;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::{BitGrid, Layout, Point, Rect, Size};

fn is_inland(land: &BitGrid, cell: Point) -> bool {
    Rect::new(cell.x - 1, cell.y - 1, 3, 3).cells().all(|around| land.get(around))
}

/// The cells of each land mass that has room for a block.
fn masses(land: &BitGrid) -> Vec<Vec<Point>> {
    let (labels, count) = flood_labels(land);
    let mut masses = vec![Vec::new(); count as usize];
    land.cells().for_each(|cell| masses[labels[land.size().index(cell)] as usize - 1].push(cell));
    masses.retain(|mass| mass.iter().any(|&cell| is_inland(land, cell)));
    masses
}

fn bridge_cells(layout: &Layout) -> usize {
    layout.crossings.iter().map(|bridge| bridge.cells.len()).sum()
}

#[test]
fn any_land_gives_one_network_that_reaches_every_mass() {
    for (seed, mut random) in cases(1500) {
        let land = any_land(&mut random);
        let streets = any_streets(&mut random);
        let masses = masses(&land);
        let layout = match on_land(&land, streets).generate(seed) {
            Ok(layout) => layout,
            Err(error) => {
                assert!(masses.is_empty() && error.to_string().starts_with("site_mask has no land"), "{error}");
                continue;
            }
        };
        let context = || format!("seed {seed}, {streets:?}\n{}", layout.to_text());
        assert_eq!(pieces(&layout.roads), 1, "{}", context());
        assert!(streets.allow_double_roads || !has_square(&layout.roads), "{}", context());
        assert!(layout.blocks.cells().all(|cell| land.get(cell) && !layout.roads.get(cell)), "{}", context());
        assert!(masses.iter().all(|mass| mass.iter().any(|&cell| layout.roads.get(cell))), "{}", context());
        let inland = land.cells().filter(|&cell| is_inland(&land, cell));
        assert!(inland.into_iter().all(|cell| layout.roads.get(cell) || layout.blocks.get(cell)), "{}", context());
        assert_eq!(bridge_cells(&layout), layout.roads.without(&land).count());
        let is_water = |cell| layout.terrain_at(cell).is_some_and(|kind| kind.name == "water");
        assert!(
            land.count() == land.size().area()
                || land.size().rect().cells().all(|cell| is_water(cell) != land.get(cell))
        );
    }
}

#[test]
fn bridges_are_as_short_as_the_coasts_allow() {
    for (seed, mut random) in cases(150) {
        let land = discs(Size::new(90, 70), 5, [3, 10], &mut random);
        let masses = masses(&land);
        if masses.len() != pieces(&land) as usize {
            continue;
        }
        // Prim's algorithm over every pair of cells.
        let gap = |a: &[Point], b: &[Point]| {
            a.iter().flat_map(|a| b.iter().map(|b| a.manhattan_distance(*b) - 1)).min().unwrap()
        };
        let (mut joined, mut rest, mut shortest) = (masses[0].clone(), masses[1..].to_vec(), 0);
        while let Some((length, index)) = rest.iter().map(|mass| gap(&joined, mass)).zip(0..).min() {
            joined.extend(rest.swap_remove(index));
            shortest += length as usize;
        }
        let layout = on_land(&land, StreetSettings::default()).generate(seed).unwrap();
        assert!(bridge_cells(&layout) <= shortest, "seed {seed}: more than {shortest}\n{}", layout.to_text());
    }
}

#[test]
fn a_bridge_bends_only_where_it_must_and_islets_stay_empty() {
    let bridge = |is_land: &dyn Fn(i32, i32) -> bool| {
        let layout = on_land(&BitGrid::from_fn(Size::new(40, 40), |at| is_land(at.x, at.y)), with_share(0.3))
            .generate(1)
            .unwrap();
        assert_eq!(layout.crossings.len(), 1);
        let cells = &layout.crossings[0].cells;
        let is_bend = |cell: &&Point| {
            [1, -1].iter().any(|&by| cells.contains(&Point::new(cell.x + by, cell.y)))
                && [1, -1].iter().any(|&by| cells.contains(&Point::new(cell.x, cell.y + by)))
        };
        (cells.len(), cells.iter().filter(is_bend).count())
    };
    assert_eq!(bridge(&|x, y| x + y < 25 || x + y > 40), (16, 0));
    assert_eq!(bridge(&|x, y| x < 10 && y < 10 || x >= 30 && y >= 30), (41, 1));

    let land = drawn(&["#####.....", "#####..##.", "#####..##.", "#####.....", "#######..."]);
    let text = ["#####~~~~~", "#...#~~,,~", "#...#~~,,~", "#...#~~~~~", "#####,,~~~"].join("\n");
    assert_eq!(on_land(&land, with_share(0.0)).generate(1).unwrap().to_text(), text);
}

#[test]
fn an_island_between_the_streets_of_a_grid_still_gets_roads() {
    let land = BitGrid::from_fn(Size::new(30, 30), |at| Rect::new(2, 2, 5, 5).contains(at));
    let streets = StreetSettings { backbone: Backbone::Cross, pattern: Pattern::Grid, lot_size: 14, ..with_share(0.3) };
    assert_eq!(on_land(&land, streets).generate(1).unwrap().roads.count(), 9);
}

#[test]
fn the_share_holds_on_land_and_a_cross_has_no_coast_road() {
    for (seed, mut random) in cases(60) {
        let land = discs(Size::new(200, 160), 8, [25, 45], &mut random);
        let backbone = [Backbone::Ring, Backbone::Cross][seed as usize % 2];
        let streets =
            StreetSettings { backbone, allow_double_roads: seed % 3 == 0, ..with_share(0.15 + 0.45 * random.unit()) };
        let layout = on_land(&land, streets).generate(seed).unwrap();
        let got = layout.roads.and(&land).count() as f32 / land.count() as f32;
        assert!((got - streets.road_probability).abs() <= 0.03, "{got}, seed {seed}, {streets:?}");
        let coast: Vec<_> = land.cells().filter(|&cell| !is_inland(&land, cell)).collect();
        let paved = coast.iter().filter(|&&cell| layout.roads.get(cell)).count() as f32 / coast.len() as f32;
        assert_eq!(paved > 0.8, backbone == Backbone::Ring, "{paved} of the coast is road, seed {seed}");
    }
}

#[test]
fn a_mask_is_scaled_by_the_centres_of_cells_and_all_land_is_no_mask() {
    for (seed, mut random) in cases(60) {
        let (land, size) = (any_land(&mut random), Size::new(random.between(3, 200), random.between(3, 200)));
        let pixel = |cell: i32, cells: i32, pixels: i32| (2 * cell + 1) * pixels / (2 * cells);
        let Size { width, height } = land.size();
        let expected = BitGrid::from_fn(size, |at| {
            land.get(Point::new(pixel(at.x, size.width, width), pixel(at.y, size.height, height)))
        });
        assert_eq!(on_land(&land, with_share(0.3)).site.mask.unwrap().scaled_to(size), expected);

        let streets = any_streets(&mut random);
        let masked = on_land(&BitGrid::filled(size), streets).generate(seed).unwrap();
        assert_eq!(masked.hash(), city(size.width, size.height, streets).generate(seed).unwrap().hash());
    }
}

#[test]
fn reserved_areas_stay_free_and_are_touched_by_a_road() {
    let mut accepted = 0;
    for (seed, mut random) in cases(900) {
        let land = if seed % 2 == 0 { any_land(&mut random) } else { BitGrid::filled(Size::new(40, 33)) };
        let mut settings = on_land(&land, any_streets(&mut random));
        let size = land.size();
        for _ in 0..random.between(1, 4) {
            let corner = Point::new(random.between(-3, size.width - 1), random.between(-3, size.height - 1));
            let area = Rect::new(corner.x, corner.y, random.between(4, 14), random.between(4, 14));
            settings.site.reserved_areas.push(area.intersection(size.rect()));
        }
        let mut ground = land.clone();
        settings.site.reserved_areas.iter().for_each(|&area| ground.fill(area, false));
        let wholes = flood_labels(&land).0;
        let mut owners: Vec<_> = masses(&ground).iter().map(|mass| wholes[size.index(mass[0])]).collect();
        owners.sort_unstable();
        let is_cut = owners.windows(2).any(|pair| pair[0] == pair[1]);
        match settings.generate(seed) {
            Ok(layout) => {
                accepted += 1;
                let context = || format!("seed {seed}, {settings:?}\n{}", layout.to_text());
                assert!(!is_cut && pieces(&layout.roads) == 1, "{}", context());
                assert!(settings.streets.allow_double_roads || !has_square(&layout.roads), "{}", context());
                for area in &settings.site.reserved_areas {
                    assert!(
                        area.cells().all(|cell| !layout.roads.get(cell) && !layout.blocks.get(cell)),
                        "{}",
                        context()
                    );
                    assert!(area.cells().any(|cell| layout.roads.sides(cell) != 0), "{}", context());
                }
            }
            Err(error) => {
                let message = error.to_string();
                // An area can be reached if it touches the part of the map, land or water, that holds the city.
                let mut open = BitGrid::filled(size);
                settings.site.reserved_areas.iter().for_each(|&area| open.fill(area, false));
                let is_shut_in = pieces(&open) > 1
                    || settings.site.reserved_areas.iter().any(|area| area.cells().all(|cell| open.sides(cell) == 0));
                let expected = if owners.is_empty() {
                    "no land"
                } else if is_cut {
                    "cuts the city in two"
                } else {
                    "reserved_areas["
                };
                assert!(
                    message.contains(expected) && (owners.is_empty() || is_cut || is_shut_in),
                    "seed {seed}: {message}"
                );
                assert_eq!(settings.check().unwrap_err(), error, "seed {seed}");
            }
        }
    }
    assert!(accepted > 500);
}
