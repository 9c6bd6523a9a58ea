//! Roads, their names, and addresses.

use crate::lanes::{along, is_on_road};
use crate::samples::{any_chunks, any_layout, cases, drawn, town};
use city_generator_core::generate::streets::Pattern;
use city_generator_core::layout::Wording;
use city_generator_core::query::roads::Directory;
use city_generator_core::{Layout, Point, Rect, Side};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

fn wording(words: &[&str], patterns: &[&str], number_first: bool) -> city_generator_core::Result<Arc<Wording>> {
    let owned = |list: &[&str]| list.iter().map(|&entry| entry.to_owned()).collect();
    Wording::new(owned(words), owned(patterns), number_first).map(Arc::new)
}

fn verify_addresses(layout: &Layout, directory: &Directory) {
    for (index, building) in layout.town.iter().flat_map(|town| &town.buildings).enumerate() {
        let address = directory.address(index).unwrap();
        let spaced = format!("\u{feff} {}\r\n", address.replace(' ', " ,\t").to_lowercase());
        for typed in [&address, &address.to_uppercase(), &spaced] {
            assert_eq!(directory.find_address(typed), Some(building.door), "{typed:?} in {}", layout.seed);
        }
    }
}

#[test]
fn roads_lie_on_the_road_and_each_address_leads_to_its_own_door() {
    for (seed, mut random) in cases(200) {
        let layout =
            if seed % 4 == 0 { any_chunks(seed, &mut random).remove(0) } else { any_layout(seed, &mut random) };
        let directory = layout.directory();
        verify_addresses(&layout, &directory);
        for road in directory.roads() {
            assert!(!road.name.is_empty() && road.points.len() > 1, "{seed}: {road:?}");
            assert!(along(&road.points).all(|at| is_on_road(&layout, at)), "{seed}: {road:?}");
        }
    }
}

#[test]
fn numbers_are_odd_on_one_side_and_even_on_the_other() {
    for is_double in [false, true] {
        let mut settings = town(64);
        (settings.streets.pattern, settings.streets.allow_double_roads) = (Pattern::Grid, is_double);
        let layout = settings.generate(4).unwrap();
        let (directory, mut facings) = (layout.directory(), BTreeMap::new());
        for (index, building) in layout.town.as_ref().unwrap().buildings.iter().enumerate() {
            let address = directory.address(index).unwrap();
            let (number, name) = address.split_once(' ').unwrap();
            let known = facings.entry((name.to_owned(), number.parse::<u32>().unwrap() % 2)).or_insert(building.facing);
            assert_eq!(*known, building.facing, "{address}");
            assert_eq!(directory.find_address(&address.replace(' ', "")), Some(building.door));
            assert_eq!(directory.find_address(&format!("{name}{number}")), Some(building.door));
        }
        assert!(facings.len() > 20);
        // A road runs on through its junctions, and a double road is one road.
        let mut expected: Vec<i32> = layout.roads.runs(4).flat_map(|run| [run.len() as i32; 2]).collect();
        let mut widths: Vec<i32> = directory.roads().iter().map(|road| road.width).collect();
        [&mut expected, &mut widths].into_iter().for_each(|widths| widths.sort_unstable());
        assert!(widths == expected && widths.contains(&2) == is_double);
        assert!(directory.roads().iter().all(|road| road.points.len() == 2));
        assert_eq!(directory.roads().iter().map(|road| &road.name).collect::<BTreeSet<_>>().len(), widths.len());
    }
}

#[test]
fn a_diagonal_is_one_road_through_its_junctions() {
    let layout = drawn(&["//..#....", ".//.#....", "..///####", "..../....", "....//...", ".....//..", "......//."]);
    assert_eq!(layout.directory().roads().len(), 3);
}

