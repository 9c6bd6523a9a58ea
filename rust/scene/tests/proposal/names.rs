use super::{candidate, ground, streets};
use city_generator_scene::proposal::{Candidate, Look, Meaning, Proposal, propose};

fn of_names(names: &str) -> Proposal {
    propose(&Vec::from_iter(names.split(',').map(|name| candidate(name, Look::Unseen))), None)
}

#[test]
fn each_way_to_spell_a_set_of_roads_gives_its_five_shapes() {
    for names in [
        "road-end,road-straight,road-corner,road-split,road-intersection",
        "road-end,road-straight,road-bend,road-intersection,road-crossroad",
        "road_deadend,road_straight,road_corner,road_tsplit,road_junction",
        "SM_Road_DeadEnd_01,SM_Road_Straight_01,SM_Road_Turn_01,SM_RoadTJunction01,SM_RoadXJunction01",
        "Street_Deadend,Street_Straight,Street_Curve,Street_3Way,Street_4Way",
        "ROAD END,ROAD,ROAD CURVE,ROAD T,ROAD CROSS",
        "dead end,straight,bend,t-junction,crossroads",
        "roadEndS,roadNS,roadSW,crossroadESW,crossroad",
        "road_end_down,road_up_down,road_left_down,road_east_south_west,road_nesw",
        "path_end,path_straight,path_corner,path_split,path_crossing",
    ] {
        assert_eq!(streets(&of_names(names)), [(0, 4), (1, 5), (2, 12), (3, 14), (4, 15)], "{names}");
    }
}

#[test]
fn the_plainest_names_are_chosen_and_numbered_ones_are_variants() {
    let names =
        "road_straight_broken,road_straight_01,road_straight_02,road_straight_crossing,road-straight-lightposts";
    assert_eq!(streets(&of_names(names)), [(1, 5), (2, 5)]);
}

#[test]
fn what_only_sounds_like_a_road_or_a_building_is_left_out() {
    let proposal =
        of_names("wall_corner,river_bend,road_sign,house_door,water_corner,fence-straight,,ß İ 路,legend,sofa_corner");
    assert_eq!((proposal.pieces, proposal.styles), (vec![], vec![]));
}

#[test]
fn grounds_props_and_other_roads_get_the_names_that_a_theme_uses() {
    for (name, meaning) in [
        ("road_bridge_EW", Meaning::Road { name: "bridge", mask: 10 }),
        ("StreetLight", Meaning::Prop("street_light")),
        ("street-lamp-2", Meaning::Prop("street_light")),
        ("trafficlight_A", Meaning::Prop("traffic_light")),
        ("park_bench", Meaning::Prop("bench")),
        ("Trees_Large", Meaning::Prop("tree")),
        ("Ocean", Meaning::Ground("water".into())),
        ("pavement", Meaning::Ground("block".into())),
    ] {
        assert_eq!(of_names(name).pieces, [(0, meaning)], "{name}");
    }
}

#[test]
fn a_style_keeps_to_its_type_only_if_another_draws_the_rest() {
    let types = |names| Vec::from_iter(of_names(names).styles.iter().map(|style| style.building_type));
    assert_eq!(types("building-a,Skyscraper2,town hall"), [None, Some("tower"), Some("town_hall")]);
    assert_eq!(types("house,shop"), [None, None]);
}

#[test]
fn a_folder_says_what_a_bare_name_does_not() {
    let inside = |group: &str, name| Candidate { group: group.into(), ..candidate(name, Look::Unseen) };
    let proposal = propose(&[inside("Roads", "old_bend"), inside("Houses", "red"), inside("Houses", "tree")], None);
    assert_eq!((streets(&proposal), proposal.styles.len(), proposal.pieces.len()), (vec![(0, 12)], 1, 2));
}

#[test]
fn the_street_is_the_terrain_of_that_name_or_the_one_with_most_tiles() {
    let of = |terrains: [(&str, usize); 3]| {
        let proposal = propose(&terrains.map(|(name, tile_count)| candidate(name, Look::Terrain { tile_count })), None);
        (streets(&proposal), ground(&proposal, "block"))
    };
    assert_eq!(of([("Water", 47), ("Grass", 47), ("Roads", 16)]), (vec![(2, 0)], Some(1)));
    assert_eq!(of([("Terrain 0", 1), ("Terrain 1", 16), ("Water", 47)]), (vec![(1, 0)], Some(0)));
    assert_eq!(of([("Dirt Path", 16), ("Cliff", 47), ("Grass", 1)]), (vec![(0, 0)], Some(2)));
}
