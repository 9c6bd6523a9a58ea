//! Which cells and chunks are drawn.

use city_generator_core::{Point, Rect, Size};
use city_generator_scene::area::{asked_area, limited_area};
use city_generator_scene::chunks::{Window, check_radius, chunk_of};

#[test]
fn a_region_is_clipped_or_refused() {
    let size = Size::new(20, 10);
    assert_eq!(asked_area(size, Rect::default()), Ok(size.rect()));
    assert_eq!(asked_area(size, Rect::new(15, -2, 9, 5)), Ok(Rect::new(15, 0, 5, 3)));
    assert!(asked_area(size, Rect::new(20, 0, 4, 4)).is_err());
}

#[test]
fn a_limited_area_keeps_its_corner_and_all_that_fits() {
    for (width, height) in [(1, 4096), (4096, 3), (300, 100), (256, 256), (257, 256), (4096, 4096)] {
        let area = Rect::new(5, 7, width, height);
        let limited = limited_area(area, 256);
        assert!(area.encloses(limited) && limited.position() == area.position() && limited.area() <= 256 * 256);
        assert_eq!(limited == area, area.area() <= 256 * 256);
    }
}

#[test]
fn the_nearest_chunk_comes_first_and_one_row_more_is_kept() {
    let window = Window { centre: chunk_of(Point::new(-1, 64), Size::new(32, 32)), radius: 2 };
    let wanted = window.wanted();
    assert_eq!((wanted.len(), wanted.last()), (25, Some(&Point::new(-1, 2))));
    assert!(window.keeps(Point::new(2, 5)) && !window.keeps(Point::new(3, 2)));
    assert!(check_radius(15, Size::new(32, 32)).is_ok() && check_radius(15, Size::new(34, 34)).is_err());
}
