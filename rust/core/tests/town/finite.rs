//! Towns in rectangles, on coasts and in mazes.

use crate::oracles::World;
use crate::{city, kind, named, random_town, town, town_of};
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::site::Mask;
use city_generator_core::generate::streets::{Backbone, Pattern};
use city_generator_core::generate::town::{BuildingType, District, TownSettings};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::maze::WallKind;
use city_generator_core::layout::town::{Obstacle, PropKind};
use city_generator_core::{BitGrid, CitySettings, Layout, Point, Side, Size};
use std::collections::HashSet;

fn default_city(side: i32, seed: i64) -> Layout {
    city(side, TownSettings::default()).generate(seed).unwrap()
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}

#[test]
fn any_settings_keep_every_rule_and_move_no_street() {
    for seed in 0..400 {
        let mut random = Key::new(seed, Stage::Art).stream();
        let rules = if seed % 3 == 0 { TownSettings::default() } else { random_town(&mut random) };
        let size = Size::new(random.between(3, 70), random.between(3, 40));
        let mut settings = CitySettings { size, ..CitySettings::default() };
        settings.streets.road_probability = [0.0, 0.15, 0.3, 0.3, 0.55, 0.9][random.below(6) as usize];
        settings.streets.allow_double_roads = random.chance(0.3);
        settings.streets.backbone = if random.chance(0.3) { Backbone::Cross } else { Backbone::Ring };
        settings.streets.pattern = if random.chance(0.2) { Pattern::Grid } else { Pattern::Varied };
        settings.maze = random.chance(0.3).then(MazeSettings::default);
        if size.width.min(size.height) > 20 && random.chance(0.5) {
            let is_land = |cell: Point| (cell.x - cell.y - 8).abs() > 2 && cell.x + cell.y > 9;
            settings.site.mask = Mask::new(BitGrid::from_fn(size, is_land)).map(Into::into);
        }
        let bare = settings.generate(seed).unwrap();
        settings.town = Some(rules.clone());
        let layout = settings.generate(seed).unwrap();
        println!("seed {seed}");
        assert!(layout.roads == bare.roads && layout.blocks == bare.blocks && layout.passable == bare.passable);
        for (index, kind) in (0..).zip(&rules.types) {
            let count = named(&layout, &kind.name).count() as i64;
            assert!(kind.max_count < 0 || count <= kind.max_count);
            match town(&layout).shortfalls.iter().find(|shortfall| shortfall.kind == index) {
                Some(shortfall) => assert!(count == i64::from(shortfall.placed) && count < kind.min_count),
                None => assert!(count >= kind.min_count),
            }
        }
        World::new(&[layout]).check(&rules);
    }
}

#[test]
fn the_default_town_covers_half_its_blocks_and_has_one_town_hall() {
    for (side, seed) in [3, 5, 8, 12, 16, 24, 32, 48, 64].into_iter().flat_map(|side| (0..60).map(move |n| (side, n))) {
        let layout = default_city(side, seed);
        let covered = town(&layout).buildings.iter().map(|building| building.rect.area()).sum();
        assert!(share(covered, layout.blocks.count()) >= 0.5, "{covered} cells at {side}, seed {seed}");
        assert_eq!(named(&layout, "town_hall").count(), 1, "{side}, seed {seed}");
    }
}

#[test]
fn districts_have_their_shares_in_coherent_areas() {
    for (side, seed) in (0..30).map(|seed| (64, seed)).chain([(256, 0)]) {
        let layout = default_city(side, seed);
        let town = town(&layout);
        for (district, wanted) in (0..).zip([0.2, 0.56, 0.16, 0.08]) {
            let cells = town.districts.iter().filter(|&&other| other == district).count();
            assert!(cells > 0 && (share(cells, layout.blocks.count()) - wanted).abs() < 0.06, "seed {seed}");
        }
        let facing =
            |cell: Point| Some((town.district_at(cell.step(Side::West))?, town.district_at(cell.step(Side::East))?));
        let pairs: Vec<_> = layout.roads.cells().filter_map(facing).collect();
        // Districts drawn block by block would agree across 39% of the streets.
        assert!(share(pairs.iter().filter(|(west, east)| west == east).count(), pairs.len()) > 0.5, "seed {seed}");
        assert_eq!(town.district_at(named(&layout, "town_hall").next().unwrap().door), Some("downtown"));
    }
}

#[test]
fn height_falls_away_from_the_centre_within_one_type_too() {
    let one_type = town_of(vec![BuildingType { floor_weights: vec![1.0; 10], ..kind("any") }]);
    for layout in [default_city(160, 1), city(160, one_type).generate(1).unwrap()] {
        let (town, mut rings) = (town(&layout), [(0, 0); 3]);
        for building in &town.buildings {
            let ring = &mut rings[(building.door.manhattan_distance(town.centres[0]) as usize / 35).min(2)];
            *ring = (ring.0 + usize::from(building.floors), ring.1 + 1);
        }
        let [inner, middle, outer] = rings.map(|(floors, count)| share(floors, count));
        assert!(inner > middle + 0.5 && middle > outer + 0.3, "{inner} {middle} {outer}");
    }
}

