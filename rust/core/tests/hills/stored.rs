use crate::golden::check_golden;
use crate::*;
use city_generator_core::edit::Edit;

#[test]
fn seeds_keep_their_hills() {
    let picture = painted(7, 9.5, 0.13, |at| ((at.x * 37 + at.y * 91) % 23) as f32 / 23.0);
    let designs = [
        ("noise", town(64, HillSettings::default()), Extent::Finite),
        ("river", with_river(town(96, noise(14.0, 0.15))), Extent::Finite),
        ("height_map", town(50, picture), Extent::Finite),
        ("chunk", town(48, HillSettings::default()), Extent::Chunk(Point::new(-20_000_000, 7))),
    ];
    let mut lines = String::new();
    for ((name, design, extent), seed) in designs.iter().flat_map(|it| [(it, 1), (it, -7)]) {
        let layout = Arc::new(design.generate(seed, *extent).unwrap().layout);
        let mut edit = Edit::new(layout.clone());
        edit.regenerate(city_generator_core::Rect::new(10, 10, 20, 20), design, 5).unwrap();
        lines += &format!("{name} {seed} {} {}\n", layout.hash(), edit.commit().hash());
    }
    check_golden("hills", &lines);
}

#[test]
fn the_stored_sample_opens_with_its_heights() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/hills.bin");
    let layout = generate(&town(32, HillSettings::default()), 1);
    if std::env::var_os("CITY_UPDATE_GOLDEN").is_some() {
        std::fs::write(&path, layout.to_bytes()).unwrap();
    }
    let stored = Layout::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!((stored.hash(), stored.heights()), (layout.hash(), layout.heights()));
}

#[test]
fn heights_take_less_than_eight_bytes_a_cell_even_for_spikes() {
    let mut design = town_with(
        64,
        samples::with_share(0.1),
        painted(65, 256.0, 1.0, |at| ((at.x * 7919 + at.y * at.y * 31) % 201) as f32 / 100.0 - 1.0),
    );
    let hilly = generate(&design, 1);
    design.hills = None;
    let flat = generate(&design, 1);
    assert_ne!(hilly.hash(), flat.hash());
    assert!(hilly.to_bytes().len() - flat.to_bytes().len() < 8 * 64 * 64);
}
