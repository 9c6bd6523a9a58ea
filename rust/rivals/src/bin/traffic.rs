//! Prints how many cars the core moves by one step in a second, on one thread, for a small and a large town.
//!
//! A line holds the number of cars and the rate, separated by a tab. The streets are a grid with a junction every seven
//! cells, as in `sumo_rate.py`. Filling them is not timed.

use city_generator_core::grid::BitGrid;
use city_generator_core::traffic::{STEPS_PER_SECOND, Traffic, TrafficSettings, Vehicle};
use city_generator_core::world::World;
use city_generator_core::{Layers, Layout, Size};
use std::time::Instant;

const STREET_LENGTH: i32 = 7;
const SECONDS: u64 = 15;
const RUNS: usize = 5;

fn main() {
    for (junctions, cars) in [(40, 5000), (126, 50_000)] {
        let mut traffic = grid_with(junctions, 1.0);
        let density = cars as f32 / traffic.cars().count() as f32;
        traffic = grid_with(junctions, density);
        // Every passage through a junction is worked out when a car first takes it.
        traffic.advance(60.0);
        let count = traffic.cars().count();
        let time = |_| {
            let start = Instant::now();
            traffic.advance(SECONDS as f64);
            start.elapsed().as_secs_f64()
        };
        let best = (0..RUNS).map(time).fold(f64::INFINITY, f64::min);
        println!("{count}\t{}", (count as u64 * SECONDS * STEPS_PER_SECOND) as f64 / best);
    }
}

fn grid_with(junctions: i32, density: f32) -> Traffic {
    let side = (junctions - 1) * STREET_LENGTH + 1;
    let roads = BitGrid::from_fn(Size::new(side, side), |it| it.x % STREET_LENGTH == 0 || it.y % STREET_LENGTH == 0);
    let layout = Layout::new(Layers::new(1, roads.clone(), roads.inverted()));
    let vehicles = vec![Vehicle { length: 0.4, width: 0.17, weight: 1.0, top_speed: 3.0 }];
    let settings = TrafficSettings { seed: 1, left_hand: false, vehicles, people: vec![1.0] };
    let mut traffic = Traffic::new(World::Finite(layout.into()).into(), settings);
    traffic.densities = [density, 0.0];
    traffic.advance(0.0);
    traffic
}
