//! Choosing art by mask and by edges, and reading sheets.

use crate::samples::Artist;
use city_generator_core::Side;
use city_generator_core::grid::rng::{Key, Stage};
use city_generator_scene::geometry::{Geometry, Space};
use city_generator_scene::glam::Vec2;
use city_generator_scene::theme::*;

fn turning(mask: u8) -> Entry {
    let mut entry = Artist { space: Space::TwoD, count: 0 }.entry(Fit::EachCell, mask, None);
    entry.art.turns = &Turn::QUARTERS[1..];
    entry
}

#[test]
fn six_turning_pieces_fill_all_sixteen_masks() {
    let drawn = [0, 1, 5, 3, 7, 15];
    let slot = Slot::new(drawn.map(turning).into()).unwrap();
    assert_eq!(slot.missing_masks(), [0_u8; 0]);
    for mask in 0..16 {
        let choice = slot.choose(mask, None, Key::new(1, Stage::Art));
        let quarters = Turn::QUARTERS.iter().position(|&turn| turn == choice.turn).unwrap();
        let own = drawn[slot.arts().iter().position(|art| std::ptr::eq(art, choice.art)).unwrap()];
        assert_eq!((own << quarters | own >> (4 - quarters)) & 15, mask);
    }
}

#[test]
fn a_missing_shape_never_cuts_a_road_if_a_piece_can_avoid_it() {
    let slot = Slot::new([5, 15].map(turning).into()).unwrap();
    assert!((0..16).all(|mask| slot.choose(mask, None, Key::new(1, Stage::Art)).mask & mask == mask));
}

#[test]
fn there_are_47_shapes_and_turning_keeps_them() {
    let all: Vec<u8> = shapes(u8::MAX).collect();
    assert_eq!(all.len(), 47);
    assert!(all.iter().all(|&mask| Turn::ThreeQuarters.mask(Turn::Quarter.mask(mask)) == mask));
    assert!(Side::ALL.into_iter().all(|side| Turn::Quarter.side(side) == side.clockwise()));
}

#[test]
fn the_tile_with_the_right_neighbour_is_chosen_turned_if_need_be() {
    let [grass, water, sand] = [0, 1, 2].map(|index| Terrain { set: 0, index });
    let with_edge = |side: usize, edge: Edge| -> Edges {
        std::array::from_fn(|bit| {
            if bit == side {
                edge
            } else if bit < 4 {
                Edge::Own
            } else {
                Edge::Any
            }
        })
    };
    let ends = [Edge::Own, Edge::To(water), Edge::To(sand)];
    let tile = |edge| Entry { peering: Some(Peering { terrain: grass, edges: with_edge(0, edge) }), ..turning(14) };
    let slot = Slot::new(ends.map(tile).into()).unwrap();
    let transitions = slot.transitions.as_ref().unwrap();
    for (side, (index, edge)) in (0..4).flat_map(|side| ends.into_iter().enumerate().skip(1).map(move |it| (side, it)))
    {
        let choice =
            slot.choose_pattern(transitions, transitions.nearest(with_edge(side, edge)), Key::new(1, Stage::Art));
        assert!(std::ptr::eq(choice.art, &slot.arts()[index]) && choice.turn == Turn::QUARTERS[side]);
    }
}

#[test]
fn a_turned_sprite_is_trimmed_as_it_stands_upright() {
    let xml = r#"<TextureAtlas><SubTexture name="mast" x="8" y="0" width="32" height="8" rotated="True"
        frameX="-1" frameY="-2" frameWidth="10" frameHeight="40"/></TextureAtlas>"#;
    let mast = atlas_xml::read(xml, Vec2::new(40.0, 8.0)).unwrap()["mast"];
    assert!(mast.is_turned);
    assert_eq!((mast.margin.position, mast.margin.size), (Vec2::new(1.0, 2.0), Vec2::new(2.0, 8.0)));
}

#[test]
fn a_position_leads_back_to_its_point() {
    for isometric in [false, true] {
        let (geometry, point) = (Geometry { cell_size: Vec2::new(64.0, 32.0), isometric }, Vec2::new(-3.25, 17.5));
        assert_eq!(geometry.to_point(geometry.to_position(point)), point);
    }
}