#[test]
fn a_change_elsewhere_changes_no_address() {
    for (seed, mut random) in cases(30) {
        let mut settings = town(64);
        settings.streets.allow_double_roads = seed % 2 == 0;
        let before = settings.generate(seed).unwrap();
        let mut layers = (*before).clone();
        let area = Rect::new(random.between(1, 58), random.between(1, 58), 5, 1);
        for cell in area.cells().filter(|&cell| before.town.as_ref().unwrap().building_at(cell).is_none()) {
            let is_road = seed % 3 == 0;
            layers.roads.set(cell, is_road);
            layers.passable.set(cell, is_road);
        }
        let (old, new) = (before.directory(), Layout::new(layers).directory());
        for (index, building) in before.town.as_ref().unwrap().buildings.iter().enumerate() {
            // Cutting a road whose width varies may move the line that stands for it.
            let near = area.grow(4);
            let is_in_line =
                (near.x..near.right()).contains(&building.door.x) || (near.y..near.bottom()).contains(&building.door.y);
            let is_touched = area.grow(8).contains(building.door) || seed % 2 == 0 && is_in_line;
            assert!(is_touched || old.address(index) == new.address(index), "{seed}: {building:?}");
        }
    }
}

#[test]
fn chunks_agree_on_the_name_of_a_road() {
    let chunks = [-1, 0].map(|x| town(64).generate_chunk(5, Point::new(x, -1)).unwrap());
    let at_seam = |chunk: &Layout, side: Side| {
        let x = if side == Side::East { 64.0 } else { 0.0 };
        let roads = chunk.directory().roads().to_vec().into_iter();
        let ends = roads.filter_map(|road| Some((road.points.iter().find(|at| at.x == x)?.cell().y, road.name)));
        ends.collect::<BTreeMap<_, _>>()
    };
    let (west, east) = (at_seam(&chunks[0], Side::East), at_seam(&chunks[1], Side::West));
    let shared: Vec<_> = west.iter().filter_map(|(row, name)| Some((name, east.get(row)?))).collect();
    assert!(shared.len() > 2 && shared.iter().all(|(one, other)| one == other));
}

#[test]
fn any_word_lists_give_addresses_of_their_own() {
    let layout = town(64).generate(1).unwrap();
    let lists: [(&[&str], &[&str]); 4] = [
        (&["Oak"], &["%s"]),
        (&["\u{feff}Linden\r", "", "LINDEN", "Mühlen", "İnci"], &["%sstraße", " Am %s "]),
        (&["Oak", "Oak Street", "Oak II"], &["%s", "%s Street"]),
        (&["5th", "66", "1"], &["%s Avenue", "Route %s"]),
    ];
    for (words, patterns) in lists {
        for number_first in [true, false] {
            layout.set_wording(wording(words, patterns, number_first).unwrap());
            let directory = layout.directory();
            assert!(directory.roads().iter().all(|road| !road.name.contains(['\r', '\u{feff}'])));
            verify_addresses(&layout, &directory);
        }
    }
    let directory = layout.directory();
    for unknown in ["", "12", "Oak Street", "99999999999999999999 Oak Street", "1/0 Oak Street", "1/ /", "é1é"] {
        assert_eq!(directory.find_address(unknown), None);
    }
    for (wording, cause) in
        [(wording(&[" "], &["%s"], true), "name_words is empty"), (wording(&["a"], &["Road"], true), "\"Road\"")]
    {
        assert!(wording.unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn an_address_is_found_however_its_accents_are_typed() {
    let layout = town(32).generate(1).unwrap();
    layout.set_wording(wording(&["Mühlen", "Café"], &["%sstraße", "%sweg", "%s d’Or"], true).unwrap());
    let (directory, buildings) = (layout.directory(), &layout.town.as_ref().unwrap().buildings);
    for (index, building) in buildings.iter().enumerate() {
        let address = directory.address(index).unwrap();
        let decomposed = address.replace('ü', "u\u{308}").replace('é', "e\u{301}").replace('’', "'");
        for typed in [address.to_uppercase(), decomposed] {
            assert_eq!(directory.find_address(&typed), Some(building.door), "{typed}");
        }
    }
}
