//! The textures, meshes and scenes that the indices in a compiled theme stand for.

use super::shapes::points_of;
use crate::runtime::convert::vec3;
use city_generator_scene::theme::{Bounds, Resources, SceneFacts};
use city_generator_scene::triangles::Triangles;
use godot::classes::{Material, Mesh, Shape3D, Texture2D, TileSet};
use godot::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// A mesh, and how its node was set up in the user's scene.
#[derive(Clone)]
pub struct MeshArt {
    pub mesh: Gd<Mesh>,
    /// The properties of the node that differ from their defaults.
    pub settings: Vec<(StringName, Variant)>,
    /// Whether those make sense for a single copy only.
    pub stands_alone: bool,
    /// Equal for equal art, even where `mesh` is a fresh copy with other materials.
    pub id: u64,
    /// Its triangles, once they were read for bending it over hills.
    pub surfaces: Arc<OnceLock<Vec<Triangles>>>,
}

#[derive(Clone, Default)]
pub struct ThemeResources {
    pub tile_set: Option<Gd<TileSet>>,
    pub textures: Vec<Gd<Texture2D>>,
    pub meshes: Vec<MeshArt>,
    pub scenes: Vec<(Gd<PackedScene>, SceneFacts)>,
    /// Where the theme has none, it is made on first use.
    pub wall_material: OnceLock<Gd<Material>>,
    pub shapes: Vec<Gd<Shape3D>>,
}

impl ThemeResources {
    pub fn texture_index(&mut self, texture: &Gd<Texture2D>) -> usize {
        index_in(&mut self.textures, texture.clone(), |one, other| one == other)
    }

    pub fn mesh_index(&mut self, mesh: &MeshArt) -> usize {
        index_in(&mut self.meshes, mesh.clone(), |one, other| one.id == other.id)
    }

    pub fn shape_index(&mut self, shape: Gd<Shape3D>) -> usize {
        index_in(&mut self.shapes, shape, |one, other| one == other)
    }

    pub fn scene_index(&mut self, scene: &Gd<PackedScene>, facts: SceneFacts) -> usize {
        index_in(&mut self.scenes, (scene.clone(), facts), |one, other| one.0 == other.0)
    }

    pub fn ids(&self) -> Resources {
        let bounds = |shape| Bounds::round(points_of(shape).into_iter().map(vec3)).unwrap_or_default();
        let has_layers =
            |tiles: &Gd<TileSet>| tiles.get_physics_layers_count() + tiles.get_navigation_layers_count() > 0;
        Resources {
            has_solid_tiles: self.tile_set.as_ref().is_some_and(has_layers),
            tile_set: id_of(self.tile_set.as_ref().map(Gd::instance_id)),
            wall_material: id_of(self.wall_material.get().map(Gd::instance_id)),
            textures: self.textures.iter().map(|texture| id_of(texture.instance_id())).collect(),
            meshes: self.meshes.iter().map(|mesh| mesh.id).collect(),
            scenes: self.scenes.iter().map(|(_, facts)| facts.clone()).collect(),
            shapes: self.shapes.iter().map(|shape| (id_of(shape.instance_id()), bounds(shape))).collect(),
            triangles: Default::default(),
        }
    }
}

pub fn id_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Where `item` stands in `list`, to which it is added if it is new.
fn index_in<T>(list: &mut Vec<T>, item: T, are_equal: impl Fn(&T, &T) -> bool) -> usize {
    list.iter().position(|known| are_equal(known, &item)).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
