//! Open parks.

use crate::samples::{any_finite_town, any_town, cases};
use city_generator_core::generate::parks::{PARK_GATE, PARK_PATH, open_parks};
use city_generator_core::grid::Regions;
use city_generator_core::{CitySettings, Design, Extent, Layout, Point, Recipe};

pub fn with_open_parks(settings: &CitySettings, seed: i64, extent: Extent) -> Layout {
    let mut city = settings.clone();
    city.town.iter_mut().for_each(|town| town.open_parks = true);
    Design::new(Recipe::City(city.into())).generate(seed, extent).unwrap().layout
}

#[test]
fn open_parks_are_reached_from_the_streets_by_gates_and_paths() {
    let mut gate_counts = [0, 0];
    for (seed, mut random) in cases(200) {
        let (settings, extent) = match seed % 4 {
            0 => (any_town(&mut random), Extent::Chunk(Point::new(seed as i32, -2))),
            _ => (any_finite_town(&mut random), Extent::Finite),
        };
        let closed = Design::new(Recipe::City(Box::new(settings.clone()))).generate(seed, extent).unwrap().layout;
        let open = with_open_parks(&settings, seed, extent);
        let town = open.town.as_ref().unwrap();
        assert!(open.roads == closed.roads && town.buildings == closed.town.as_ref().unwrap().buildings);
        assert_eq!(open.passable.without(&town.parks), closed.passable);
        assert!(open.maze.is_some() || !town.parks.without(&open.passable).any(), "{seed}");
        assert_eq!(Regions::new(&open.passable).count(), Regions::new(&closed.passable).count(), "{seed}");

        let named =
            |name: &'static str| town.props.iter().filter(move |it| town.prop_names[usize::from(it.kind)] == name);
        let has = |name, cell, facing| named(name).any(|prop| prop.cell == cell && prop.facing == facing);
        for path in named(PARK_PATH) {
            let (cell, ahead) = (path.cell, path.cell.step(path.facing));
            assert!(town.parks.get(cell) && open.passable.get(cell) && open.passable.get(ahead), "{seed}");
            assert!(has(PARK_PATH, ahead, path.facing.opposite()) != has(PARK_GATE, cell, path.facing), "{seed}");
            assert!(named("tree").all(|tree| tree.cell != cell));
        }
        let lawns = Regions::new(&town.parks.and(&open.passable));
        for lawn in 0..lawns.count() {
            assert!(named(PARK_GATE).any(|gate| lawns.at(gate.cell) == Some(lawn)), "{seed}");
        }
        gate_counts[usize::from(open.maze.is_some())] += named(PARK_GATE).count();
        if open.maze.is_some() {
            // One way in for each park, so none is a short cut.
            let ways_in = lawns.cells().cells().map(|cell| closed.passable.sides(cell).count_ones()).sum::<u32>();
            assert_eq!(ways_in, lawns.count(), "{seed}");
        }

        let mut again = (*open).clone();
        open_parks(&mut again);
        assert!(again == *open, "{seed}");
        assert!(*Layout::from_bytes(&open.to_bytes()).unwrap() == *open);
    }
    assert!(gate_counts[0] > 100 && gate_counts[1] > 5, "{gate_counts:?}");
}
