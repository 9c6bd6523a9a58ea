//! What each call does, and what it says when it refuses.

use crate::oracles::{self, buildings, is_one_piece};
use crate::samples::{cell_in, design, random, start, town};
use city_generator_core::edit::{Cause, Edit, Refusal};
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::site::Mask;
use city_generator_core::layout::CrossingKind;
use city_generator_core::{BitGrid, Cell, CitySettings, Layers, Layout, Point, Rect, Side, Size};
use std::sync::Arc;

fn line(x: i32, y: i32, width: i32, height: i32) -> Vec<Point> {
    Rect::new(x, y, width, height).cells().collect()
}

/// One road across a map of 20×20, in row 10.
fn one_street() -> Edit {
    let roads = BitGrid::from_fn(Size::new(20, 20), |cell| cell.y == 10);
    Edit::new(Arc::new(Layout::new(Layers::new(1, roads.clone(), roads.inverted()))))
}

#[track_caller]
fn refused(outcome: Result<(), Refusal>, cause: Cause, words: &str) {
    let refusal = outcome.unwrap_err();
    assert!(refusal.cause() == cause && refusal.to_string().contains(words), "{refusal:?}");
}

#[test]
fn refusals_name_the_cause_and_the_cell() {
    let mut edit = one_street();
    edit.add_building("inn", Rect::new(3, 8, 2, 2), 1).unwrap();
    edit.lock(Rect::new(3, 8, 1, 1));
    let before = edit.commit().hash();
    refused(edit.add_road(&line(5, 2, 3, 1)), Cause::Disconnected, "(5, 2)");
    refused(edit.add_road(&line(19, 9, 2, 1)), Cause::Invalid, "(20, 9) is outside");
    refused(edit.add_road(&line(4, 9, 1, 1)), Cause::Locked, "inn");
    refused(edit.remove_road(&line(15, 10, 1, 1)), Cause::Disconnected, "(16, 10)");
    refused(edit.remove_road(&line(0, 10, 6, 1)), Cause::Locked, "inn");
    refused(edit.set_passable(&line(3, 8, 1, 1), true), Cause::Locked, "(3, 8)");
    refused(edit.add_building("hut", Rect::new(8, 9, 2, 2), 1), Cause::Occupied, "(8, 10) is a road");
    refused(edit.add_building("hut", Rect::new(4, 9, 2, 1), 1), Cause::Occupied, "(4, 9) is taken by the inn");
    refused(edit.add_building("hut", Rect::new(8, 2, 2, 2), 1), Cause::Disconnected, "(8, 2)");
    refused(edit.add_building("hut", Rect::new(i32::MAX, i32::MIN, 2, 2), 1), Cause::Invalid, "outside");
    refused(edit.add_building("hut", Rect::new(8, 9, 0, 1), 1), Cause::Invalid, "rect.size.x");
    refused(edit.add_building("hut", Rect::new(8, 9, 1, 1), 0), Cause::Invalid, "floors");
    refused(edit.add_building(" ", Rect::new(8, 9, 1, 1), 1), Cause::Invalid, "type");
    refused(edit.remove_building(Point::new(9, 9)), Cause::Missing, "(9, 9)");
    refused(edit.remove_building(Point::new(4, 9)), Cause::Locked, "inn");
    refused(edit.regenerate(Rect::new(30, 0, 5, 5), &design(&town(64)), 1), Cause::Invalid, "(30, 0)");
    refused(edit.regenerate(Rect::new(0, 0, 5, 5), &design(&town(1)), 1), Cause::Invalid, "city_width");
    refused(
        edit.populate(Rect::new(0, 0, 5, 5), &design(&CitySettings::default()), 1, None),
        Cause::Invalid,
        "buildings",
    );
    assert_eq!(edit.commit().hash(), before);
}

