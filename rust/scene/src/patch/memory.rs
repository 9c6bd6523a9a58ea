//! Refuses a map whose nodes would not fit into memory, before any is made.

use super::PatchSettings;
use crate::placing::{PatchedLayout, Placement, Role, Sink, place_all};
use crate::theme::{Art, Color, Lookup, MapCell, Shape, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Error, Rect, Result};

/// What all the drawing of one map node may take, by the estimates below.
pub const MOST_BYTES: u64 = 3_000_000_000;

/// Roughly what the engine needs for each.
const TILE_BYTES: u64 = 350;
const PICTURE_BYTES: u64 = 150;
const MESH_COPY_BYTES: u64 = 128;
const NODE_BYTES: u64 = 2000;
const STANDING_TILE_BYTES: u64 = 1500;
/// For each cell of a town whose collision follows the art, on flat ground and on hills.
const SOLID_BYTES: [u64; 2] = [3000, 4500];

/// Fails if drawing `copies` maps like this one would take more than [`MOST_BYTES`].
pub fn check_memory(map: &PatchedLayout, settings: &PatchSettings, copies: u64) -> Result<()> {
    let (lookup, has_hills) = (&*settings.lookup, map.layout.heights().is_some());
    let solid_cells = if settings.follows_art() { map.area().area() as u64 } else { 0 };
    let limit = (MOST_BYTES / copies).saturating_sub(solid_cells * SOLID_BYTES[usize::from(has_hills)]);
    // Most maps are so far below the limit that nothing needs counting.
    let heaviest = lookup.arts().map(|art| bytes_of(art, lookup).max(TILE_BYTES));
    let scenes = lookup.resources.scenes.iter().map(|scene| scene.node_count * NODE_BYTES);
    if most_things(map).saturating_mul(heaviest.chain(scenes).max().unwrap_or(0)) <= limit {
        return Ok(());
    }
    let mut scale = Scale { lookup, bytes: 0 };
    for patch in map.patches() {
        place_all(patch, lookup, &mut scale);
        if scale.bytes > limit {
            return Err(Error::new(format!(
                "the map has too many things to draw: they would take more than {} GB of memory. Draw fewer cells \
                 with region or chunk_radius, give the buildings fewer floors, or use fewer scenes in the theme.{}",
                MOST_BYTES / 1_000_000_000,
                if solid_cells > 0 { " COLLISION_CELLS also takes far less than COLLISION_SHAPES." } else { "" }
            )));
        }
    }
    Ok(())
}

/// No fewer than are placed: a ground, a road and a prop on each cell, and a piece for each cell or wall of a floor.
fn most_things(map: &PatchedLayout) -> u64 {
    let layer = |rect: Rect| (rect.area() as u64).max(2 * (rect.width + rect.height) as u64);
    let patches = map.patches().map(|patch| {
        let buildings = patch.buildings().map(|building| (u64::from(building.floors) + 2) * layer(building.rect));
        let standing: u64 = buildings.chain(patch.landmarks().map(|landmark| layer(landmark.rect))).sum();
        let props = patch.barricades().count() + patch.manholes().len();
        standing + (3 * patch.rect.area() + props) as u64
    });
    // All of the town's props, since sorting them into patches would hold up the drawing.
    patches.sum::<u64>() + map.layout.town.as_ref().map_or(0, |town| town.props.len() as u64)
}

fn bytes_of(art: &Art, lookup: &Lookup) -> u64 {
    match &art.shape {
        Shape::None => NODE_BYTES,
        Shape::Picture(picture) if picture.needs_layer => STANDING_TILE_BYTES,
        Shape::Picture(_) => PICTURE_BYTES,
        Shape::Model(model) => {
            model.meshes.iter().map(|mesh| if mesh.stands_alone { NODE_BYTES } else { MESH_COPY_BYTES }).sum()
        }
        &Shape::Scene(scene) => lookup.resources.scenes[scene].node_count * NODE_BYTES,
    }
}

/// Adds up what is placed.
struct Scale<'a> {
    lookup: &'a Lookup,
    bytes: u64,
}

impl Sink for Scale<'_> {
    #[inline]
    fn place(&mut self, Placement { art, role, .. }: Placement) {
        self.bytes += match (role, art.cell, &art.shape) {
            (Role::Ground | Role::Road, Some(MapCell::Tile(_)), Shape::Picture(_)) => TILE_BYTES,
            _ => bytes_of(art, self.lookup),
        };
    }

    fn fill(&mut self, _: Rect, _: Color) {
        self.bytes += PICTURE_BYTES;
    }

    fn place_building(&mut self, scene: usize, _: &Building, _: Turn) {
        self.bytes += self.lookup.resources.scenes[scene].node_count * NODE_BYTES;
    }
}
