//! The nodes that show a city, in the editor and in the game.
//!
//! A class cannot inherit from both `Node2D` and `Node3D`, so `members` declares what the two map nodes share, and
//! `map` does the work.

#[macro_use]
mod members;

mod editor;
mod editor_views;
mod hits;
mod map;
mod map_2d;
mod map_3d;
mod minimap;
mod traffic;

use godot::prelude::*;
use std::rc::Rc;

/// `None` for a node that is no map.
fn map_of(node: Gd<Node>) -> Option<Rc<map::Map>> {
    match node.try_cast::<map_2d::CityMap2D>() {
        Ok(flat) => Some(Rc::clone(&flat.bind().map)),
        Err(node) => node.try_cast::<map_3d::CityMap3D>().ok().map(|solid| Rc::clone(&solid.bind().map)),
    }
}
