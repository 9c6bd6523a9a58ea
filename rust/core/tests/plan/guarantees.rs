use crate::city::city_of;
use crate::oracles::*;
use crate::samples::*;
use crate::{design, generate, town};
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::streets::{Backbone, StreetSettings};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::grid::rng::Stream;
use city_generator_core::{BitGrid, CitySettings, Design, Layout, Point, Rect, Size};

fn any_city(random: &mut Stream) -> CitySettings {
    let streets = if random.chance(0.5) { any_streets(random) } else { with_share(0.3) };
    let mut settings = match random.below(4) {
        0 => city(random.between(3, 130), random.between(3, 130), streets),
        1 => on_land(&discs(Size::new(140, 120), 7, [12, 40], random), streets),
        2 => on_land(&any_land(random), streets),
        _ => city(random.between(3, 24), random.between(3, 24), streets),
    };
    let size = settings.size;
    for _ in 0..random.between(-4, 4) {
        let corner = Point::new(random.between(0, size.width - 1), random.between(0, size.height - 1));
        let area = Rect::new(corner.x, corner.y, random.between(1, 12), random.between(1, 12));
        settings.site.reserved_areas.push(area.intersection(size.rect()));
    }
    let terrain = TerrainSettings { fill: Fill::Noise, ..TerrainSettings::default() };
    settings.site.terrain = random.chance(0.15).then_some(terrain);
    settings.town = random.chance(0.4).then(TownSettings::default);
    settings.maze = random.chance(0.2).then(MazeSettings::default);
    settings
}

fn any_design(settings: &CitySettings, random: &mut Stream) -> Design {
    let mut design = design(settings.clone(), |plan| {
        plan.center = [(); 2].map(|()| (random.unit() * 1.2 - 0.1).clamp(0.0, 1.0));
        plan.density_falloff = random.unit();
        plan.diagonal_count = random.between(-3, 8).max(0).into();
        plan.river_width = random.between(-8, 8).max(0).into();
    });
    city_of(&mut design).bridge_spacing = if random.chance(0.5) { random.between(8, 60).into() } else { 0 };
    city_of(&mut design).street_plan.take_if(|_| random.chance(0.1));
    design
}

fn fault(settings: &CitySettings, layout: &Layout) -> Option<&'static str> {
    let size = layout.size();
    let is_dry = |cell| layout.terrain_at(cell).is_none_or(|kind| kind.buildable);
    let is_reached = |area: &Rect| {
        area.cells().all(|cell| !layout.roads.get(cell) && !layout.blocks.get(cell))
            && area.cells().any(|cell| layout.passable.sides(cell) != 0)
    };
    let is_plaza = |cell| layout.plazas.as_ref().is_some_and(|plazas| plazas.get(cell));
    let mut buildings = layout.town.iter().flat_map(|town| &town.buildings);
    let has_ring = settings.streets.backbone == Backbone::Ring && layout.terrain.is_none();
    let read = Layout::from_bytes(&layout.to_bytes()).unwrap();
    let faults = [
        (pieces(&layout.roads) == 1, "the roads are not one network"),
        (pieces(&layout.passable) == 1, "some passable cell cannot be reached"),
        (layout.planned_classes.iter().all(|it| pieces(it.major()) == 1), "the main roads are not one network"),
        (settings.streets.allow_double_roads || !has_square(&layout.roads), "single roads have a square"),
        (layout.blocks.cells().all(|cell| is_dry(cell) && !layout.roads.get(cell)), "a block is off the land"),
        (
            size.rect()
                .cells()
                .all(|it| layout.roads.get(it) || layout.blocks.get(it) || layout.terrain_at(it).is_some()),
            "a cell is nothing",
        ),
        (settings.site.reserved_areas.iter().all(is_reached), "a reserved area is not free, or has no road"),
        (
            !has_ring || size.rect().cells().all(|it| !is_on_border(size, it) || layout.roads.get(it)),
            "the ring has a gap",
        ),
        (
            buildings.all(|it| {
                it.facing.is_some_and(|side| layout.roads.get(it.door.step(side)))
                    && it.rect.cells().all(|cell| layout.blocks.get(cell) && !is_plaza(cell))
            }) || settings.maze.is_some(),
            "a building is off its block, or its door faces no road",
        ),
        (read.hash() == layout.hash() && *read == **layout, "storing loses something"),
    ];
    faults.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}

