use crate::oracles::*;
use crate::samples::cases;
use crate::*;
use city_generator_core::Rect;
use city_generator_core::edit::Edit;

#[test]
fn edits_keep_the_grade_and_move_the_ground_only_nearby() {
    let mut moves = 0;
    for (seed, mut random) in cases(60) {
        let is_chunk = seed % 3 == 0;
        let hills = if is_chunk { any_noise(&mut random) } else { any_hills(&mut random) };
        let plain = town_with(48, samples::with_share(0.2), hills.clone());
        let design = if seed % 3 == 1 { with_river(plain.clone()) } else { plain.clone() };
        let extent = if is_chunk { Extent::Chunk(Point::new(2, 1)) } else { Extent::Finite };
        let mut layout = Arc::new(design.generate(seed, extent).unwrap().layout);
        for step in 0..10 {
            let (mut edit, case) = (Edit::new(layout.clone()), format!("seed {seed}, step {step}"));
            edit.keep_connected = false;
            let (x, y, length) = (random.between(1, 34), random.between(1, 34), random.between(3, 12));
            let line = if random.chance(0.5) { Rect::new(x, y, length, 1) } else { Rect::new(x, y, 1, length) };
            let area = Rect::new(x, y, length, length);
            let _ = match random.below(6) {
                0 => edit.regenerate(area, &plain, step),
                1 => edit.remove_road(&line.cells().collect::<Vec<_>>()),
                2 => edit.populate(area, &plain, step, None),
                _ => edit.add_road(&line.cells().collect::<Vec<_>>()),
            };
            let next = edit.commit();
            check_grade(&next, hills.max_grade, &case);
            check_water(&next, &case);
            assert_eq!(layout.apply_edit(&edit.to_bytes()).unwrap().heights(), next.heights());
            let changed = edit.changed_area();
            for cell in next.size().rect().cells().filter(|&cell| corners(&layout, cell) != corners(&next, cell)) {
                assert!(changed.contains(cell) && area.grow(16).contains(cell), "{cell:?} moved, {case}");
                moves += 1;
            }
            let (old, new) = (layout.heights().unwrap(), next.heights().unwrap());
            let mut seam = old.size().rect().cells().filter(|&corner| !old.size().rect().grow(-1).contains(corner));
            assert!(!is_chunk || seam.all(|corner| old.at(corner) == new.at(corner)), "{case}");
            check_buildings(&next, &case);
            layout = Arc::new(next);
        }
    }
    assert!(moves > 1000);
}

#[test]
fn a_new_street_on_gentle_hills_is_level_with_flat_junctions() {
    let (mut cells, mut leaning) = (0, 0);
    for seed in 0..20 {
        let mut edit = Edit::new(Arc::new(generate(&town_with(48, samples::with_share(0.2), noise(3.0, 0.2)), seed)));
        edit.keep_connected = false;
        let street: Vec<_> = Rect::new(4, 20, 40, 1).cells().collect();
        edit.add_road(&street).unwrap();
        let layout = edit.commit();
        for &cell in street.iter().filter(|&&cell| is_narrow(&layout, cell)) {
            (cells, leaning) = (cells + 1, leaning + usize::from(!lies_well(&layout, cell)));
        }
    }
    assert!(cells > 200 && leaning == 0, "{leaning} of {cells}");
}
