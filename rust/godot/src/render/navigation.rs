//! Navigation regions, and the settings of the engine's map that they need.
//!
//! gdext has the navigation classes only in its experimental API, so they are used by name.

use super::space::on_ground;
use crate::runtime::convert::vector2;
use city_generator_core::query::navigation::{NavigationMesh, NavigationSettings};
use city_generator_scene::geometry::Space;
use city_generator_scene::glam::Vec2;
use city_generator_scene::theme::Lookup;
use godot::classes::{ClassDb, Engine, ProjectSettings};
use godot::prelude::*;

/// All regions of a layout share its origin, so vertices on a seam are the same numbers on both sides of it.
/// `None` in an engine that was built without navigation.
pub fn region(polygons: &NavigationMesh, &Lookup { space, geometry, .. }: &Lookup) -> Option<Gd<Node>> {
    let points = polygons.polygons.iter().flatten().map(|at| geometry.to_position(Vec2::new(at.x, at.y)));
    let heights = polygons.heights.iter().map(|height| height * geometry.cell_size.x).chain(std::iter::repeat(0.0));
    let ([region_class, mesh_class, mesh_property, folder], vertices) = match space {
        Space::TwoD => (
            ["NavigationRegion2D", "NavigationPolygon", "navigation_polygon", "2d"],
            points.map(vector2).collect::<PackedVector2Array>().to_variant(),
        ),
        Space::ThreeD => (
            ["NavigationRegion3D", "NavigationMesh", "navigation_mesh", "3d"],
            points
                .zip(heights)
                .map(|(at, height)| on_ground(at) + Vector3::UP * height)
                .collect::<PackedVector3Array>()
                .to_variant(),
        ),
    };
    let mut end = 0;
    let corners = polygons.polygons.iter().map(|polygon| {
        end += polygon.len() as i32;
        (end - polygon.len() as i32..end).collect::<PackedInt32Array>().to_variant()
    });
    let mut mesh = ClassDb::singleton().instantiate(mesh_class).try_to::<Gd<Resource>>().ok()?;
    mesh.set("vertices", &vertices);
    mesh.set("polygons", &corners.collect::<VarArray>().to_variant());
    // The engine objects to a mesh whose cells are not those of its map.
    for property in ["cell_size", "cell_height"] {
        let (settings, name) = (ProjectSettings::singleton(), format!("navigation/{folder}/default_{property}"));
        if settings.has_setting(&name) {
            mesh.set(property, &settings.get_setting(&name));
        }
    }
    let mut region = ClassDb::singleton().instantiate(region_class).try_to::<Gd<Node>>().ok()?;
    region.set(mesh_property, &mesh.to_variant());
    region.set("navigation_layers", &polygons.surface.areas().to_variant());
    region.set("travel_cost", &polygons.surface.travel_cost().to_variant());
    // Regions join at equal vertices. Looking for edges that are only near would compare each wall with every other.
    region.set("use_edge_connections", &false.to_variant());
    // Worked out on the engine's threads, a region and the one that it replaces could be in the map together.
    if let Some(mut server) = server_with(space, "region_set_use_async_iterations") {
        server.call("region_set_use_async_iterations", &[region.call("get_rid", &[]), false.to_variant()]);
    }
    Some(region)
}

pub fn set_enabled(mut region: Gd<Node>, is_enabled: bool) {
    region.set("enabled", &is_enabled.to_variant());
}

/// The engine takes vertices within one cell of a raster for the same, and by default a pavement is narrower than
/// that. This makes the raster of `map`'s world fine enough, and never coarser.
pub fn refine_navigation_raster(map: &Gd<Node>, &Lookup { space, geometry, .. }: &Lookup) {
    let Some(mut server) = server_with(space, "map_set_merge_rasterizer_cell_scale") else { return };
    let (navigation_map, scale) = match (map.clone().try_cast::<Node2D>(), map.clone().try_cast::<Node3D>()) {
        _ if !map.is_inside_tree() => return,
        (Ok(flat), _) => {
            let Transform2D { a, b, .. } = flat.get_global_transform();
            (flat.get_world_2d().map(|world| world.get_navigation_map()), a.length().min(b.length()))
        }
        (_, Ok(solid)) => {
            let [x, _, z] = solid.get_global_transform().basis.to_cols();
            (solid.get_world_3d().map(|world| world.get_navigation_map()), x.length().min(z.length()))
        }
        _ => return,
    };
    let Some(navigation_map) = navigation_map.map(|rid| rid.to_variant()) else { return };
    let mut ask =
        |method: &str| server.call(method, std::slice::from_ref(&navigation_map)).try_to::<f32>().unwrap_or(1.0);
    let raster = NavigationSettings::SHORTEST_EDGE * geometry.cell_size.min_element() * scale / 8.0;
    // Older engines go no lower than 0.01, which still holds cells of a tenth of a unit.
    let wanted = (raster / ask("map_get_cell_size")).max(0.001);
    if wanted < ask("map_get_merge_rasterizer_cell_scale") {
        server.call("map_set_merge_rasterizer_cell_scale", &[navigation_map, wanted.to_variant()]);
    }
}

/// `None` in a version of the engine that lacks the method.
fn server_with(space: Space, method: &str) -> Option<Gd<Object>> {
    let name = if space == Space::TwoD { "NavigationServer2D" } else { "NavigationServer3D" };
    Engine::singleton().get_singleton(name).filter(|server| server.has_method(method))
}
