//! A map as ordinary nodes, laid out for a designer to go on with.

use super::look::Look;
use super::space::new_group;
use super::{copies, parts};
use city_generator_scene::patch::{Aspect, Part, Tiles};
use city_generator_scene::placing::PatchedLayout;
use godot::prelude::*;

/// The caller adds or frees the result. The ground and the roads are one layer each, which is easier to paint on.
pub fn bake(map: &PatchedLayout, look: &Look) -> Gd<Node> {
    let (settings, space) = (look.patch_settings(), look.theme.lookup.space);
    let mut root = new_group(space, "City");
    let mut bodies = new_group(space, "Collision");
    let mut layers: Vec<Tiles> = Vec::new();
    for (patch, aspect) in map.patches().flat_map(|patch| Aspect::ALL.map(|aspect| (patch, aspect))) {
        for part in settings.parts(patch, aspect).parts {
            match part {
                Part::Tiles(tiles) => match layers.iter_mut().find(|known| known.layer == tiles.layer) {
                    Some(known) => known.cells.extend(tiles.cells),
                    None => layers.push(tiles),
                },
                Part::Body(_) => add_numbered(&mut bodies, &part, map, look),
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
    copies::make_independent(&root);
    root
}

fn add_numbered(parent: &mut Gd<Node>, part: &Part, map: &PatchedLayout, look: &Look) {
    if let Some(mut node) = parts::create(part, &map.layout, look) {
        // Left to the engine, finding a readable name would take longer with every sibling.
        node.set_name(&format!("{}{}", parts::name(part), parent.get_child_count()));
        if matches!(part, Part::Body(_)) {
            node.get_children()
                .iter_shared()
                .zip(0..)
                .for_each(|(mut shape, at)| shape.set_name(&format!("Shape{at}")));
        }
        parent.add_child(&node);
    }
}