#[test]
fn whatever_is_accepted_gives_a_city_with_every_guarantee() {
    let (mut accepted, mut all) = (0, 0);
    for (seed, mut random) in cases(500) {
        let settings = any_city(&mut random);
        let design = any_design(&settings, &mut random);
        all += 1;
        if design.check().is_ok() {
            accepted += 1;
            let layout = generate(&design, seed);
            let context = || &design;
            assert_eq!(fault(&settings, &layout), None, "seed {seed}, {:?}\n{}", context(), layout.to_text());
        }
    }
    assert!(accepted * 3 > all * 2);
}

#[test]
fn the_share_of_road_is_met() {
    for (seed, mut random) in cases(60) {
        let allow_double_roads = seed % 2 == 1;
        let streets = StreetSettings {
            allow_double_roads,
            backbone: if random.chance(0.7) { Backbone::Ring } else { Backbone::Cross },
            dead_end_ratio: 0.2 * random.below(2) as f32,
            ..with_share(0.15 + random.unit() * if allow_double_roads { 0.85 } else { 0.45 })
        };
        let size = Size::new(random.between(128, 256), random.between(128, 256));
        let land = if seed % 3 == 0 { discs(size, 12, [30, 50], &mut random) } else { BitGrid::filled(size) };
        let layout = generate(&design(on_land(&land, streets), |plan| plan.diagonal_count = seed % 5), seed);
        let got = layout.roads.and(&land).count() as f32 / land.count() as f32;
        assert!((got - streets.road_probability).abs() <= 0.02, "{got}, seed {seed}, {streets:?}");
    }
}

#[test]
fn the_junction_ratios_are_met() {
    for (seed, (crossroad_ratio, dead_end_ratio)) in
        (0..).zip([(0.4, 0.0), (0.1, 0.0), (0.7, 0.0), (0.1, 0.25), (0.3, 0.25), (0.5, 0.1)])
    {
        let streets = StreetSettings { crossroad_ratio, dead_end_ratio, ..StreetSettings::default() };
        let (crossroads, dead_ends) = junction_ratios(&generate(&design(city(256, 256, streets), |_| ()), seed).roads);
        let error = (crossroads - crossroad_ratio).abs().max((dead_ends - dead_end_ratio).abs());
        assert!(error <= 0.05, "{crossroads} and {dead_ends} for {streets:?}");
    }
}

#[test]
fn buildings_move_no_street() {
    let with_town = design(town(96, false), |plan| plan.river_width = 4);
    let without = design(CitySettings { town: None, ..town(96, false) }, |plan| plan.river_width = 4);
    let (with_town, without) = (generate(&with_town, 3), generate(&without, 3));
    assert!(
        with_town.roads == without.roads
            && with_town.diagonals == without.diagonals
            && with_town.road_classes() == without.road_classes()
    );
}

#[test]
fn every_quarter_gets_streets_when_the_coast_takes_much_of_the_road() {
    let land = BitGrid::from_fn(Size::new(144, 144), |at| at.x % 12 > 1 || at.y % 12 > 1);
    let layout = generate(&design(on_land(&land, with_share(0.2)), |_| ()), 1);
    let local = layout.roads.without(layout.road_classes().major());
    for (x, y) in [(0, 0), (72, 0), (0, 72), (72, 72)] {
        assert!(8 * local.count_in(Rect::new(x, y, 72, 72)) > local.count(), "{}", layout.to_text());
    }
}
