use crate::golden::check_golden;
use crate::samples::*;
use crate::{design, generate, town};
use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::plan::PlanImage;
use city_generator_core::generate::streets::{Backbone, Pattern, StreetSettings};
use city_generator_core::{BitGrid, CitySettings, Size};
use std::sync::Arc;

#[test]
fn seeds_keep_their_cities() {
    let pixels: Vec<u8> = (0..36).map(|index: u8| index.wrapping_mul(97)).collect();
    let image = PlanImage::from_pixels(Size::new(3, 3), 4, &pixels).map(Arc::new);
    let with_streets = |streets| CitySettings { streets, ..town(96, false) };
    let parted = on_land(&BitGrid::from_fn(Size::new(96, 96), |at| (at.x - 30 - at.y / 3).abs() > 3), with_share(0.3));
    let mut designs = [
        ("bridges", design(parted, |_| ())),
        ("river", design(town(160, true), |plan| (plan.diagonal_count, plan.river_width) = (8, 6))),
        ("single_diagonals", design(town(160, false), |plan| (plan.diagonal_count, plan.river_width) = (5, 3))),
        ("new", design(town(128, false), |_| ())),
        ("painted", design(town(96, false), |plan| (plan.density_map, plan.district_map) = (image.clone(), image))),
        ("grid", design(with_streets(StreetSettings { pattern: Pattern::Grid, ..with_share(0.3) }), |_| ())),
        (
            "cross",
            design(
                with_streets(StreetSettings { backbone: Backbone::Cross, dead_end_ratio: 0.2, ..with_share(0.4) }),
                |_| (),
            ),
        ),
        (
            "maze",
            design(CitySettings { maze: Some(MazeSettings::default()), ..town(96, false) }, |plan| {
                plan.center = [0.3, 0.6]
            }),
        ),
    ];
    crate::city::city_of(&mut designs[0].1).street_plan = None;
    designs[..2].iter_mut().for_each(|(_, design)| crate::city::city_of(design).bridge_spacing = 24);
    let lines = designs
        .iter()
        .flat_map(|(name, design)| [1, -7].map(|seed| format!("{name} {seed} {}\n", generate(design, seed).hash())));
    check_golden("plan", &lines.collect::<String>());
}
