//! Road classes, diagonals and plazas: how they are kept, stored and answered.

use city_generator_core::layout::{RoadClass, RoadClasses};
use city_generator_core::{BitGrid, CitySettings, Layers, Layout, Point, Side, Size};

fn picture(rows: &[&str], glyphs: &str) -> BitGrid {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    BitGrid::from_fn(size, |cell| glyphs.as_bytes().contains(&rows[cell.y as usize].as_bytes()[cell.x as usize]))
}

const ROWS: [&str; 4] = ["mma...", "l.aa.P", "l..aaa", "llll.."];

fn sample() -> Layout {
    Layout::new(Layers {
        planned_classes: Some(RoadClasses::new(&picture(&ROWS, "m"), &picture(&ROWS, "a"))),
        diagonals: Some(picture(&ROWS, "a")),
        plazas: Some(picture(&ROWS, "P")),
        ..Layers::new(1, picture(&ROWS, "lma"), picture(&ROWS, ".P"))
    })
}

#[test]
fn they_are_stored_and_hashed() {
    let layout = sample();
    let read = Layout::from_bytes(&layout.to_bytes()).unwrap();
    assert_eq!((&*read, read.hash()), (&*layout, layout.hash()));
    let drops: [fn(&mut Layers); 3] = [|it| it.planned_classes = None, |it| it.diagonals = None, |it| it.plazas = None];
    for drop_one in drops {
        let mut fewer = Layers::clone(&layout);
        drop_one(&mut fewer);
        assert_ne!(Layout::new(fewer).hash(), layout.hash());
    }
}

#[test]
fn classes_and_steps_are_answered_by_cell() {
    let layout = sample();
    let mut classes = [9; 24];
    layout.write_road_classes(&mut classes);
    assert_eq!(classes[..12], [2, 2, 3, 0, 0, 0, 1, 0, 3, 3, 0, 0]);
    assert_eq!(layout.road_class(Point::new(0, 1)), Some(RoadClass::Local));
    assert_eq!(layout.road_class(Point::new(-1, 0)), None);
    let steps = [(2, 0), (2, 1), (3, 2), (0, 0)].map(|(x, y)| layout.diagonal_step(Point::new(x, y)));
    assert_eq!(steps, [Some(Side::South), Some(Side::North), None, None]);
}

#[test]
fn what_lost_its_road_is_dropped() {
    let layout = sample();
    let changed =
        Layout::new(Layers { roads: picture(&ROWS, "lmP"), blocks: picture(&ROWS, ".a"), ..Layers::clone(&layout) });
    assert_eq!((&changed.diagonals, &changed.plazas), (&None, &None));
    assert_eq!(changed.road_classes().major(), &picture(&ROWS, "m"));
}

#[test]
fn without_a_plan_long_straight_roads_are_main_roads() {
    for seed in 0..20 {
        let mut settings = CitySettings::default();
        settings.streets.allow_double_roads = seed % 2 == 1;
        let layout = settings.generate(seed).unwrap();
        for cell in layout.roads.cells() {
            let reach = |side: Side| {
                let onward = std::iter::successors(Some(cell), |cell| Some(cell.step(side)));
                onward.take_while(|&cell| layout.roads.get(cell)).count()
            };
            let run = (reach(Side::East) + reach(Side::West)).max(reach(Side::North) + reach(Side::South)) - 1;
            assert_eq!(layout.road_class(cell) > Some(RoadClass::Local), run >= 48, "seed {seed}, {cell:?}");
        }
        assert_eq!(layout.road_classes().avenues().any(), settings.streets.allow_double_roads);
    }
}
