//! Pins open parks, and the lanes, signals and addresses that the players of a networked game must agree on.

use crate::golden_file::check_golden;
use crate::lanes::all_lanes;
use crate::parks::with_open_parks;
use crate::samples::any_finite_town;
use city_generator_core::Extent;
use city_generator_core::grid::rng::{Key, Stage};
use xxhash_rust::xxh3::xxh3_64;

#[test]
fn golden_roads() {
    let line = |seed: i64| {
        let layout = with_open_parks(&any_finite_town(&mut Key::new(seed, Stage::Art).stream()), seed, Extent::Finite);
        let (network, directory) = (layout.road_network(false), layout.directory());
        let mut numbers = Vec::new();
        for (index, lane) in all_lanes(network).iter().enumerate() {
            numbers.extend(lane.points.iter().flat_map(|at| [at.x.to_bits(), at.y.to_bits()]));
            numbers.extend(lane.next.iter().map(|&next| next as u32).chain([network.is_green(index, 7.0).into()]));
        }
        let lanes: Vec<u8> = numbers.into_iter().flat_map(u32::to_le_bytes).collect();
        let addresses: String = (0..).map_while(|building| directory.address(building)).collect();
        format!("{seed} {} {:016x} {:016x}\n", layout.hash(), xxh3_64(&lanes), xxh3_64(addresses.as_bytes()))
    };
    check_golden("roads", &(0..12).map(line).collect::<String>());
}
