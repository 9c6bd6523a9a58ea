//! What a chunk believes of its neighbours is what they hold, and all that is derived from it meets at the seam.

use crate::block::Block;
use crate::samples::{any_world, anywhere, cases, chunk, world};
use city_generator_core::generate::country::{WorldCache, WorldSettings};
use city_generator_core::generate::hills::HillSettings;
use city_generator_core::grid::{Position, UnionFind};
use city_generator_core::layout::terrain::ring;
use city_generator_core::query::navigation::{NavigationSettings, navigation_meshes};
use city_generator_core::{Design, Layout, Point, Rect};
use std::collections::{HashMap, HashSet};

#[test]
fn a_chunk_knows_the_cells_round_it() {
    for (seed, mut random) in cases(20) {
        let block = Block::any(seed, &mut random, 2);
        for chunk in &block.chunks {
            let (terrain, size) = (chunk.terrain.as_ref().unwrap(), chunk.size());
            for cell in ring(size).into_iter().flat_map(Rect::cells) {
                let Some((next, there)) = block.locate(cell + chunk.origin) else { continue };
                let kind = terrain.kind_at(size, cell).map(|kind| &terrain.kinds[usize::from(kind)]);
                assert_eq!(chunk.roads_beyond.contains(&cell), next.roads.get(there), "{seed}");
                assert_eq!(
                    next.roads.get(there) || kind.is_some_and(|it| it.passable),
                    next.passable.get(there),
                    "{seed}"
                );
                assert!(next.blocks.get(there) || kind == next.terrain_at(there), "{seed}");
            }
            assert_eq!(Layout::from_bytes(&chunk.to_bytes()).unwrap().hash(), chunk.hash(), "{seed}");
        }
    }
}

#[test]
fn the_size_of_the_chunks_moves_no_road_and_no_terrain() {
    for (seed, mut random) in cases(8) {
        let one = Block::any(seed, &mut random, 2);
        let design = Design::of_world(world(|it| {
            *it = one.world.clone();
            it.chunk_size = 43;
        }));
        let other = Block::new(&design, seed, one.rect.position(), one.rect.width);
        for cell in one.rect.intersection(other.rect).cells() {
            let [one, other] = [&one, &other].map(|block| {
                let (chunk, cell) = block.locate(cell).unwrap();
                let roads =
                    (chunk.road_class(cell), chunk.diagonal_step(cell), chunk.road_masks()[chunk.size().index(cell)]);
                (chunk.cell(cell), chunk.terrain_at(cell), roads)
            });
            assert_eq!(one, other, "{seed}: {cell:?}");
        }
    }
}

#[test]
fn chunks_are_the_same_in_any_order_with_any_cache_and_on_any_thread() {
    for (seed, mut random) in cases(4) {
        let (world, first) = (any_world(&mut random), anywhere(&mut random));
        let size = world.chunk_size;
        let mut order: Vec<_> = Rect::new(first.x / size, first.y / size, 3, 3).cells().collect();
        let alone = |&coords: &Point| {
            let mut fresh = world.clone();
            fresh.cache = WorldCache::default();
            (coords, chunk(&fresh, seed, coords).hash())
        };
        let expected: HashMap<_, _> = order.iter().map(alone).collect();
        let mut other: WorldSettings = world.clone();
        other.farmland = 1.0 - world.farmland / 2.0;
        std::thread::scope(|scope| {
            for _ in 0..3 {
                random.shuffle(&mut order);
                let (order, world, other, expected) = (order.clone(), &world, &other, &expected);
                scope.spawn(move || {
                    for coords in order {
                        // The same cache serves other settings and another seed in between.
                        drop((chunk(other, seed, coords), chunk(world, seed + 1, coords)));
                        assert_eq!(chunk(world, seed, coords).hash(), expected[&coords], "{seed}");
                    }
                });
            }
        });
    }
}

/// In 256ths of a cell from the block's corner.
fn exact(block: &Block, chunk: &Layout, at: &Position) -> Point {
    let offset = chunk.origin - block.rect.position();
    Point::new((at.x * 256.0).round() as i32 + offset.x * 256, (at.y * 256.0).round() as i32 + offset.y * 256)
}

