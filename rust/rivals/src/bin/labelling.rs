//! Labels one city's blocks with the core and with imageproc, and saves the grid for `label.py`.
//!
//! Prints a line for each: name, milliseconds and number of clusters, separated by tabs. Every
//! library starts from the same byte for each cell, and allocates and fills a label for each cell. So
//! the core's time includes packing the bytes into bits, by its public `BitGrid::from_fn`.

use city_generator_core::grid::label_clusters;
use city_generator_core::{BitGrid, CitySettings, Point, Size};
use imageproc::image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use std::hint::black_box;
use std::time::Instant;

const SIDE: i32 = 1024;
const RUNS: usize = 50;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid_file = std::env::args_os().nth(1).ok_or("usage: rivals GRID_FILE")?;
    let city = CitySettings { size: Size::new(SIDE, SIDE), ..CitySettings::default() }.generate(1)?;
    let blocks = &city.blocks;
    let pixel = |x, y| Luma([u8::from(blocks.get(Point::new(x as i32, y as i32)))]);
    let image = GrayImage::from_fn(SIDE as u32, SIDE as u32, pixel);
    std::fs::write(grid_file, image.as_raw())?;

    let ours = || {
        let (bytes, size) = black_box((image.as_raw().as_slice(), blocks.size()));
        label_clusters(&BitGrid::from_fn(size, |cell| bytes[size.index(cell)] != 0))
    };
    println!("ours\t{}\t{}", best_ms(ours), ours().1);
    let theirs = || connected_components(black_box(&image), Connectivity::Four, Luma([0]));
    println!("imageproc\t{}\t{}", best_ms(theirs), theirs().iter().max().unwrap_or(&0));
    Ok(())
}

fn best_ms<T>(work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        let _result = black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..RUNS).map(time).fold(f64::INFINITY, f64::min)
}
