//! What navigation keeps clear of where collision follows the art.

use super::poses::placed_pose;
use crate::placing::{Contents, Placement, Role, Sink, place_all_but_buildings, place_posts};
use crate::relief::Relief;
use crate::roadside::{POST_INSET, SIGN_POST, south_art};
use crate::theme::{Color, Lookup, Turn};
use city_generator_core::Rect;
use city_generator_core::grid::Position;
use city_generator_core::layout::town::{Building, PropKind};
use city_generator_core::query::navigation::{NavigationMesh, NavigationSettings, navigation_meshes};
use glam::{Affine3A, Vec3};

/// How far paths keep from a prop, in cells: the radius of a stout person. The whole margin would leave no pavement.
const CLEARANCE: f32 = 0.045;

/// Along a street the pavement's polygons keep clear of the whole row of lamps and benches, so those need no holes.
/// Godot's search gives up after a number of polygons, and holes would treble them.
pub fn meshes_round_props(patch: Contents, lookup: &Lookup, settings: NavigationSettings) -> Vec<NavigationMesh> {
    let margin = settings.margin.max(kerbside_reach(lookup) + CLEARANCE + 0.002);
    let mut sink = Obstacles { lookup, relief: Relief::new(patch.layout, lookup), found: Vec::new() };
    place_all_but_buildings(patch, lookup, &mut sink);
    place_posts(patch, lookup, &mut sink);
    let settings = NavigationSettings { margin, has_obstacles: true, ..settings };
    navigation_meshes(patch.layout, patch.rect, &settings, &sink.found)
}

/// How far from the edge of a street the props on its pavement reach, in cells.
fn kerbside_reach(lookup: &Lookup) -> f32 {
    // A bench stands along its pavement, and a post on a corner may face any way.
    let posts = [PropKind::StreetLight.name(), PropKind::TrafficLight.name(), SIGN_POST].map(|name| (name, Vec3::ONE));
    let reach = |(name, axes): (&str, Vec3)| {
        let (slot, (_, turn)) = (lookup.props.find(&[name])?, south_art(lookup, name)?);
        let pose = Affine3A { matrix3: turn.basis(), ..Affine3A::IDENTITY };
        let trunks = slot.arts().iter().flat_map(|art| lookup.obstacles(art)).map(|it| it.transformed(pose));
        trunks.map(|it| (it.low.abs().max(it.high.abs()) * axes).with_y(0.0).max_element()).reduce(f32::max)
    };
    let most = posts.into_iter().chain([(PropKind::Bench.name(), Vec3::Z)]).filter_map(reach).reduce(f32::max);
    most.map_or(0.0, |most| POST_INSET + most / lookup.geometry.cell_size.x)
}

struct Obstacles<'a> {
    lookup: &'a Lookup,
    relief: Relief<'a>,
    found: Vec<[Position; 2]>,
}

impl Sink for Obstacles<'_> {
    fn place(&mut self, placement: Placement) {
        if matches!(placement.role, Role::Prop(_)) {
            let to_cells = Affine3A::from_scale(self.lookup.geometry.cell_in_3d().recip());
            let pose = to_cells * placed_pose(self.lookup, self.relief, &placement);
            for bounds in self.lookup.obstacles(placement.art) {
                let bounds = bounds.transformed(pose).grown(Vec3::splat(CLEARANCE));
                self.found.push([bounds.low, bounds.high].map(|corner| Position::new(corner.x, corner.z)));
            }
        }
    }

    fn fill(&mut self, _: Rect, _: Color) {}

    fn place_building(&mut self, _: usize, _: &Building, _: Turn) {}
}
