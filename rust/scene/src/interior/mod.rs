//! The rooms of buildings and the tunnels of the sewer, as faces to draw and solids to stand on.
//!
//! All lengths are in cells of the layout, with y up. Sizes suit a person who is 0.18 tall and 0.08 wide.

mod boxes;
mod cutting;
mod fabric;
mod frame;
mod furniture;
mod nearby;
mod rooms;
mod sewer;
mod shell;
mod stairs;
mod storey;
mod walls;

pub use cutting::outside_of;
pub use fabric::{Fabric, Prism, Vertex};
pub use nearby::{Nearby, Opening, Section, Visitor};
pub use sewer::{Ladder, ladder_near};
pub use shell::Shell;
pub use storey::Storey;
