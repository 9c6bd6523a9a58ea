//! Turns the parts of patches into nodes, and keeps them in step with a layout.

mod bake;
mod collision;
mod copies;
mod drawing;
mod far;
mod figures;
mod gltf;
mod interiors;
mod lightmap;
mod look;
mod navigation;
mod night;
mod paint;
mod parts;
mod patch;
mod placeholder;
mod relief;
mod roadside;
mod solids;
mod space;
mod surface;
mod teardown;
mod tiles;

pub use bake::bake;
pub use drawing::Drawing;
pub use far::far_mesh;
pub use figures::Figures;
pub use gltf::save_gltf;
pub use interiors::Interiors;
pub use look::{CanvasStyle, Look};
pub use navigation::refine_navigation_raster;
pub use night::Night;
pub use roadside::{LEEWAY, Neighbourhood, Roadside};
pub use solids::BUILDING_DOOR;
pub use space::{NodeId, ground_position, new_group, on_ground, place, seen_from_above};
pub use teardown::Teardown;
