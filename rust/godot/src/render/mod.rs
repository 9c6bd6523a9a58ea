//! Turns the parts of patches into nodes, and keeps them in step with a layout.

mod bake;
mod collision;
mod copies;
mod drawing;
mod far;
mod look;
mod navigation;
mod paint;
mod parts;
mod patch;
mod relief;
mod solids;
mod space;
mod teardown;
mod tiles;

pub use bake::bake;
pub use drawing::Drawing;
pub use look::{CanvasStyle, Look};
pub use navigation::refine_navigation_raster;
pub use solids::BUILDING_DOOR;
pub use space::{NodeId, ground_position, new_group, on_ground, place, seen_from_above};
pub use teardown::Teardown;
