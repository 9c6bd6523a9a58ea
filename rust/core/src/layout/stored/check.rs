//! What must hold in layers that were read, since queries and painters rely on it.

use super::damaged;
use crate::error::Result;
use crate::grid::{MAX_SIDE, Point, WORLD_LIMIT};
use crate::layout::Layers;

pub fn layers(layers: &Layers) -> Result<()> {
    let size = layers.size();
    let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(damaged(fault)) };
    let Point { x, y } = layers.origin;
    let in_world = |at: i32| i64::from(at).abs() <= WORLD_LIMIT + i64::from(MAX_SIDE);
    require(in_world(x) && in_world(y), "its origin lies beyond the end of the world")?;
    let touches = |&cell: &Point| size.rect().grow(1).contains(cell) && !size.contains(cell);
    require(layers.roads_beyond.iter().all(touches), "a neighbour's road does not touch the chunk")?;
    let mut crossed = layers.crossings.iter().flat_map(|crossing| &crossing.cells);
    require(crossed.all(|&cell| layers.roads.get(cell)), "a crossing lies off the road")?;
    require(layers.grounds.iter().all(|grounds| grounds.fit(size)), "its painted grounds do not fit the map")?;
    layers.terrain.iter().try_for_each(|terrain| terrain.check(size)).map_err(damaged)?;
    layers.route.iter().try_for_each(|route| route.check(size)).map_err(damaged)?;
    layers.town.iter().try_for_each(|town| town.check(size)).map_err(damaged)?;
    layers.maze.iter().try_for_each(|maze| maze.check(size)).map_err(damaged)
}