#[test]
fn a_road_is_removed_exactly_when_the_rest_stays_one_network() {
    let mut settings = CitySettings { size: Size::new(120, 90), ..CitySettings::default() };
    settings.streets.road_probability = 0.1;
    let (mut edit, mut random, mut outcomes) = (start(&settings, 1).1, random(1), [0; 2]);
    for _ in 0..300 {
        let layout = edit.commit();
        let cell = layout.nearest_road(cell_in(layout.size().rect(), &mut random)).unwrap();
        let mut rest = layout.roads.clone();
        rest.set(cell, false);
        assert_eq!(edit.remove_road(&[cell]).is_ok(), is_one_piece(&rest), "{cell:?}");
        outcomes[usize::from(is_one_piece(&rest))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn a_door_moves_to_another_street_or_the_building_goes() {
    let mut edit = one_street();
    edit.add_road(&line(10, 2, 1, 8)).unwrap();
    edit.add_building("corner", Rect::new(11, 7, 1, 3), 1).unwrap();
    edit.add_building("far", Rect::new(11, 3, 2, 2), 1).unwrap();
    let mut free = edit.clone();
    edit.remove_road(&line(10, 2, 1, 8)).unwrap();
    assert_eq!(buildings(&edit.commit()).iter().map(|it| it.facing).collect::<Vec<_>>(), [Some(Side::South)]);
    free.keep_connected = false;
    free.remove_road(&line(10, 2, 1, 9)).unwrap();
    assert_eq!(buildings(&free.commit()).iter().map(|it| it.facing).collect::<Vec<_>>(), [Some(Side::South), None]);
    free.add_road(&line(13, 3, 1, 1)).unwrap();
    assert_eq!(buildings(&free.commit())[1].facing, Some(Side::East));
}

#[test]
fn a_road_over_water_is_a_bridge_and_leaves_water() {
    let mut settings = town(40);
    settings.site.mask = Mask::new(BitGrid::from_fn(settings.size, |cell| !(18..22).contains(&cell.x))).map(Arc::new);
    let ((base, mut edit), water) = (start(&settings, 1), line(18, 20, 4, 1));
    edit.add_road(&water[..2]).unwrap();
    edit.add_road(&water[2..]).unwrap();
    let bridged = edit.commit();
    assert_eq!(bridged.crossings.len(), base.crossings.len() + 1);
    assert!(bridged.crossings.iter().any(|it| it.kind == CrossingKind::Bridge && it.cells == water));
    refused(edit.add_building("hut", Rect::new(19, 21, 1, 1), 1), Cause::Occupied, "water");
    edit.remove_road(&water).unwrap();
    assert_eq!(edit.commit().crossings, base.crossings);
    assert!(water.iter().all(|&cell| edit.commit().cell(cell) == Cell::Terrain));
}

#[test]
fn a_mazes_route_follows_its_barricades() {
    let (base, mut edit) = start(&CitySettings { maze: Some(MazeSettings::default()), ..town(48) }, 3);
    let route = base.maze_route();
    for cell in [route[0], route[route.len() / 2], route[route.len() - 1]] {
        edit.set_passable(&[cell], false).unwrap();
        assert_eq!(edit.commit().maze_route(), []);
        edit.set_passable(&[cell], true).unwrap();
        assert_eq!(edit.commit().maze_route(), route);
    }
    edit.set_passable(&base.roads.cells().collect::<Vec<_>>(), true).unwrap();
    assert!((1..route.len()).contains(&edit.commit().maze_route().len()));
    oracles::check(&edit.commit());
}

#[test]
fn a_chunks_edge_keeps_its_roads() {
    let chunk = Arc::new(town(40).generate_chunk(1, Point::ZERO).unwrap());
    let (road, mut edit) = (chunk.roads.cells().next().unwrap(), Edit::new(chunk.clone()));
    refused(edit.remove_road(&[road]), Cause::Locked, "edge of the chunk");
    refused(edit.add_road(&line(0, 0, 40, 1)), Cause::Locked, "edge of the chunk");
}

#[test]
fn a_small_edit_changes_a_small_area() {
    let (base, mut edit) = start(&town(128), 1);
    assert!(edit.changed_area().is_empty());
    let building = buildings(&base)[500];
    edit.add_road(&[building.door]).unwrap();
    assert!(building.rect.grow(1).encloses(edit.changed_area()));
    assert_eq!(buildings(&edit.commit()).len(), buildings(&base).len() - 1);
    assert!(edit.to_bytes().len() < 400, "{} bytes", edit.to_bytes().len());
}
