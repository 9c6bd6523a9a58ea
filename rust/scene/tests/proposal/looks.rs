use super::drawn::{PAINTS, Paint, bitmap, block, solid};
use super::{candidate, ground, streets};
use city_generator_scene::proposal::{Bitmap, CellShape, Look, Meaning, propose, tile_side, turns_of};

/// Bare ground, and then every mask of sides.
const MASKS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

fn every_street() -> Vec<(usize, u8)> {
    MASKS[1..].iter().map(|&mask| (usize::from(mask), mask)).collect()
}

#[test]
fn nameless_squares_get_the_masks_that_they_were_drawn_with() {
    for (paint, side) in PAINTS.into_iter().flat_map(|paint| [16, 32, 100].map(|side| (paint, side))) {
        let proposal = propose(&MASKS.map(|mask| candidate("", Look::Sprite(paint.squares(&[mask], side)))), None);
        assert_eq!(streets(&proposal), every_street(), "{paint:?} at {side}");
        assert_eq!((ground(&proposal, "block"), proposal.cell), (Some(0), Some(CellShape::square(side as f32))));
    }
}

#[test]
fn nameless_blocks_get_their_masks_and_their_cell() {
    for (paint, (width, depth)) in
        PAINTS.into_iter().flat_map(|it| [(64, 0), (64, 16), (128, 30)].map(|size| (it, size)))
    {
        let proposal = propose(&MASKS.map(|mask| candidate("", Look::Sprite(paint.block(mask, width, depth)))), None);
        let cell = proposal.cell.unwrap();
        assert_eq!((cell.isometric, cell.size), (true, [width as f32, width as f32 / 2.0]));
        assert!((cell.ground_depth - depth as f32).abs() <= 1.0, "{cell:?}");
        assert_eq!((streets(&proposal), ground(&proposal, "block")), (every_street(), Some(0)), "{paint:?} at {width}");
    }
}

#[test]
fn paved_corners_are_proposed_only_as_a_whole_set() {
    let has_sides = |mask: u8| (0..4).all(|at| mask >> (4 + at) & 1 <= mask >> at & mask >> ((at + 1) % 4) & 1);
    let masks = Vec::from_iter((1..=255).filter(|&mask| has_sides(mask)));
    let chosen = |masks: &[u8]| {
        let tiles = masks.iter().map(|&mask| candidate("", Look::Sprite(PAINTS[0].squares(&[mask], 32))));
        Vec::from_iter(streets(&propose(&Vec::from_iter(tiles), None)).into_iter().map(|street| street.1))
    };
    assert_eq!((masks.len(), chosen(&masks)), (46, masks.clone()));
    assert_eq!(chosen(&masks[..45]), MASKS[1..]);
}

#[test]
fn a_river_is_no_street() {
    let river = Paint { road: [70, 150, 230], ..PAINTS[1] };
    let tiles = [river, PAINTS[0]].into_iter().flat_map(|paint| MASKS.map(|mask| paint.squares(&[mask], 32)));
    let proposal = propose(&Vec::from_iter(tiles.map(|tile| candidate("", Look::Sprite(tile)))), None);
    assert_eq!(streets(&proposal), Vec::from_iter(every_street().into_iter().map(|(at, mask)| (at + 16, mask))));
}

#[test]
fn a_named_model_gets_the_direction_of_its_colours_or_its_kerbs() {
    let grey = Paint { verge: PAINTS[1].road, ..PAINTS[1] };
    let shapes = [("road_end", 1), ("road_straight", 5), ("road_bend", 3), ("road_junction", 7), ("road_junction", 15)];
    for (paint, side, corner, kerb) in
        [(PAINTS[0], 1.0, -0.5, 0.0), (grey, 8.0, -4.0, 0.02), (PAINTS[2], 2.0, 0.0, 0.0)]
    {
        for (name, mask) in shapes.into_iter().flat_map(|(name, shape)| turns_of(shape).map(|mask| (name, mask))) {
            let model = paint.model(mask, side, corner, kerb);
            assert_eq!(model.fitting(side), ([-corner - side / 2.0, 0.0, -corner - side / 2.0], 1.0));
            let proposal = propose(&[candidate(name, Look::Model(model))], None);
            assert_eq!((streets(&proposal), proposal.cell), (vec![(0, mask)], Some(CellShape::square(side))), "{name}");
        }
    }
}

#[test]
fn of_bridges_that_are_only_numbered_the_straight_one_is_used() {
    let bridges = [15, 3, 10, 7].map(|mask| candidate("bridge_01", Look::Sprite(PAINTS[1].squares(&[mask], 32))));
    assert_eq!(propose(&bridges, None).pieces, [(2, Meaning::Road { name: "bridge", mask: 10 })]);
}

#[test]
fn bulky_models_are_buildings_and_shrink_to_their_cell() {
    let sizes = [("road_straight", [2.0, 0.1, 2.0]), ("thing", [4.0, 5.0, 3.0]), ("hydrant", [0.2, 0.4, 0.2])];
    let proposal = propose(&sizes.map(|(name, size)| candidate(name, Look::Model(solid(size)))), None);
    assert_eq!(Vec::from_iter(proposal.styles.iter().map(|style| style.ground_floor)), [1]);
    assert_eq!(solid(sizes[1].1).fitting(2.0).1, 0.5);
}

#[test]
fn isometric_floors_are_stacked_on_those_of_their_colour() {
    let (red, blue) = ([200, 40, 40], [40, 40, 200]);
    let parts = [(128, 60, red), (128, 60, blue), (96, 36, blue), (96, 36, red), (96, 3, red)];
    let parts = parts
        .map(|(width, depth, wall)| candidate("building", Look::Sprite(block(width, depth, wall, |_, _| [200; 3]))));
    let styles = propose(&parts, None).styles.into_iter().map(|it| (it.ground_floor, it.upper_floor, it.roofs));
    assert_eq!(Vec::from_iter(styles), [(1, Some(2), vec![4]), (0, Some(3), vec![4])]);
}

#[test]
fn a_sheet_is_cut_where_its_roads_fit_or_its_name_says() {
    for (paint, side) in PAINTS.into_iter().zip([16, 24, 48, 64]) {
        assert_eq!(tile_side("roads", &paint.squares(&MASKS, side)), Some(side));
    }
    let plain = bitmap(64, 64, |_, _| Some([9; 3]));
    assert_eq!(
        ["house", "town_16x16", "house_64x64", "0x0"].map(|name| tile_side(name, &plain)),
        [None, Some(16), None, None]
    );
}

#[test]
fn art_without_a_size_gives_nothing() {
    for name in ["", "road_bend", "house", "grass"] {
        let sprites =
            [Bitmap::default(), bitmap(1, 1, |_, _| Some([0; 3])), bitmap(9, 9, |_, _| None)].map(Look::Sprite);
        let models = [0.0, f32::NAN, f32::INFINITY].map(|side| Look::Model(solid([side; 3])));
        for look in sprites.into_iter().chain(models) {
            let cell = propose(&[candidate(name, look)], None).cell;
            assert!(cell.is_none_or(|cell| cell.size.iter().all(|side| side.is_finite() && *side > 0.0)), "{name}");
        }
    }
}
