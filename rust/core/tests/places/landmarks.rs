use crate::samples::{any_finite_town, any_town, cases, one_of, town};
use crate::verify_city;
use city_generator_core::generate::landmarks::{LandmarkPlacement, LandmarkType};
use city_generator_core::generate::plan::StreetPlan;
use city_generator_core::grid::rng::Stream;
use city_generator_core::grid::{Regions, cells};
use city_generator_core::hills::HillSettings;
use city_generator_core::layout::landmarks::Landmark;
use city_generator_core::world::{World, WorldSettings};
use city_generator_core::{Design, Extent, Layout, Point, Recipe, Rect, Side, Size};

fn any_landmarks(random: &mut Stream) -> Vec<LandmarkType> {
    let placements = [LandmarkPlacement::Centre, LandmarkPlacement::Outskirts, LandmarkPlacement::Anywhere];
    let landmark = |index: i32| LandmarkType {
        name: format!("place {index}"),
        size: Size::new(random.between(1, 9), random.between(1, 8)),
        count: random.between(1, 2),
        placement: one_of(random, &placements),
        spacing: one_of(random, &[0, 0, 7]),
        rotates: random.chance(0.5),
        passable: random.chance(0.3),
        ..LandmarkType::default()
    };
    (0..2).map(landmark).collect()
}

fn verify_landmarks(layout: &Layout, types: &[LandmarkType], seed: i64) {
    for (index, landmark) in layout.landmarks().iter().enumerate() {
        let (of, plot) = (types.iter().find(|it| it.name == landmark.name).unwrap(), landmark.plot());
        assert!(plot.rect.area() == of.size.area() && (of.rotates || plot.facing == Side::South));
        assert!(
            landmark.rect.cells().all(|cell| layout.blocks.get(cell) && layout.passable.get(cell) == of.passable),
            "{seed}"
        );
        // A maze may bar the entrance if there is another way to the door.
        let is_reached = layout.maze.is_some() && layout.open_roads().sides(plot.door()) != 0;
        assert!(
            layout.open_roads().get(plot.entrance()) || is_reached || !layout.size().contains(plot.entrance()),
            "{seed}\n{}",
            layout.to_text()
        );
        // In a country, spacing holds among the landmarks of one list and one town.
        let group = |it: &Landmark| (it.name.ends_with("road"), it.rect.x / 128, it.rect.y / 128);
        let gap = |other: &Landmark| if group(other) == group(landmark) { of.spacing } else { 0 };
        assert!(
            layout.landmarks()[..index].iter().all(|other| !cells::overlap(other.rect, plot.rect.grow(gap(other)))),
            "{seed}"
        );
        let mut props = layout
            .town
            .iter()
            .flat_map(|town| town.props.iter().map(|it| (it.cell, town.prop_names[usize::from(it.kind)].as_str())));
        assert!(props.all(|(cell, name)| !(plot.rect.contains(cell)
            || plot.front().contains(cell) && ["bench", "street_light"].contains(&name))));
        if let Some(heights) = layout.heights().filter(|_| !layout.is_chunk()) {
            let [low, high] = heights.span(cells::around(plot.rect, cells::single(plot.entrance())));
            assert!(layout.maze.is_some() || low == high, "{seed}");
        }
    }
}

