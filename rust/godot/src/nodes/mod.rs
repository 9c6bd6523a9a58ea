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
