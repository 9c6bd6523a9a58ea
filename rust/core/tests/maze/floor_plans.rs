//! Every floor of every building can be walked.

use crate::oracles::distances;
use city_generator_core::generate::maze::{FloorPlan, TILES_PER_CELL};
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_core::layout::town::Building;
use city_generator_core::{Point, Rect, Side};

fn building(rect: Rect, door: Point, facing: Option<Side>, floors: u8) -> Building {
    Building { rect, door, facing, kind: 0, style: 0, floors, roof: None, district: 0 }
}

#[test]
fn every_tile_of_every_floor_is_reached_from_the_door() {
    let mut stream = Key::new(1, Stage::Buildings).stream();
    for _ in 0..600 {
        let rect =
            Rect::new(stream.between(-9, 99), stream.between(-9, 99), stream.between(1, 7), stream.between(1, 7));
        let side = Side::ALL[stream.below(4) as usize];
        let doors: Vec<_> = rect.cells().filter(|cell| !rect.contains(cell.step(side))).collect();
        let door = doors[stream.below(doors.len() as u32) as usize];
        let building = building(rect, door, stream.chance(0.9).then_some(side), stream.between(1, 4) as u8);
        let mut arrival = None;
        for floor in 0..building.floors {
            let plan = FloorPlan::new(&building, floor.into()).unwrap();
            assert_eq!((plan.stairs_down, plan.door.is_some()), (arrival, floor == 0));
            let (size, entry) = (plan.size, arrival.or(plan.door).unwrap());
            let open = |tile| plan.walls[size.index(tile)] == 0;
            let gaps = size.rect().cells().filter(|&tile| !size.rect().grow(-1).contains(tile) && open(tile));
            assert!(gaps.eq(plan.door), "the door is the only gap in the outer wall");
            // Stairs and loot may be solid in a game, so they must not be needed as a way through.
            let things: Vec<_> = plan.loot.iter().copied().chain(plan.stairs_up).chain(plan.stairs_down).collect();
            let steps = distances(size, entry, |tile| open(tile) && (tile == entry || !things.contains(&tile)));
            let reached = |tile: Point| size.contains(tile) && steps[size.index(tile)].is_some();
            for (index, &tile) in things.iter().enumerate() {
                assert!(open(tile) && tile.neighbours().into_iter().any(reached) && !things[..index].contains(&tile));
            }
            let steps = distances(size, entry, open);
            assert!(size.rect().cells().all(|tile| open(tile) == steps[size.index(tile)].is_some()));
            assert!(!plan.loot.is_empty());
            if let Some(tile) = plan.door {
                assert_eq!(Point::new(rect.x + tile.x / TILES_PER_CELL, rect.y + tile.y / TILES_PER_CELL), door);
                assert!(building.facing.is_none_or(|side| !size.contains(tile.step(side))));
            }
            arrival = plan.stairs_up;
        }
        assert_eq!(arrival, None, "no stairs lead above the top floor");
    }
}

#[test]
fn a_missing_floor_or_an_enormous_building_is_refused() {
    let error = |side, floor| {
        let building = building(Rect::new(0, 0, side, side), Point::ZERO, None, 2);
        FloorPlan::new(&building, floor).unwrap_err().to_string()
    };
    assert_eq!(error(2, 2), "floor is 2, but must be from 0 to 1.");
    assert_eq!(error(2, i64::MIN), format!("floor is {}, but must be from 0 to 1.", i64::MIN));
    assert_eq!(error(4096, 0), "the building is 4096×4096 cells, but a floor plan needs 1 to 256 a side.");
}
