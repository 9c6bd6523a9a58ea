use crate::oracles::*;
use crate::samples::*;
use city_generator_core::grid::label_clusters;
use city_generator_core::{BitGrid, Layers, Layout, Point, Rect, Size};
use std::collections::HashSet;

#[test]
fn views_match_their_oracles_on_random_grids() {
    for (_, mut random) in cases(400) {
        let size =
            Size::new([1, 63, 64, 65, 128, random.between(1, 200)][random.below(6) as usize], random.between(1, 40));
        let (density, key, grain) = (random.unit() * 1.1, random.key(), [1, 1, 3, 40][random.below(4) as usize]);
        let blocks = BitGrid::from_fn(size, |at| key.at(Point::new(at.x / grain, at.y)).unit() < density);
        let roads = BitGrid::from_fn(size, |at| !blocks.get(at) && random.chance(0.9));
        let (labels, count) = flood_labels(&blocks);
        assert_eq!(label_clusters(&blocks), (labels.clone(), count));

        let layout = Layout::new(Layers::new(0, roads.clone(), blocks.clone()));
        let mut cells = vec![0; size.area()];
        layout.write_cells(&mut cells);
        for (index, cell) in size.rect().cells().enumerate() {
            assert_eq!(layout.clusters().at(cell).map_or(0, |cluster| cluster as i32 + 1), labels[index]);
            assert_eq!(layout.road_masks()[index], road_mask(&roads, cell));
            assert_eq!(cells[index], layout.cell(cell) as u8);
        }
        let areas: Vec<_> =
            (1..=count as i32).map(|label| labels.iter().filter(|&&other| other == label).count() as u32).collect();
        assert_eq!(layout.clusters().areas(), areas);

        let rect =
            Rect::new(random.between(-70, 130), random.between(-5, 30), random.between(1, 150), random.between(1, 20));
        let cropped = BitGrid::from_fn(Size::new(rect.width, rect.height), |at| blocks.get(at + rect.position()));
        assert_eq!(blocks.cropped(rect), cropped);
        assert_eq!(blocks.count_in(rect), cropped.cells().count());
    }
}

#[test]
fn each_cluster_has_its_own_colour_and_roads_are_grey() {
    let layout = city(700, 700, with_share(0.6)).generate(1).unwrap();
    let mut bytes = vec![0; layout.size().area() * 4];
    layout.write_pixels(&mut bytes);
    let pairs: HashSet<_> = layout.clusters().to_labels().into_iter().zip(bytes.chunks(4)).collect();
    let colours: HashSet<_> = pairs.iter().map(|(_, colour)| colour).collect();
    assert_eq!([pairs.len(), colours.len()], [layout.clusters().count() as usize + 1; 2]);
    assert!(pairs.contains(&(0, &[128, 128, 128, 255][..])));
}
