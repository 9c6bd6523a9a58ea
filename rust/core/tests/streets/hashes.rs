use crate::golden::check_golden;
use crate::samples::*;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::{CitySettings, Point, Rect, Size};
use std::fmt::Write;

#[test]
fn golden_hashes() {
    let usual = StreetSettings::default();
    let streets = [
        ("default", usual),
        ("sparse", with_share(0.1)),
        ("dense", with_share(0.6)),
        ("cross", StreetSettings { backbone: Backbone::Cross, ..usual }),
        ("dead_ends", StreetSettings { crossroad_ratio: 0.55, dead_end_ratio: 0.25, ..usual }),
        ("avenues", StreetSettings { allow_double_roads: true, ..with_share(0.4) }),
        ("open", StreetSettings { allow_double_roads: true, ..with_share(0.85) }),
        ("grid", StreetSettings { pattern: Pattern::Grid, ..usual }),
    ];
    let land = discs(Size::new(150, 110), 14, [2, 20], &mut cases(1).next().unwrap().1);
    let mut lines = String::new();
    for (name, streets) in streets {
        let (rectangle, mut coast) = (city(131, 90, streets), on_land(&land, streets));
        coast.site.reserved_areas = vec![Rect::new(70, 50, 3, 2)];
        let layouts = [
            ("rectangle", rectangle.generate(1)),
            ("negative_seed", rectangle.generate(i64::MIN)),
            ("coast", coast.generate(2)),
            ("far_chunk", city(40, 64, streets).generate_chunk(3, Point::new(-20_000_000, 7))),
        ];
        layouts
            .into_iter()
            .for_each(|(kind, layout)| writeln!(lines, "{name} {kind} {}", layout.unwrap().hash()).unwrap());
    }
    let mut on_terrain = CitySettings::default();
    on_terrain.site.terrain = Some(TerrainSettings { fill: Fill::Noise, ..TerrainSettings::default() });
    writeln!(lines, "terrain {}", on_terrain.generate(4).unwrap().hash()).unwrap();
    writeln!(lines, "large {}", city(1024, 1024, usual).generate(5).unwrap().hash()).unwrap();
    check_golden("streets", &lines);
}
