//! `CityMap2D` and `CityMap3D`: nodes that show a city, in the editor and in the game.
//!
//! A class cannot inherit from both `Node2D` and `Node3D`, so each declares the members, and `map` does the work.

mod chunk_edits;
mod editor;
mod editor_views;
mod exporting;
mod hits;
mod interiors;
mod map;
mod map_2d;
mod map_3d;
mod points;