#[test]
fn each_lane_that_leaves_a_chunk_goes_on_in_the_next() {
    for (seed, mut random) in cases(12) {
        let block = Block::any(seed, &mut random, 2);
        let (mut starts, mut ends) = (HashSet::new(), Vec::new());
        for chunk in &block.chunks {
            let network = chunk.road_network(seed % 2 == 0);
            for lane in (0..network.lane_count()).filter_map(|index| network.lane(index)) {
                starts.insert((exact(&block, chunk, &lane.points[0]), chunk.origin));
                let end = exact(&block, chunk, lane.points.last().unwrap());
                ends.extend(lane.next.is_empty().then_some((end, chunk.origin)));
            }
        }
        ends.retain(|&(end, _)| Rect::new(1, 1, block.rect.width * 256 - 1, block.rect.height * 256 - 1).contains(end));
        assert!(!ends.is_empty(), "{seed}");
        for (end, origin) in ends {
            assert!(block.chunks.iter().any(|it| it.origin != origin && starts.contains(&(end, it.origin))), "{seed}");
        }
    }
}

#[test]
fn navigation_polygons_join_wherever_the_cells_do() {
    for (seed, mut random) in cases(6) {
        let block = Block::any(seed, &mut random, 1);
        let mut polygons: Vec<Vec<Point>> = Vec::new();
        for chunk in &block.chunks {
            let meshes = navigation_meshes(chunk, chunk.size().rect(), &NavigationSettings::default(), &[]);
            let all = meshes.iter().flat_map(|mesh| &mesh.polygons);
            polygons.extend(all.map(|polygon| polygon.iter().map(|at| exact(&block, chunk, at)).collect()));
        }
        // An engine joins two polygons where they have an edge with the same ends.
        let (mut sets, mut edges) = (UnionFind::new(polygons.len()), HashMap::new());
        for (index, polygon) in (0..).zip(&polygons) {
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                edges.insert((from, to), index);
                edges.get(&(to, from)).into_iter().for_each(|&other| _ = sets.join(index, other));
            }
        }
        let parts = block.groups(|cell| block.holds(cell, |chunk, cell| chunk.passable.get(cell)));
        let mut found = HashMap::new();
        for (polygon, island) in polygons.iter().zip(sets.into_numbers().0) {
            let corner = polygon.iter().min_by_key(|at| (at.x, at.y)).unwrap();
            let cell = block.rect.position() + Point::new(corner.x / 256, corner.y / 256);
            let part = parts.iter().position(|part| part.contains(&cell)).unwrap();
            assert_eq!(*found.entry(part).or_insert(island), island, "{seed}: {cell:?}");
        }
    }
}

#[test]
fn hills_agree_along_seams_keep_the_grade_and_leave_water_level() {
    for (seed, mut random) in cases(8) {
        let (mut design, hills) = (Design::of_world(any_world(&mut random)), HillSettings::default());
        design.hills = Some(hills.clone());
        let block = Block::new(&design, seed, anywhere(&mut random), 160);
        let (mut at_corners, mut highest) = (HashMap::new(), 0.0f32);
        for cell in block.rect.cells() {
            let (chunk, local) = block.locate(cell).unwrap();
            let heights = chunk.cell_heights(local);
            for (corner, (x, y)) in [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().enumerate() {
                let (height, next) = (heights[corner], heights[(corner + 1) % 4]);
                assert!(!chunk.roads.get(local) || (height - next).abs() <= hills.max_grade, "{seed}: {cell:?}");
                assert!(!block.is_water(cell) || height == 0.0, "{seed}: {cell:?}");
                if !chunk.blocks.get(local) {
                    assert_eq!(
                        *at_corners.entry(cell + Point::new(x, y)).or_insert(height),
                        height,
                        "{seed}: {cell:?}"
                    );
                }
                highest = highest.max(height);
            }
        }
        assert!(highest > 0.5 || block.world.terrain.is_some(), "{seed}: {highest}");
    }
}
