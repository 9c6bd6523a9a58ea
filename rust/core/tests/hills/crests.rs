//! Rounded crests and dips.

use crate::*;
use city_generator_core::Side;

#[test]
fn a_road_has_no_sharp_kink_and_meets_what_lies_beside_it() {
    let mut kinked = 0;
    for seed in 0..6 {
        let layout = town(48, noise(12.0, 0.25)).generate(seed, Extent::Finite).unwrap().layout;
        let slopes = layout.heights().unwrap();
        for (cell, side) in layout.roads.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let [ahead, right] = [side, side.clockwise()].map(Side::offset);
            // `along` counts from the cell's side, and `across` from its middle.
            let place = |along: f32, across: f32| {
                let x = cell.x as f32 + 0.5 + ahead.x as f32 * (0.5 + along) + right.x as f32 * across;
                (x, cell.y as f32 + 0.5 + ahead.y as f32 * (0.5 + along) + right.y as f32 * across)
            };
            let height = |(x, y)| layout.height_at(x, y);
            for across in [-0.45, -0.25, 0.0, 0.25, 0.45] {
                let (x, y) = place(0.0, across);
                if !layout.roads.get(cell.step(side)) {
                    assert!((height(place(-1e-3, across)) - slopes.slope_at(x, y)).abs() < 1e-3, "{seed}: {cell:?}");
                    continue;
                }
                assert!((height(place(-1e-3, across)) - height(place(1e-3, across))).abs() < 2e-3, "{seed}: {cell:?}");
                let kink = |height: &dyn Fn((f32, f32)) -> f32| {
                    let [before, at, after] = [-0.1, 0.0, 0.1].map(|along| height(place(along, across)));
                    (before + after - 2.0 * at).abs() / 0.1
                };
                let unrounded = kink(&|(x, y)| slopes.slope_at(x, y));
                if across == 0.0 && unrounded > 0.12 {
                    assert!(kink(&height) < 0.3 * unrounded, "{seed}: {cell:?} {side:?}");
                    kinked += 1;
                }
            }
        }
    }
    assert!(kinked > 200, "{kinked}");
}
