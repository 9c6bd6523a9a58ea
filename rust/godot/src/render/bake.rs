//! A map as ordinary nodes, laid out for a designer to go on with.

use super::lightmap::Merger;
use super::look::Look;
use super::space::{new_group, on_ground, place};
use super::{copies, parts};
use crate::layout::building_entries;
use crate::runtime::convert::vector2;
use city_generator_core::Point;
use city_generator_scene::geometry::middle;
use city_generator_scene::patch::{
    Aspect, Part, PatchSettings, Tiles, Walls, body_of_building, parts_of_building, parts_without_buildings,
};
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;

/// The caller adds or frees the result. The ground and the roads are one layer each, which is easier to paint on.
pub fn bake(map: &PatchedLayout, look: &Look, has_building_nodes: bool) -> Gd<Node> {
    // A designer goes on with the art itself, so there are no far shapes.
    let walls = look.walls.map(|walls| Walls { has_buildings: !has_building_nodes, has_posts: false, ..walls });
    let settings = PatchSettings { detail_distance: None, has_art: true, walls, ..look.patch_settings() };
    let space = look.theme.lookup.space;
    let mut root = new_group(space, "City");
    let mut bodies = new_group(space, "Collision");
    let (mut layers, mut merger) = (Vec::<Tiles>::new(), Merger::new(look));
    for (patch, aspect) in map.patches().flat_map(|patch| Aspect::ALL.map(|aspect| (patch, aspect))) {
        let mut found = match aspect {
            Aspect::Art if has_building_nodes => parts_without_buildings(patch, &look.theme.lookup),
            _ => settings.parts(patch, aspect).parts,
        };
        if has_building_nodes {
            add_merged(&mut root, merger.merge(&mut found), look);
        }
        for part in found {
            match part {
                Part::Tiles(tiles) => match layers.iter_mut().find(|known| known.layer == tiles.layer) {
                    Some(known) => known.cells.extend(tiles.cells),
                    None => layers.push(tiles),
                },
                Part::Body(_) | Part::Solids(_) => add_numbered(&mut bodies, &part, map, look),
                _ => add_numbered(&mut root, &part, map, look),
            }
        }
    }
    layers.sort_by_key(|tiles| std::cmp::Reverse(tiles.layer as u8));
    for part in layers.into_iter().map(Part::Tiles) {
        if let Some(mut layer) = parts::create(&part, &map.layout, look) {
            layer.set_name(parts::name(&part));
            root.add_child(&layer);
            root.move_child(&layer, 0);
        }
    }
    if bodies.get_child_count() > 0 {
        root.add_child(&bodies);
    } else {
        bodies.free();
    }
    if has_building_nodes {
        root.add_child(&building_nodes(map, look, &mut merger));
    }
    copies::make_independent(&root);
    root
}

/// A node for each building, at the middle of its footprint.
fn building_nodes(map: &PatchedLayout, look: &Look, merger: &mut Merger) -> Gd<Node> {
    let (lookup, layout) = (&look.theme.lookup, &map.layout);
    let mut all = new_group(lookup.space, "Buildings");
    let Some(town) = &map.layout.town else { return all };
    for (index, building) in (0_i64..).zip(&town.buildings).filter(|(_, it)| map.area().contains(it.door)) {
        let mut node = new_group(lookup.space, &format!("{}_{index}", town.type_names[usize::from(building.kind)]));
        node.set_meta("building_index", &index.to_variant());
        for (key, value) in building_entries(layout, building, Point::ZERO).iter_shared() {
            node.set_meta(&key.to_string(), &value);
        }
        // A click in the editor then selects the whole building, and not one of its walls.
        node.set_meta("_edit_group_", &true.to_variant());
        let body = look.walls.and_then(|walls| body_of_building(layout, building, lookup, walls));
        let mut parts = parts_of_building(layout, building, lookup);
        add_merged(&mut node, merger.merge(&mut parts), look);
        for part in parts.into_iter().chain(body) {
            add_numbered(&mut node, &part, map, look);
        }
        let position = lookup.geometry.to_position(middle(building.rect));
        let floor = Vector3::UP * map.layout.floor_height(building) * lookup.geometry.cell_size.x;
        place(&node, position);
        node.clone().try_cast::<Node3D>().into_iter().for_each(|mut solid| solid.translate(floor));
        for child in node.get_children().iter_shared() {
            if let Ok(mut flat) = child.clone().try_cast::<Node2D>() {
                flat.translate(-vector2(position));
            } else if let Ok(mut solid) = child.try_cast::<Node3D>() {
                let local = solid.get_position() - on_ground(position) - floor;
                solid.set_position(local);
            }
        }
        all.add_child(&node);
    }
    all
}

fn add_merged(parent: &mut Gd<Node>, merged: Option<Gd<Node>>, look: &Look) {
    if let Some(mut node) = merged {
        look.night.adopt(&node);
        node.set_name(&format!("Mesh{}", parent.get_child_count()));
        parent.add_child(&node);
    }
}

fn add_numbered(parent: &mut Gd<Node>, part: &Part, map: &PatchedLayout, look: &Look) {
    if let Some(mut node) = parts::create(part, &map.layout, look) {
        look.adopt(part, &node);
        // Left to the engine, finding a readable name would take longer with every sibling.
        node.set_name(&format!("{}{}", parts::name(part), parent.get_child_count()));
        if matches!(part, Part::Body(_) | Part::Solids(_)) {
            node.get_children()
                .iter_shared()
                .zip(0..)
                .for_each(|(mut shape, at)| shape.set_name(&format!("Shape{at}")));
        }
        parent.add_child(&node);
    }
}
