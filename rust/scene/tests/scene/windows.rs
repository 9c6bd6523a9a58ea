//! Which cells and chunks are drawn.

use city_generator_core::{Rect, Size};
use city_generator_scene::area::{asked_area, count_chunks, limited_area};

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
fn too_many_chunks_are_refused() {
    assert_eq!(count_chunks(15, Size::new(32, 32)), Ok(961));
    assert!(count_chunks(15, Size::new(34, 34)).is_err());
}
