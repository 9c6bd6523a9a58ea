use crate::samples::{chunk, town, world};
use city_generator_core::generate::country::WorldSettings;
use city_generator_core::generate::hills::{HeightMap, HillSettings};
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::terrain::{Fill, TerrainSettings, TerrainType};
use city_generator_core::{Design, Extent, Point, Rect, Size};

fn refusal(world: WorldSettings) -> String {
    let (design, error) = (Design::of_world(world.clone()), world.check().unwrap_err());
    assert_eq!(design.check_endless(), Err(error.clone()));
    assert_eq!(design.generate(1, Extent::Chunk(Point::ZERO)).unwrap_err(), error);
    assert_eq!(world.towns_in(1, Rect::new(0, 0, 9, 9)), Err(error.clone()));
    error.to_string()
}

#[test]
fn settings_that_cannot_work_are_refused_by_name() {
    let with_town = |design| world(|it| it.towns = vec![town(40, |_| ()), design]);
    let with_terrain = |terrain| world(|it| it.terrain = Some(terrain));
    let kinds = |count| (0..count).map(|index| TerrainType::new(&format!("kind {index}"), '.', [0; 4], 1.0)).collect();
    let giant = town(60, |city| {
        let kind = &mut city.town.as_mut().unwrap().types[0];
        (kind.min_size, kind.max_size) = (Size::new(20, 4), Size::new(20, 4));
    });
    let named = |prefix: &str| {
        town(40, |city| {
            let types = &mut city.town.as_mut().unwrap().types;
            *types = vec![types[0].clone(); 200];
            types.iter_mut().enumerate().for_each(|(index, kind)| kind.name = format!("{prefix}{index}"));
        })
    };
    let cases: [(WorldSettings, &[&str]); 15] = [
        (world(|it| it.chunk_size = 0), &["chunk_size"]),
        (world(|it| it.town_spacing = 63), &["town_spacing"]),
        (world(|it| it.farmland = f32::NAN), &["farmland_ratio"]),
        (with_town(town(101, |_| ())), &["town_generators[1].city_width", "town_spacing to 129"]),
        (with_town(town(15, |_| ())), &["town_generators[1].city_width"]),
        (with_town(town(40, |it| it.maze = Some(MazeSettings::default()))), &["town_generators[1].maze"]),
        (with_town(town(40, |it| it.site.reserved_areas = vec![Rect::new(1, 1, 2, 2)])), &["[1].reserved_areas"]),
        (with_town(town(40, |it| it.streets.road_probability = 2.0)), &["[1].road_probability"]),
        (with_town(town(40, |it| it.town = None)), &["town_generators[0]", "town_generators[1]", "buildings"]),
        (world(|it| (it.chunk_size, it.towns) = (16, vec![giant])), &["min_size", "chunk_size"]),
        (world(|it| it.towns = vec![named("a"), named("b")]), &["town_generators", "buildings.types"]),
        (with_terrain(TerrainSettings { fill: Fill::Regions, ..Default::default() }), &["terrain.fill_mode"]),
        (with_terrain(TerrainSettings { fill: Fill::Noise, island_falloff: 0.5, ..Default::default() }), &["island"]),
        (with_terrain(TerrainSettings { types: kinds(254), ..Default::default() }), &["terrain.terrain_types"]),
        (
            with_terrain(TerrainSettings {
                types: vec![TerrainType::new("sea", '~', [0; 4], 1.0).solid()],
                ..Default::default()
            }),
            &["terrain.terrain_types", "buildable"],
        ),
    ];
    for (world, words) in cases {
        let message = refusal(world);
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn a_height_map_is_refused() {
    let (mut design, mut hills) = (Design::of_world(world(|_| ())), HillSettings::default());
    hills.height_map = Some(HeightMap::new(Size::new(2, 2), vec![0.5; 4]).unwrap().into());
    design.hills = Some(hills);
    assert!(design.check().unwrap_err().to_string().starts_with("hills.height_map"));
}

#[test]
fn the_world_reaches_a_billion_cells_and_towns_are_listed_for_a_bounded_area() {
    for (size, spacing) in [(64, 128), (500, 1024), (16, 64)] {
        let world = world(|it| (it.chunk_size, it.town_spacing) = (size, spacing));
        let last = 1_000_000_000 / size;
        for coords in [Point::new(last, -last), Point::new(-last, last)] {
            assert_eq!(chunk(&world, i64::MIN, coords).origin, Point::new(coords.x * size, coords.y * size));
        }
        assert!(Design::of_world(world).generate(1, Extent::Chunk(Point::new(last + 1, 0))).is_err());
    }
    let towns = |x, width| world(|_| ()).towns_in(1, Rect::new(x, 0, width, 128));
    assert!(towns(999_999_000, 8192).unwrap().len() > 32 && towns(0, 0).unwrap().is_empty());
    assert!([towns(0, 8193), towns(0, -1), towns(i32::MAX, 9), towns(i32::MIN, 9)].iter().all(Result::is_err));
}
