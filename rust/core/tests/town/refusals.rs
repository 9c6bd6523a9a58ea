//! Bad settings, and stored towns that are damaged.

use crate::{city, kind, town};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::layout::town::Town;
use city_generator_core::{Point, Rect};

type Change<T> = fn(&mut T);

#[test]
fn bad_settings_name_the_entry() {
    let cases: [(Change<TownSettings>, &str); 20] = [
        (|it| it.types.clear(), "types is empty"),
        (|it| it.districts.clear(), "districts is empty"),
        (|it| it.types = vec![kind("a"); 241], "types has 241 entries"),
        (|it| it.types[2].weight = -1.0, "types[2] (\"shop\").weight is -1"),
        (|it| it.districts[1].weight = f32::NAN, "districts[1] (\"housing\").weight is NaN"),
        (|it| it.types.iter_mut().for_each(|kind| kind.weight = 0.0), "types[0] (\"house\").weight is 0, like every"),
        (|it| it.types[0].floor_weights[1] = f32::INFINITY, "types[0] (\"house\").floor_weights[1] is inf"),
        (|it| it.types[0].floor_weights.clear(), "types[0] (\"house\").floor_weights has no weight"),
        (|it| it.types[0].roof_weights.fill(0.0), "types[0] (\"house\").roof_weights has no weight"),
        (|it| it.types[1].name = " House".into(), "types[1] (\" House\").name is also that of types[0]"),
        (|it| it.types[1].name = "x".repeat(129), "types[1].name has 129 characters"),
        (|it| it.districts[3].name.clear(), "districts[3] (\"\").name is empty"),
        (|it| it.types[4].max_size.width = 1, "types[4] (\"tower\").max_size.x is 1, but must be from 2 to 32"),
        (|it| it.types[7].min_count = 2, "types[7] (\"town_hall\").max_count is 1, but must be from its min_count"),
        (|it| it.types[0].districts.push("docks".into()), "types[0] (\"house\").districts names \"docks\""),
        (|it| it.types[0].avoided_types.push("inn".into()), "types[0] (\"house\").avoided_types names \"inn\""),
        (|it| it.districts[0].patch_size = 0, "districts[0] (\"downtown\").patch_size is 0"),
        (|it| it.density = f32::NAN, "density is NaN"),
        (|it| it.centre_spacing = 31, "center_spacing is 31"),
        (|it| it.prop_densities[5] = 1.5, "tree_density is 1.5"),
    ];
    for (spoil, start) in cases {
        let mut rules = TownSettings::default();
        spoil(&mut rules);
        let message = city(32, rules).generate(1).unwrap_err().to_string();
        assert!(message.starts_with(&format!("buildings.{start}")), "{message}");
    }
}

#[test]
fn letter_case_spaces_and_the_scale_of_weights_change_nothing() {
    let mut rules = TownSettings::default();
    rules.types[0].districts = vec![" Housing ".into()];
    rules.types[4].avoided_types = vec!["TOWER".into()];
    rules.types.iter_mut().for_each(|kind| kind.weight *= 2f32.powi(120));
    rules.districts.iter_mut().for_each(|district| district.weight /= 2f32.powi(120));
    let hash = |rules| city(64, rules).generate(1).unwrap().hash();
    assert_eq!(hash(rules), hash(TownSettings::default()));
}

#[test]
fn a_damaged_town_is_refused() {
    let layout = city(24, TownSettings::default()).generate(1).unwrap();
    let damages: [Change<Town>; 12] = [
        |it| it.districts.truncate(5),
        |it| it.parks = Default::default(),
        |it| it.districts[30] = 4,
        |it| it.buildings[0].rect = Rect::new(i32::MAX, i32::MIN, i32::MAX, 2),
        |it| it.buildings.push(it.buildings[0]),
        |it| it.buildings[0].door = Point::new(-1, 0),
        |it| it.buildings[0].floors = 0,
        |it| it.buildings[0].kind = 8,
        |it| it.buildings[0].district = 255,
        |it| it.props[0].cell.x = 24,
        |it| it.props[0].kind = 7,
        |it| it.centres[0].y = -1,
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut town = town(&layout).clone();
        damage(&mut town);
        assert!(town.check(layout.size()).is_err(), "damage {index}");
    }
}
