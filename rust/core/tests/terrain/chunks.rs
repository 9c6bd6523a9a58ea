//! Endless terrain.

use crate::checker::Map;
use crate::samples::{plain, route};
use city_generator_core::generate::terrain::{Fill, TerrainSettings};
use city_generator_core::{Layout, Point, Rect, Side, Size};

/// The chunks in a rectangle as one text.
fn stitch(settings: &TerrainSettings, seed: i64, chunks: Rect) -> String {
    let mut lines = vec![String::new(); (chunks.height * settings.size.height) as usize];
    for coords in chunks.cells() {
        let top = ((coords.y - chunks.y) * settings.size.height) as usize;
        let text = settings.generate_chunk(seed, coords).unwrap().to_text();
        lines[top..].iter_mut().zip(text.lines()).for_each(|(line, part)| line.push_str(part));
    }
    lines.join("\n")
}

#[test]
fn small_chunks_add_up_to_a_large_one_near_and_far() {
    for (fill, noise_scale, noise_octaves) in
        [(Fill::Weighted, 28.0, 3), (Fill::Noise, 28.0, 3), (Fill::Noise, 200.5, 8)]
    {
        let mut small = TerrainSettings { noise_scale, noise_octaves, ..plain(fill, Size::new(13, 11), &[1.0; 20]) };
        small.types[9].scatter_types = vec!["a".into()];
        let large = TerrainSettings { size: Size::new(39, 33), ..small.clone() };
        for (x, y) in [(0, 0), (-1, -1), (7, -3), (25_000_000, -30_000_000), (-25_641_025, 30_303_029)] {
            assert_eq!(stitch(&small, 6, Rect::new(3 * x, 3 * y, 3, 3)), stitch(&large, 6, Rect::new(x, y, 1, 1)));
        }
    }
}

#[test]
fn a_chunk_knows_the_ring_of_its_neighbours_terrain_unless_it_is_a_route() {
    let size = Size::new(13, 9);
    for fill in [Fill::Weighted, Fill::Noise] {
        let mut settings = plain(fill, size, &[1.0; 20]);
        settings.types[9].scatter_types = vec!["a".into()];
        let world = Map::new(&stitch(&settings, 4, Rect::new(-3, 4, 3, 3)));
        let terrain = settings.generate_chunk(4, Point::new(-2, 5)).unwrap().terrain.clone().unwrap();
        assert_eq!(terrain.check(size), Ok(()));
        for cell in size.rect().grow(2).cells() {
            let glyph = terrain.kind_at(size, cell).map(|kind| terrain.kinds[usize::from(kind)].glyph);
            assert_eq!(glyph, size.rect().grow(1).contains(cell).then(|| world.at((13 + cell.x, 9 + cell.y))));
        }
    }
    assert!(route().generate_chunk(4, Point::ZERO).unwrap().terrain.as_ref().unwrap().beyond.is_empty());
}

#[test]
fn noise_a_billion_cells_out_is_as_good_as_near() {
    for (noise_scale, noise_octaves) in [(28.0, 3), (28.0, 8), (1.0, 8)] {
        let settings =
            TerrainSettings { noise_scale, noise_octaves, ..plain(Fill::Noise, Size::new(250, 250), &[1.0, 1.0]) };
        let measure = |x, y| {
            let cells = settings.generate_chunk(2, Point::new(x, y)).unwrap().terrain.clone().unwrap().cells;
            let changes = cells.windows(2).filter(|pair| pair[0] != pair[1]).count();
            [cells.iter().filter(|&&cell| cell == 0).count(), changes].map(|count| count as f32 / cells.len() as f32)
        };
        let [_, near_changes] = measure(0, 0);
        for (x, y) in [(4_000_000, 4_000_000), (-4_000_000, -4_000_000), (4_000_000, -4_000_000)] {
            let [share, changes] = measure(x, y);
            assert!((share - 0.5).abs() < 0.05 && (changes / near_changes - 1.0).abs() < 0.15, "{share} {changes}");
        }
    }
}

#[test]
fn route_chunks_are_routes_that_form_one_network_with_true_masks() {
    let pinned = TerrainSettings { exits: [Some(30), None, Some(30), None], ..route() };
    for (seed, settings) in (0..).zip([route(), pinned]) {
        for corner in [Point::new(-1, -1), Point::new(12_499_998, -47_619_047)] {
            let chunks = Rect::new(corner.x, corner.y, 3, 3);
            let world = Map::new(&stitch(&settings, seed, chunks));
            assert_eq!(world.check_network(), Ok(()));
            let layouts: Vec<Layout> = chunks.cells().map(|at| settings.generate_chunk(seed, at).unwrap()).collect();
            layouts.iter().for_each(|layout| assert_eq!(Map::new(&layout.to_text()).check_route(), Ok(())));
            assert_ne!(layouts[0].to_text(), layouts[1].to_text());

            let middle = &layouts[4];
            assert_eq!(middle.origin, Point::new((corner.x + 1) * 80, (corner.y + 1) * 21));
            for cell in middle.roads.cells() {
                let is_path = |side: &Side| world.at((80 + cell.step(*side).x, 21 + cell.step(*side).y)) == '#';
                let mask: u8 = Side::ALL.into_iter().filter(is_path).map(Side::bit).sum();
                assert_eq!(middle.road_masks()[middle.size().index(cell)], mask);
            }
        }
    }
}

#[test]
fn the_chunk_at_the_origin_shows_the_finite_map() {
    for settings in [route(), TerrainSettings::default()] {
        assert_eq!(stitch(&settings, 3, Rect::new(0, 0, 1, 1)), settings.generate(3).unwrap().to_text());
    }
}

#[test]
fn what_has_no_endless_meaning_is_refused() {
    let noise = plain(Fill::Noise, Size::new(40, 40), &[1.0]);
    let refused = [
        (TerrainSettings { island_falloff: 0.5, ..noise.clone() }, "island_falloff is 0.5"),
        (TerrainSettings { fill: Fill::Regions, ..noise.clone() }, "FILL_REGIONS"),
        (TerrainSettings { exits: [None, Some(5), None, None], ..route() }, "exit_east is 5 and exit_west is -1"),
    ];
    for (settings, cause) in refused {
        assert!(settings.generate(1).is_ok());
        assert!(settings.generate_chunk(1, Point::ZERO).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(noise.generate_chunk(1, Point::new(i32::MIN, 0)).unwrap_err().to_string().contains("the world ends"));
}
