//! A compiled theme: tables of plain data, from which art is chosen.

mod art;
pub mod atlas_xml;
mod form;
mod lookup;
mod scaling;
mod slot;
mod transitions;
mod turn;

pub use art::{Art, Color, Fit, MapCell, Model, Picture, PlacedMesh, Shape, Tile, color};
pub use form::{Bounds, Faces, Form, RAMP_RUN, Roofline, STEP, Tread, Triangle};
pub use lookup::{BLOCK, COUNTRY_ROAD, DIAGONALS, Lookup, Resources, STREET, SceneFacts, Slots, Style, StyleVariants};
pub use slot::{Choice, Entry, Slot, shapes};
pub use transitions::{Edge, Edges, Peering, Terrain, Transitions};
pub use turn::{NEIGHBOURS, SIDES, Turn, mask_around, without_loose_corners};
