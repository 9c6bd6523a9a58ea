//! The loaded world: which chunks it wants, which it keeps, and what it tells its followers.

use crate::samples::world;
use city_generator_core::edit::Edit;
use city_generator_core::world::{Follower, KeptChunks, LoadedChunk, LoadedWorld, World};
use city_generator_core::{Design, Point, Rect};
use std::sync::Arc;

struct Log(Vec<Rect>);

impl Follower for Log {
    fn area_changed(&mut self, _: &LoadedWorld, area: Rect) {
        self.0.push(area);
    }
}

fn country(seed: i64, spacing: i32) -> Arc<World> {
    World::endless(Design::of_world(world(|it| it.town_spacing = spacing)), seed, KeptChunks::default()).unwrap().into()
}

#[test]
fn targets_share_their_chunks_and_one_row_more_is_kept() {
    let mut loaded = LoadedWorld::default();
    loaded.set_world(country(1, 128));
    loaded.targets = vec![Point::new(-1, 64), Point::new(0, 64)];
    let wanted = loaded.wanted(2);
    assert_eq!((wanted.len(), &wanted[..2]), (30, &[Point::new(-1, 1), Point::new(0, 1)][..]));
    assert!(loaded.keeps(Point::new(3, 4), 2) && !loaded.keeps(Point::new(4, 1), 2));
}

#[test]
fn followers_hear_of_a_load_an_edit_and_an_unload() {
    let (world, mut loaded, mut log) = (country(1, 128), LoadedWorld::default(), Log(Vec::new()));
    let chunks = (0..4).map(|x| (Point::new(x, 1), world.chunk(Point::new(x, 1)).unwrap()));
    let (coords, layout) = chunks.max_by_key(|(_, chunk)| chunk.blocks.count()).unwrap();
    let (cells, door) = (layout.size().rect(), layout.town.as_ref().unwrap().buildings[0].door);
    let mut edit = Edit::new(Arc::clone(&layout));
    edit.remove_building(door).unwrap();
    assert_eq!(loaded.load(coords, LoadedChunk { layout: Arc::clone(&layout), cells }), None);
    let changed = loaded.load(coords, LoadedChunk { layout: edit.commit().into(), cells }).unwrap();
    assert!(changed.contains(door + layout.origin) && changed.area() < 100, "{changed:?}");
    loaded.unload(coords);
    loaded.tell(&mut [&mut log]);
    let whole = Rect::new(layout.origin.x, layout.origin.y, 64, 64);
    assert_eq!(log.0, [whole, changed, whole]);
}

#[test]
fn a_chunk_of_another_world_is_refused() {
    let (own, coords) = (country(1, 128), Point::new(1, 1));
    assert_eq!(own.coords_for(&own.chunk(coords).unwrap()), Ok(coords));
    for (other, cause) in [(country(2, 128), "seed 2"), (country(1, 80), "other settings")] {
        assert!(own.coords_for(&other.chunk(coords).unwrap()).unwrap_err().to_string().contains(cause));
    }
}