#[test]
fn a_city_that_is_accepted_has_every_landmark_with_every_seed() {
    let mut accepted = 0;
    for (seed, mut random) in cases(400) {
        let mut city = any_finite_town(&mut random);
        city.street_plan = (random.chance(0.3) && city.size.width > 20)
            .then(|| StreetPlan { river_width: seed % 2 * 3, ..Default::default() });
        city.landmarks = any_landmarks(&mut random);
        let design = Design {
            hills: random.chance(0.3).then(HillSettings::default),
            ..Design::new(Recipe::City(city.clone().into()))
        };
        let result = design.generate(seed, Extent::Finite);
        assert_eq!(result.as_ref().err(), design.check().as_ref().err());
        if let Ok(layout) = result.map(|it| it.layout) {
            assert_eq!(layout.landmarks().len() as i32, city.landmarks.iter().map(|it| it.count).sum::<i32>());
            verify_city(&layout, !city.streets.allow_double_roads, seed);
            verify_landmarks(&layout, &city.landmarks, seed);
            accepted += 1;
        }
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn an_endless_city_has_them_at_each_centre_and_keeps_its_seams() {
    for (seed, mut random) in cases(60) {
        let (mut city, coords) = (any_town(&mut random), Point::new(random.between(-2, 1), random.between(-2, 1)));
        city.town.iter_mut().for_each(|town| town.centre_spacing = 80);
        let plain = city.generate_chunk(seed, coords).unwrap();
        city.landmarks = any_landmarks(&mut random);
        let Ok(chunk) = city.generate_chunk(seed, coords) else { continue };
        let count: i32 = city.landmarks.iter().map(|it| it.count).sum();
        assert_eq!(chunk.landmarks().len(), count as usize * chunk.town.as_ref().unwrap().centres.len());
        assert!(chunk.has_seams_of(&plain), "{seed}");
        verify_city(&chunk, !city.streets.allow_double_roads, seed);
        verify_landmarks(&chunk, &city.landmarks, seed);
    }
}

#[test]
fn a_country_has_them_in_its_towns_and_by_its_roads() {
    for (seed, mut random) in cases(16) {
        let mut city = town(48);
        city.landmarks = any_landmarks(&mut random);
        let mut wayside = any_landmarks(&mut random);
        wayside.iter_mut().for_each(|it| it.name += " by the road");
        let types = [&city.landmarks[..], &wayside].concat();
        let design = Design::of_world(WorldSettings {
            towns: vec![city],
            landmarks: wayside,
            chunk_size: 16,
            ..Default::default()
        });
        let world = World::endless(design.clone(), seed, Default::default()).unwrap();
        let found = world.landmarks_in(Rect::new(0, 0, 128, 128)).unwrap();
        assert_eq!(found.len() as i32, types.iter().map(|it| it.count).sum::<i32>());
        let whole = design.generate(seed, Extent::Finite).unwrap().layout;
        verify_landmarks(&whole, &types, seed);
        let (parts, centre) = (
            Regions::new(&whole.roads),
            design.country().unwrap().towns_in(seed, Rect::new(0, 0, 128, 128)).unwrap()[0].center,
        );
        assert!(
            found
                .iter()
                .all(|(it, origin)| parts.at(it.plot().entrance() + *origin) == parts.at(centre)
                    && whole.roads.get(centre)),
            "{seed}"
        );
    }
}

#[test]
fn a_fixed_landmark_stands_on_its_cell() {
    let home = |x, y| {
        vec![LandmarkType {
            size: Size::new(5, 4),
            placement: LandmarkPlacement::Fixed(Point::new(x, y)),
            ..Default::default()
        }]
    };
    for seed in 0..8 {
        let city = city_generator_core::CitySettings { landmarks: home(20, 9), ..town(40) };
        assert_eq!(city.generate(seed).unwrap().landmarks()[0].rect, Rect::new(20, 9, 5, 4));
        let country = Design::of_world(WorldSettings { landmarks: home(70, 70), ..Default::default() });
        assert_eq!(country.generate(seed, Extent::Finite).unwrap().layout.landmarks()[0].rect, Rect::new(70, 70, 5, 4));
    }
    let outside = city_generator_core::CitySettings { landmarks: home(38, 9), ..town(40) };
    assert!(outside.check().unwrap_err().to_string().contains("Move its cell"));
}

#[test]
fn a_type_faces_only_the_allowed_ways_on_hills_too() {
    for (seed, _) in cases(30) {
        let mut city = town(40);
        city.town.iter_mut().flat_map(|town| &mut town.types).for_each(|of| of.facings = Side::South.bit());
        let design = Design { hills: Some(HillSettings::default()), ..Design::new(Recipe::City(city.into())) };
        let layout = design.generate(seed, Extent::Finite).unwrap().layout;
        let buildings = &layout.town.as_ref().unwrap().buildings;
        assert!(buildings.len() > 30 && buildings.iter().all(|it| it.facing == Some(Side::South)));
    }
}
