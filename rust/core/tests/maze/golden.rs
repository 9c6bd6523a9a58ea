//! A seed is a save file, so these mazes never change.

use crate::golden_file::check_golden;
use crate::grid_city;
use city_generator_core::generate::maze::{FloorPlan, MazeSettings};
use city_generator_core::generate::site::{Mask, SiteSettings};
use city_generator_core::generate::streets::{Backbone, StreetSettings};
use city_generator_core::generate::town::TownSettings;
use city_generator_core::{BitGrid, CitySettings, Size};
use xxhash_rust::xxh3::xxh3_64;

#[test]
fn golden_hashes() {
    let default = CitySettings { maze: Some(MazeSettings::default()), ..CitySettings::default() };
    let with_streets = |streets| CitySettings { streets, ..default.clone() };
    let dense = StreetSettings { road_probability: 0.6, backbone: Backbone::Cross, ..StreetSettings::default() };
    let islands = BitGrid::from_fn(Size::new(64, 64), |cell| (cell.x % 32 - 16).abs() + (cell.y % 32 - 16).abs() < 15);
    let site = SiteSettings { mask: Mask::new(islands).map(Into::into), ..SiteSettings::default() };
    let looped = MazeSettings { loop_ratio: 0.2, feature_ratio: 0.3, sewer: true, ..MazeSettings::default() };
    let cases = [
        ("default", default.clone()),
        ("dense", with_streets(dense)),
        ("double", with_streets(StreetSettings { allow_double_roads: true, ..dense })),
        ("islands", CitySettings { site, ..default.clone() }),
        ("looped_sewer", grid_city(looped.clone())),
        ("town", CitySettings { town: Some(TownSettings::default()), ..grid_city(looped) }),
    ];
    let mut lines = Vec::new();
    for (name, settings) in cases {
        for seed in [1, -7_000_000_000] {
            let city = settings.generate(seed).unwrap();
            lines.push(format!("{name} {seed} {}", city.hash()));
            if let Some(town) = &city.town {
                let top_floors = town.buildings.iter().map(|it| FloorPlan::new(it, i64::from(it.floors) - 1).unwrap());
                let plans = format!("{:?}", top_floors.collect::<Vec<_>>());
                lines.push(format!("floor_plans {seed} {:016x}", xxh3_64(plans.as_bytes())));
            }
        }
    }
    check_golden("maze", &(lines.join("\n") + "\n"));
}
