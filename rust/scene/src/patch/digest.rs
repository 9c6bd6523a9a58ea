//! A number for each part that is equal just when its node would be, so that parts need not be kept.

use super::part::{Part, Pose};
use crate::theme::Lookup;
use bytemuck::cast_slice;
use std::hash::Hash;
use xxhash_rust::xxh3::Xxh3Default;

impl Part {
    /// `lookup` is the one that the part was made with. Digests of different themes can be compared.
    pub fn digest(&self, lookup: &Lookup) -> u128 {
        let mut hasher = Xxh3Default::new();
        let (resources, geometry) = (&lookup.resources, lookup.geometry);
        std::mem::discriminant(self).hash(&mut hasher);
        let mut add = |numbers: &[f32]| hasher.update(cast_slice(numbers));
        match self {
            Self::Tiles(tiles) => {
                add(&geometry.cell_size.to_array());
                (tiles.layer, tiles.z_index, tiles.y_sorted, lookup.tile_grid, resources.tile_set).hash(&mut hasher);
                tiles.cells.iter().for_each(|cell| hasher.update(cast_slice(&cell.0)));
            }
            Self::StandingTiles(tiles) => {
                [&geometry.cell_size.to_array()[..], &tiles.position.to_array()].into_iter().for_each(&mut add);
                [&tiles.transform.to_cols_array()[..], &tiles.tint.to_array()].into_iter().for_each(add);
                (tiles.z_index, lookup.tile_grid, resources.tile_set).hash(&mut hasher);
                tiles.cells.iter().for_each(|cell| hasher.update(cast_slice(&cell.0)));
            }
            Self::Sprites(sprites) => {
                add(&sprites.position.to_array());
                let lists = [cast_slice(&sprites.corners), cast_slice(&sprites.uvs), cast_slice(&sprites.colors)];
                lists.into_iter().for_each(add);
                (sprites.z_index, sprites.texture.map(|index| resources.textures[index])).hash(&mut hasher);
            }
            Self::Meshes(meshes) => {
                [&meshes.transform.to_cols_array(), cast_slice(&meshes.copies)].into_iter().for_each(add);
                (meshes.mesh.map(|index| resources.meshes[index]), meshes.square, meshes.is_shadowless)
                    .hash(&mut hasher);
            }
            Self::Far(far) => {
                add(&[far.begin]);
                for quad in &far.quads {
                    add(quad.corners.map(<[f32; 3]>::from).as_flattened());
                    add(&[quad.color.x, quad.color.y, quad.color.z, quad.windows.x, quad.windows.y]);
                }
                far.square.hash(&mut hasher);
            }
            Self::Occluders(occluders) => {
                occluders.boxes.iter().for_each(|it| add([it.low.to_array(), it.high.to_array()].as_flattened()));
            }
            Self::Solids(solids) => {
                solids.iter().for_each(|solid| add(&solid.transform.to_cols_array()));
                solids.iter().for_each(|solid| (solid.shape.id(lookup), solid.door).hash(&mut hasher));
            }
            Self::Draped(draped) => {
                add(&geometry.cell_size.to_array());
                for copy in &draped.copies {
                    [&copy.transform.to_cols_array()[..], &copy.color.to_array(), &copy.top.heights]
                        .into_iter()
                        .for_each(&mut add);
                    add(&copy.top.position.to_array());
                    add(copy.top.rounding.kinks.as_flattened());
                    add(&copy.top.rounding.open_corners.map(f32::from));
                    copy.bend.iter().flat_map(|it| it.ends).flatten().for_each(|end| add(&end.to_array()));
                }
                (draped.mesh.map(|index| resources.meshes[index]), draped.square).hash(&mut hasher);
            }
            Self::Placeholder(block) => {
                add(&[
                    &geometry.cell_size.to_array()[..],
                    &block.color.to_array(),
                    &[block.bounds.low.y, block.bounds.high.y],
                ]
                .concat());
                (&block.label, block.rect, geometry.isometric).hash(&mut hasher);
            }
            Self::Masonry(masonry) => {
                masonry.walls.iter().flatten().for_each(|corner| add(&corner.to_array()));
                resources.wall_material.hash(&mut hasher);
            }
            Self::Scene(instance) => {
                match instance.pose {
                    Pose::TwoD { transform, z_index, tint } => {
                        [&transform.to_cols_array()[..], &tint.to_array(), &[z_index as f32]].into_iter().for_each(add);
                    }
                    Pose::ThreeD(transform) => add(&transform.to_cols_array()),
                }
                (resources.scenes[instance.scene].id, instance.door).hash(&mut hasher);
            }
            Self::Navigation(mesh) => {
                add(&geometry.cell_size.to_array());
                mesh.polygons.iter().flatten().for_each(|at| add(&[at.x, at.y]));
                add(&mesh.heights);
                (geometry.isometric, mesh.surface.areas()).hash(&mut hasher);
                mesh.polygons.iter().for_each(|polygon| polygon.len().hash(&mut hasher));
            }
            Self::Body(body) => {
                add(&[geometry.cell_size.x, geometry.cell_size.y, body.wall_height]);
                add(body.wall_spans.as_flattened());
                body.floor_faces.iter().for_each(|corner| add(&corner.to_array()));
                (geometry.isometric, &body.walls, body.floor).hash(&mut hasher);
            }
        }
        hasher.digest128()
    }
}