#[test]
fn shops_and_towers_gather_on_main_streets() {
    let mut settings = city(201, TownSettings::default());
    settings.streets.backbone = Backbone::Cross;
    settings.streets.pattern = Pattern::Grid;
    let layout = settings.generate(3).unwrap();
    // The same lots with one type for each class of street reveal which streets are main ones.
    let biased = |name, main_street_bias| BuildingType { main_street_bias, max_size: Size::new(1, 1), ..kind(name) };
    settings.town = Some(TownSettings { density: 1.0, ..town_of(vec![biased("main", 1.0), biased("side", -1.0)]) });
    let probe = settings.generate(3).unwrap();
    let on_main: HashSet<_> = named(&probe, "main").map(|building| building.door).collect();
    let main_share = |name| {
        share(named(&layout, name).filter(|it| on_main.contains(&it.door)).count(), named(&layout, name).count())
    };
    assert!(main_share("shop") > 2.0 * main_share("house") && main_share("tower") > 1.5 * main_share("office"));
}

#[test]
fn weights_hold_when_nothing_shifts_them() {
    let classic = |index| BuildingType {
        max_size: Size::new(1, 1),
        floor_weights: vec![7.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        no_roof_weight: 3.0,
        ..kind(&format!("classic {index}"))
    };
    let rules = town_of((0..10).map(classic).collect());
    let rules = TownSettings { density: 1.0, height_falloff: 0.0, fill_inner_cells: true, ..rules };
    let layout = city(256, rules).generate(5).unwrap();
    let all = &town(&layout).buildings;
    let is_near = |count, wanted: f64| (share(count, all.len()) - wanted).abs() < 0.01;
    assert_eq!(all.len(), layout.blocks.count());
    assert!((0..10).all(|kind| is_near(all.iter().filter(|it| it.kind == kind).count(), 0.1)));
    for (floors, twelfths) in (1..).zip([7.0, 1.0, 1.0, 1.0, 1.0, 1.0]) {
        assert!(is_near(all.iter().filter(|it| it.floors == floors).count(), twelfths / 12.0));
    }
    assert!(is_near(all.iter().filter(|it| it.roof.is_none()).count(), 0.75));
}

#[test]
fn a_limited_type_is_spread_over_the_town_and_leaves_no_holes() {
    let small = |name| BuildingType { max_size: Size::new(1, 1), ..kind(name) };
    let rules = town_of(vec![small("house"), BuildingType { max_count: 200, ..small("bank") }]);
    let layout = city(128, TownSettings { density: 1.0, fill_inner_cells: true, ..rules }).generate(2).unwrap();
    assert_eq!((named(&layout, "bank").count(), town(&layout).buildings.len()), (200, layout.blocks.count()));
    assert!((70..130).contains(&named(&layout, "bank").filter(|bank| bank.rect.y < 64).count()));
}

#[test]
fn an_unmet_least_count_is_reported_with_its_cause() {
    let school = BuildingType { min_count: 2, ..kind("school") };
    let huge = BuildingType { min_size: Size::new(30, 30), max_size: Size::new(30, 30), ..school.clone() };
    let lonely = BuildingType { min_count: 400, avoided_types: vec!["school".into()], ..school.clone() };
    let mut homeless = town_of(vec![BuildingType { districts: vec!["docks".into()], ..school.clone() }]);
    homeless.districts.push(District { name: "docks".into(), weight: 0.0, ..District::default() });
    let mut paved = city(32, town_of(vec![school.clone()]));
    (paved.streets.road_probability, paved.streets.allow_double_roads) = (1.0, true);
    let rivals = town_of(vec![BuildingType { min_count: 1, ..kind("hall") }, school]);
    for (settings, cause) in [
        (city(32, town_of(vec![huge])), Obstacle::Room),
        (city(32, town_of(vec![lonely])), Obstacle::Neighbour),
        (city(32, homeless), Obstacle::District),
        (paved, Obstacle::NoStreet),
        (city(5, TownSettings { uniform_clusters: true, ..rivals }), Obstacle::Cluster),
    ] {
        let layout = settings.generate(1).unwrap();
        assert_eq!(town(&layout).shortfalls.iter().map(|it| it.cause).collect::<Vec<_>>(), [cause]);
        assert!(town(&layout).warnings().all(|warning| warning.contains("\"school\" has a min_count")));
    }
}

#[test]
fn each_prop_density_changes_its_own_kind_and_no_building() {
    for kind in PropKind::ALL {
        let [none, some, many] = [0.0, 0.3, 0.9].map(|density| {
            let mut rules = TownSettings::default();
            rules.prop_densities[kind as usize] = density;
            World::new(&[city(64, rules).generate(4).unwrap()])
        });
        let counts = [&none, &some, &many].map(|world| world.props_of(kind).count());
        assert!(counts[0] == 0 && counts[1] > 0 && counts[2] > counts[1] * 3 / 2, "{kind:?}: {counts:?}");
        assert!(none.buildings == many.buildings);
    }
}

#[test]
fn a_maze_has_manholes_and_its_removed_streets_are_built_over() {
    let mut settings = city(64, TownSettings { density: 0.2, ..town_of(vec![kind("house")]) });
    settings.maze = Some(MazeSettings::default());
    for seed in 0..20 {
        let layout = settings.generate(seed).unwrap();
        let walls = layout.maze.iter().flat_map(|maze| &maze.walls).filter(|wall| wall.kind == WallKind::BuiltOver);
        let cells: Vec<_> = walls.flat_map(|wall| wall.street.rect.cells()).collect();
        assert!(!cells.is_empty() && cells.iter().all(|&cell| town(&layout).building_at(cell).is_some()), "{seed}");
        assert!(World::new(&[layout]).props_of(PropKind::Manhole).count() > 0);
    }
}
