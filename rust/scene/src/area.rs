//! Which cells of a map are drawn.

use city_generator_core::{Error, Rect, Result, Size};

/// The side of the largest square that is drawn.
pub const MOST_DRAWN: i32 = 1024;

/// The same in the editor, where the map is drawn again at every move of a slider.
pub const MOST_PREVIEWED: i32 = 256;

/// The cells of a map that `region` asks for; an empty one asks for all. Fails if it misses the map.
pub fn asked_area(size: Size, region: Rect) -> Result<Rect> {
    let Rect { x, y, width, height } = region;
    let area = if width == 0 || height == 0 { size.rect() } else { region.intersection(size.rect()) };
    if area.is_empty() {
        return Err(Error::new(format!(
            "region is {width}×{height} cells at ({x}, {y}), which misses the map of {}×{}. Move it, or make it empty.",
            size.width, size.height
        )));
    }
    Ok(area)
}

/// Fails if the chunks of `size` within `radius` of a target are too many to draw. Else returns their number.
pub fn count_chunks(radius: i32, size: Size) -> Result<u64> {
    let across = 2 * radius as u64 + 1;
    if across * across * size.area() as u64 > (MOST_DRAWN * MOST_DRAWN) as u64 {
        return Err(Error::new(format!(
            "{across}×{across} chunks of {}×{} cells are more than the {MOST_DRAWN}×{MOST_DRAWN} that can be \
             drawn. Lower chunk_radius, or the generator's size.",
            size.width, size.height
        )));
    }
    Ok(across * across)
}

/// As much of `area` as has no more cells than a square of `side`. The corner stays, so a map that grows
/// under a slider does not leave the view.
pub fn limited_area(area: Rect, side: i32) -> Rect {
    let width = area.width.min(side * side / area.height.min(side));
    let height = area.height.min(side * side / width);
    Rect { width, height, ..area }
}
